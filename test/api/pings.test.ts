import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { TOKENS } from '../support/client';
import { command, spawnCommand } from '../support/command';
import { job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';
import { until, whenDone } from '../support/until';

const clock = stillClock();
const external = job(`external: true, timeout: '10m'`);
const folder = project({
  nightly: external,
  slow: external,
  wrapped: external,
  keyed: external,
  야간: external,
  report: job(`runAfter: '야간', run() {}`),
});
let service: Service;
beforeAll(async () => {
  service = await startService(folder, { clock: clock.now });
});

async function ping(path: string, body?: object | string, token = TOKENS.ping) {
  const response = await fetch(`${service.url}/ping/${path}`, {
    method: body === undefined ? 'GET' : 'POST',
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  });
  return { http: response.status, ...((await response.json()) as any) };
}
const pinged = async (path: string, body?: object | string) =>
  service.syncRun((await ping(path, body)).id);

test('a start and an end make one run, with its duration, counts and source time', async () => {
  const startedAt = clock.iso();
  const { id, status } = await ping('nightly/start');
  expect(status).toBe('RUNNING');
  clock.advance('3m');
  const body = { counts: { inserted: 7, unchanged: 3 }, sourceTime: startedAt, message: 'done' };
  expect(await pinged('nightly', body)).toMatchObject({
    id,
    status: 'SUCCESS',
    trigger: 'EXTERNAL',
    startedAt,
    finishedAt: clock.iso(),
    reason: 'done',
    counts: { read: 10, inserted: 7, unchanged: 3 },
  });
  const changedAt = clock.iso();
  clock.advance('1h');
  await ping('nightly', { unchanged: 10 });
  expect(await service.freshness('nightly')).toMatchObject({
    lastSuccessAt: clock.iso(),
    lastChangedAt: changedAt,
    sourceTime: startedAt,
  });
});

test.each([
  ['nightly/0', undefined, 'SUCCESS', null],
  ['nightly/3', 'reading\ndisk full\n', 'FAILED', 'The job exited with code 3. disk full'],
  ['nightly/fail', undefined, 'FAILED', 'The job reported a failure.'],
  ['nightly/fail', '{"read": 3', 'FAILED', expect.stringContaining('was not understood')],
  ['nightly', { processed: 100, rejected: 2 }, 'PARTIAL', '2 of 100 rows rejected.'],
  ['nightly', { incomplete: 'Half a file' }, 'INCOMPLETE', 'Half a file'],
  ['nightly', '{"read":1}\n{"read":2}\n', 'SUCCESS', '{"read":2}'],
  ['nightly', '{"level":30,"processed":"all"}', 'SUCCESS', '{"level":30,"processed":"all"}'],
  ['nightly', '{"ok":true}', 'SUCCESS', '{"ok":true}'],
  ['nightly', '{main} started\ndone', 'SUCCESS', 'done'],
  ['nightly', `used ${TOKENS.admin}`, 'SUCCESS', 'used [redacted]'],
])('%s with %j is %s', async (path, body, status, reason) => {
  expect(await pinged(path, body)).toMatchObject({ status, reason });
});

test.each([
  ['nightly', { count: 3 }, 400, "unknown option 'count'"],
  ['nightly', { sourceTime: 'yesterday' }, 400, 'sourceTime must be'],
  ['nightly', '{"incomplete": "half', 400, 'JSON'],
  ['nightly?rid=a%20b', undefined, 400, 'rid takes'],
  ['nightly/finish', undefined, 404, 'start, fail, an exit code'],
  ['nobody', undefined, 404, "No job named 'nobody'"],
  ['report', undefined, 409, 'external: true'],
])(
  'a ping to %s that is wrong is refused, and not recorded (%#)',
  async (path, body, http, words) => {
    const before = await service.runs('nightly');
    expect(await ping(path, body)).toMatchObject({
      http,
      errors: [{ message: expect.stringContaining(words) }],
    });
    expect(await service.runs('nightly')).toEqual(before);
  },
);

test.each([
  ['nightly', 'SUCCESS', 200_000],
  ['nightly/1', 'FAILED', 200_000],
  ['nightly', 'SUCCESS', 5_000_000],
])('%s is %s with a log of %i bytes, whose end is kept', async (path, status, bytes) => {
  const run = await pinged(path, `${'line\n'.repeat(bytes / 5)}the end`);
  expect(run).toMatchObject({ status, reason: expect.stringMatching(/the end$/) });
  expect(run.log[0].message.length).toBeLessThanOrEqual(10_000);
});

test.each([200_000, 5_000_000])('a report of %i bytes is still incomplete', async (bytes) => {
  const report = { message: 'line\n'.repeat(bytes / 5), incomplete: 'Half a file' };
  expect((await ping('nightly', report)).status).toBe('INCOMPLETE');
});

test('pings with one rid make one run, however often and late they come', async () => {
  const paths = [
    ...['start?rid=twice', 'start?rid=twice', '0?rid=twice', '0?rid=twice'],
    ...['0?rid=swapped', 'start?rid=swapped'],
    ...['start?rid=first', 'start?rid=second', '0?rid=first', '3?rid=second'],
    'start?rid=overdue',
  ];
  for (const path of paths) await ping(`keyed/${path}`);
  clock.advance('11m');
  await ping('keyed/0?rid=overdue');
  expect((await service.runs('keyed')).map(({ status }: any) => status)).toEqual([
    ...['SUCCESS', 'SUCCESS', 'SUCCESS', 'FAILED', 'SUCCESS'],
  ]);
});

test('a ping needs the ping role, whose token may stand in the URL', async () => {
  expect((await ping('nightly', undefined, '')).http).toBe(401);
  expect((await ping('nightly', undefined, TOKENS.viewer)).http).toBe(403);
  expect((await ping(`nightly?token=${TOKENS.ping}`, undefined, '')).http).toBe(200);
});

test('a start with no end fails, at the next start or when its time is up', async () => {
  await ping('slow/start');
  await ping('slow/start');
  clock.advance('10m');
  expect(await service.endedRuns('slow', 2)).toMatchObject([
    { status: 'FAILED', reason: expect.stringContaining('started again') },
    { status: 'FAILED', reason: expect.stringContaining('timed out') },
  ]);
});

test('a job may run after an external one', async () => {
  await ping(encodeURIComponent('야간'));
  expect(await service.endedRuns('report', 1)).toMatchObject([{ trigger: 'UPSTREAM' }]);
});

describe('freshet exec', () => {
  const variables = (url = service.url) => ({ FRESHET_URL: url, FRESHET_TOKEN: TOKENS.ping });
  const exec = (script: string) => ['exec', 'wrapped', '--', 'sh', '-c', script];
  const lastRun = async () => (await service.runs('wrapped')).at(-1);

  test('passes output and exit code on, and reports them', async () => {
    expect(await command(folder, exec('echo hello; exit 7'), variables())).toEqual({
      code: 7,
      stdout: 'hello\n',
      stderr: '',
    });
    expect(await service.runs('wrapped')).toMatchObject([
      { reason: 'The job exited with code 7.' },
    ]);
  });

  test("finds the server by the project's own settings", async () => {
    const own = { FRESHET_PORT: new URL(service.url).port, FRESHET_PING_TOKEN: TOKENS.ping };
    expect((await command(folder, exec('true'), own)).code).toBe(0);
    expect((await lastRun()).status).toBe('SUCCESS');
  });

  test('passes a signal on', async () => {
    const { child, output, exited } = spawnCommand(
      folder,
      exec('echo up; exec sleep 60'),
      variables(),
    );
    await until(() => output.stdout);
    child.kill('SIGTERM');
    expect((await exited).code).toBe(143);
    expect((await lastRun()).reason).toContain('ended by SIGTERM');
  });

  test("reports a command that doesn't exist", async () => {
    expect((await command(folder, ['exec', 'wrapped', '--', './nothing'], variables())).code).toBe(
      127,
    );
    expect((await lastRun()).reason).toContain('could not be started');
  });

  test('records one run though the answer to its last ping is lost', async () => {
    let ends = 0;
    const proxy = createServer(async (request, response) => {
      await ping(request.url!.replace('/ping/', ''));
      const isLost = !request.url!.includes('/start') && ++ends === 1;
      response.writeHead(isLost ? 502 : 200).end();
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    whenDone(() => proxy.close());
    const before = await service.runs('wrapped');
    const { port } = proxy.address() as AddressInfo;
    await command(folder, exec('true'), variables(`http://127.0.0.1:${port}`));
    expect([ends, (await service.runs('wrapped')).length]).toEqual([2, before.length + 1]);
  });

  test('never fails the command because the server is away', async () => {
    const gone = await startService(project({}));
    await gone.stop();
    const { code, stdout, stderr } = await command(folder, exec('echo ran'), variables(gone.url));
    expect({ code, stdout }).toEqual({ code: 0, stdout: 'ran\n' });
    expect(stderr).toContain('the server was not told of wrapped');
  });
});
