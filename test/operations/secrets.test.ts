import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { command, startProcess } from '../support/command';
import { temporaryFolder } from '../support/files';
import { httpServer } from '../support/http-server';
import { project } from '../support/project';
import { until } from '../support/until';

// Every secret has this in it, so that no spelling of one can slip by.
const MARK = 'Pl4nted';
const secret = (place: string) => `${place}/${MARK}+0123=`;
const escaped = (place: string) => encodeURIComponent(secret(place));

const file = (options: string, top = '') =>
  `import { csv, defineJob, http, sql, table } from 'freshet';\n${top}\nexport default defineJob({ ${options} });`;
const sync = (source: string, more = '') =>
  file(`source: ${source}, target: table('t', { key: 'id' }), ${more}`);

test('a planted secret is in no log, run, alert, metric, reply, stored file or output', async () => {
  const hooks: string[] = [];
  // It quotes all that it was sent, as careless servers do.
  const api = await httpServer(({ url, query, headers }, response) => {
    const login = Buffer.from(headers.authorization?.slice(6) ?? '', 'base64').toString();
    const echo = JSON.stringify([url.href, query, headers, login]);
    if (url.pathname === '/cut') return void response.destroy();
    if (url.pathname === '/loop') return response.writeHead(302, { location: url.href }).end();
    if (url.pathname === '/html') return `<html><title>${echo}</title></html>`;
    if (url.pathname === '/silent') return undefined;
    response.statusCode = 403;
    return echo;
  });
  const receiver = await httpServer(({ body }, response) => {
    hooks.push(body);
    response.end();
  });
  const host = new URL(api.url).host;
  const fetching = (path: string, source = 'http') =>
    sync(`${source}('http://me:${escaped('login')}@${host}/${path}?api_key=${escaped('url')}',
      { retries: 0, timeout: '500ms', headers: { 'X-Api-Key': ['header', '${MARK}'].join('/') } })`);
  // An HTTP server answers where a database should.
  const database = (scheme: string) =>
    sync(
      `sql('SELECT 1 AS id', { key: 'id', url: '${scheme}://me:${escaped('db')}@${host}/app' })`,
      "timeout: '20s'",
    );
  const all =
    'LITERAL_TOKEN, process.env.SHOP_PASSWORD, process.env.SHOP_URL, params.auth.password';
  const literal = `const LITERAL_TOKEN = '${secret('literal')}';`;
  const running = (body: string, more = '') =>
    file(`${more} run({ log, params }) { const all = [${all}]; ${body} }`, literal);

  const jobs = {
    refused: fetching('refused'),
    cut: fetching('cut', 'csv'),
    loop: fetching('loop', 'csv'),
    html: fetching('html'),
    silent: fetching('silent'),
    postgres: database('postgres'),
    tells: running(
      `log(all); console.error({ all }); process.stdout.write(JSON.stringify(all));
       throw new Error('Length ' + params.auth.password.length, { cause: new Error(all.join(' ')) });`,
      "retries: 1, retryDelay: '1ms',",
    ),
    crashes: running(`setTimeout(() => { throw all; }); return new Promise(() => {});`),
    incomplete: running(`return { incomplete: all.join(' ') };`),
    // It breaks off, so that its rejected rows stay in the checkpoint.
    rejects: file(
      `chunkSize: 1, *source() { yield { id: 1 }; yield { id: 2 }; throw new Error('Torn.'); },
       transform: (row, { reject, params }) => reject([${all}].join(' ').repeat(9)), target: table('r', { key: 'id' })`,
      literal,
    ),
  };
  const broken = {
    throwsAtLoad: `${literal} throw new Error(LITERAL_TOKEN);`,
    unparsable: `${literal} export default {{`,
    invalid: sync(
      `csv('https://me:${secret('raw')}@${host}/', { timeout: process.env.SHOP_PASSWORD })`,
    ),
  };
  const channels = {
    hook: {
      type: 'webhook',
      url: receiver.url,
      secret: `whsec_${MARK}${'a'.repeat(25)}`,
      groupWait: '0s',
    },
  };
  const folder = project(
    { ...jobs, ...broken, outside: file('external: true') },
    { 'freshet.config.ts': `export default ${JSON.stringify({ channels })}` },
  );
  const variables = {
    SHOP_PASSWORD: `${secret('variable')}"\\`,
    SHOP_URL: `mysql://me:${escaped('variable')}@${host}/shop`,
    FRESHET_LOG_LEVEL: 'debug',
    TMPDIR: temporaryFolder(),
  };
  const params = { auth: { password: secret('param') }, year: 2026 };
  const server = await startProcess(folder, variables);
  const seen: Record<string, unknown> = {};

  for (const name of Object.keys(jobs)) {
    const run = await server.run(name, { params });
    expect([name, run.status]).toEqual([name, expect.stringMatching(/FAILED|INCOMPLETE/)]);
  }
  // Masking a run's record must not take the secret from its retry.
  const [, retry] = await server.endedRuns('tells', 2);
  expect(retry.reason).toContain(`Length ${params.auth.password.length}:`);
  await server.ping('outside/fail', { message: variables.SHOP_URL });
  seen.triggered = await server.request(
    'mutation ($params: JSON) { triggerSync(job: "incomplete", params: $params) { run { params } } }',
    { params },
  );
  await server.endedRuns('incomplete', 2);
  seen.refusals = await Promise.all(Object.keys(broken).map((name) => server.trigger(name)));
  seen.api =
    await server.query(`{ jobs { problem } freshness { reason } alerts { nodes { message } }
    syncRuns { nodes { reason params log { message } rejectedRows { value reason } } } }`);
  seen.metrics = await (await fetch(`${server.url}/metrics`)).text();
  // Only a burst's first messages go out at once. The stored alerts are all searched below.
  await until(() => hooks.join().includes('[redacted]'));
  server.child.kill('SIGTERM');
  Object.assign(seen, { hooks, log: await server.exited });

  const ask = (args: string[], more = {}) => command(folder, args, { ...variables, ...more });
  const wrongStore = `postgres://me:${escaped('store')}@${host}/app`;
  seen.commands = await Promise.all([
    ask(['run', 'tells', '--params', JSON.stringify(params)]),
    ask(['preview', 'rejects', '--params', JSON.stringify(params)]),
    ask(['check']),
    ask(['status', '--json'], { FRESHET_DATABASE_URL: wrongStore }),
    ask(['run', 'rejects'], { FRESHET_DATA_URL: wrongStore, FRESHET_HOME: 'other' }),
  ]);
  const home = join(folder, '.freshet');
  for (const name of readdirSync(home)) seen[name] = readFileSync(join(home, name), 'latin1');

  const sightings = Object.entries(seen).flatMap(([place, content]) =>
    (JSON.stringify(content).match(new RegExp(`.{0,80}${MARK}`, 'g')) ?? []).map(
      (text) => `${place}: ${text}`,
    ),
  );
  expect(sightings).toEqual([]);
  // The secrets did travel, and the failures did tell of them.
  expect(api.requests[0]).toMatchObject({ query: { api_key: secret('url') } });
  for (const place of ['api', 'hooks', 'log', 'commands', 'history.db', 'data.db']) {
    expect([place, JSON.stringify(seen[place]).includes('[redacted]')]).toEqual([place, true]);
  }
  // Compiled job files hold their literals, so nobody else may read them.
  for (const name of readdirSync(variables.TMPDIR)) {
    expect(statSync(join(variables.TMPDIR, name)).mode & 0o077).toBe(0);
  }
}, 180_000);
