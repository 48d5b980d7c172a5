import fc from 'fast-check';
import { parameter, list, raw, sql } from '../../../src/data/sql';
import { openStore } from '../../../src/data/stores/open';
import type { DataStore } from '../../../src/data/stores/store';
import { describeTable } from '../../../src/job/targets/describe';
import { table } from '../../../src/job/targets/table';
import { NativeGate } from '../../../src/protocol/native-gate';
import { readRows } from '../../../src/reading/rows';
import { TOKENS } from '../../support/client';
import { job, project } from '../../support/project';
import { startService, type Service } from '../../support/service';
import { bench, type NewDatabase } from '../../sync/store-contract/harness';
import { answerTo, questions, randomRows, TYPES, type Row } from './model';

const ROWS = randomRows(60);
const COLUMNS = {
  ...Object.fromEntries(Object.entries(TYPES).map(([name, type]) => [name, { type }])),
  ...{ id: { type: 'integer' }, lat: { type: 'number' }, lon: { type: 'number' } },
};
const FIELDS = Object.keys(COLUMNS).join(' ');
const POINT = { lat: 'lat', lon: 'lon' };
const KEYED = ROWS.filter(({ price, region }) => price !== null && region !== null);
const programsOf = ({ id }: Row) =>
  Array.from({ length: id % 3 }, (_, at) => ({ no: at + 1, title: `=${id}, "${at}"` }));

const copy = (name: string, rows: Row[], options: object, children = '') =>
  job(`public: 'rows', source: () => ${JSON.stringify(rows)},
    target: table('${name}', { ...${JSON.stringify({ columns: COLUMNS, point: POINT, ...options })}, ${children} })`);

// As an application would have it, with collations that ignore case and times finer than Freshet's.
const OWN_TYPES = {
  sqlite:
    'name TEXT COLLATE NOCASE, region TEXT COLLATE NOCASE, price DECIMAL TEXT, ratio REAL, open BOOLEAN, seen DATETIME',
  postgres:
    'name text COLLATE "und-x-icu", region varchar(9), price numeric, ratio float8, open boolean, seen timestamp',
  mysql:
    'name TEXT COLLATE utf8mb4_general_ci, region VARCHAR(9) COLLATE utf8mb4_general_ci, price DECIMAL(65, 30), ratio DOUBLE, open BOOLEAN, seen DATETIME(6)',
};

async function fillOwnTable(store: DataStore) {
  await store.run(
    raw(`CREATE TABLE own (id INT PRIMARY KEY, ${OWN_TYPES[store.kind]}, size BIGINT, day DATE,
      lat DOUBLE PRECISION, lon DOUBLE PRECISION, password_hash TEXT)`),
  );
  const names = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
  const spelled = (row: Row, name: string) => {
    if (name === 'seen') return row.seen && row.seen.replace('T', ' ').replace('Z', '400');
    return row[name] === null ? null : String(name === 'open' ? Number(row.open) : row[name]);
  };
  const rows = ROWS.map(
    (row) => sql`(${list(names.map((name) => parameter(spelled(row, name))))}, 'x')`,
  );
  await store.run(sql`INSERT INTO own (${raw(names.join())}, password_hash) VALUES ${list(rows)}`);
}

