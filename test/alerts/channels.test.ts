import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { send } from '../../src/alerts/channels';
import { summaryOf } from '../../src/alerts/channels/wording';
import { checkedLayer } from '../../src/config/layers';
import { settingsOf } from '../../src/config/settings';
import type { ChannelConfig } from '../../src/job/channels';
import { messageWith, receiver, SECRET, smtpServer } from './support';

const checked = (config: unknown) => checkedLayer(config, '.', (problem) => problem);
const attempt = (channel: ChannelConfig, message = messageWith({})) =>
  send(channel, message, settingsOf(checked({ channels: { channel } })).redactor) as Promise<any>;

const MARKUP =
  '<!channel> *bold* <https://example.org|a & b> 닑\r\nBcc: other@example.org\r\n.\r\nend';

describe('a webhook', () => {
  test('is verified by the Standard Webhooks library, with either secret of a rotation', async () => {
    const hook = await receiver();
    const next = `whsec_${Buffer.alloc(24, 'next').toString('base64')}`;
    const message = messageWith({ message: MARKUP, runId: 7 });
    const channel = hook.webhook({ secret: [SECRET, next], headers: { 'X-Team': 'data' } });
    expect(await attempt(channel, message)).toEqual({ sent: true });

    const { raw, headers } = hook.posts[0];
    const at = '2026-03-02T00:00:00.000Z';
    const alert = {
      id: '1',
      kind: 'STALE',
      at,
      jobs: ['orders'],
      message: MARKUP,
      runId: '7',
      causedBy: null,
    };
    for (const secret of [SECRET, next]) {
      expect(new Webhook(secret).verify(raw, headers)).toEqual({
        type: 'freshet.alerts',
        timestamp: at,
        data: { summary: 'orders is stale', alerts: [alert] },
      });
    }
    expect(() => new Webhook(SECRET).verify(raw.replace('STALE', 'FRESH'), headers)).toThrow();
    expect(headers).toMatchObject({ 'x-team': 'data', 'content-type': 'application/json' });
  });

  test('follows no redirect', async () => {
    const [hook, elsewhere] = [await receiver(), await receiver()];
    hook.refuse(307, '', { location: elsewhere.url });
    expect((await attempt(hook.webhook())).error).toMatch(/307.*set url to the new address/);
    expect(elsewhere.posts).toEqual([]);
  });

  test("sends its URL's password as a login, and keeps secrets out of errors and alerts", async () => {
    const hook = await receiver();
    const path = '/hospital-ratings/Xq7private0token9';
    const url = `${hook.url.replace('//', '//me:p%40ss-word@')}${path}`;
    const secrets = `${path} Xq7private0token9 hospital-ratings p@ss-word ${SECRET} header-value`;
    hook.refuse(404, `Cannot POST ${secrets}`);
    const channel = hook.webhook({ url, headers: { 'X-Api-Key': 'header-value' } });
    const { error } = await attempt(channel, messageWith({ message: secrets }));
    const masked = '[redacted] [redacted] hospital-ratings [redacted] whsec_[redacted] [redacted]';
    expect(error).toBe(`The server answered 404. Check the url. It said: Cannot POST ${masked}`);
    expect(hook.posts[0].body.data.alerts[0].message).toBe(masked);
    expect(hook.posts[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss-word')}`);
  });

  test.each([
    [200, { sent: true }],
    [500, { sent: false }],
  ])('does not wait for the end of an endless %i', async (status, outcome) => {
    const hook = await receiver();
    hook.answer = (response) => response.writeHead(status).write('x'.repeat(10_000));
    const result = await attempt(hook.webhook());
    expect(result).toMatchObject(outcome);
    expect(result.error ?? '').not.toContain('no answer');
  });
});

describe('Slack', () => {
  test('gets plain text, in which nothing is a mention or a link', async () => {
    const slack = await receiver();
    await attempt(
      { type: 'slack', url: slack.url },
      messageWith({ jobs: ['<!here>'], message: MARKUP }),
    );
    const { raw, body } = slack.posts[0];
    expect(raw).not.toMatch(/[<>]/);
    expect(body).toMatchObject({ text: 'Freshet: &lt;!here&gt; is stale', mrkdwn: false });
    expect(body.blocks[1].text).toMatchObject({
      type: 'plain_text',
      text: expect.stringContaining(
        '&lt;!channel&gt; *bold* &lt;https://example.org|a &amp; b&gt;',
      ),
    });
  });

  test('gets no more than its limits allow, and is told how much was left out', async () => {
    const slack = await receiver();
    const alerts = Array.from({ length: 200 }, (_, index) => ({
      jobs: [`${'<'.repeat(100)}${index % 3}`],
      message: '&'.repeat(2000),
    }));
    await attempt({ type: 'slack', url: slack.url }, messageWith(...alerts));
    const [header, ...sections] = slack.posts[0].body.blocks.map(({ text }: any) => text.text);
    expect(header).toMatch(/^(?=.{1,150}$)Freshet: (&lt;)+…$/);
    for (const section of sections) expect(section.length).toBeLessThanOrEqual(3000);
    const shown = sections.slice(0, -1).join('\n').split('\n').length;
    expect(sections.at(-1)).toContain(`and ${200 - shown} more lines`);
  });

  test.each([
    [404, 'no_service', /Make a new incoming webhook/, 0],
    [403, 'action_prohibited', /workspace's admin/, 0],
    [410, 'channel_is_archived', /Unarchive/, Infinity],
    [429, 'rate_limited', /429.*rate_limited/, 30_000],
  ])('answers %i %s', async (status, code, error, waitMs) => {
    const slack = await receiver();
    slack.refuse(status, code, status === 429 ? { 'retry-after': '30' } : {});
    const outcome = await attempt({ type: 'slack', url: slack.url });
    expect(outcome).toEqual({ sent: false, error: expect.stringMatching(error), waitMs });
  });
});

describe('e-mail', () => {
  test("arrives after a login, with users' text as text and no header added by it", async () => {
    const { mails, config } = await smtpServer({
      authOptional: false,
      onAuth: ({ username: user, password }, _session, done) =>
        password === 'right-password' ? done(null, { user }) : done(new Error(`Not ${password}`)),
    });
    const message = messageWith({ jobs: ['병원\r\nBcc: other@example.org'], message: MARKUP });
    const login = (password: string) => attempt({ ...config, user: 'me', password }, message);
    expect((await login('wrong-password')).error).toMatch(
      /Not \[redacted\]. Check user and password/,
    );
    expect(await login('right-password')).toEqual({ sent: true });

    expect(mails).toMatchObject([
      {
        recipients: ['ops@example.org'],
        from: { name: 'Freshet', address: 'freshet@example.org' },
        subject: expect.stringMatching(/^\[Freshet\] 병원 +Bcc: other@example.org is stale$/),
        messageId: `<${message.id}@example.org>`,
      },
    ]);
    expect(mails[0].text.replaceAll('\r', '').trim()).toBe(MARKUP.replaceAll('\r', ''));
    expect([mails[0].html, mails[0].bcc]).toEqual([undefined, undefined]);
  });

  test('is not sent in the clear unless the config says so', async () => {
    const { mails, config } = await smtpServer();
    expect((await attempt({ ...config, tls: undefined })).error).toContain("needs tls: 'none'");
    expect(mails).toEqual([]);
  });

  test('that no recipient takes has failed', async () => {
    const refusal = Object.assign(new Error('No such user'), { responseCode: 550 });
    const { config } = await smtpServer({ onRcptTo: (_address, _session, done) => done(refusal) });
    expect(await attempt(config)).toMatchObject({
      sent: false,
      error: 'The server refused ops@example.org: 550 No such user.',
    });
  });
});

test("a summary gives each job's last state, trouble first", () => {
  const message = messageWith(
    { kind: 'STALE', jobs: ['a'] },
    { kind: 'RECOVERED', jobs: ['b'] },
    { kind: 'RECOVERED', jobs: ['a'] },
    { kind: 'STALE', jobs: ['b'] },
    { kind: 'RUN_PROBLEM', jobs: ['c'] },
  );
  expect(summaryOf(message)).toBe('b is stale; c had a run go wrong; a is no longer stale');
});

const url = 'https://example.org/hidden';
const mail = {
  type: 'email',
  host: 'smtp.example.org',
  from: 'a@example.org',
  to: 'b@example.org',
};
test.each([
  [{ url }, "channels.ops.type: must name a type: 'webhook', 'slack'"],
  [
    { type: 'slack', url: undefined },
    'channels.ops.url: is missing. If it comes from an environment',
  ],
  [{ type: 'slack', url: 'example.org/hidden' }, 'channels.ops.url: must be a URL'],
  [{ type: 'slack', url, job: ['a'] }, "channels.ops: unknown option 'job'. The options here are"],
  [{ type: 'slack', url, jobs: [] }, 'channels.ops.jobs: must not be an empty list'],
  [{ type: 'slack', url, kinds: ['stale'] }, 'channels.ops.kinds.0: '],
  [{ type: 'slack', url, groupWait: 5 }, 'channels.ops.groupWait: 5 is not a duration'],
  [{ type: 'webhook', url }, 'channels.ops.secret: is missing'],
  [{ type: 'webhook', url, secret: [SECRET, 'hidden'] }, 'channels.ops.secret.1: must be whsec_'],
  [
    { type: 'webhook', url, secret: SECRET, headers: { A: undefined } },
    'channels.ops.headers.A: is missing',
  ],
  [{ ...mail, to: 'a@example.org, b@example.org' }, 'channels.ops.to: must be one address'],
  [{ ...mail, host: 'smtp.example.org:587' }, "channels.ops.host: must be a host's name alone"],
  [{ ...mail, user: 'me' }, 'channels.ops.password: is missing'],
  [
    { type: 'alertmanager', url, labels: { 'my-team': 'a' } },
    'channels.ops.labels.my-team: must be named',
  ],
])('the config refuses %j by naming the setting, and quotes no secret', (ops, problem) => {
  expect(() => checked({ channels: { ops } })).toThrow(problem);
  expect(() => checked({ channels: { ops } })).not.toThrow('hidden');
});

describe('a slow mail server', () => {
  beforeEach(() =>
    jest.useFakeTimers({ advanceTimers: true, doNotFake: ['nextTick', 'setImmediate'] }),
  );
  afterEach(() => jest.useRealTimers());
  const takes = (seconds: number, done: () => void) => {
    jest.advanceTimersByTime(seconds * 1000);
    done();
  };

  test('may take minutes to accept a message that it has whole', async () => {
    const { config } = await smtpServer({
      onData: (stream, _, done) => void text(stream).then(() => takes(540, done)),
    });
    expect(await attempt(config)).toEqual({ sent: true });
  });

  test('has 15 seconds until then', async () => {
    const { config } = await smtpServer({ onRcptTo: () => takes(17, () => {}) });
    expect((await attempt(config)).error).toContain('no answer within 15s');
  });
});
