import { TOKENS } from '../support/client';
import { job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';

const counting = (options: string, name: string) =>
  job(
    `${options} source: ({ params }) => [{ id: params.id ?? 0 }], target: table('${name}', { key: 'id' })`,
  );

const clock = stillClock();
const folder = project({
  open: counting(`public: 'statistics', freshness: { staleAfter: '1d' },`, 'open'),
  closed: counting('', 'closed'),
});
let service: Service;
beforeAll(async () => {
  service = await startService(folder, { clock: clock.now });
  await Promise.all([service.run('open'), service.run('closed')]);
});
const ask = async (dataset: string | null, token: string | null = null) =>
  service.request(
    'query ($dataset: String) { statistics(dataset: $dataset) { stale rowCount } }',
    { dataset },
    token,
  );
const open = async () => (await ask('open')).data.statistics;

test('an anonymous caller never gets the answer to another question, or that of a viewer', async () => {
  for (let round = 0; round < 5; round++) {
    expect((await ask(null, TOKENS.viewer)).data.statistics.rowCount).toBe(2);
    expect((await ask(null)).data.statistics.rowCount).toBe(1);
    expect((await ask('closed')).status).toBe(401);
  }
});

test('a run shows at once', async () => {
  for (const id of [1, 2, 3]) {
    let running = true;
    const run = service.run('open', { params: { id } }).finally(() => (running = false));
    while (running) await open();
    await run;
    expect((await open()).rowCount).toBe(id + 1);
  }
});

test('no answer outlasts the moment of going stale', async () => {
  clock.set('2026-03-02T23:59:59.999Z');
  expect((await open()).stale).toBe(false);
  clock.set('2026-03-03T00:00:00Z');
  expect((await open()).stale).toBe(true);
});

test('extensions that nest without end are refused', async () => {
  const response = await fetch(`${service.url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: `{"query":"{ statistics { stale } }","extensions":{"a":${'['.repeat(40_000)}${']'.repeat(40_000)}}}`,
  });
  expect([response.status, await response.text()]).toEqual([
    400,
    expect.stringContaining('nested more than 32 deep'),
  ]);
});
