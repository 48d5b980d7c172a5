// A page of a table's changes. It finds the releases to look in by their numbers, or for one row by
// the journal's index, and reads each by its range of ids. So a page takes no longer in a long
// journal than in a short one. Whoever follows the changes forwards is never handed a gap, but told
// of it. Looking back, they end where the record does.
import { scopesOverlap } from '../../job/description';
import type { Change, ChangesPage, ChangesRequest } from '../../protocol/changes';
import type { ChangeCounts } from '../../protocol/release';
import { InvalidQuery } from '../../protocol/rows';
import type { JsonObject } from '../../support/json';
import { moment } from '../../support/words';
import { ID, RELEASE } from '../../data/journal/journal';
import {
  namesIn,
  Registry,
  sumOf,
  type Release,
  type ReleaseDetails,
  type TableRecord,
} from '../../data/journal/registry';
import { and, ENTRY, FALSE, list, or, sql, TRUE, type Sql } from '../../data/sql';
import type { DataStore } from '../../data/stores/store';
import type { TableShape } from '../../data/stores/table';
import { findColumn } from '../../data/table/fixed-columns';
import { cursorOf, notACursor, valuesIn } from '../cursor';
import { inspect as inspectAnew, type Inspect, type Inspection } from '../inspection';
import { PAGE_BYTES } from '../page-size';
import { shownColumns, withColumns } from '../shown';
import { countEntries, readEntries, slotsOf, type Slot, type Stretch } from './entries';
import { keyCondition } from './key';
import {
  firstSince,
  gapAfter,
  gapAt,
  isPosition,
  lastGap,
  lastMark,
  type Position,
} from './position';
import { waiting, type Found } from './waiting';

const MOST_CHANGES = 1000;
const RELEASES_AT_ONCE = 100;

export async function tableChanges(
  store: DataStore,
  request: ChangesRequest,
  inspect: Inspect = inspectAnew,
): Promise<ChangesPage> {
  const { first, after, mostBytes = PAGE_BYTES } = request;
  if (first !== undefined && !(Number.isInteger(first) && first >= 1 && first <= MOST_CHANGES)) {
    throw new InvalidQuery(`first must be from 1 to ${MOST_CHANGES}.`);
  }
  const position = after == null ? undefined : valuesIn(after);
  if (position && !isPosition(position)) throw notACursor();
  const page: ChangesPage = { changes: [], bytes: 0, endCursor: after ?? null, hasNextPage: false };
  const reader = new ChangesReader(store, request, position, await inspect(store, request));
  if (request.withCounts) page.counts = await reader.counts();
  if (request.withSpan) page.span = await reader.span();
  if (first === undefined) return page;

  for await (const release of reader.releases()) {
    page.version = release.version;
    const isFull = page.changes.length === first || page.bytes > mostBytes;
    const limits = isFull
      ? { most: 1, mostBytes: 0 }
      : { most: first - page.changes.length, mostBytes: mostBytes - page.bytes };
    const { changes, bytes, more } = await reader.changesOf(release, limits);
    page.hasNextPage = isFull ? changes.length > 0 : more;
    if (!isFull) {
      page.changes.push(...changes);
      page.bytes += bytes;
      page.endCursor = changes.at(-1)?.cursor ?? page.endCursor;
    }
    if (page.hasNextPage) break;
  }
  await reader.refuseIfPrunedMeanwhile();
  return page;
}

class ChangesReader {
  private readonly table: string;
  private readonly registry: Registry;
  private readonly ofJobs: Sql;
  private readonly journals = new Map<string, Promise<TableShape | undefined>>();
  /** The number of the earliest published release that was read. */
  private earliest = Infinity;

  constructor(
    private readonly store: DataStore,
    private readonly request: ChangesRequest,
    private readonly position: Position | undefined,
    private readonly inspection: Inspection | undefined,
  ) {
    this.table = request.jobs[0]?.table.name ?? '';
    this.registry = new Registry(store, this.table);
    this.ofJobs = or(request.jobs.map(({ name }) => this.registry.ofJob(name)));
  }

