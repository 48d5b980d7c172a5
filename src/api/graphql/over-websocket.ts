import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { GraphQLError, parse, validate, type GraphQLFormattedError } from 'graphql';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer, type WebSocket } from 'ws';
import { complainer, type Logger } from '../../support/logger';
import { hasRole, type Authenticate, type Caller } from '../auth';
import { HttpError, unexpected } from '../http';
import type { Reads } from '../reads';
import { LARGEST_REQUEST_BYTES, type Admission } from './admission';
import type { Context, Services } from './context';
import { errorFormatter } from './errors';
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
  admission: Admission,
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

  const server = useServer<Record<string, unknown>, { caller: Caller; reads: Map<string, Reads> }>(
    {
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
      async onSubscribe({ extra, subscriptions }, id, operation) {
        try {
          if (Object.keys(subscriptions).length > MOST_OPERATIONS_A_SOCKET) {
            const message = `One socket carries at most ${MOST_OPERATIONS_A_SOCKET} operations at once.`;
            throw new HttpError(429, 'RATE_LIMITED', message);
          }
          const { caller, request } = extra;
          const { schema, reads } = await admission.admit(operation, request, caller);
          // graphql-ws would answer a syntax error by closing the socket.
          const document = parse(operation.query);
          const errors = validate(schema, document);
          if (errors.length > 0) return errors;
          (extra.reads ??= new Map()).set(id, reads);
          const { operationName, variables: variableValues } = operation;
          const contextValue: Context = { ...services, caller, reads };
          return { schema, document, operationName, variableValues, contextValue };
        } catch (error) {
          if (error instanceof GraphQLError) return [error];
          if (!(error instanceof HttpError)) complain(error);
          const { message, code } = error instanceof HttpError ? error : unexpected(error);
          return [new GraphQLError(message, { extensions: { code } })];
        }
      },
      onComplete({ extra: { reads } }, id) {
        reads?.get(id)?.end();
        reads?.delete(id);
      },
      onClose: ({ extra }) => extra.reads?.forEach((reads) => reads.end()),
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
