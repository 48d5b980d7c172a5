import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { whenDone } from './until';

/** Stands between a client and its database, to fail as a network does. */
export async function relayTo(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  const links = new Set<{ client: Socket; server: Socket; silent: boolean }>();
  let state: 'open' | 'away' | 'silent' = 'open';
  let doomed: { isStored: () => Promise<boolean>; done: () => void } | undefined;

  const listener = createServer({ noDelay: true, allowHalfOpen: true }, (client) => {
    if (state === 'away') return void client.resetAndDestroy();
    const link = {
      client,
      server: connect({ ...target, noDelay: true }),
      silent: state !== 'open',
    };
    links.add(link);
    let watching: typeof doomed;
    client.on('data', (bytes) => {
      if (link.silent) return;
      link.server.write(bytes);
      if (/commit\b/i.test(bytes.toString())) watching = doomed;
    });
    link.server.on('data', async (bytes) => {
      const watched = watching;
      watching = undefined;
      if (watched && (await watched.isStored())) {
        client.destroy();
        doomed = undefined;
        watched.done();
      } else if (!link.silent) client.write(bytes);
    });
    const close = () => {
      if (link.silent) return;
      links.delete(link);
      client.end();
      link.server.end();
    };
    for (const socket of [client, link.server]) {
      socket.on('error', close).on('end', close).on('close', close);
    }
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  url.port = String((listener.address() as AddressInfo).port);

  function cut() {
    for (const { client, server } of links) [client, server].forEach((socket) => socket.destroy());
    links.clear();
  }
  whenDone(() => (cut(), listener.close()));

  return {
    url: url.href,
    /** Ends every connection. New ones work. */
    cut,
    /** Ends every connection, and each new one. */
    goAway: () => ((state = 'away'), cut()),
    /** No connection carries anything, or says so. Those of this time stay like that for ever. */
    fallSilent: () => ((state = 'silent'), links.forEach((link) => (link.silent = true))),
    comeBack: () => void (state = 'open'),
    /** The transaction that makes `isStored` true commits, but its client never hears so. */
    loseCommitAnswer: (isStored: () => Promise<boolean>) =>
      new Promise<void>((done) => (doomed = { isStored, done })),
  };
}
