// `changes()`: a table's journal as a source. Its cursor is a position in the journal, which commits
// with the follower's own target.
//
// With no position, or one behind a gap, it gives every present row instead. It notes the journal's
// end first, so what is published while it reads comes again in the next run, and nothing is missed.
// If that takes several runs, the last goes on with those changes itself.
import type { TableDescription } from '../../job/description';
import type { ChangeRow, ChangesSource } from '../../job/sources/changes';
import { isRecord, type Json } from '../../support/json';
import { listed } from '../../support/words';
import { readEntries, slotsOf } from '../../reading/journal/entries';
import { endOf, gapAfter, gapAt, isPosition, type Position } from '../../reading/journal/position';
import { PAGE_BYTES } from '../../reading/page-size';
import { tableRows } from '../../reading/rows';
import { shownColumns } from '../../reading/shown';
import { sql, type Sql } from '../../data/sql';
import { openStore } from '../../data/stores/open';
import type { DataStore } from '../../data/stores/store';
import type { TableShape } from '../../data/stores/table';
import { findColumn, wholeKeyOf } from '../../data/table/fixed-columns';
import { Registry, type TableRecord } from '../../data/journal/registry';
import type { Batch, OpenSource, SourceEnd, SourceRequest } from './source';

const ROWS_A_PAGE = 1000;
const RELEASES_AT_ONCE = 100;

/** A follower's cursor. `losses` tells that rows have left the table with no record of it. */
type Cursor = { at: Position; losses: number };
/** How far a pass has come. With `afterRow`, which is '' at first, it is giving every row as of `at`. */
type Place = Cursor & { afterRow?: string };

type Batches = AsyncGenerator<Batch, SourceEnd>;

