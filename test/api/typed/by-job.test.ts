// What the dashboard asks: one job's rows and changes, whatever else shares its table or dataset.
import { job, project } from '../../support/project';
import { startService, type Service } from '../../support/service';

const fed = (name: string, options: string, top = '') =>
  job(
    `${top} source: ({ params }) => params.rows, target: table('${name}', { key: 'id', ${options} })`,
  );
const mirror = `mode: 'mirror', maxShrink: 1, audit: 'off'`;

let service: Service;
const feed = (name: string, ...rows: object[]) => service.run(name, { params: { rows } });
beforeAll(async () => {
  const jobs = {
    east: fed('stops', `${mirror}, scope: { side: 'east' }`, `dataset: 'all',`),
    west: fed('stops', `${mirror}, scope: { side: 'west' }`, `dataset: 'all',`),
    lines: fed(
      'lines',
      `mode: 'mirror', missing: { set: { gone: true } }, columns: { id: { type: 'integer' }, doc: { type: 'json' } },
      children: { stops: table('line_stops', { key: 'no' }) }`,
      `dataset: 'all',`,
    ),
    forgetful: fed('forgetful', 'keepChanges: false'),
    keyless: job(`source: ({ params }) => params.rows, target: table('keyless', { key: false })`),
    charges: `import { defineJob, sessions } from 'freshet';
      export default defineJob({ source: ({ params }) => params.rows, target: sessions('charges',
        { key: 'id', time: 'at', sequence: 'n', state: 'state', active: ['on'], idle: ['off'] }) });`,
  };
  service = await startService(project(jobs));
});
const ask = async (field: string, variables = {}, declared = '') =>
  Object.values<any>(await service.query(`query ${declared} { ${field} }`, variables))[0];

test("jobs that share a table and a dataset each have their own rows and a row's own history", async () => {
  await feed('east', { id: 1, v: 'e1' }, { id: 2, v: 'e' });
  await feed('west', { id: 1, v: 'w1' });
  await feed('east', { id: 1, v: 'e2' });
  await feed('west', { id: 1, v: 'w2' });
  const { id } = await feed('east', { id: 1, v: 'e3' });
  const { nodes, keys } = await ask('rows(job: "east") { nodes keys }');
  expect([nodes, keys]).toEqual([
    [{ side: 'east', id: '1', v: 'e3' }],
    [{ side: 'east', id: '1' }],
  ]);

  const history = (key: object, after?: string) =>
    ask(
      `changes(job: "east", key: $key, newestFirst: true, first: 1, after: $after) {
        nodes { op after } pruned pageInfo { hasNextPage endCursor } }`,
      { key, after },
      '($key: JSON, $after: String)',
    );
  const first = await history(keys[0]);
  const second = await history({ id: 1 }, first.pageInfo.endCursor);
  expect([first, second]).toMatchObject([
    { nodes: [{ after: { v: 'e3' } }], pageInfo: { hasNextPage: true }, pruned: false },
    { nodes: [{ after: { v: 'e2' } }], pageInfo: { hasNextPage: false } },
  ]);
  expect((await history({ id: '2' })).nodes).toEqual([{ op: 'DELETE', after: null }]);

  await service.query('mutation { retireJob(job: "east") { userErrors { code } } }');
  expect((await ask('rows(job: "east") { nodes }')).nodes).toEqual(nodes);
  expect((await ask(`changes(run: ${id}) { nodes { after } }`)).nodes).toEqual([
    { after: nodes[0] },
  ]);
});

test('newest first gives the same changes backwards, across pages and releases', async () => {
  await feed('west', ...[1, 2, 3].map((id) => ({ id, v: 'x' })));
  await feed('west', ...[2, 3, 4].map((id) => ({ id, v: 'y' })));
  const all = await ask('changes(job: "west") { nodes { op before after } }');
  const backwards = [];
  for (let after = null, more = true; more;) {
    const { nodes, pageInfo }: any = await ask(
      'changes(job: "west", newestFirst: true, first: 3, after: $after) { nodes { op before after } pageInfo { hasNextPage endCursor } }',
      { after },
      '($after: String)',
    );
    backwards.push(...nodes);
    ({ hasNextPage: more, endCursor: after } = pageInfo);
  }
  expect([all.nodes.length, backwards.reverse()]).toEqual([9, all.nodes]);
});

