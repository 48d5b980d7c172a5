// `GET /data/TABLE.csv` and `.ndjson`. A worker writes the rows to a temporary file, and the reply
// follows that file at the caller's own pace.
import { randomUUID } from 'node:crypto';
import { open, rm, type FileHandle } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { coerceInputValue, getNamedType, GraphQLError, GraphQLString } from 'graphql';
import { MINUTE } from '../../job/duration';
import { InvalidQuery, type DownloadFormat, type TableView } from '../../protocol/rows';
import { GivenUp, QueryTimedOut, type DataReader } from '../../scheduler/threads/data-reader';
import { codeOf, messageOf } from '../../support/errors';
import { within } from '../../support/timers';
import { clipped, listed } from '../../support/words';
import { hasRole, requireRole, type Authenticate, type Caller } from '../auth';
import { DEEPEST_VARIABLE, isDeeperThan } from '../graphql/admission';
import { DateTime } from '../graphql/fields';
import { choiceOf, requireRightToPast } from '../graphql/row-pages';
import { schema } from '../graphql/schema';
import { spelled } from '../graphql/typed/names';
import type { RowChoiceArguments } from '../graphql/types/rows';
import { HttpError, isUnchanged, publicFor, type Route } from '../http';
import type { RateLimits } from '../rate-limits';
import { askerOf, type Asker } from '../reads';
import { addressedTable } from '../table-access';
import { idOf, type Tables } from '../tables';
import type { TablesCache } from '../tables-cache';

const TYPES = { csv: 'text/csv; charset=utf-8', ndjson: 'application/x-ndjson; charset=utf-8' };
/** The arguments of `rows` that a download takes. */
const PARAMETERS = ['job', 'where', 'filter', 'search', 'near', 'orderBy', 'at', 'includeMissing'];
/** Each keeps a file on the disk. */
const MOST_AT_ONCE = { caller: 4, lane: 32 };
const REQUESTS_A_DOWNLOAD = 100;
const STALLED_MS = MINUTE;
/** A file that is whole this soon is sent with its length and an ETag. */
const WAIT_FOR_WHOLE_MS = 1000;
const POLL_MS = 20;
const PIECE_BYTES = 256 * 1024;

export function downloadRoute(
  services: { reader: DataReader; tables: TablesCache },
  authenticate: Authenticate,
  rates: RateLimits,
): Route {
  const active = new Set<Asker>();
  return {
    path: /^\/data\/([^/]+)\.(csv|ndjson)$/,
    methods: ['GET'],
    async handle({ request, response, search, parameters }) {
      const [name, format] = parameters as [string, DownloadFormat];
      const caller = await authenticate(request);
      const isViewer = hasRole(caller, 'viewer');
      if (!isViewer) rates.anonymous(request, REQUESTS_A_DOWNLOAD);
      const tables = await services.tables.get();
      const asker = askerOf(caller, request, rates);
      const gone = new AbortController();
      const path = join(tmpdir(), `freshet-download-${randomUUID()}`);
      let file: FileHandle | undefined;
      try {
        const { job, ...args } = argumentsIn(search);
        const view = viewOf(tables, caller, name, job);
        const choice = choiceOf(args);
        requireRightToPast(caller, tables, view, choice);
        enter(active, asker);
        response.once('close', () => gone.abort());
        file = await open(path, 'wx+', 0o600);
        if (request.socket.destroyed) return;

        const { table } = view.jobs[0]!;
        const party = { ...asker, lane: `downloads of ${asker.lane}`, tables: [idOf(table)] };
        const input = { ...choice, view, format, path };
        const written = services.reader.ask('download', input, table, {
          party,
          signal: gone.signal,
        });
        let whole = await within(WAIT_FOR_WHOLE_MS, written);
        // Until there are rows, a failure can still be told by the status.
        while (!whole && (await file.stat()).size === 0) whole = await within(POLL_MS, written);
        // The open file outlives its name, so not even a crash leaves it behind.
        await rm(path, { force: true });

        response.setHeader('content-type', TYPES[format]);
        response.setHeader('content-disposition', attachment(`${table.name}.${format}`));
        if (!caller) {
          response.setHeader('cache-control', publicFor(Infinity));
          response.appendHeader('vary', 'Authorization');
          if (whole && isUnchanged(request, response, whole.digest)) return;
        }
        if (whole) response.setHeader('content-length', whole.bytes);
        await send(response, following(file, written));
      } catch (error) {
        const hasLeft = error instanceof GivenUp || codeOf(error) === 'ERR_STREAM_PREMATURE_CLOSE';
        if (!hasLeft) throw told(error);
      } finally {
        active.delete(asker);
        await file?.close();
        if (file) await rm(path, { force: true });
      }
    },
  };
}

