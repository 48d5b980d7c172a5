import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { TOKENS } from '../support/client';
import { spawnCommand, startProcess } from '../support/command';
import {
  limitFileSize,
  lock,
  testUnprivileged,
  testWithFileLimit,
  UNPRIVILEGED,
  valueIn,
} from '../support/faults';
import { writeFiles } from '../support/files';
import { GATE, job, project } from '../support/project';
import { startService } from '../support/service';
import { until } from '../support/until';

const ROWS = `source: csv('rows.csv'), chunkSize: 500, target: table('rows', { key: 'id', mode: 'mirror' })`;
const rows = (count: number) =>
  `id,text\n${Array.from({ length: count }, (_, id) => `${id},${'x'.repeat(1000)}\n`).join('')}`;

function newProject(more = '') {
  const folder = project(
    {
      rows: job(`${ROWS}, ${more}`),
      gated: job(
        `async run({ log }) { log('begun'); await gate('go'); return { processed: 7 }; }`,
        GATE,
      ),
      outside: job('external: true'),
    },
    { 'jobs/rows.csv': rows(10) },
  );
  const home = join(folder, '.freshet');
  const [history, data] = [join(home, 'history.db'), join(home, 'data.db')];
  return { folder, home, history, data, count: () => valueIn(data, 'SELECT count(*) FROM rows') };
}

const statusOf = async (url: string) => (await fetch(url)).status;

describe('a full disk', () => {
  testWithFileLimit(
    'fails a sync clearly, publishes nothing, and the next run goes on',
    async () => {
      const { folder, data, count } = newProject();
      writeFiles(folder, { 'jobs/rows.csv': rows(8000) });
      const server = await startProcess(folder);
      limitFileSize(server.child.pid, 5_000_000);
      const failed = await server.run('rows');
      expect(failed.status).toBe('FAILED');
      expect(failed.reason).toMatch(
        /^The data store .*data\.db failed: .*Free some space on its disk\.$/,
      );
      expect(failed.counts.read).toBeGreaterThan(0);
      expect(failed.counts.inserted).toBe(0);
      expect(valueIn(data, "SELECT count(*) FROM sqlite_schema WHERE name = 'rows'")).toBe(0);
      expect(await server.freshness('rows')).toMatchObject({ lastSuccessAt: null });

      limitFileSize(server.child.pid, 'unlimited');
      const mended = await server.run('rows');
      expect(mended).toMatchObject({ status: 'SUCCESS', counts: { read: 8000, inserted: 8000 } });
      expect(mended.log).toContainEqual({
        level: 'info',
        message: expect.stringMatching(/^Going on after/),
      });
      expect([count(), valueIn(data, 'PRAGMA integrity_check')]).toEqual([8000, 'ok']);
    },
  );
});

describe('a history store that takes no writes', () => {
  type Break = (pid: number | undefined, path: string) => () => void;
  const fill: Break = (pid) => (limitFileSize(pid, 0), () => limitFileSize(pid, 'unlimited'));

  const loseNothing = (breakIt: Break, fix: string) => async () => {
    const { folder, history } = newProject();
    const server = await startProcess(folder, { FRESHET_LEASE: '8s' });
    await server.ping('outside');
    const { run } = await server.trigger('gated');
    await until(async () => (await server.syncRun(run.id)).log.length > 0);

    const mend = breakIt(server.child.pid, history);
    writeFiles(folder, { 'jobs/go': '' });
    const [refused, ping] = await Promise.all([
      server.request('mutation { triggerSync(job: "rows") { run { id } } }'),
      statusOf(`${server.url}/ping/outside?token=${TOKENS.ping}`),
      until(async () => (await statusOf(`${server.url}/readyz`)) === 503),
      until(() => server.output.stdout.includes("of gated can't be recorded yet")),
    ]);
    expect([refused.errors[0].extensions.code, ping]).toEqual(['STORE_UNAVAILABLE', 503]);
    expect(server.output.stdout).toContain(fix);
    expect(await server.freshness('outside')).toMatchObject({ state: 'FRESH' });
    expect(await statusOf(`${server.url}/healthz`)).toBe(200);

    mend();
    expect(await server.ended(run.id)).toMatchObject({ status: 'SUCCESS', counts: { read: 7 } });
    expect(await server.runs('outside')).toHaveLength(1);
    expect(await server.run('rows')).toMatchObject({ status: 'SUCCESS' });
    await until(async () => (await statusOf(`${server.url}/readyz`)) === 200);
    expect(valueIn(history, 'PRAGMA integrity_check')).toBe('ok');
  };

  testWithFileLimit(
    'for a full disk loses nothing, and recovers',
    loseNothing(fill, 'Free some space'),
  );
  test(
    'for a lock loses nothing, and recovers',
    loseNothing((_, path) => lock(path), 'end its transaction'),
  );
});

