import { parseDatabaseUrl, type ServerAddress } from '../../src/support/database-url';

test.each([
  ['sqlite:data.db', '/jobs/data.db'],
  ['sqlite:/var/my data#1.db', '/var/my data#1.db'],
  ['sqlite:///var/data.db', '/var/data.db'],
])('%s is the file %s', (url, path) => {
  expect(parseDatabaseUrl(url, '/jobs')).toEqual({ kind: 'sqlite', path });
});

test.each([
  ['postgres://db/app', 'postgres', { host: 'db', port: 5432, database: 'app' }],
  ['postgresql://[::1]:6432/app', 'postgres', { host: '::1', port: 6432, database: 'app' }],
  ['postgres://%2Frun%2Fpg/app', 'postgres', { host: '/run/pg' }],
  ['postgres:///app?socket=/run/pg', 'postgres', { host: '/run/pg' }],
  ['mysql://me@localhost/app?socket=/run/my.sock', 'mysql', { socketPath: '/run/my.sock' }],
  ['mariadb://me:a%23b@c@db/app', 'mysql', { port: 3306, user: 'me', password: 'a#b@c' }],
])('%s gives driver options', (url, kind, options) => {
  expect(parseDatabaseUrl(url)).toMatchObject({ kind, options });
});

const ENCRYPTED = { ssl: { rejectUnauthorized: false } };
const VERIFIED = { ssl: { rejectUnauthorized: true, verifyIdentity: true } };

test.each([
  [
    'postgresql://me:pw@db/app?sslmode=require&channel_binding=require&options=endpoint%3Dep-1',
    { requiresChannelBinding: true, options: { ...ENCRYPTED, options: 'endpoint=ep-1' } },
  ],
  [
    'postgres://me.ref:pw@db:6543/app?pgbouncer=true&connection_limit=1&connect_timeout=15&schema=public',
    { connectTimeoutMs: 15_000, options: { user: 'me.ref', options: undefined } },
  ],
  [
    'postgres://db/app?schema=My Data',
    { schema: 'My Data', options: { options: '-c search_path="My\\ Data"' } },
  ],
  [
    'postgres://me:pw@/app?host=/cloudsql/project:region:db',
    { options: { host: '/cloudsql/project:region:db', user: 'me', password: 'pw' } },
  ],
  ['postgres://db/app?user=me&password=pw&ssl=true', { options: { ...ENCRYPTED, password: 'pw' } }],
  ['postgres://db/app?sslmode=no-verify', { options: ENCRYPTED }],
  ['postgres://db/app?sslaccept=strict&sslmode=require', { options: VERIFIED }],
  ['mysql://db/app?ssl={"rejectUnauthorized":true}', { options: VERIFIED }],
  ['mysql://db/app?sslMode=VERIFY_IDENTITY&useSSL=true', { options: VERIFIED }],
  ['mysql://db/app?reconnect=true&connectTimeout=5000', { connectTimeoutMs: 5000 }],
])("a host's own URL is understood: %s", (url, address) => {
  expect(parseDatabaseUrl(url, '.', {})).toMatchObject(address);
});

describe("libpq's variables", () => {
  const optionsOf = (url: string, environment: NodeJS.ProcessEnv) =>
    (parseDatabaseUrl(url, '.', environment) as ServerAddress).options;

  test.each([
    [{ PGSSLMODE: 'verify-full' }, VERIFIED],
    [{ PGSSLROOTCERT: 'system' }, VERIFIED],
    [{ PGREQUIRESSL: '1' }, ENCRYPTED],
    [{ PGCHANNELBINDING: 'require' }, ENCRYPTED],
    [{ PGSSLMODE: 'prefer' }, { ssl: undefined }],
  ])('%j is obeyed', (environment, options) => {
    expect(optionsOf('postgres://db/app', environment)).toMatchObject(options);
  });

  test.each(['postgres://db/app?sslmode=disable', 'postgres:///app?socket=/run', 'mysql://db/app'])(
    "don't apply to %s",
    (url) => expect(optionsOf(url, { PGSSLMODE: 'require' }).ssl).toBeUndefined(),
  );

  test('are named when they are wrong', () => {
    expect(() => optionsOf('postgres://db/app', { PGSSLMODE: 'full' })).toThrow('PGSSLMODE');
  });
});

test('the label holds no password', () => {
  expect(parseDatabaseUrl('mysql://me:hunter2@db/app')).toMatchObject({
    label: 'mysql://db:3306/app',
  });
});

test.each([
  ['me:hunter2@db/app', 'must start with'],
  ['oracle://me:hunter2@db/app', 'must start with'],
  ['sqlite:', 'names no file'],
  ['postgres://me:hunter2@db', 'names no database'],
  ['postgres://me:hunter2#x@db/app', 'percent-encode'],
  ['postgres://me:12/hunter2@db/app', 'percent-encode'],
  ['postgres://me:12?hunter2@db/app', 'percent-encode'],
  ['postgres://me:hunter2%zz@db/app', 'percent-encode'],
  ['postgres://me:hunter2@db/app?sslmod=require', "unknown parameter 'sslmod'"],
  ['mysql://me:hunter2@db/app?schema=app', "unknown parameter 'schema'"],
  ['postgres://me:hunter2@db/app?ssl=perhaps', 'Set sslmode'],
  ['postgres://me:hunter2@db/app?connect_timeout=10s', 'whole number'],
  ['postgres://me:hunter2@db/app?gssencmode=require', 'Use disable or prefer'],
  ['postgres://me:hunter2@db/app?sslmode=disable&channel_binding=require', 'needs TLS'],
  ['postgres://me:hunter2@db/app?sslmode=prefer', 'Use disable, require'],
  ['postgres://me:hunter2@db/app?sslmode=verify-ca', 'sslrootcert'],
  ['postgres://me:hunter2@db/app?sslrootcert=absent.pem', 'absent.pem'],
  [`postgres://me:hunter2@db/app?sslcert=${__filename}`, 'both sslcert and sslkey'],
  ['mysql://me:hunter2@127.0.0.1/app?ssl-mode=VERIFY_IDENTITY', 'needs a host name'],
])('%s is refused without showing the password', (url, words) => {
  expect(() => parseDatabaseUrl(url)).toThrow(words);
  expect(() => parseDatabaseUrl(url)).not.toThrow('hunter2');
});