describe('a table with children, JSON and `missing`', () => {
  const doc = (id: number) => `{"a": [${id}], "long": 12345678901234567890}`;
  const lines = (count: number, no = 1) =>
    Array.from({ length: count }, (_, id) => ({ id, doc: doc(id), stops: [{ no }] }));
  const tablesOf = async ({ id }: { id: string }) =>
    (await ask(`syncRun(id: ${id}) { tables { table inserted updated deleted } }`)).tables.map(
      Object.values,
    );

  test('a release is counted for each table, also when only children change', async () => {
    expect(await tablesOf(await feed('lines', ...lines(40)))).toEqual([
      ['lines', 40, 0, 0],
      ['line_stops', 40, 0, 0],
    ]);
    const more = lines(40).map((line, at) =>
      at < 2 ? { ...line, stops: [{ no: 1 }, { no: 2 }] } : line,
    );
    expect(await tablesOf(await feed('lines', ...more))).toEqual([
      ['lines', 0, 0, 0],
      ['line_stops', 2, 0, 0],
    ]);
  });

  test('JSON is found as it is shown, and as it is typed', async () => {
    const [, { doc: shown }] = (await ask('rows(job: "lines", first: 2) { nodes }')).nodes;
    for (const given of [shown, JSON.stringify(shown), doc(1)]) {
      const { keys } = await ask(
        'rows(job: "lines", where: $where) { keys }',
        { where: { doc: given } },
        '($where: JSON)',
      );
      expect(keys).toEqual([{ id: 1 }]);
    }
  });

  test('rows that would be marked as missing are the deletes of their run', async () => {
    const held = await feed('lines', ...lines(10));
    const deletes = async () =>
      (await ask(`changes(run: ${held.id}, op: DELETE) { nodes { op missing } }`)).nodes;
    const marked = Array(30).fill({ op: 'UPDATE', missing: true });
    expect([(await tablesOf(held))[0], await deletes()]).toEqual([['lines', 0, 0, 30], marked]);
    const { approveRun } = await service.query(
      `mutation { approveRun(id: ${held.id}) { run { id } } }`,
    );
    await service.ended(approveRun.run.id);
    expect([(await tablesOf(held))[0], await deletes()]).toEqual([['lines', 0, 0, 30], marked]);
    expect(
      await ask(
        'data { lines { totalCount } all: lines(includeMissing: true) { groups(by: gone) { value count } } }',
      ),
    ).toMatchObject({
      lines: { totalCount: 10 },
      all: { groups: [{ value: 'true', count: 30 }, { count: 10 }] },
    });
  });
});

test('a table with no journal says so, and its history is empty', async () => {
  await feed('forgetful', { id: 1, v: 'a' });
  await feed('forgetful', { id: 1, v: 'b' });
  for (const key of ['', ', key: { id: 1 }', ', newestFirst: true'])
    expect(await ask(`changes(job: "forgetful" ${key}) { nodes { op } pruned }`)).toEqual({
      nodes: [],
      pruned: true,
    });
  expect(await ask('jobs(names: "forgetful") { table { keepsChanges } }')).toEqual([
    { table: { keepsChanges: false } },
  ]);
  const { errors } = await service.request(
    `{ rows(job: "forgetful", at: "${new Date().toISOString()}") { nodes } }`,
  );
  expect(errors[0].message).toMatch(/^at: this table has no record/);
});

test('a table with no key is paged with its equal rows, and shows no column of its own', async () => {
  await feed('keyless', { v: 'a' }, { v: 'b' }, { v: 'a' });
  const page = (after = '') =>
    ask(
      `data { keyless(orderBy: { v: ASC }, first: 1 ${after}) { nodes { v } pageInfo { endCursor } } }`,
    );
  const { pageInfo } = (await page()).keyless;
  expect((await page(`after: "${pageInfo.endCursor}"`)).keyless.nodes).toEqual([{ v: 'a' }]);
  const { nodes, keys } = await ask(
    'rows(job: "keyless", orderBy: { column: "v" }) { nodes keys }',
  );
  expect([nodes, keys]).toEqual(Array(2).fill([{ v: 'a' }, { v: 'a' }, { v: 'b' }]));
});

test('two sessions with one start are told apart, and a retired job keeps its timeline', async () => {
  const [early, late] = ['2020-01-01T00:00:00.000Z', '2020-01-01T01:00:00.000Z'];
  const events = [
    ['off', early],
    ['on', early],
    ['off', early],
    ['on', early],
    ['broken', late],
  ];
  await feed('charges', ...events.map(([state, at], n) => ({ id: 'a', state, at, n })));
  const { nodes, keys } = await ask('rows(job: "charges") { nodes keys }');
  expect(nodes.map(({ started_at }: any) => started_at)).toEqual([early, early]);
  for (const [at, where] of keys.entries())
    expect(
      (await ask('rows(job: "charges", where: $where) { nodes }', { where }, '($where: JSON)'))
        .nodes,
    ).toEqual([nodes[at]]);
  expect(
    await ask(
      `data { charges(where: { tag: interrupted, from: "${late}" }) { nodes { ended_at tags } } }`,
    ),
  ).toEqual({ charges: { nodes: [{ ended_at: late, tags: ['interrupted'] }] } });

  await service.query('mutation { retireJob(job: "charges") { userErrors { code } } }');
  expect(await ask('jobs(names: "charges", includeRetired: true) { sourceTime }')).toEqual([
    { sourceTime: late },
  ]);
  expect((await ask('rows(job: "charges", where: { tag: null }) { totalCount }')).totalCount).toBe(
    1,
  );
});
