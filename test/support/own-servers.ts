import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const SCRIPT = join(__dirname, '../../scripts/test-servers');

async function isFree(port: number) {
  const listener = createServer().listen(port, '127.0.0.1');
  return once(listener, 'listening').then(
    () => new Promise<boolean>((done) => listener.close(() => done(true))),
    () => false,
  );
}

// Below the ports that the system hands to clients, or one could take it during a restart.
async function fourFreePorts(): Promise<number> {
  const first = randomInt(26_000, 32_000);
  const free = await Promise.all([0, 1, 2, 3].map((offset) => isFree(first + offset)));
  return free.every(Boolean) ? first : fourFreePorts();
}

/** A database server that nobody else uses, so it may be restarted. PgBouncer gets a PostgreSQL. */
export async function startOwnServer(name: string, mysqlOptions = '') {
  const env = {
    ...process.env,
    FRESHET_TEST_MYSQL_OPTIONS: mysqlOptions,
    FRESHET_TEST_SERVERS_DIR: mkdtempSync(join(tmpdir(), 'freshet-own-server-')),
    FRESHET_TEST_SERVERS_PORT: String(await fourFreePorts()),
  };
  const script = async (...args: string[]) =>
    (await promisify(execFile)(SCRIPT, args, { env })).stdout;
  const database = name === 'pgbouncer' ? 'postgres' : name;
  const remove = () => script('stop');
  await script('start', ...new Set([database, name])).catch(async (error) => {
    await remove();
    throw error;
  });
  return {
    url: /_URL=(\S+)/.exec(await script('env', name))![1]!,
    stop: () => script('stop', database),
    start: () => script('start', database),
    remove,
  };
}
