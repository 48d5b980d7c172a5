import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { command } from '../support/command';
import { valueIn } from '../support/faults';
import { job, project } from '../support/project';
import { startService } from '../support/service';
import { until } from '../support/until';

// Each run adds a row, so history and table can be held to each other.
const counting = job(`schedule: '1s', target: table('ticks', { key: 'id' }),
  source: () => [{ id: Date.now() }]`);
const slow = job(`chunkSize: 10, target: table('slow', { key: 'id' }),
  async *source({ params, signal }) {
    for (let id = 0; id < 10 || (params.endless && !signal.aborted); id++) {
      yield { id };
      await new Promise((wake) => setTimeout(wake, 1));
    }
  }`);

test('a backup made beside a busy server restores whole, and claims no more than it holds', async () => {
  const folder = project({ counting, slow });
  const live = await startService(folder, { lease: '4s', adminToken: undefined });
  const token = readFileSync(join(live.home, 'admin-token'), 'utf8').trim();
  const ask = (service: typeof live, query: string) => service.query(query, {}, token);
  await ask(
    live,
    'mutation { triggerSync(job: "slow", params: { endless: true }) { run { id } } }',
  );
  const good =
    "SELECT count(*) FROM freshet_runs WHERE job_name = 'counting' AND status = 'SUCCESS'";
  await until(() => valueIn(join(live.home, 'history.db'), good) >= 2);

  const copy = join(folder, 'backups/monday');
  expect(await command(folder, ['backup', copy])).toMatchObject({ code: 0, stderr: '' });
  await live.stop();
  expect(readdirSync(copy).sort()).toEqual(['admin-token', 'data.db', 'history.db']);
  expect(statSync(copy).mode & 0o077).toBe(0);
  const [history, data] = [join(copy, 'history.db'), join(copy, 'data.db')];
  expect(statSync(history).mtimeMs).toBeLessThanOrEqual(statSync(data).mtimeMs);
  expect(valueIn(history, good)).toBeGreaterThanOrEqual(2);
  expect(valueIn(data, 'SELECT count(*) FROM ticks')).toBeGreaterThanOrEqual(
    valueIn(history, good),
  );
  expect(valueIn(data, "SELECT count(*) FROM sqlite_schema WHERE name = 'slow'")).toBe(0);

  const restored = await startService(folder, { home: copy, adminToken: undefined });
  await ask(restored, 'mutation { triggerSync(job: "slow") { run { id } } }');
  const runs = async () =>
    (await ask(restored, '{ syncRuns(job: "slow") { nodes { status reason } } }')).syncRuns.nodes;
  await until(async () => (await runs())[0].status === 'SUCCESS');
  expect((await runs())[1]).toMatchObject({
    status: 'FAILED',
    reason: expect.stringContaining('lost'),
  });
});

test.each([
  ['no store', {}, {}, /no history store at .* FRESHET_HOME/],
  ['a folder in use', { '.freshet/history.db': '', 'copy/notes.txt': '' }, {}, /is not empty/],
  [
    'a damaged file',
    { '.freshet/history.db': '', '.freshet/data.db': 'No. '.repeat(200) },
    {},
    /data\.db could not be backed up/,
  ],
  ['a server', {}, { FRESHET_DATABASE_URL: 'postgres://127.0.0.1/app' }, /Use pg_dump/],
])('%s is refused, and nothing passes for a backup', async (_, files, variables, words) => {
  const folder = project({}, files);
  const { code, stderr } = await command(folder, ['backup', 'copy'], variables);
  expect([code, stderr]).toEqual([1, expect.stringMatching(words)]);
  expect(existsSync(join(folder, 'copy/history.db'))).toBe(false);
});
