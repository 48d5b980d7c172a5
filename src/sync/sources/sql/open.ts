import { createHash } from 'node:crypto';
import { HOUR } from '../../../job/duration';
import type { SqlSource } from '../../../job/sources/sql';
import { parseDatabaseUrl } from '../../../support/database-url';
import { isRecord, type Json } from '../../../support/json';
import type { Batch, OpenSource, SourceEnd, SourceRequest } from '../source';
import { Children } from './children';
import { Cursor, everyRow, type Window } from './cursor';
import { openDatabase } from './connect';
import type { Exact, SourceDatabase } from './database';
import { Keyset } from './keyset';
import { Pages } from './pages';
import { Query } from './query';
import type { Recent } from './recent';

/** After a longer break the rows already stored are too old for the pass to count as fresh. */
const LONGEST_BREAK_MS = 2 * HOUR;

type Position = { source: string; at: number; window: Window; stretch: number; after?: Exact[] };
type Memory = { source: string; mark: Exact; recent?: Recent };

export async function openSqlSource(
  source: SqlSource,
  request: SourceRequest,
): Promise<OpenSource> {
  const { url, ...options } = source.options;
  if (url !== undefined) request.redactor.addFromUrl(url);
  const address = parseDatabaseUrl(url ?? request.dataUrl, url ? request.directory : undefined);
  // The job's file may stay the same while a variable points it at another database.
  const identity = createHash('sha256')
    .update(
      JSON.stringify([
        address.kind === 'sqlite' ? address.path : address.label,
        source.query,
        options,
      ]),
    )
    .digest('base64url');

  const database = await openDatabase(address, request);
  try {
    const opened = await database.snapshot(() => startPass(database, source, identity, request));
    return { ...opened, close: () => database.close() };
  } catch (error) {
    await database.close();
    throw error;
  }
}

async function startPass(
  database: SourceDatabase,
  { query: text, options }: SqlSource,
  source: string,
  request: SourceRequest,
): Promise<OpenSource> {
  const query = await Query.inspect(database, text, 'the query');
  const key = [options.key].flat().map((name) => query.findPageable(name, 'key'));
  const cursor =
    options.cursor === undefined
      ? undefined
      : new Cursor(database, query, query.findPageable(options.cursor, 'cursor'), options.lookback);
  const children: Children[] = [];
  for (const [name, child] of Object.entries(options.children ?? {})) {
    children.push(await Children.inspect(database, { query, key }, name, child));
  }

  const isOwn = (saved?: Json): boolean => isRecord(saved) && saved.source === source;
  const reached = isOwn(request.position) ? (request.position as Position) : undefined;
  const position = reached && Date.now() - reached.at <= LONGEST_BREAK_MS ? reached : undefined;
  const memory = isOwn(request.memory) ? (request.memory as Memory) : undefined;
  const window = position?.window ?? (await cursor?.window(memory, request.context.log)) ?? {};
  const stretches = cursor?.stretches(window, key) ?? [everyRow(key)];
  const keyset = new Keyset(database, query, key);
  const pages = new Pages(database, keyset, children, request.chunkSize);
  const header = [...query.columns.map(({ name }) => name), ...Object.keys(options.children ?? {})];

  async function* batches(): AsyncGenerator<Batch, SourceEnd> {
    let after = position?.after;
    for (let stretch = position?.stretch ?? 0; stretch < stretches.length;) {
      const page = await pages.read(stretches[stretch]!, after);
      const here: Position = { source, at: Date.now(), window, stretch, after: page.last };
      if (page.rows.length > 0)
        yield {
          header,
          rows: page.rows,
          bytes: page.bytes,
          hasNulls: true,
          places: { prefix: '', key: keyset.fieldsIn(page), rows: page.rows },
          position: here,
        };
      after = page.more ? page.last : undefined;
      if (!page.more) stretch += 1;
    }
    const { mark, recent } = window;
    return mark ? { memory: { source, mark, ...(recent && { recent }) } satisfies Memory } : {};
  }
  return {
    resumed: position !== undefined,
    incremental: cursor !== undefined,
    batches: batches(),
  };
}
