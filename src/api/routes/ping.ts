import type { History } from '../../history/history';
import { recordPing, type Ping } from '../../scheduler/runs/external';
import { messageOf } from '../../support/errors';
import type { Redactor } from '../../support/secrets';
import { requireRole, type Authenticate } from '../auth';
import { HttpError, sendJson, type Exchange, type Route } from '../http';
import type { RateLimits } from '../rate-limits';
import { endingOf } from './ping-body';
import { readPingText } from './ping-text';

const RUN_KEY = /^[\w-]{1,64}$/;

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
    const body = await readPingText(request).catch((error: unknown) => {
      // News of a failure must not be lost because its log broke off.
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
      const query = new URLSearchParams(search);
      // For callers that can be given a URL and nothing else.
      const token = query.get('token') ?? undefined;
      const caller = requireRole(await authenticate(request, token), 'ping');
      const name = parameters[0] ?? '';
      rates.ping(name);
      const runKey = query.get('rid') ?? undefined;
      if (runKey !== undefined && !RUN_KEY.test(runKey)) {
        throw new HttpError(400, 'BAD_REQUEST', 'rid takes up to 64 letters, digits and dashes.');
      }
      const ping = await readPing(exchange);
      const run = await recordPing(history, name, ping, { name: caller.name, runKey });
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
