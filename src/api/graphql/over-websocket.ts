import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { GraphQLError, parse, type GraphQLFormattedError } from 'graphql';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer, type WebSocket } from 'ws';
import { complainer, type Logger } from '../../support/logger';
import { hasRole, type Authenticate, type Caller } from '../auth';
import { HttpError } from '../http';
import type { RateLimits } from '../rate-limits';
import { admit, LARGEST_REQUEST_BYTES } from './admission';
import type { Context, Services } from './context';
import { errorFormatter } from './errors';
import { PageBudget } from './page-budget';
import { schema } from './schema';
import { subscribeSharing } from './shared-answers';

export type UpgradeHandler = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

const MOST_SOCKETS = 10_000;
// No subscription is public, so these only take up room.
const MOST_ANONYMOUS = 100;
const MOST_OPERATIONS_A_SOCKET = 100;
const TRY_AGAIN_LATER = 1013;
// A client that has stopped reading answers no ping, and is dropped within twice this.
const PING_EVERY_MS = 10_000;

export function serveOverWebSocket(
  services: Services,
  authenticate: Authenticate,
  rates: RateLimits,
  logger: Logger,
): { upgrade: UpgradeHandler; stop: () => Promise<void> } {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_REQUEST_BYTES });
  const complain = complainer(logger, 'A subscription failed');
  const format = errorFormatter(complain);
  const formatAll = (errors: readonly GraphQLError[]): GraphQLFormattedError[] =>
    errors.map((error) => format(error.toJSON(), error));

  const anonymousSockets = new Set<WebSocket>();
  function countAnonymous(socket: WebSocket): void {
    if (anonymousSockets.size >= MOST_ANONYMOUS) {
      return socket.close(TRY_AGAIN_LATER, 'Too many sockets without a token.');
    }
    if (socket.readyState !== socket.OPEN) return;
    anonymousSockets.add(socket.once('close', () => anonymousSockets.delete(socket)));
  }

  const server = useServer<Record<string, unknown>, { caller: Caller }>(
    {
      schema,
      subscribe: subscribeSharing,
      async onConnect({ connectionParams, extra }) {
        const given = connectionParams?.authorization ?? connectionParams?.Authorization;
        try {
          extra.caller = await authenticate(
            extra.request,
            typeof given === 'string' ? given : undefined,
          );
        } catch (error) {
          if (!(error instanceof HttpError)) complain(error);
          return false;
        }
        if (!hasRole(extra.caller, 'viewer')) countAnonymous(extra.socket);
        return true;
      },
      onSubscribe({ extra, subscriptions }, _id, operation) {
        try {
          if (Object.keys(subscriptions).length > MOST_OPERATIONS_A_SOCKET) {
            const message = `One socket carries at most ${MOST_OPERATIONS_A_SOCKET} operations at once.`;
            throw new HttpError(429, 'RATE_LIMITED', message);
          }
          admit(operation, extra.request, extra.caller, rates);
          // graphql-ws would answer a syntax error by closing the socket.
          parse(operation.query);
          return undefined;
        } catch (error) {
          if (error instanceof GraphQLError) return [error];
          if (!(error instanceof HttpError)) throw error;
          return [new GraphQLError(error.message, { extensions: { code: error.code } })];
        }
      },
      context: ({ extra }): Context => ({
        ...services,
        caller: extra.caller,
        pages: new PageBudget(),
      }),
      onNext: (_context, _id, _payload, _args, { data, errors }) =>
        errors && { data, errors: formatAll(errors) },
    },
    sockets,
    PING_EVERY_MS,
  );

  return {
    upgrade(request, socket, head) {
      sockets.handleUpgrade(request, socket, head, (client) => {
        sockets.emit('connection', client, request);
        // graphql-ws prints each client's fault, such as too large a message, to the console.
        client.removeAllListeners('error').on('error', () => undefined);
        if (sockets.clients.size > MOST_SOCKETS) client.close(TRY_AGAIN_LATER, 'Too many sockets.');
      });
    },
    async stop() {
      const closed = server.dispose();
      // One that has stopped reading would never answer the goodbye.
      const impatience = setTimeout(
        () => sockets.clients.forEach((client) => client.terminate()),
        1000,
      );
      await closed;
      clearTimeout(impatience);
    },
  };
}