test('a locked data store is named as the cause, can still be read, and recovers', async () => {
  const { folder, data, count } = newProject(`timeout: '4s'`);
  const service = await startService(folder);
  await until(async () => (await service.run('rows')).status === 'SUCCESS');
  writeFiles(folder, { 'jobs/rows.csv': rows(11) });
  const unlock = lock(data);
  await until(async () =>
    /held the write lock of the data store for 2s/.test((await service.run('rows')).reason),
  );
  expect((await service.query('{ rows(dataset: "rows") { nodes } }')).rows.nodes).toHaveLength(10);
  unlock();
  await until(async () => (await service.run('rows')).status === 'SUCCESS');
  expect(count()).toBe(11);
});

testUnprivileged('a read-only home fails runs and starts clearly, and recovers', async () => {
  const { folder, home, count } = newProject();
  const chmod = (mode: string, path = home) => execFileSync('chmod', ['-R', mode, path]);
  const refusal = async () =>
    (await spawnCommand(folder, ['start'], {}, UNPRIVILEGED).exited).stderr;
  chmod('a=rX', folder);
  expect(await refusal()).toMatch(/\.freshet can't be used: .* Make it writable/);
  chmod('a=rwX', folder);

  const server = await startProcess(folder, {}, UNPRIVILEGED);
  await server.run('rows');
  writeFiles(folder, { 'jobs/rows.csv': rows(11) });
  chmod('a-w');
  expect(await server.run('rows')).toMatchObject({
    status: 'FAILED',
    reason: expect.stringMatching(/^The data store .* Make the file and its folder writable/),
  });
  expect(await refusal()).toMatch(/writable/);

  chmod('u+w');
  expect(await server.run('rows')).toMatchObject({
    status: 'SUCCESS',
    counts: { inserted: 1, unchanged: 10 },
  });
  expect(count()).toBe(11);
});

describe('a store from a newer version', () => {
  test('is refused, and left as it is', async () => {
    const { folder, history, data, count } = newProject();
    const service = await startService(folder);
    await service.run('rows');
    writeFiles(folder, { 'jobs/rows.csv': rows(11) });
    valueIn(data, 'UPDATE freshet_format SET version = 99');
    const fence = valueIn(data, 'SELECT fence FROM freshet_fences');
    expect(await service.run('rows')).toMatchObject({
      status: 'FAILED',
      reason: expect.stringMatching(
        /^The data store was written by a newer version .* 99.* Upgrade/,
      ),
    });
    expect([count(), valueIn(data, 'SELECT fence FROM freshet_fences')]).toEqual([10, fence]);
    await service.stop();

    valueIn(history, "INSERT INTO freshet_migrations (name) VALUES ('999-future')");
    await expect(startService(folder)).rejects.toThrow(
      /^The history store was written by a newer version .*999-future.* Upgrade/,
    );
  });
});

test('a damaged data store is named, and left for its owner to replace', async () => {
  const { folder, data } = newProject();
  writeFiles(folder, { '.freshet/data.db': 'This is no database. '.repeat(100) });
  const service = await startService(folder);
  expect((await service.run('rows')).reason).toMatch(/data\.db failed: .* restore a backup/);
  rmSync(data);
  expect(await service.run('rows')).toMatchObject({ status: 'SUCCESS' });
});
