import { randomBytes } from 'node:crypto';
import type { Column, ColumnType, TableOptions } from '../../src';
import { freshDatabase, servers, type TestDatabase } from '../support/servers';
import { typedBench } from '../sync/store-contract/values';

/** A column of the user's own, two values that it keeps, and any that it would alter in silence. */
type Case = [
  sqlType: string,
  type: ColumnType | undefined,
  kept: any,
  other: any,
  ...altered: any[],
];

const UUID = 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11';
const _ = undefined;

// prettier-ignore
const EVERYWHERE: Case[] = [
  ['DECIMAL(6,2)', 'number', 1.5, -0.25, 1.005],
  ['DECIMAL(6,2)', _, '1.50', '-0.25', '1.005', '1.0000000000000000001', '10000'],
  ['DECIMAL(30,0)', 'integer', 9007199254740993n, 9007199254740992n, 1.6],
  ['DECIMAL(30,0)', _, '9'.repeat(30), `${'9'.repeat(29)}8`, '1.5'],
  ['INT', 'decimal', '2.0', '3', '1.6'],
  ['SMALLINT', 'integer', 32767, -32768, 32768],
  ['DOUBLE PRECISION', 'integer', 9007199254740991, 1, 9007199254740993n],
  ['DOUBLE PRECISION', 'decimal', '0.1', '9.123456789012343', '90071992547409.91'],
  ['FLOAT4', _, 1234567, 1234568, 37.56651234, 1e39, 1e-50],
  ['FLOAT4', _, 37.5665, 0.1],
  ['VARCHAR(3)', _, 'abc', 'ab ', 'abc  '],
  ['CHAR(3)', _, 'a', 'A', 'abcd'],
  ['TEXT', _, 'seoul', 'Seoul'],
  ['TEXT', _, 'a', 'a '],
  ['TEXT', 'bytes', 'ff', '00'],
  ['TIMESTAMP(0)', _, '2026-03-04T05:06:07Z', '2026-03-04T05:06:08Z', '2026-03-04T05:06:07.6Z'],
  ['TIME(0)', _, '05:06:07', '05:06:08', '05:06:07.6'],
  ['TIME(6)', _, '05:06:07.123456', '05:06:08', '05:06:07+09', '05:06:07.1234567', '2026-03-04 05:06:07'],
];
// prettier-ignore
const CASES: Record<string, Case[]> = {
  postgres: [
    ['NUMERIC(5,-2)', 'number', 1200, 0, 1250],
    ['UUID', _, UUID, '0'.repeat(32), 'none'],
    ['JSON', _, '{"a":1e+21,"b":[]}', '{"a":2}', '{'],
    ['JSONB', _, '{"a":1.50}', '{"a":0.12345678901234567890123}', '"\\u0000"'],
    ['MONEY', _, '-$1,234.50', 90071992547409, 1.005, '1,5', '$'],
    ['NAME', _, 'a'.repeat(63), 'A', 'a'.repeat(64)],
    ['"char"', _, 'a', 'b', 'ab'],
    ['OID', _, 1, 2, -1],
    ['TIMETZ', _, '05:06:07+09', '04:06:07+08', '05:06:07.1234567+09'],
    ['INTERVAL', _, 'P1D', '24 hours', '0.0000001 seconds'],
    ['INTERVAL DAY', _, '1 day', '2 days', '1 day 02:00'],
    ['BIT(3)', _, '101', '001', '1', '1011'],
    ['INET', _, '2001:DB8:0::1', '10.0.0.1/8', 'none'],
    ['POINT', _, '(0.1, 2)', '(0.1,3)'],
    ['XML', _, '<a> b </a>', '<a/>', '<a>'],
    ['DATERANGE', _, '[2026-03-04,2026-03-05]', 'empty', '[2026-03-04 05:00,2026-03-09)'],
    ['TSRANGE', _, '[2026-03-04 05:00,)', '[2026-03-04T06:00Z,)', '[2026-03-04 05:00+09,)'],
    ['BYTEA', 'text', '\\x00ff', 'a\\\\b\\001', 'a\\b'],
    ['TEXT[]', _, ['a,b', '"\\', null, 'NULL', ''], '{c}', [['a'], 'b']],
    ['INT[]', 'json', [[1, 2], [3, 4]], [], [1.5]],
    ['JSONB[]', _, [{ a: [1] }, 'b', [2]], [{}]],
    ['VARCHAR(2)[]', _, ['ab'], ['a'], ['abc']],
    ['NUMERIC(3,1)[]', _, '{1.5, 2.0}', '{}', '{1.55}'],
    ['FLOAT4[]', _, [0.1], [1234567], [37.56651234]],
    ['MONEY[]', _, [1.5, null], [2], [1, 1.005]],
    ['DATE[]', _, ['2026-03-04'], ['2026-03-05T00:00:00.000Z'], ['2026-03-04T05:00']],
    ['TIMESTAMP[]', _, ['2026-03-04T05:00Z'], ['2026-03-04 06:00'], ['2026-03-04T05:00+09:00']],
  ],
  mysql: [
    ["ENUM('a','it''s')", _, "it's", 'a', 'A'],
    ["SET('a','b','c')", _, 'b,a', 'c', 'A', '3', 'a,d'],
    ['BIGINT UNSIGNED', _, 9223372036854775807n, 9223372036854775806n, -1],
    ['BIT(1)', _, 1, 0, 2],
    ['BIT(9)', _, 257, 49, 512],
    ['YEAR', _, 2026, 2027, 26],
    ['FLOAT(7,2)', _, 1.25, 0.1, 1.005],
    ['VARCHAR(9) CHARSET latin1', _, 'é', 'e', '닑'],
    ['TINYTEXT CHARSET utf8mb4', _, '닑'.repeat(85), 'a', `${'닑'.repeat(85)} `],
    ['BINARY(2)', _, 'ff00', '2020', 'ff', 'ff0000'],
    ['BINARY(2)', 'text', 'a', 'A', 'abc'],
    ['VARBINARY(2)', _, '61', '6120', '612020'],
  ],
};
// prettier-ignore
const ONLY_ON: Record<string, Case[]> = {
  mysql: [['JSON', _, '{"a":0.1,"bb":9007199254740993}', '[]', '[0.12345678901234567890123]']],
  mariadb: [['UUID', _, UUID, '0'.repeat(32), 'none'], ['INET6', _, '2001:DB8:0::1', '::1', 'none']],
};

