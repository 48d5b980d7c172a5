import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { TOKEN, type Instance } from './instance';

const STAY_MS = 2000;

/** Given up on while it connects, a socket has an error that the client no longer listens for. */
class QuietSocket extends WebSocket {
  constructor(url: string, protocol: string) {
    super(url, protocol);
    this.on('error', () => undefined);
  }
}

/** Follows a subscription from the last id that it heard, on one instance after another. */
export class Subscriber {
  readonly heard: number[] = [];
  connections = 0;

  constructor(private readonly field: 'staleAlerts' | 'published') {}

  async follow(instances: Instance[], signal: AbortSignal, from = 0) {
    for (let turn = 0; !signal.aborted; turn++) {
      const client = createClient({
        url: `${instances[turn % instances.length]!.url.replace('http', 'ws')}/graphql`,
        webSocketImpl: QuietSocket,
        connectionParams: { authorization: `Bearer ${TOKEN}` },
        retryAttempts: 0,
        on: { connected: () => void this.connections++ },
      });
      let listening = true;
      const broken = new Promise<unknown>((error) =>
        client.subscribe<{ next: { id: string } }>(
          {
            query: `subscription { next: ${this.field}(after: "${this.heard.at(-1) ?? from}") { id } }`,
          },
          {
            next: ({ data }) => listening && data && this.heard.push(Number(data.next.id)),
            error,
            complete: () => error(undefined),
          },
        ),
      );
      await Promise.race([broken.then(() => sleep(100)), sleep(STAY_MS)]);
      listening = false;
      client.terminate();
    }
  }
}
