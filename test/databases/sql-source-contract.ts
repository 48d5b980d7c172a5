import { sql, type SqlOptions } from '../../src';
import { NativeGate } from '../../src/protocol/native-gate';
import { Redactor } from '../../src/support/secrets';
import { openSource } from '../../src/sync/sources/open';
import type { SourceRequest } from '../../src/sync/sources/source';

export interface Database {
  url: string;
  query(sql: string): Promise<any[]>;
}

type Reading = Partial<SourceRequest> & {
  afterBatch?: (count: number) => unknown;
  signal?: AbortSignal;
};

/** Reads a source to its end, or until `afterBatch` gives `'stop'`. */
export async function readSql(query: string, options: SqlOptions, reading: Reading = {}) {
  const warnings: string[] = [];
  const source = await openSource(sql(query, options), {
    context: {
      log: { warn: (text: string) => warnings.push(text), info: () => {} },
      signal: reading.signal ?? new AbortController().signal,
    } as any,
    directory: '.',
    dataUrl: '',
    gate: new NativeGate(),
    redactor: new Redactor(),
    chunkSize: 2,
    expectedColumns: [],
    ...reading,
  });
  const stored = (value: unknown) => value && JSON.parse(JSON.stringify(value));
  const read = { ...source, warnings, rows: [] as any[], sizes: [] as number[] };
  try {
    for (;;) {
      const { done, value } = await source.batches.next();
      if (done) return { ...read, memory: stored(value?.memory), position: undefined };
      for (const row of value.rows as unknown[][]) {
        read.rows.push(Object.fromEntries(value.header!.map((name, at) => [name, row[at]])));
      }
      read.sizes.push(value.rows.length);
      if ((await reading.afterBatch?.(read.sizes.length)) === 'stop') {
        return { ...read, memory: undefined, position: stored(value.position) };
      }
    }
  } finally {
    await source.close?.();
  }
}

const TYPES = {
  sqlite: { time: 'TEXT', caseless: 'TEXT COLLATE NOCASE', bytes: 'BLOB' },
  postgres: { time: 'TIMESTAMP(6)', caseless: 'TEXT COLLATE caseless', bytes: 'BYTEA' },
  mysql: {
    time: 'DATETIME(6)',
    caseless: 'CHAR(9) COLLATE utf8mb4_general_ci',
    bytes: 'BINARY(1)',
  },
};

