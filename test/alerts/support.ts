import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { newMessage } from '../../src/alerts/delivery/compose';
import type { Notice } from '../../src/history/entities/channel';
import { httpServer } from '../support/http-server';
import { until, whenDone } from '../support/until';

export const SECRET = `whsec_${Buffer.alloc(32, 'signing key').toString('base64')}`;

/** A server that keeps what is posted to it. Set `answer` to make it refuse, or hang. */
export async function receiver() {
  const posts: { path: string; headers: any; raw: string; body: any }[] = [];
  const self = {
    url: '',
    posts,
    answer: (response: ServerResponse): unknown => response.end('ok'),
    refuse(status: number, body = '', headers = {}) {
      self.answer = (response) => response.writeHead(status, headers).end(body);
    },
    accept: () => self.refuse(200, 'ok'),
    post: (index: number) => until(() => posts[index]),
    /** Each webhook message, as `KIND job` for each of its alerts. */
    told: () =>
      posts.map(({ body }) => body.data.alerts.map(({ kind, jobs }: any) => `${kind} ${jobs}`)),
    webhook: (more = {}) =>
      ({ type: 'webhook', url: self.url, secret: SECRET, groupWait: '0s', ...more }) as const,
  };
  const server = await httpServer(({ url, headers, body: raw }, response) => {
    posts.push({ path: url.pathname, headers, raw, body: raw && JSON.parse(raw) });
    self.answer(response);
  });
  self.url = server.url;
  return self;
}

export async function smtpServer(options: SMTPServerOptions = {}) {
  const mails: any[] = [];
  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 10,
    async onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      mails.push({ ...(await PostalMime.parse(await text(stream))), recipients });
      done();
    },
    ...options,
  }).on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  whenDone(() => new Promise<void>((done) => server.close(done)));
  const { port } = server.server.address() as AddressInfo;
  const config = { type: 'email', host: '127.0.0.1', port, tls: 'none' } as const;
  return {
    mails,
    config: { ...config, from: 'Freshet <freshet@example.org>', to: 'ops@example.org' },
  };
}

export function messageWith(...alerts: Partial<Notice>[]) {
  const at = Date.parse('2026-03-02T00:00:00Z');
  const usual = { kind: 'STALE' as const, at, jobs: ['orders'], message: 'orders: Stale.' };
  return newMessage(
    at,
    alerts.map((alert, index) => ({
      id: index + 1,
      ...usual,
      runId: null,
      causedBy: null,
      ...alert,
    })),
  );
}