  async *releases(): AsyncGenerator<Found> {
    const { registry, request, position } = this;
    const held = await waiting(this.store, request, this.table);
    if (held) return yield* held;
    const record = await registry.record();
    if (!record) {
      if (position) throw fellBehind('the table has no journal now');
      return;
    }
    // The cursor of a release that was held is no place in the journal.
    if (position?.[0] === 0) throw fellBehind('that release is no longer held');
    const gap = position && !request.newestFirst && (await gapAfter(position, registry, record));
    if (gap) throw fellBehind(gap);

    let follows = position !== undefined;
    for await (const release of request.run ? this.ofRun(record) : this.inOrder(record)) {
      if (release.mark) {
        // The mark of a first load is no gap for one who asks by time, or has no position yet.
        const isAskedFor = request.since !== undefined || request.run !== undefined;
        const isGap = follows || (isAskedFor && release.mark !== 'first load');
        const isLookingBack = request.newestFirst && !request.run;
        if (isGap && !isLookingBack && release.number !== position?.[0])
          throw fellBehind(gapAt(release));
        continue;
      }
      follows = true;
      this.earliest = Math.min(this.earliest, release.number);
      yield {
        ...release,
        journal: registry.journal,
        details: () => registry.details(release.number),
      };
    }
  }

  async changesOf(
    release: Found,
    limits: { most: number; mostBytes: number },
  ): Promise<{ changes: Change[]; bytes: number; more: boolean }> {
    const { store, request, position } = this;
    const { op, column, key, newestFirst: backwards } = request;
    const { number, run, publishedAt: at } = release;
    const stretch = await this.stretchOf(release);
    if (position?.[0] === number) {
      const [after, last] = release.ids;
      stretch.ids = backwards ? [after, position[2] - 2] : [Math.max(after, position[2]), last];
    }
    const filter = {
      op,
      marksAreDeletes: request.run !== undefined,
      changed: column === undefined ? undefined : [column],
      condition: and([release.condition ?? TRUE, key ? keyCondition(store, stretch, key) : TRUE]),
    };
    const { entries, bytes, more } = await readEntries(store, stretch, filter, {
      ...limits,
      backwards,
    });
    const changes = entries.map(({ id, ...entry }, index) => {
      // After a release's last change, the cursor outlives the pruning of that release.
      const isLast = index === entries.length - 1 && !more && !backwards;
      return {
        ...entry,
        at,
        run,
        cursor: cursorOf([number, run.fence, isLast ? release.ids[1] : id]),
      };
    });
    return { changes, bytes, more };
  }

  /** Of the run that is asked for. Undefined once its release is no longer on record. */
  async counts(): Promise<ChangeCounts | undefined> {
    const { store, registry, request } = this;
    const held = await waiting(store, request, this.table);
    const all: ChangeCounts[] = [];
    for (const found of held ?? [])
      all.push(await countEntries(store, await this.stretchOf(found), found.condition));
    const record = held ? undefined : await registry.record();
    if (!record) return sumOf(all);
    const releases = await this.allOfRun();
    const isPruned = releases.length === 0 && request.run!.fence <= (record.prunedAt ?? -Infinity);
    return isPruned ? undefined : sumOf(releases.map(({ changes }) => changes));
  }

  async span(): Promise<ChangesPage['span']> {
    const record = await this.registry.record();
    return record
      ? lastGap(this.request, this.registry, record)
      : { recordedSince: null, pruned: false };
  }

  async refuseIfPrunedMeanwhile(): Promise<void> {
    if (this.earliest === Infinity) return;
    const pruned = (await this.registry.record())?.pruned ?? Infinity;
    if (pruned >= this.earliest) throw fellBehind('its changes have just been pruned');
  }

  private allOfRun(): Promise<Release[]> {
    const { job, fence } = this.request.run!;
    return this.registry.releases(sql`fence = ${fence} AND ${this.registry.ofJob(job)}`);
  }

  private async *ofRun(record: TableRecord): AsyncGenerator<Release> {
    const { request, position } = this;
    const all = await this.allOfRun();
    // A fence is about the time at which its run began.
    if (all.length === 0 && request.run!.fence <= (record.prunedAt ?? -Infinity)) {
      throw new InvalidQuery("That run's changes are no longer on record: see keepChanges.");
    }
    if (request.newestFirst)
      yield* all.filter(({ number }) => number <= (position?.[0] ?? Infinity)).reverse();
    else yield* all.filter(({ number }) => number >= (position?.[0] ?? 0));
  }

