import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { temporaryFolder } from '../support/files';
import { runInWorker } from '../support/run-in-worker';
import { modelsContract, storeContract } from './store-contract';
import { bench, range } from './store-contract/harness';

const newDatabase = () => `sqlite:${join(temporaryFolder(), 'data.db')}`;

storeContract(newDatabase);
modelsContract(newDatabase, [4, 7]);

test('a custom target is opened, written a chunk at a time, and closed', async () => {
  const calls: unknown[] = [];
  const target = {
    open: () => calls.push('open'),
    write: (rows: unknown[]) => calls.push(rows.length),
    close: () => calls.push('close'),
  };
  await (await bench(newDatabase)).sync(range(1, 3), {}, { target, chunkSize: 2 });
  expect(calls).toEqual(['open', 2, 1, 'close']);
});

test('a mirror killed twice goes on from its checkpoint', async () => {
  const folder = temporaryFolder({
    'a.csv': ['id,v', ...range(1, 100).map(({ id }) => `${id},a`)].join('\n'),
    'job.ts': `import { csv, defineJob, table } from 'freshet';
      export default defineJob({ source: csv('a.csv'), chunkSize: 10,
        transform(row) {
          if (row.id === process.env.DIE_AT) process.kill(process.pid, 'SIGKILL');
          return row;
        },
        target: table('items', { key: 'id', mode: 'mirror' }) });`,
  });
  const path = join(folder, 'job.ts');
  const dataUrl = `sqlite:${join(folder, 'data.db')}`;
  const task = {
    job: { name: 'job', path },
    fence: 1,
    dataUrl,
    now: Date.now(),
    since: null,
    params: {},
  };
  const child = `new (require('node:worker_threads').Worker)(process.argv[1],
    { workerData: { gate: new SharedArrayBuffer(4) } }).postMessage(JSON.parse(process.argv[2]))`;
  const args = [
    '-e',
    child,
    require.resolve('#threads/run'),
    JSON.stringify({ type: 'run', task }),
  ];
  for (const DIE_AT of ['25', '77']) {
    const { signal } = spawnSync(process.execPath, args, { env: { DIE_AT }, timeout: 30_000 });
    expect(signal).toBe('SIGKILL');
  }
  const { status, counts, log } = await runInWorker(path);
  expect([status, counts.inserted, counts.deleted]).toEqual(['SUCCESS', 100, 0]);
  expect(log.map(({ message }) => message)).toContain('Going on after 70 rows.');
});