/** What the `sql` source does on every database. */
export function sqlSourceContract(kind: keyof typeof TYPES, open: () => Promise<Database>) {
  const types = TYPES[kind];
  let database: Database;
  let tables = 0;
  beforeAll(async () => {
    database = await open();
    if (kind !== 'postgres') return;
    await database.query(
      "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)",
    );
  });

  async function tableOf(columns: string, values?: string) {
    const name = `t${++tables}`;
    const run = (text: string) => database.query(text.replaceAll('$t', name));
    await run(`CREATE TABLE $t (${columns})`);
    if (values) await run(`INSERT INTO $t VALUES ${values}`);
    const read = (options: SqlOptions, reading?: Reading, query = 'SELECT * FROM $t') =>
      readSql(query.replaceAll('$t', name), { url: database.url, ...options }, reading);
    return { name, run, read };
  }
  const ids = ({ rows }: { rows: any[] }) => rows.map((row) => row.id);
  const key = 'id';

  describe('paging', () => {
    test.each([1, 2, 3, 5, 6])('gives each row once in pages of %i', async (chunkSize) => {
      const { read } = await tableOf(
        'a INT, b VARCHAR(9), id INT',
        "(2,'a',4), (1,'b',2), (1,'a',1), (2,'it''s ?',5), (1,'c',3)",
      );
      const result = await read({ key: ['a', 'B'] }, { chunkSize });
      expect(ids(result)).toEqual([1, 2, 3, 4, 5]);
      expect(Math.max(...result.sizes)).toBe(Math.min(chunkSize, 5));
    });

    test('large rows make shorter pages, with their own children', async () => {
      const all = [...Array(12).keys()];
      const { read, name } = await tableOf('id INT', all.map((id) => `(${id})`).join());
      const large = kind === 'sqlite' ? 'hex(zeroblob(1000000))' : "repeat('x', 2000000)";
      const children = { own: { query: `SELECT id FROM ${name}`, on: 'id' } };
      const query = `SELECT id, ${large} AS body FROM $t`;
      const { rows, sizes } = await read({ key, children }, { chunkSize: 5000 }, query);
      expect(rows.map(({ id, own }) => [id, own])).toEqual(all.map((id) => [id, [{ id }]]));
      expect(sizes).toEqual([9, 3]);
    });

    test('an empty table gives nothing', async () => {
      const { read } = await tableOf('id INT');
      expect(await read({ key, cursor: key })).toMatchObject({ rows: [], memory: undefined });
    });

    test('rows deleted while it reads make it skip no other', async () => {
      const { read, run } = await tableOf('id INT', '(1), (2), (3), (4), (5)');
      const afterBatch = () => run('DELETE FROM $t WHERE id <= 2');
      expect(ids(await read({ key }, { afterBatch }))).toEqual([1, 2, 3, 4, 5]);
    });

    test.each([
      ['BIGINT', '(9007199254740992), (9007199254740993), (9007199254740994)'],
      ['DOUBLE PRECISION', '(0.1), (9.123456789012343), (9.5)'],
      [
        types.bytes,
        kind === 'postgres' ? "('\\x00'), ('\\x80'), ('\\xff')" : "(X'00'), (X'80'), (X'ff')",
      ],
    ])('a key of type %s is neither rounded nor garbled', async (type, values) => {
      const { read } = await tableOf(`id ${type}`, values);
      const written = values.match(/(?<=\()[\d.]+|[\da-f]{2}(?=')/g);
      expect(ids(await read({ key }, { chunkSize: 1 })).map(String)).toEqual(written);
    });

    test.each([1, 2, 3, 9])('a key that is not unique fails, in pages of %i', async (chunkSize) => {
      const { read } = await tableOf('id INT', '(1), (2), (2), (3)');
      await expect(read({ key }, { chunkSize })).rejects.toThrow(/not unique.*id 2/);
    });

    test('so does one whose values only the collation holds equal', async () => {
      const { read } = await tableOf(`id ${types.caseless}`, "('a'), ('b'), ('B'), ('c')");
      await expect(read({ key })).rejects.toThrow('not unique');
    });

    test.each(['(NULL, 1)', '(2, NULL)'])('a key that is null fails: %s', async (row) => {
      const { read } = await tableOf('a INT, b INT', `(1, 1), (1, 2), (2, 1), ${row}, (3, 1)`);
      await expect(read({ key: ['a', 'b'] })).rejects.toThrow(/key column . is null/);
    });

    test('goes on from a position, but only in the same query', async () => {
      const { read } = await tableOf('id INT', '(1), (2), (3), (4), (5)');
      const { position } = await read({ key }, { afterBatch: () => 'stop' });
      const rest = await read({ key }, { position });
      expect([rest.resumed, ids(rest)]).toEqual([true, [3, 4, 5]]);
      const other = await read({ key }, { position }, 'SELECT id FROM $t');
      expect([other.resumed, ids(other)]).toEqual([false, [1, 2, 3, 4, 5]]);
    });

    test('starts again after a long break, since the rows that it has stored are old', async () => {
      const { read } = await tableOf('id INT', '(1), (2), (3)');
      const { position } = await read({ key }, { afterBatch: () => 'stop' });
      const dayOld = { ...(position as object), at: Date.now() - 86_400_000 };
      expect(ids(await read({ key }, { position: dayOld }))).toEqual([1, 2, 3]);
    });
  });

  describe('the query', () => {
    test.each([
      'SELECT id FROM $t;\n',
      'SELECT id FROM $t -- all of them',
      "SELECT id FROM $t WHERE '?' <> '$1' ORDER BY id DESC",
      'WITH kept AS (SELECT id FROM $t) SELECT * FROM kept',
    ])('may be %j', async (query) => {
      const { read } = await tableOf('id INT', '(1), (2), (3)');
      expect(ids(await read({ key }, {}, query))).toEqual([1, 2, 3]);
    });

    test.each([
      ['DELETE FROM $t', 'must be one SELECT'],
      ['SELECT id FROM $t; DELETE FROM $t', 'must be one SELECT'],
      ['SELECT absent FROM $t', /refused the query/],
      ['SELECT id, id FROM $t', /named id|refused the query/],
      ['SELECT id AS code FROM $t', '`key` names id, but the query gives only code.'],
    ])('%j is refused', async (query, words) => {
      const { read, run } = await tableOf('id INT', '(1)');
      await expect(read({ key }, {}, query)).rejects.toThrow(words);
      expect(await run('SELECT * FROM $t')).toHaveLength(1);
    });

    test('reads the data store when it names no URL', async () => {
      const { name } = await tableOf('id INT', '(1)');
      const result = await readSql(`SELECT * FROM ${name}`, { key }, { dataUrl: database.url });
      expect(ids(result)).toEqual([1]);
    });
  });

  describe('a cursor', () => {
    const cursor = 'changed';
    const at = (time: string) => `'2020-03-04 ${time}'`;
    const timed = (values: string) => tableOf(`id INT, changed ${types.time}`, values);

    test('keeps its microseconds, and misses no row that ties with it', async () => {
      const { read, run } = await timed(
        `(1, ${at('05:00:00.123455')}), (2, ${at('05:00:00.123456')})`,
      );
      const first = await read({ key, cursor });
      expect([first.incremental, ids(first)]).toEqual([true, [1, 2]]);
      const ties = [0, 3, 4, 5].map((id) => `(${id}, ${at('05:00:00.123456')})`);
      await run(`INSERT INTO $t VALUES ${ties.join()}`);
      const next = await read({ key, cursor }, { memory: first.memory });
      expect([next.incremental, ids(next)]).toEqual([true, [0, 2, 3, 4, 5]]);
    });

    test('finds a row that commits late, within the lookback', async () => {
      const { read, run } = await timed(`(1, ${at('05:00:00')})`);
      const options = { key, cursor, lookback: '5m' };
      const { memory } = await read(options);
      await run(`INSERT INTO $t VALUES (2, ${at('04:55:00')}), (3, ${at('04:54:59')})`);
      const next = await read(options, { memory });
      expect([ids(next), next.memory]).toEqual([[2, 1], memory]);
    });

    test('with no lookback finds a row that commits late, and goes back no further than it must', async () => {
      const even = [...Array(150).keys()].map((n) => `(${2 * n})`);
      const { read, run } = await tableOf('id INT', even.join());
      const [options, reading] = [{ key, cursor: key }, { chunkSize: 200 }];
      let { memory } = await read(options, reading);
      const readAfter = async (change: string) => {
        await run(change);
        const next = await read(options, { ...reading, memory });
        memory = next.memory;
        return ids(next);
      };
      const near = await readAfter('INSERT INTO $t VALUES (295)');
      expect([near.includes(295), near.includes(2)]).toEqual([true, false]);
      expect(await readAfter('INSERT INTO $t VALUES (1)')).toContain(1);
      expect(await readAfter('DELETE FROM $t WHERE id IN (4, 290)')).toEqual([]);
    });

    test('that is the key reads nothing twice, unless it looks back', async () => {
      const { read } = await tableOf('id BIGINT', '(9007199254740991), (9007199254740993)');
      const again = async (options: SqlOptions) =>
        ids(await read(options, { memory: (await read(options)).memory })).map(String);
      expect(await again({ key, cursor: key })).toEqual([]);
      expect(await again({ key, cursor: key, lookback: 1 })).toEqual(['9007199254740993']);
    });

    test('misses no change made while the first pass is read, across a resume too', async () => {
      const { read, run } = await timed([1, 2, 3].map((id) => `(${id}, ${at('01:00:00')})`).join());
      const { position } = await read({ key, cursor }, { afterBatch: () => 'stop' });
      await run(`UPDATE $t SET changed = ${at('02:00:00')} WHERE id = 1`);
      await run(`UPDATE $t SET changed = ${at('03:00:00')} WHERE id = 3`);
      const { memory } = await read({ key, cursor }, { position });
      expect(ids(await read({ key, cursor }, { memory }))).toContain(1);
    });

    test('reads rows without a value each time', async () => {
      const { read } = await timed(`(1, ${at('01:00:00')}), (2, ${at('02:00:00')}), (3, NULL)`);
      const { memory } = await read({ key, cursor });
      expect(ids(await read({ key, cursor }, { memory }))).toEqual([2, 3]);
    });

    test('is not carried off by a row dated in the future', async () => {
      const { read, run } = await timed(`(1, ${at('01:00:00')}), (2, '2999-01-01 00:00:00')`);
      const { memory } = await read({ key, cursor });
      await run(`INSERT INTO $t VALUES (3, ${at('02:00:00')})`);
      expect(ids(await read({ key, cursor }, { memory }))).toEqual([1, 3, 2]);
    });

    const inHours = (hours: number) =>
      `'${new Date(Date.now() + hours * 3_600_000).toISOString().slice(0, 19).replace('T', ' ')}'`;

    test.each([0, -8])(
      'without a zone, at %i hours from UTC, is not carried off by values ahead',
      async (zone) => {
        const stamps = [-1, 9, 9.1].map((hours, at) => `(${at + 1}, ${inHours(zone + hours)})`);
        const { read, run } = await timed(stamps.join());
        let { memory } = await read({ key, cursor });
        const readAgain = async () => {
          const next = await read({ key, cursor }, { memory });
          memory = next.memory;
          return ids(next);
        };
        await run(`UPDATE $t SET changed = ${inHours(zone - 0.1)} WHERE id = 1`);
        expect(await readAgain()).toContain(1);
        await run(`INSERT INTO $t VALUES (4, ${inHours(zone)})`);
        expect(await readAgain()).toContain(4);
        expect(await readAgain()).toEqual([3]);
      },
    );

    test('that is all in an eastern zone still reads only what changed', async () => {
      const stamps = [...Array(150).keys()].map((id) => `(${id}, ${inHours(7 + id / 100)})`);
      const { read, run } = await timed(stamps.join());
      const { memory } = await read({ key, cursor }, { chunkSize: 200 });
      await run(`UPDATE $t SET changed = ${inHours(9)} WHERE id IN (7, 140)`);
      expect(ids(await read({ key, cursor }, { memory }))).toEqual([149, 7, 140]);
    });

    test('that has gone backwards reads everything, and says so', async () => {
      const { read, run } = await tableOf('id INT', '(1), (2), (900)');
      const { memory } = await read({ key, cursor: key });
      await run('UPDATE $t SET id = 3 WHERE id = 900');
      const next = await read({ key, cursor: key }, { memory });
      expect([ids(next), next.warnings]).toEqual([[1, 2, 3], [expect.stringContaining('900')]]);
    });

    test('with a lookback of the wrong kind fails on the first run', async () => {
      const { read } = await timed(`(1, ${at('01:00:00')})`);
      await expect(read({ key, cursor, lookback: 5 })).rejects.toThrow('give a duration');
      await expect(read({ key, cursor: key, lookback: '5m' })).rejects.toThrow('give a number');
    });
  });

  describe('children', () => {
    test('every parent comes once, with all of its own in a steady order', async () => {
      const { read } = await tableOf('id INT', '(1), (2), (3)');
      const child = await tableOf('n INT, parent BIGINT', '(10,2), (9,2), (5,3), (1,2), (7,8)');
      const query = `SELECT n, parent FROM ${child.name}`;
      const children = {
        plain: { query, on: 'parent' },
        sorted: {
          query: `SELECT n, parent, -n AS down FROM ${child.name}`,
          on: 'parent',
          orderBy: 'down',
        },
      };
      const { rows } = await read({ key, children });
      const numbers = (list: any[]) => list.map(({ n }) => n);
      expect(rows.map((row) => [row.id, numbers(row.plain), numbers(row.sorted)])).toEqual([
        [1, [], []],
        [2, [1, 9, 10], [10, 9, 1]],
        [3, [5], [5]],
      ]);
      expect(rows[2].plain).toEqual([{ n: 5, parent: 3 }]);
    });

    test('are paired as the database compares, by any of the parent’s columns', async () => {
      const { read } = await tableOf(
        `id INT, code ${types.caseless}`,
        "(1,'a'), (2,'a'), (3,NULL)",
      );
      const child = await tableOf(`owner ${types.caseless}`, "('A')");
      const owners = { query: `SELECT * FROM ${child.name}`, on: { owner: 'code' } };
      const { rows } = await read({ key, children: { owners } });
      expect(rows.map((row) => row.owners.length)).toEqual([1, 1, 0]);
    });

    test('that are many make the pages smaller', async () => {
      const { read, name } = await tableOf(
        'id INT',
        [...Array(40).keys()].map((id) => `(${id})`).join(),
      );
      const query = `SELECT a.id AS parent FROM ${name} a, ${name} b, ${name} c`;
      const children = { many: { query, on: 'parent' } };
      const { rows, sizes } = await read({ key, children }, { chunkSize: 100 });
      expect(rows.map((row) => row.many.length)).toEqual(Array(40).fill(1600));
      expect(Math.max(...sizes) * 1600).toBeLessThanOrEqual(50_000);
    });
  });
}