export async function openChanges(
  source: ChangesSource,
  request: SourceRequest,
): Promise<OpenSource> {
  const store = await openStore(request.dataUrl, { gate: request.gate, readOnly: true });
  const close = (): Promise<void> => store.close();
  try {
    const shape = await store.inspect(source.table);
    if (!shape) {
      throw new Error(
        `There is no table ${source.table} to follow. Run the job that fills it first, and name that job in runAfter.`,
      );
    }
    const unknown =
      source.options.columns?.filter((name) => !findColumn(shape.columns, name)) ?? [];
    if (unknown.length > 0) {
      throw new Error(
        `${source.table} has no column ${listed(unknown)}. It has ${listed(shape.columns.map(({ name }) => name))}.`,
      );
    }
    return {
      ...(await new Follower(store, shape, source, request).open()),
      incremental: true,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

class Follower {
  private readonly registry: Registry;

  constructor(
    private readonly store: DataStore,
    private readonly shape: TableShape,
    private readonly source: ChangesSource,
    private readonly request: SourceRequest,
  ) {
    this.registry = new Registry(store, shape.name);
  }

  async open(): Promise<Pick<OpenSource, 'resumed' | 'start' | 'batches' | 'follows'>> {
    const { request } = this;
    const table = this.shape.name;
    const record = await this.registry.record();
    const place = placeIn(request.position);
    const resumed = place !== undefined && !(await this.whyLost(place, record));
    const from = resumed ? place : placeIn(request.memory);
    const lost = resumed ? undefined : await this.whyLost(from, record);
    if (from && record && !lost && from.afterRow === undefined) {
      const follows = { table, everyRow: false };
      return { resumed, start: from, follows, batches: this.changesAfter(from, record) };
    }
    const why = `Every row of ${table} is given as an INSERT${lost ? `, since ${lost}` : ''}.`;
    request.context.log.info(why);
    const start = resumed
      ? place
      : record && { ...(await this.endOfJournal(record)), afterRow: '' };
    const rows = this.everyRow(start, record, why);
    const batches = resumed ? this.thenChanges(rows, place, record!) : rows;
    return { resumed, start, follows: { table, everyRow: true }, batches };
  }

  private async *thenChanges(rows: Batches, start: Cursor, record: TableRecord): Batches {
    const { remark } = yield* rows;
    return { ...(yield* this.changesAfter(start, record)), remark };
  }

  private async whyLost(
    cursor: Cursor | undefined,
    record: TableRecord | undefined,
  ): Promise<string | undefined> {
    if (!record) return 'no table target writes it, so it has no journal';
    if (!cursor) return 'the job has no position in its journal';
    if (cursor.losses !== record.losses) return 'someone else has deleted rows of it';
    const gap = await gapAfter(cursor.at, this.registry, record);
    if (gap) return `the job has fallen behind: of its position, ${gap}`;
    const [mark] = await this.registry.releases(
      sql`${this.ofOthersAfter(cursor.at[0])} AND journaled = 0`,
      1,
    );
    return mark && gapAt(mark);
  }

  /** A job that writes the table it follows must not be fed its own changes. */
  private ofOthersAfter(release: number): Sql {
    return sql`release_number > ${release} AND NOT (${this.registry.ofJob(this.request.context.job)})`;
  }

  private async endOfJournal({ lastRelease, losses }: TableRecord): Promise<Cursor> {
    const [last] = await this.registry.releases(sql`release_number = ${lastRelease}`);
    return { at: last ? endOf(last) : [0, 0, 0], losses };
  }

  /** Up to the release that was the last when the run began. No batch spans two releases. */
  private async *changesAfter(start: Cursor, record: TableRecord): Batches {
    const { store, registry, request } = this;
    const end = await this.endOfJournal(record);
    const journal = await store.inspect(registry.journal);
    const limits = { most: Math.min(request.chunkSize, 5 * ROWS_A_PAGE), mostBytes: PAGE_BYTES };
    const shown = shownColumns([this.described([])], this.shape);
    const filter = { changed: this.source.options.columns };
    for (let done = start.at[0] - 1; journal;) {
      const where = sql`${this.ofOthersAfter(done)} AND release_number <= ${record.lastRelease} AND journaled = 1`;
      const releases = await registry.releases(where, RELEASES_AT_ONCE);
      if (releases.length === 0) break;
      for (const { number, run, ids } of releases) {
        const details = await registry.details(number);
        for (let after = Math.max(ids[0], start.at[2]); details && after < ids[1];) {
          const columns = slotsOf(journal, details.columns, shown);
          const stretch = { ...details, journal, columns, ids: [after, ids[1]] as const };
          const { entries, bytes, more } = await readEntries(store, stretch, filter, limits);
          await this.refuseIfPruned([number, run.fence, after]);
          after = more ? entries.at(-1)!.id : ids[1];
          const rows = entries.map(({ op, key, before, after }) => ({ op, key, before, after }));
          const position = { at: [number, run.fence, after], losses: start.losses };
          if (rows.length > 0) yield batchOf(rows, bytes, position);
        }
        done = number;
      }
    }
    return { memory: end };
  }

  /** With all its columns, whoever writes them. */
  private described(key: string[]): TableDescription {
    const { name, columns } = this.shape;
    return { kind: 'table', name, mode: 'upsert', key, columns, groupBy: [] };
  }

  private async refuseIfPruned([, , id]: Position): Promise<void> {
    if (((await this.registry.record())?.prunedId ?? Infinity) <= id) return;
    throw new Error('The journal was pruned while it was read. The next run gives every row.');
  }

  private async *everyRow(
    start: Place | undefined,
    record: TableRecord | undefined,
    remark: string,
  ): Batches {
    const { store, shape, registry, request } = this;
    const details = record && (await registry.details(record.lastRelease));
    const key = details
      ? wholeKeyOf(details.layout).map(({ name }) => name)
      : (shape.uniqueKeys[0] ?? []);
    const table = this.described(key);
    const keyNames = key.map((name) => findColumn(shape.columns, name)?.name ?? name);
    const cursor = start && { at: start.at, losses: start.losses };
    for (let after = start?.afterRow || undefined; ;) {
      const page = await tableRows(store, [table], {
        where: {},
        first: Math.min(request.chunkSize, ROWS_A_PAGE),
        after,
      });
      after = page.endCursor ?? undefined;
      const rows = page.rows.map((row): ChangeRow => {
        const values = Object.fromEntries(keyNames.map((name) => [name, row[name]]));
        return { op: 'INSERT', key: values, before: null, after: row };
      });
      if (rows.length > 0)
        yield batchOf(rows, page.bytes, cursor && { ...cursor, afterRow: after! });
      if (!page.hasNextPage) return { memory: cursor, remark };
    }
  }
}

function batchOf(rows: ChangeRow[], bytes: number, position: Json | undefined): Batch {
  const keys = rows.map(({ key }) => key);
  return {
    rows,
    bytes,
    position,
    places: { prefix: '', key: Object.keys(keys[0]!).map((name) => [name, name]), rows: keys },
  };
}

function placeIn(saved: Json | undefined): Place | undefined {
  return isRecord(saved) && isPosition(saved.at) ? (saved as Place) : undefined;
}
