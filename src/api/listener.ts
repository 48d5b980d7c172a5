import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { codeOf, messageOf } from '../support/errors';
import type { Handler } from './handler';

// A request that trickles in must not hold its socket for minutes.
const PATIENCE = {
  headersTimeout: 10_000,
  requestTimeout: 30_000,
  connectionsCheckingInterval: 5000,
};
const MOST_CONNECTIONS = 20_000;
const CLOSING_PATIENCE_MS = 2000;

/** Freshet's own HTTP server, for when no application lends one. */
export class Listener {
  readonly server: Server;

  constructor(handler: Handler) {
    this.server = createServer(PATIENCE, handler);
    this.server.maxConnections = MOST_CONNECTIONS;
  }

  /** Undefined unless it listens. */
  get port(): number | undefined {
    return (this.server.address() as AddressInfo | null)?.port;
  }

  /** False for a request that came through an application's server, whatever this one is bound to. */
  tookOnLoopback({ socket }: IncomingMessage): boolean {
    const { address = '', port } = (this.server.address() as AddressInfo | null) ?? {};
    return (address === '::1' || address.startsWith('127.')) && socket.localPort === port;
  }

  /** Gives the URL that it answers at. */
  async listen(host: string, port: number): Promise<string> {
    try {
      await once(this.server.listen(port, host), 'listening');
    } catch (error) {
      throw new Error(
        codeOf(error) === 'EADDRINUSE'
          ? `Port ${port} is in use. Stop what listens there, or set FRESHET_PORT to another.`
          : `Can't listen on ${host}:${port} (${messageOf(error)}). Check FRESHET_HOST and FRESHET_PORT.`,
      );
    }
    const { address, family, port: bound } = this.server.address() as AddressInfo;
    return `http://${family === 'IPv6' ? `[${address}]` : address}:${bound}`;
  }

  async close(): Promise<void> {
    if (!this.server.listening) return;
    const impatience = setTimeout(() => this.server.closeAllConnections(), CLOSING_PATIENCE_MS);
    await once(this.server.close(), 'close');
    clearTimeout(impatience);
  }
}