/** The typed API gives the same answers on every store. */
export function typedContract(newDatabase: NewDatabase, numRuns: number) {
  describe('through the server', () => {
    let service: Service;
    let url: string;
    const withStore = async <T>(use: (store: DataStore) => Promise<T>) => {
      const store = await openStore(url, { gate: new NativeGate() });
      return use(store).finally(() => store.close());
    };
    beforeAll(async () => {
      url = await newDatabase();
      await withStore(fillOwnTable);
      const indexes = [
        ...Object.keys(TYPES).map((name) => [name]),
        ['lat', 'lon'],
        ['region', 'size'],
      ];
      const jobs = {
        plain: copy('plain', ROWS, { key: 'id' }),
        indexed: copy('indexed', ROWS, { key: 'id', indexes }),
        keyed: copy(
          'keyed',
          KEYED.map((row) => ({ ...row, programs: programsOf(row) })),
          { key: ['price', 'region', 'id'] },
          `children: { programs: table('programs', { key: 'no', columns: { no: { type: 'integer' }, title: {} } }) }`,
        ),
        own: job(
          `public: 'rows', watch: ${JSON.stringify({ table: 'own', columns: Object.keys(COLUMNS), point: POINT })}`,
        ),
        bare: job(
          `public: 'rows', watch: { table: 'own', columns: ['open'], url: ${JSON.stringify(url)} }`,
        ),
      };
      service = await startService(project(jobs), { dataUrl: url });
      for (const name of ['plain', 'indexed', 'keyed']) {
        const { status, log } = await service.run(name);
        expect([status, log.filter(({ level }: any) => level === 'WARN')]).toEqual(['SUCCESS', []]);
      }
    }, 120_000);

    test.each([
      ['plain', ROWS, ['id']],
      ['indexed', ROWS, ['id']],
      ['keyed', KEYED, ['price', 'region', 'id']],
      ['own', ROWS, ['id']],
    ])(
      'any filter, order and page size of %s gives what a plain model gives',
      async (name, rows, key) => {
        const type = name[0]!.toUpperCase() + name.slice(1);
        const query = `query ($where: ${type}Filter, $search: String, $near: Near, $orderBy: [${type}Order!],
          $first: Int, $after: String, $by: ${type}Column!, $counts: Boolean!) {
        data { page: ${name}(where: $where, search: $search, near: $near, orderBy: $orderBy, first: $first, after: $after) {
          nodes { ${FIELDS} distanceMeters } pageInfo { hasNextPage endCursor }
          ... @include(if: $counts) { totalCount groups(by: $by) { value count } } } } }`;
        let found = 0;
        const property = fc.asyncProperty(questions, async (question) => {
          const ask = async (after?: string) =>
            (await service.query(query, { ...question, after, counts: !after })).data.page;
          const pages = [await ask()];
          while (pages.at(-1).pageInfo.hasNextPage && pages.length < 30)
            pages.push(await ask(pages.at(-1).pageInfo.endCursor));
          const expected = answerTo(question, rows, key);
          const { totalCount, groups } = pages[0];
          expect({ rows: pages.flatMap(({ nodes }) => nodes), totalCount, groups }).toEqual(
            expected,
          );
          expect(pages.length).toBe(Math.ceil(totalCount / question.first) || 1);
          found += Math.sign(totalCount);
        });
        await fc.assert(property, { seed: rows.length + name.length, numRuns, endOnFailure: true });
        expect(found).toBeGreaterThan(numRuns / 2);
      },
      240_000,
    );

    test('each parent has its own children, in the order of their key', async () => {
      const { data } = await service.query(
        '{ data { keyed(orderBy: { size: DESC }) { nodes { id programs { no title } } } } }',
        {},
        null,
      );
      expect(data.keyed.nodes).toHaveLength(KEYED.length);
      for (const row of data.keyed.nodes) expect(row.programs).toEqual(programsOf(row));
    });

    test('a watched table that shows no key is paged whole, and its cursors hold no key', async () => {
      const seen = [];
      for (let after = null, more = true; more;) {
        const { rows }: any = await service.query(
          'query ($after: String) { rows(job: "bare", first: 25, after: $after) { nodes pageInfo { hasNextPage endCursor } } }',
          { after },
        );
        seen.push(...rows.nodes);
        ({ endCursor: after, hasNextPage: more } = rows.pageInfo);
        expect(Buffer.from(after, 'base64url').toString()).toBe(`[${seen.length}]`);
      }
      const count = (rows: Row[]) =>
        [false, true, null].map((open) => rows.filter((row) => row.open === open).length);
      expect([count(seen), Object.keys(seen[0])]).toEqual([count(ROWS), ['open']]);
    });

    test('a download has the rows that the pages have', async () => {
      const text = await (await fetch(`${service.url}/data/plain.ndjson`)).text();
      const lines = text
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line));
      expect(lines).toEqual(ROWS.toSorted((a, b) => a.id - b.id));

      const { id } = KEYED.find((row) => programsOf(row).length === 2)!;
      const choice = new URLSearchParams({
        job: 'keyed',
        filter: JSON.stringify({ column: 'id', eq: id }),
        orderBy: JSON.stringify([{ column: 'no', direction: 'DESC' }]),
      });
      const headers = { authorization: `Bearer ${TOKENS.viewer}` };
      const csv = await (
        await fetch(`${service.url}/data/programs.csv?${choice}`, { headers })
      ).text();
      expect(csv.split('\r\n').map((line) => line.replace(/^.*?,.*?,/, ''))).toEqual([
        '"id","no","title"',
        `${id},2,"'=${id}, ""1"""`,
        `${id},1,"'=${id}, ""0"""`,
        '',
      ]);
    });

    test("a forged cursor is the caller's fault", async () => {
      const ask = (after?: string) =>
        service.request(
          'query ($after: String) { data { plain(orderBy: { day: ASC }, first: 1, after: $after) { pageInfo { endCursor } } } }',
          { after },
        );
      const { endCursor } = (await ask()).data.data.plain.pageInfo;
      const [order] = JSON.parse(Buffer.from(endCursor, 'base64url').toString());
      for (const values of [
        [1],
        [order, '2026-03-04', 'x'],
        [order, "'; --", 1],
        [order, 'a\0', 1],
      ]) {
        const { errors } = await ask(Buffer.from(JSON.stringify(values)).toString('base64url'));
        // SQLite compares any text with a date.
        expect([undefined, 'BAD_USER_INPUT']).toContain(errors?.[0].extensions.code);
      }
    });
  });

  test('`indexes` are made, kept and dropped as the job lists them, and refuse no long value', async () => {
    const { sync, withStore } = await bench(newDatabase);
    const names = () =>
      withStore(async (store) =>
        (await store.dialect.querying.indexesOf('items'))
          .map(({ name }) => name)
          .filter((name) => name.startsWith('freshet_by_')),
      );
    await sync([{ id: 1, v: 'a' }], { indexes: [['v']] });
    const made = await names();
    const v = fc.sample(fc.string({ unit: 'grapheme', minLength: 4000, maxLength: 4000 }), {
      seed: 1,
      numRuns: 1,
    })[0];
    const { counts } = await sync([{ id: 2, v }], { indexes: [['v']] });
    expect([made.length, await names(), counts.inserted]).toEqual([1, made, 1]);
    await sync([{ id: 2, v }]);
    expect(await names()).toEqual([]);
  });

  test('`at` gives the table as it was, after any releases and undos', async () => {
    const item = fc.record({ no: fc.nat(2), v: fc.constantFrom('x', 'y') });
    const row = fc.record({
      id: fc.nat(5),
      v: fc.constantFrom('a', 'A', '가', null),
      parts: fc.uniqueArray(item, { selector: ({ no }) => no }),
    });
    const step = fc.oneof(
      { weight: 3, arbitrary: fc.uniqueArray(row, { selector: ({ id }) => id, minLength: 1 }) },
      { weight: 1, arbitrary: fc.nat().map((undoes) => ({ undoes })) },
    );
    const property = fc.asyncProperty(
      fc.array(step, { minLength: 5, maxLength: 8 }),
      fc.boolean(),
      async (steps, marks) => {
        const options = {
          ...({ mode: 'mirror', maxShrink: 1, audit: 'off', scope: { kind: 'own' } } as const),
          ...(marks && { missing: { set: { gone: 1 } } }),
          children: {
            parts: table('parts', { key: 'no', columns: { no: { type: 'integer' }, v: {} } }),
          },
        };
        const { sync, act, withStore } = await bench(newDatabase, options);
        const described = describeTable(
          table('items', { key: 'id', columns: { id: { type: 'integer' }, v: {} }, ...options }),
        );
        const viewOf = (one = described) => ({ jobs: [{ name: 'items', table: one }] });
        const link: [string, string][] = [
          ['kind', 'kind'],
          ['id', 'id'],
        ];
        const children = [
          { view: viewOf(described.children![0]), as: 'parts', link, columns: ['no', 'v'] },
        ];
        const read = (store: DataStore, at?: number) =>
          readRows(store, viewOf(), {
            at,
            first: 9,
            children,
            withCount: true,
            orderBy: [{ column: 'v', descending: true }],
          });

        let now = Date.now();
        const runs = [
          await sync([{ id: 0, v: 'first', parts: [{ no: 0, v: 'x' }] }], {}, { task: { now } }),
        ];
        const past = [{ at: now, page: await withStore(read) }];
        for (const next of steps) {
          now += 1000;
          runs.push(
            'undoes' in next
              ? await act('undo', runs[next.undoes % runs.length]!, {}, { now }).catch(
                  () => runs[0]!,
                )
              : await sync(next, {}, { task: { now } }),
          );
          past.push({ at: now, page: await withStore(read) });
        }
        await withStore(async (store) => {
          for (const { at, page } of past)
            expect([await read(store, at), await read(store, at + 999)]).toEqual([page, page]);
          await expect(read(store, past[0]!.at - 1)).rejects.toThrow(
            /^at: the record of changes reaches back to/,
          );
        });
        expect(new Set(past.map(({ page }) => JSON.stringify(page.rows))).size).toBeGreaterThan(1);
      },
    );
    await fc.assert(property, { seed: 3, numRuns: Math.ceil(numRuns / 10), endOnFailure: true });
  }, 240_000);

  test('`at` reaches through a rename and a widening, but not past a release with no journal', async () => {
    const { sync, withStore } = await bench(newDatabase, { audit: 'off' });
    const id = { type: 'integer' } as const;
    const columns = { id, size: { type: 'decimal', was: 'n' } } as const;
    const start = Date.now();
    const at = (seconds: number) => ({ task: { now: start + 1000 * seconds } });
    const view = {
      jobs: [{ name: 'items', table: describeTable(table('items', { key: 'id', columns })) }],
    };
    const sizes = async (seconds?: number) => {
      const request = { first: 9, at: seconds === undefined ? undefined : at(seconds).task.now };
      return (await withStore((store) => readRows(store, view, request))).rows.map(
        ({ size }) => size,
      );
    };
    await sync([{ id: 1, n: 1 }], { columns: { id, n: id } }, at(0));
    await sync([{ id: 1, n: 2 }], { columns: { id, n: id } }, at(1));
    expect(await sizes()).toEqual(['2']);
    await sync([{ id: 1, size: '2.5' }], { columns }, at(2));
    expect([await sizes(0), await sizes(1), await sizes(2)]).toEqual([['1'], ['2'], ['2.5']]);
    await sync([{ id: 1, size: '3' }], { columns, keepChanges: false }, at(3));
    await expect(sizes(2)).rejects.toThrow('reaches back to');
    expect(await sizes(3)).toEqual(['3']);
  });
}
