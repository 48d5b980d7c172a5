// Who sees what of tables that several jobs, and the application, write.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  buildClientSchema,
  getIntrospectionQuery,
  lexicographicSortSchema,
  printSchema,
} from 'graphql';
import { Database } from '../../../src/support/sqlite';
import { TOKENS } from '../../support/client';
import { command } from '../../support/command';
import { job, project } from '../../support/project';
import { startService, type Service } from '../../support/service';
import { until } from '../../support/until';

/** Its rows are the run's `params.rows`. */
const fed = (top: string, name: string, options: string) =>
  job(
    `${top} source: ({ params }) => params.rows, target: table('${name}', { key: 'id', audit: 'off', ${options} })`,
  );
const WHOLE_KEY = `key: ['kind', 'id']`;
const OPEN = `public: 'changes',`;

const folder = project({
  shops: fed(OPEN, 'shops', WHOLE_KEY),
  margins: fed(`dataset: 'margins',`, 'shops', `mode: 'update', ${WHOLE_KEY}`),
  hidden_shops: fed(`dataset: 'hidden',`, 'shops', `scope: { kind: 'hidden' }`),
  north: fed(
    `public: 'rows', dataset: 'north',`,
    'sites',
    `scope: { side: 'n' }, columns: { id: {} }`,
  ),
  south: fed(
    `public: 'rows', dataset: 'south',`,
    'sites',
    `scope: { side: 's' }, columns: { id: {}, note: {} }`,
  ),
  north_notes: fed(
    `dataset: 'notes',`,
    'sites',
    `mode: 'update', scope: { side: 'n' }, columns: { id: {}, note: {} }`,
  ),
  mixed: fed(OPEN, 'mixed', ''),
  mixed_in: fed(`dataset: 'mixed_in',`, 'mixed', ''),
  users: fed(OPEN, 'users', ''),
  names: fed(
    `public: 'rows',`,
    '도서관',
    `columns: { id: {}, 'Facility ID': {}, facility_id: {}, 도서관명: {}, '2024년': {}, not: {}, '%': {}, 주소: { field: 'address' } }`,
  ),
});
let service: Service;
let before: string;
const feed = async (name: string, ...rows: object[]) =>
  expect(await service.run(name, { params: { rows } })).toMatchObject({
    status: 'SUCCESS',
    reason: null,
  });
const stranger = (query: string) => service.request(query, {}, null);
const schemaOf = async (token: string | null) =>
  printSchema(
    lexicographicSortSchema(
      buildClientSchema(await service.query(getIntrospectionQuery(), {}, token)),
    ),
  );

beforeAll(async () => {
  mkdirSync(join(folder, '.freshet'));
  new Database(join(folder, '.freshet/data.db'))
    .exec(
      `CREATE TABLE users (id TEXT PRIMARY KEY, name TEXT, password_hash TEXT);
      INSERT INTO users VALUES ('1', 'Old', 'secret')`,
    )
    .close();
  service = await startService(folder);
  await feed('shops', { kind: 'open', id: 1, name: 'Corner' });
  await feed('hidden_shops', { id: 2, name: 'secret shop' });
  await feed('margins', { kind: 'open', id: 1, margin: 'secret' });
  before = new Date().toISOString();
  await feed('shops', { kind: 'open', id: 1, name: 'Nook' });
  await feed('north', { id: 1 });
  await feed('south', { id: 1, note: 'open' });
  await feed('north_notes', { id: 1, note: 'secret' });
  await feed('users', { id: 1, name: 'New' });
}, 120_000);

test("a stranger gets neither a private job's columns nor its scope, by any way of asking", async () => {
  const { data } = await stranger(`{
    rows(dataset: "shops") { nodes keys totalCount columns { name } }
    changes(dataset: "shops") { nodes { key before after } }
    data {
      shops { totalCount nodes { id name } groups(by: name) { value } }
      past: shops(at: "${before}") { nodes { name } }
      found: shops(search: "secret") { totalCount }
      sites(orderBy: { note: DESC }) { nodes { side note } groups(by: note) { value } }
      noted: sites(where: { note: { startsWith: "s" } }) { totalCount }
    } }`);
  expect(JSON.stringify(data)).not.toMatch(/secret|margin|hidden/);
  expect(data.rows).toMatchObject({ nodes: [{ id: '1', name: 'Nook' }], totalCount: 1 });
  expect(data.changes.nodes).toHaveLength(1);
  expect(data.data).toMatchObject({
    past: { nodes: [{ name: 'Corner' }] },
    found: { totalCount: 0 },
    sites: {
      nodes: [
        { side: 's', note: 'open' },
        { side: 'n', note: null },
      ],
    },
    noted: { totalCount: 0 },
  });
  const csv = await fetch(`${service.url}/data/shops.csv`);
  expect(await csv.text()).toBe('"kind","id","name"\r\n"open","1","Nook"\r\n');

  const { data: all } = await service.query(
    '{ data { shops { nodes { margin kind } } } }',
    {},
    TOKENS.viewer,
  );
  expect(all.shops.nodes).toEqual([
    { margin: null, kind: 'hidden' },
    { margin: 'secret', kind: 'open' },
  ]);
});

