import type { History } from '../../history/history';
import { recordPing, type Ping } from '../../scheduler/runs/external';
import { messageOf } from '../../support/errors';
import type { Redactor } from '../../support/secrets';
import { requireRole, type Authenticate } from '../auth';
import { HttpError, readBody, sendJson, type Exchange, type Route } from '../http';
import type { RateLimits } from '../rate-limits';
import { endingOf } from './ping-body';

const LARGEST_PING_BYTES = 100 * 1024;

/** Why the path's last part means a failure; undefined if it means success. */
function failureIn(signal: string | undefined): string | undefined {
  if (signal === 'fail') return 'The job reported a failure.';
  if (signal === undefined || /^0+$/.test(signal)) return undefined;
  if (/^\d{1,10}$/.test(signal)) return `The job exited with code ${Number(signal)}.`;
  throw new HttpError(
    404,
    'NOT_FOUND',
    "After the job's name comes start, fail, an exit code or nothing.",
  );
}

export function pingRoute(
  history: History,
  authenticate: Authenticate,
  rates: RateLimits,
  redactor: Redactor,
): Route {
  async function readPing({ request, parameters: [, signal] }: Exchange): Promise<Ping> {
    if (signal === 'start') return 'start';
    const failed = failureIn(signal);
    const body = await readBody(request, LARGEST_PING_BYTES).catch((error: unknown) => {
      // News of a failure must not be lost over the length of its log.
      if (failed) return messageOf(error);
      throw error;
    });
    // Redacted first, since the message is cut to length.
    return endingOf(body ? redactor.redactAll(body) : undefined, failed, history.now());
  }

  return {
    path: /^\/ping\/([^/]+)(?:\/([^/]+))?\/?$/,
    methods: ['GET', 'POST', 'HEAD'],
    async handle(exchange) {
      const { request, response, search, parameters } = exchange;
      // For callers that can be given a URL and nothing else.
      const token = new URLSearchParams(search).get('token') ?? undefined;
      const caller = requireRole(await authenticate(request, token), 'ping');
      const name = parameters[0] ?? '';
      rates.ping(name);
      const run = await recordPing(history, name, await readPing(exchange), caller.name);
      if (run === 'unknown') {
        throw new HttpError(
          404,
          'UNKNOWN_JOB',
          `No job named '${name}' is watched. Add jobs/${name}.ts with \`external: true\`.`,
        );
      }
      if (run === 'not external') {
        throw new HttpError(
          409,
          'NOT_EXTERNAL',
          `${name} is run by Freshet. Only a job with \`external: true\` takes pings.`,
        );
      }
      sendJson(response, 200, { id: String(run.id), status: run.status });
    },
  };
}