describe.each(servers.filter(({ name }) => name !== 'pgbouncer'))('values on $name', (server) => {
  const postgres = server.kind === 'postgres';
  let database: TestDatabase;
  async function open(columns: TableOptions['columns'], definition?: string, options = '') {
    database = await freshDatabase(server);
    if (definition) await database.query(`CREATE TABLE items (${definition}) ${options}`);
    const made = await typedBench(() => database.url, columns);
    const sync = (rows: any[], more: Partial<TableOptions> = {}) =>
      made.sync(rows, { audit: 'off', ...more }, { maxRejectedRatio: 1 });
    return { ...made, sync, counts: async (rows: any[]) => (await sync(rows)).counts };
  }
  const TEXTS = { id: {}, v: {} };

  test('each type of the user’s takes a value exactly, or rejects its row', async () => {
    const cases = [...EVERYWHERE, ...CASES[server.kind]!, ...(ONLY_ON[server.name] ?? [])];
    const columns = Object.fromEntries(
      cases.map(([, type], at): [string, Column] => [`c${at}`, { type }]),
    );
    const definitions = cases.map(([sqlType], at) => `c${at} ${sqlType} NULL`);
    const { sync, act, shown } = await open(
      { id: {}, ...columns },
      `id VARCHAR(99) PRIMARY KEY, ${definitions}`,
    );
    // Each case has a row of its own, which is named after it.
    const rowsOf = (pick: (one: Case) => any[], label = '') =>
      cases.flatMap((one, at) =>
        pick(one).map((value, n) => ({ id: `${label}${one[0]} ${at}.${n}`, [`c${at}`]: value })),
      );
    const [kept, other] = [rowsOf((one) => [one[2]]), rowsOf((one) => [one[3]])];

    await sync([...kept, ...rowsOf((one) => one.slice(4), 'altered ')]);
    const before = await shown();
    expect(before.map(({ id }) => id).sort()).toEqual(kept.map(({ id }) => id).sort());
    expect((await sync(kept)).counts).toMatchObject({ unchanged: cases.length });

    const changed = await sync(other);
    expect(changed.rejectedRows).toEqual([]);
    expect(changed.counts).toMatchObject({ updated: cases.length });
    expect((await sync(other)).counts).toMatchObject({ unchanged: cases.length });
    await act('undo', changed);
    expect(await shown()).toEqual(before);
  });

  test('a four-byte float is shown and found with all of its digits', async () => {
    const { sync, shown } = await open(TEXTS, 'id INT PRIMARY KEY, v FLOAT4');
    const rows = [
      { id: 1, v: 1234567 },
      { id: 2, v: 0.1 },
    ];
    await sync(rows);
    expect([await shown(), await shown({ v: 0.1 })]).toEqual([rows, [rows[1]]]);
  });

  if (postgres) {
    test('an array becomes the same array', async () => {
      const { sync } = await open(TEXTS, 'id INT PRIMARY KEY, v TEXT[]');
      const v = ['a,b', '"\\', null, 'NULL', '', '{c}'];
      await sync([{ id: 1, v }]);
      expect(await database.query('SELECT v FROM items')).toEqual([{ v }]);
    });
  }

  if (server.name !== 'mysql') {
    test('a uuid key is one key in either case', async () => {
      const { counts } = await open(TEXTS, 'id UUID PRIMARY KEY, v TEXT');
      const rows = [UUID, UUID.toLowerCase()].map((id) => ({ id, v: 'a' }));
      expect(await counts(rows)).toMatchObject({ inserted: 1, duplicates: 1, rejected: 0 });
      expect(await counts(rows.slice(0, 1))).toMatchObject({ unchanged: 1, rejected: 0 });
    });
  }

  test('no collation merges keys, or hides a change', async () => {
    const { counts } = await open(TEXTS);
    const alike = ['a', 'A', 'á', 'a ', '🙂', '🙃'];
    expect(await counts(alike.map((id) => ({ id, v: 'a' })))).toMatchObject({ inserted: 6 });
    expect(await counts(alike.map((id) => ({ id, v: id })))).toMatchObject({ updated: 5 });
  });

  test('a long name is refused, and never cut to another', async () => {
    const start = '가'.repeat(postgres ? 21 : 64);
    const { sync, withStore } = await open(undefined);
    await sync([{ id: 'a', [start]: 'b' }]);
    expect((await sync([{ id: 'a', [start]: 'b', [`${start}나`]: 'c' }])).reason).toMatch(/long/);
    expect((await withStore((store) => store.inspect('items')))!.columns).toHaveLength(2);
  });

  test('NUL is stored, or where it can’t be rejects its row alone', async () => {
    const { counts } = await open(TEXTS);
    const rows = [
      { id: 'a\0b', v: 'c\0d' },
      { id: 'a', v: 'c' },
    ];
    const [stored, rejected] = postgres ? [1, 1] : [2, 0];
    expect(await counts(rows)).toMatchObject({ inserted: stored, rejected });
    expect(await counts(rows)).toMatchObject({ unchanged: stored, rejected });
  });

  test('long keys stay apart, and one too long for the index is rejected', async () => {
    const { counts } = await open({ id: {} });
    const start = randomBytes(380).toString('hex');
    const rows = [`${start}a`, `${start}b`, randomBytes(2000).toString('hex')].map((id) => ({
      id,
    }));
    expect(await counts(rows)).toMatchObject({ inserted: 2, rejected: 1 });
    expect(await counts(rows)).toMatchObject({ unchanged: 2, rejected: 1 });
  });

  test('unchanged and updated rows use up no generated ids', async () => {
    const { sync } = await open(TEXTS, 'n SERIAL PRIMARY KEY, id VARCHAR(9) UNIQUE, v INT');
    await sync([
      { id: 'a', v: 1 },
      { id: 'b', v: 1 },
      { id: 'c', v: 1 },
    ]);
    await sync([
      { id: 'a', v: 1 },
      { id: 'b', v: 2 },
      { id: 'c', v: 1 },
      { id: 'd', v: 1 },
    ]);
    const rows = await database.query('SELECT n, v FROM items ORDER BY id');
    expect(rows.map(({ n, v }) => `${n} ${v}`)).toEqual(['1 1', '2 2', '3 1', '4 1']);
  });

  test('a row that a deferred constraint or a trigger stops is rejected alone', async () => {
    const deferred = postgres ? 'DEFERRABLE INITIALLY DEFERRED' : '';
    const { counts } = await open(TEXTS, `id INT PRIMARY KEY, v INT UNIQUE ${deferred}`);
    await database.query(
      postgres
        ? `CREATE FUNCTION skip() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
           CREATE TRIGGER t BEFORE INSERT ON items FOR EACH ROW WHEN (NEW.v < 0) EXECUTE FUNCTION skip()`
        : "CREATE TRIGGER t BEFORE INSERT ON items FOR EACH ROW IF NEW.v < 0 THEN SIGNAL SQLSTATE '45000'; END IF",
    );
    const rows = [7, 7, -1].map((v, id) => ({ id, v }));
    expect(await counts(rows)).toMatchObject({ inserted: 1, rejected: 2 });
    expect(await database.query('SELECT * FROM items')).toEqual([rows[0]]);
  });

  if (postgres) return;

  test('a row past max_allowed_packet is rejected, and the connection lives on', async () => {
    const { sync } = await open(TEXTS);
    const [{ size }] = await database.query('SELECT @@max_allowed_packet AS size');
    const run = await sync([
      { id: 'a', v: 'x'.repeat(Number(size)) },
      { id: 'b', v: 'c' },
    ]);
    expect(run.rejectedRows![0]!.reason).toContain('max_allowed_packet');
    expect(run.counts).toMatchObject({ inserted: 1, rejected: 1 });
  });

  test.each([
    ['id VARCHAR(99), v TEXT, UNIQUE (id(9))', '', 'no unique index'],
    ['id INT PRIMARY KEY, v TEXT', 'ENGINE MyISAM', 'InnoDB'],
  ])('the table (%s) %s is refused', async (definition, options, words) => {
    const { sync } = await open(TEXTS, definition, options);
    await expect(sync([{ id: 1, v: 'a' }])).rejects.toThrow(words);
  });
});