function enter(active: Set<Asker>, asker: Asker): void {
  const lane = [...active].filter((other) => other.lane === asker.lane);
  const own = lane.filter((other) => other.caller === asker.caller);
  if (own.length >= MOST_AT_ONCE.caller || lane.length >= MOST_AT_ONCE.lane) {
    const message = 'Too many downloads are under way. Try again when one has ended.';
    throw new HttpError(429, 'RATE_LIMITED', message, { 'retry-after': '5' });
  }
  active.add(asker);
}

/** Text is given as it is, and anything else as JSON. GraphQL's own rules then check it. */
function argumentsIn(search: string): RowChoiceArguments & { job?: string } {
  const { args } = schema.getQueryType()!.getFields().rows!;
  const entries = [...new URLSearchParams(search)].map(([name, text]): [string, unknown] => {
    const type = args.find((arg) => arg.name === name && PARAMETERS.includes(name))?.type;
    if (!type)
      throw new InvalidQuery(
        `There is no parameter '${clipped(name, 80)}'. There are ${listed(PARAMETERS)}.`,
      );
    try {
      const isText = [GraphQLString, DateTime].some((scalar) => scalar === getNamedType(type));
      const value: unknown = isText ? text : JSON.parse(text);
      if (isDeeperThan(DEEPEST_VARIABLE, value)) throw new Error('It is nested too deeply.');
      return [name, coerceInputValue(value, type)];
    } catch (error) {
      throw new InvalidQuery(`${name}: ${messageOf(error)}`);
    }
  });
  return Object.fromEntries(entries);
}

function viewOf(tables: Tables, caller: Caller | undefined, name: string, job?: string): TableView {
  if (job !== undefined) return addressedTable(tables, caller, { job, table: name }, 'rows');
  const views = [...tables.readableBy(hasRole(caller, 'viewer')).values()];
  const nameOf = ({ jobs }: TableView): string => jobs[0]!.table.name;
  const view =
    views.find((one) => nameOf(one) === name) ?? views.find((one) => spelled(nameOf(one)) === name);
  if (view) return view;
  requireRole(caller, 'viewer');
  const message = `There is no table '${clipped(name, 80)}'. There are ${listed(views.map(nameOf)) || 'none'}.`;
  throw new HttpError(404, 'NOT_FOUND', message);
}

function attachment(name: string): string {
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename*=UTF-8''${encoded}`;
}

/** The file's bytes as they come, until its writing has ended. A failure of that breaks the reply off. */
async function* following(file: FileHandle, written: Promise<object>): AsyncGenerator<Buffer> {
  for (let position = 0, isWhole = false; ;) {
    const { buffer, bytesRead } = await file.read(
      Buffer.allocUnsafe(PIECE_BYTES),
      0,
      PIECE_BYTES,
      position,
    );
    position += bytesRead;
    if (bytesRead > 0) yield buffer.subarray(0, bytesRead);
    else if (isWhole) return;
    else isWhole = (await within(POLL_MS, written)) !== undefined;
  }
}

/** A caller that takes nothing for a minute is dropped. */
async function send(response: ServerResponse, pieces: AsyncIterable<Buffer>): Promise<void> {
  await pipeline(async function* () {
    for await (const piece of pieces) {
      const timer = setTimeout(() => response.destroy(), STALLED_MS);
      try {
        yield piece;
      } finally {
        clearTimeout(timer);
      }
    }
  }, response);
}

function told(error: unknown): unknown {
  if (error instanceof InvalidQuery || error instanceof GraphQLError)
    return new HttpError(400, 'BAD_USER_INPUT', error.message);
  return error instanceof QueryTimedOut
    ? new HttpError(503, 'STORE_UNAVAILABLE', error.message)
    : error;
}
