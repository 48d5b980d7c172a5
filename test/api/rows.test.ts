import { job, project } from '../support/project';
import { startService, type Service } from '../support/service';

const MIB = 1024 * 1024;
const ROWS = 24;
let service: Service;
beforeAll(async () => {
  const large = job(`public: 'rows',
    source: () => Array.from({ length: ${ROWS} }, (_, id) => ({ id, body: 'x'.repeat(${MIB}) })),
    target: table('large', { key: 'id', columns: { id: { type: 'integer' }, body: {} } })`);
  service = await startService(project({ large }));
  await service.run('large');
});
const rows = (selection: string, rest = '') =>
  `rows(dataset: "large", first: 100 ${rest}) { ${selection} }`;
const times = (count: number, make: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join(' ');

test('large rows make shorter pages, which together hold every row', async () => {
  const pages: number[][] = [];
  for (let after = ''; ;) {
    const query = `{ ${rows('nodes pageInfo { hasNextPage endCursor }', after)} }`;
    const { nodes, pageInfo } = (await service.query(query, {}, null)).rows;
    pages.push(nodes.map(({ id }: any) => id));
    if (!pageInfo.hasNextPage) break;
    after = `after: "${pageInfo.endCursor}"`;
  }
  expect(pages.map(({ length }) => length)).toEqual([8, 8, 8]);
  expect(pages.flat()).toEqual([...Array(ROWS).keys()]);
});

test.each([
  ['rows', `{ ${times(4, (at) => `a${at}: ${rows('nodes')}`)} }`],
  [
    'nodes',
    `{ ${rows('...F')} } fragment F on RowConnection { ${times(4, (at) => `a${at}: nodes`)} }`,
  ],
])('aliases of %s share one budget', async (_, query) => {
  const answer = JSON.stringify(await service.query(query, {}, null));
  expect(answer.length).toBeGreaterThan(4 * MIB);
  expect(answer.length).toBeLessThan(16 * MIB);
});

test.each([
  ['rows', `{ ${times(19, (at) => `a${at}: ${rows('nodes')}`)} }`],
  ['nodes', `{ ${rows(times(19, (at) => `a${at}: nodes`))} }`],
])('too many aliases of %s are refused', async (_, query) => {
  const { status, errors } = await service.request(query, {}, null);
  expect([status, errors[0].message]).toEqual([400, expect.stringContaining('16 MiB')]);
});