test.each([
  'data { shops { nodes { NAME } } }',
  'data { shops(where: { NAME: { isNull: true } }) { totalCount } }',
  'data { shops { groups(by: NAME) { count } } }',
  'rows(dataset: "shops", orderBy: { column: "NAME" }) { nodes }',
  'rows(dataset: "shops", filter: { column: "NAME", gt: "a" }) { nodes }',
])('a private column is refused as an unknown one is, and never suggested: %s', async (field) => {
  const [hidden, near] = await Promise.all(
    ['margin', 'margim'].map(
      async (name) => (await stranger(`{ ${field.replace('NAME', name)} }`)).errors[0].message,
    ),
  );
  expect(hidden.replace('margin', 'margim')).toBe(near);
  expect(near).not.toContain('margin');
});

test("rows that can't be told from a private job's need a token, as do a job's own and the past", async () => {
  const statuses = await Promise.all([
    ...[
      '{ rows(dataset: "mixed") { nodes } }',
      '{ rows(job: "shops") { nodes } }',
      `{ data { sites(at: "${before}") { totalCount } } }`,
    ].map(stranger),
    ...['mixed.csv', 'shops.csv?job=margins', `sites.csv?at=${before}`].map((path) =>
      fetch(`${service.url}/data/${path}`),
    ),
  ]);
  expect(statuses.map(({ status }) => status)).toEqual(Array(6).fill(401));
});

test("nobody reads the application's own columns, in rows or in changes", async () => {
  const { rows, changes } = await service.query(
    '{ rows(job: "users") { nodes } changes(job: "users") { nodes { before after } } }',
  );
  expect([rows.nodes, changes.nodes]).toEqual([
    [{ id: '1', name: 'New' }],
    [{ before: { id: '1', name: 'Old' }, after: { id: '1', name: 'New' } }],
  ]);
  expect(await schemaOf(TOKENS.admin)).not.toContain('password_hash');
});

test('`freshet schema` prints what introspection gives, and `check` asks for what is unclear', async () => {
  const [open, all, check] = await Promise.all(
    [['schema', '--public'], ['schema'], ['check', 'names', 'mixed']].map((args) =>
      command(folder, args),
    ),
  );
  expect([open!.stdout, all!.stdout]).toEqual([
    `${await schemaOf(null)}\n`,
    `${await schemaOf(TOKENS.viewer)}\n`,
  ]);
  expect(open!.stdout).not.toMatch(/margin|MixedRow/);
  expect(all!.stderr).toContain('Only the key of mixed is known. Run mixed first');
  expect(check!.stdout).toContain(
    'facility_id of 도서관 is facility_id_2, as facility_id is taken. Give the column a `field`.',
  );
  expect(check!.stdout).toContain('The rows of mixed need a token, since the private job mixed_in');
});

test("a name that GraphQL can't spell gets a spelling, and its description has the real one", async () => {
  const { __type } = await service.query(
    '{ __type(name: "DoseogwanRow") { fields { name description } } }',
  );
  expect(__type.fields.map(({ name }: any) => name).join(' ')).toBe(
    'id facility_id facility_id_2 doseogwanmyeong _2024nyeon not_2 u25 address',
  );
  expect(__type.fields[1].description).toBe('The column `Facility ID`.');
  await feed('names', {
    id: 1,
    'Facility ID': 'a',
    facility_id: 'b',
    도서관명: '별',
    '2024년': 1,
    not: 'c',
    '%': 2,
    주소: '서울',
  });
  const { data } = await stranger(
    '{ data { doseogwan(where: { not_2: { eq: "c" } }) { nodes { facility_id facility_id_2 address } } } }',
  );
  expect(data.data.doseogwan.nodes).toEqual([
    { facility_id: 'a', facility_id_2: 'b', address: '서울' },
  ]);
});

test('the schema follows published columns and job files, with no restart', async () => {
  await feed('shops', { kind: 'open', id: 1, name: 'Nook', phone: '7' });
  const phones = '{ data { shops { nodes { phone } } } }';
  expect((await stranger(phones)).data.data.shops.nodes).toEqual([{ phone: '7' }]);

  writeFileSync(
    join(folder, 'jobs/shops.ts'),
    fed(OPEN, 'shops', `${WHOLE_KEY}, columns: { kind: {}, id: {}, name: {} }`),
  );
  writeFileSync(
    join(folder, 'jobs/south.ts'),
    fed(`dataset: 'south',`, 'sites', `scope: { side: 's' }`),
  );
  service.freshet.reload();
  await until(async () => (await stranger(phones)).errors);
  await until(
    async () =>
      (await stranger('{ data { sites { totalCount } } }')).data.data.sites.totalCount === 1,
  );
  expect(
    JSON.stringify(await service.query('{ changes(job: "shops") { nodes { after } } }')),
  ).not.toContain('phone');
});

test("a private job's scope stays private when the job is retired", async () => {
  rmSync(join(folder, 'jobs/hidden_shops.ts'));
  await service.query('mutation { retireJob(job: "hidden_shops") { userErrors { code } } }');
  expect((await stranger('{ data { shops { totalCount } } }')).data.data.shops.totalCount).toBe(1);
  expect(
    (await service.query('{ rows(job: "hidden_shops") { totalCount } }')).rows.totalCount,
  ).toBe(1);
});
