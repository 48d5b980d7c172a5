import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '../../src/support/sqlite';
import { command, spawnCommand } from '../support/command';
import { job, project } from '../support/project';
import { until } from '../support/until';

const ENDLESS = `with recursive n(i) as (select 1 union all select i + 1 from n)
  select count(*) as id from n`;

// Each job makes a file as it gets stuck. Nothing ever opens the other end of the pipe.
test.each([
  [
    'a system call',
    'pipe',
    `run() { execFileSync('mkfifo', ['pipe']); require('node:fs').readFileSync('pipe'); }`,
  ],
  [
    'an SQLite statement',
    'jobs/app.db-shm',
    `source: sql(\`${ENDLESS}\`, { url: 'sqlite:app.db', key: 'id' }), target: table('t', { key: 'id' })`,
  ],
])('SIGTERM ends a run that is stuck in %s, and it is recorded', async (_, sign, options) => {
  const imports = `import { sql } from 'freshet'; import { execFileSync } from 'node:child_process';`;
  const folder = project({ stuck: job(options, imports) });
  new Database(join(folder, 'jobs/app.db')).exec('pragma journal_mode = wal').close();

  const { child, exited } = spawnCommand(folder, ['run', 'stuck']);
  await until(() => existsSync(join(folder, sign)));
  child.kill('SIGTERM');
  await exited;
  expect(child.signalCode).toBe('SIGTERM');
  expect((await command(folder, ['runs'])).stdout).toContain('CANCELLED');
});
