import { randomBytes } from 'node:crypto';
import { connectTo, type TestDatabase } from './connect';

export { connectTo, type TestDatabase };

export interface TestServer {
  name: 'postgres' | 'pgbouncer' | 'mariadb' | 'mysql';
  kind: 'postgres' | 'mysql';
}

const variableOf = ({ name }: TestServer) => `FRESHET_TEST_${name.toUpperCase()}_URL`;

/** For `describe.each(servers)('$name', …)`. A server is left out only if its URL is `none`. */
export const servers = (
  [
    { name: 'postgres', kind: 'postgres' },
    { name: 'pgbouncer', kind: 'postgres' },
    { name: 'mariadb', kind: 'mysql' },
    { name: 'mysql', kind: 'mysql' },
  ] as TestServer[]
).filter((server) => process.env[variableOf(server)] !== 'none');

export function serviceSetting(variable: string) {
  const value = process.env[variable];
  if (value) return value;
  throw new Error(
    `${variable} is not set. Run: scripts/test-servers start && eval "$(scripts/test-servers env)"`,
  );
}

export const serverUrl = (server: TestServer) => serviceSetting(variableOf(server));

/** The same database, as another user of scripts/test-servers. `admin` may do anything. */
export function urlAs(user: string, url: string) {
  return Object.assign(new URL(url), { username: user }).href;
}

async function administer(server: TestServer, ...statements: string[]) {
  const connection = connectTo(serverUrl(server));
  try {
    for (const sql of statements) await connection.query(sql);
  } finally {
    await connection.close();
  }
}

/**
 * PostgreSQL drops only a database that has no sessions, so the tests' own are ended first.
 * `WITH (FORCE)` would fail while autovacuum is at work there, which a plain drop stops by itself.
 */
const endingSessions = (name: string) => [
  `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`,
  `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
   WHERE datname = '${name}' AND usename = current_user`,
];

const cleanups: (() => Promise<void>)[] = [];
afterAll(async () => {
  await Promise.all([0, 1, 2, 3].map(cleanUp));
}, 180_000);

async function cleanUp() {
  while (cleanups.length > 0) await cleanups.pop()!();
}

/** An empty database on the server, dropped when the test file ends. */
export async function freshDatabase(server: TestServer): Promise<TestDatabase> {
  const name = `freshet_test_${randomBytes(6).toString('hex')}`;
  await administer(server, `CREATE DATABASE ${name}`);
  const url = new URL(serverUrl(server));
  url.pathname = name;
  const database = connectTo(url.href);
  cleanups.push(async () => {
    await database.close().catch(() => {});
    const first = server.kind === 'postgres' ? endingSessions(name) : [];
    await administer(server, ...first, `DROP DATABASE ${name}`);
  });
  return database;
}
