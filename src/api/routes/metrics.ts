import type { IncomingMessage } from 'node:http';
import { requireRole, type Authenticate } from '../auth';
import { send, type Route } from '../http';
import type { Metrics } from '../metrics';

/** A proxy on the same machine brings anonymous callers to the loopback address, and says that it did. */
function isProxied({ headers }: IncomingMessage): boolean {
  return ['forwarded', 'x-forwarded-for', 'x-real-ip'].some((name) => name in headers);
}

export function metricsRoute(
  metrics: Metrics,
  authenticate: Authenticate,
  cameByLoopback: (request: IncomingMessage) => boolean,
): Route {
  return {
    path: /^\/metrics$/,
    methods: ['GET', 'HEAD'],
    async handle({ request, response }) {
      if (!cameByLoopback(request) || isProxied(request))
        requireRole(await authenticate(request), 'viewer');
      send(response, 200, metrics.registry.contentType, await metrics.scrape());
    },
  };
}