  private async *inOrder(record: TableRecord): AsyncGenerator<Release> {
    const { registry, request, position } = this;
    const { since, key, newestFirst } = request;
    if (
      since !== undefined &&
      !position &&
      !newestFirst &&
      since <= (record.prunedAt ?? -Infinity)
    ) {
      throw new InvalidQuery(
        `Changes up to ${moment(record.prunedAt!)} have been pruned, so since must be later than that. See keepChanges.`,
      );
    }
    let low = since === undefined ? record.pruned + 1 : await firstSince(since, registry, record);
    let high = record.lastRelease;
    // One who names no place to start from starts where the record is whole.
    if (!position && since === undefined && !key && !newestFirst)
      low = Math.max(low, (await lastMark(request, registry, record))?.number ?? 0);
    if (position && newestFirst) high = Math.min(high, position[0]);
    else if (position) low = Math.max(low, position[0]);
    const ofRow = key && (await this.conditionForRow(key));

    while (low <= high) {
      const numbers = ofRow && (await this.releasesOfRow(ofRow, [low, high], record));
      if (numbers?.length === 0) return;
      const among = numbers ? sql`IN (${list(numbers)})` : sql`BETWEEN ${low} AND ${high}`;
      const where = sql`release_number ${among} AND ${this.ofJobs}`;
      const some = await registry.releases(where, RELEASES_AT_ONCE, newestFirst);
      yield* some;
      const reached = numbers?.at(-1) ?? some.at(-1)?.number;
      if (reached === undefined) return;
      if (newestFirst) high = reached - 1;
      else low = reached + 1;
    }
  }

  /** By the key's slots in the last release, and in the first, should its type have changed since. */
  private async conditionForRow(key: JsonObject): Promise<Sql> {
    const { store, registry, ofJobs } = this;
    const journal = await this.journal(registry.journal);
    const journaled = sql`${ofJobs} AND journaled = 1`;
    const ends = [
      await registry.releases(journaled, 1, true),
      await registry.releases(journaled, 1),
    ];
    const conditions = new Map<string, Sql>();
    for (const release of journal ? ends.flat() : []) {
      const details = await registry.details(release.number);
      try {
        const columns = details ? this.visible(release, journal!, details) : [];
        const condition = details ? keyCondition(store, { ...details, columns }, key) : FALSE;
        conditions.set(
          condition.text(() => '?'),
          condition,
        );
      } catch (error) {
        // The key may fit only the type that its column has now.
        if (conditions.size === 0 || !(error instanceof InvalidQuery)) throw error;
      }
    }
    return or([...conditions.values()]);
  }

  private async releasesOfRow(
    ofRow: Sql,
    [low, high]: [number, number],
    record: TableRecord,
  ): Promise<number[]> {
    if (ofRow === FALSE) return [];
    const { store, registry, request } = this;
    const rows = await store.select(
      sql`SELECT DISTINCT ${RELEASE} FROM ${store.name(registry.journal)} ${ENTRY}
        WHERE ${ofRow} AND ${RELEASE} BETWEEN ${low} AND ${high} AND ${ID} + 0 > ${record.prunedId}
        ORDER BY ${RELEASE} ${request.newestFirst ? sql`DESC` : sql``} LIMIT ${RELEASES_AT_ONCE}`,
      ['integer'],
    );
    return rows.map(([number]) => Number(number));
  }

  private async stretchOf(release: Found): Promise<Stretch> {
    const [details, journal] = [await release.details(), await this.journal(release.journal)];
    if (!details || !journal) throw fellBehind('its changes have just been pruned, or decided on');
    const columns = this.visible(release, journal, details);
    return { journal, ids: release.ids, layout: details.layout, columns };
  }

  /** The journal has whole rows. Only the columns that the caller's jobs write in them are shown. */
  private visible(
    { job, number }: Pick<Release, 'job' | 'number'>,
    journal: TableShape,
    { layout, columns }: ReleaseDetails,
  ): Slot[] {
    const { request, inspection, table } = this;
    const shape = inspection?.shape ?? { name: table, ours: false, columns: [], uniqueKeys: [] };
    // What waits may bring new columns, and an older version of Freshet kept no list of them.
    const own = { [job]: namesIn(layout) };
    const written =
      number === 0 ? { ...inspection?.written, ...own } : { ...own, ...inspection?.written };
    const author = request.jobs.find(({ name }) => name === job)?.table;
    const jobs = request.jobs.filter((other) => !author || scopesOverlap(other.table, author));
    const shown = shownColumns(withColumns({ ...request, jobs }, { shape, written }), shape);
    return slotsOf(
      journal,
      columns.filter(({ name }) => findColumn(shown, name)),
      shown,
    );
  }

  private journal(name: string): Promise<TableShape | undefined> {
    if (!this.journals.has(name)) this.journals.set(name, this.store.inspect(name));
    return this.journals.get(name)!;
  }
}

function fellBehind(why: string): InvalidQuery {
  return new InvalidQuery(
    `The changes can't be followed from there, since ${why}. Read the rows again, and follow the changes from now.`,
  );
}
