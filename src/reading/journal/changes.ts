// A page of a table's changes, oldest first. It finds the releases to look in by their numbers, or
// for one row by the journal's index, and reads each by its range of ids. So a page takes no longer
// in a long journal than in a short one. A reader is never handed a gap: it is told of one.
import type { Change, ChangesPage, ChangesRequest } from '../../protocol/changes';
import type { JsonObject } from '../../support/json';
import { clipped, listed, moment } from '../../support/words';
import { FENCES } from '../../data/stores/own-tables';
import { readSaved } from '../../data/stores/saved';
import { anyOf } from '../../data/stores/sql';
import type { DataStore } from '../../data/stores/store';
import type { TableShape } from '../../data/stores/table';
import { findColumn } from '../../data/table/fixed-columns';
import { ID, RELEASE, type JournalColumn } from '../../data/journal/journal';
import {
  Registry,
  type Release,
  type ReleaseDetails,
  type TableRecord,
} from '../../data/journal/registry';
import { shelvedTable } from '../../data/table/waiting';
import { type TableState } from '../../sync/release/state';
import { joined, type Condition } from '../conditions';
import { cursorOf, notACursor, valuesIn } from '../cursor';
import { columnFilter } from '../filters';
import { InvalidQuery } from '../invalid-query';
import { PAGE_BYTES } from '../page-size';
import { shownColumns } from '../shown';
import { readEntries, slotsOf, type Slot } from './entries';
import { gapAfter, gapAt, isPosition, type Position } from './position';

const MOST_CHANGES = 1000;
const RELEASES_AT_ONCE = 100;

/** A release, or a held one that looks like one. */
interface Found extends Pick<Release, 'number' | 'run' | 'publishedAt' | 'ids'> {
  journal: string;
  details: () => Promise<Pick<ReleaseDetails, 'layout' | 'columns'> | undefined>;
}

export async function tableChanges(
  store: DataStore,
  request: ChangesRequest,
): Promise<ChangesPage> {
  const { first, after, mostBytes = PAGE_BYTES } = request;
  if (!Number.isInteger(first) || first < 1 || first > MOST_CHANGES) {
    throw new InvalidQuery(`first must be from 1 to ${MOST_CHANGES}.`);
  }
  const position = after == null ? undefined : valuesIn(after);
  if (position && !isPosition(position)) throw notACursor();
  const page: ChangesPage = { changes: [], bytes: 0, endCursor: after ?? null, hasNextPage: false };
  const reader = new ChangesReader(store, request, position);

  for await (const release of reader.releases()) {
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
  private readonly shapes = new Map<string, Promise<TableShape | undefined>>();
  /** The number of the first published release that was read. */
  private earliest?: number;

  constructor(
    private readonly store: DataStore,
    private readonly request: ChangesRequest,
    private readonly position: Position | undefined,
  ) {
    this.table = request.jobs[0]?.table.name ?? '';
    this.registry = new Registry(store, this.table);
  }

  async *releases(): AsyncGenerator<Found> {
    const { registry, request, position } = this;
    const held = await this.held();
    if (held) return yield* held;
    const record = await registry.record();
    if (!record) {
      if (position) throw fellBehind('the table has no journal now');
      return;
    }
    // The cursor of a release that was held is no place in the journal.
    if (position?.[0] === 0) throw fellBehind('that release is no longer held');
    const gap = position && (await gapAfter(position, registry, record));
    if (gap) throw fellBehind(gap);

    let isFirst = true;
    for await (const release of request.run ? this.ofRun(record) : this.inOrder(record)) {
      // The mark of a first load is no gap for one who asks by time, or has no position yet.
      const follows = !isFirst || position !== undefined;
      const isGap =
        release.mark !== 'first load'
          ? follows || request.since !== undefined || request.run
          : follows;
      if (release.mark && isGap && release.number !== position?.[0])
        throw fellBehind(gapAt(release));
      if (release.mark) continue;
      isFirst = false;
      this.earliest ??= release.number;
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
    const { number, run, publishedAt: at } = release;
    const [details, journal] = [await release.details(), await this.inspect(release.journal)];
    if (!details || !journal) throw fellBehind('its changes have just been pruned, or decided on');
    const columns = await this.visible(journal, details.columns);
    const ids = [
      Math.max(release.ids[0], position?.[0] === number ? position[2] : 0),
      release.ids[1],
    ] as const;
    const filter = {
      op: request.op,
      changed: request.column === undefined ? undefined : [request.column],
      key: request.key && keyCondition(store, details.layout, columns, request.key),
    };
    const { entries, bytes, more } = await readEntries(
      store,
      { ...details, journal, ids, columns },
      filter,
      limits,
    );
    const changes = entries.map(({ id, ...entry }, index) => {
      // After a release's last change, the cursor outlives the pruning of that release.
      const upTo = index === entries.length - 1 && !more ? ids[1] : id;
      return { ...entry, at, run, cursor: cursorOf([number, run.fence, upTo]) };
    });
    return { changes, bytes, more };
  }

  async refuseIfPrunedMeanwhile(): Promise<void> {
    if (this.earliest === undefined) return;
    const pruned = (await this.registry.record())?.pruned ?? Infinity;
    if (pruned >= this.earliest) throw fellBehind('its changes have just been pruned');
  }

  /** Undefined unless the run that is asked for is held. */
  private async held(): Promise<Found[] | undefined> {
    const { run, publicOnly } = this.request;
    if (!run || publicOnly || !(await this.store.has(FENCES))) return undefined;
    const held = (await readSaved<TableState, never>(this.store, run.job)).state?.held;
    if (held?.run.fence !== run.fence) return undefined;
    const shelved = shelvedTable(held, this.table);
    if (!shelved) return [];
    const { journal } = shelved;
    const details = (): ReturnType<Found['details']> => Promise.resolve(shelved);
    return [
      {
        number: 0,
        run,
        publishedAt: held.heldAt,
        ids: [0, Number.MAX_SAFE_INTEGER],
        journal,
        details,
      },
    ];
  }

  private async *ofRun(record: TableRecord): AsyncGenerator<Release> {
    const { registry, position } = this;
    const { job, fence } = this.request.run!;
    const all = await registry.releases(`fence = ${fence} AND ${registry.ofJob(job)}`);
    const found = all.filter(({ number }) => number >= (position?.[0] ?? 0));
    // A fence is about the time at which its run began.
    if (all.length === 0 && fence <= (record.prunedAt ?? -Infinity)) {
      throw new InvalidQuery("That run's changes are no longer on record: see keepChanges.");
    }
    yield* found;
  }

  private async *inOrder(record: TableRecord): AsyncGenerator<Release> {
    const { registry, request, position } = this;
    const { since, jobs, key } = request;
    if (since !== undefined && !position && since <= (record.prunedAt ?? -Infinity)) {
      throw new InvalidQuery(
        `Changes up to ${moment(record.prunedAt!)} have been pruned, so since must be later than that. See keepChanges.`,
      );
    }
    const ofJobs = anyOf(jobs.map(({ name }) => registry.ofJob(name)));
    let from = Math.max(
      position?.[0] ?? 0,
      since === undefined ? 0 : await this.firstSince(since, record),
    );
    while (from <= record.lastRelease) {
      const numbers = key && (await this.releasesOfRow(key, from, record));
      if (numbers?.length === 0) return;
      const where = numbers
        ? `release_number IN (${numbers.join(', ')})`
        : `release_number >= ${from}`;
      const some = await registry.releases(`${where} AND ${ofJobs}`, RELEASES_AT_ONCE);
      yield* some;
      from = (numbers?.at(-1) ?? some.at(-1)?.number ?? Infinity) + 1;
    }
  }

  /** Releases are in the order of their times, so it is found by halving. */
  private async firstSince(time: number, { pruned, lastRelease }: TableRecord): Promise<number> {
    let [low, high] = [pruned + 1, lastRelease + 1];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const [release] = await this.registry.releases(`release_number = ${middle}`);
      if (release && release.publishedAt >= time) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private async releasesOfRow(
    key: JsonObject,
    from: number,
    record: TableRecord,
  ): Promise<number[]> {
    const { store, registry, request } = this;
    const ofJobs = anyOf(request.jobs.map(({ name }) => registry.ofJob(name)));
    const details = await registry.latestDetails(ofJobs);
    const journal = await this.inspect(registry.journal);
    if (!details || !journal) return [];
    const { sql, parameters } = keyCondition(
      store,
      details.layout,
      await this.visible(journal, details.columns),
      key,
    );
    const rows = await store.query(
      `SELECT DISTINCT ${RELEASE} FROM ${registry.journal} WHERE ${sql} AND ${RELEASE} >= ${from}
       AND ${ID} + 0 > ${record.prunedId} ORDER BY ${RELEASE} LIMIT ${RELEASES_AT_ONCE}`,
      parameters,
      ['integer'],
    );
    return rows.map(([number]) => Number(number));
  }

  /** The columns that this caller may see. */
  private async visible(journal: TableShape, columns: readonly JournalColumn[]): Promise<Slot[]> {
    const { jobs, publicOnly } = this.request;
    const shape = await this.inspect(this.table);
    const shown = shape
      ? shownColumns(
          jobs.map(({ table }) => table),
          shape,
        )
      : [];
    const allowed = columns.filter(({ name }) => !publicOnly || findColumn(shown, name));
    return slotsOf(journal, allowed, shown);
  }

  private inspect(table: string): Promise<TableShape | undefined> {
    if (!this.shapes.has(table)) this.shapes.set(table, this.store.inspect(table));
    return this.shapes.get(table)!;
  }
}

/** `key` must name every column of the job's key. Those of its scope may be left out. */
function keyCondition(
  store: DataStore,
  { key: positions, columns: all, scope }: ReleaseDetails['layout'],
  slots: readonly Slot[],
  key: JsonObject,
): Condition {
  const own = positions.map((at) => all[at]!);
  const given = Object.keys(key).map((name) => ({ name }));
  const stray = given.find(({ name }) => !findColumn([...own, ...scope], name));
  if (stray || !own.every(({ name }) => findColumn(given, name))) {
    const found = stray ? ` ${JSON.stringify(clipped(stray.name, 80))} is not one of them.` : '';
    throw new InvalidQuery(
      `key must have a value for each of ${listed(own.map(({ name }) => name))}.${found}`,
    );
  }
  const equalities = Object.entries(key).map(([name, value]) =>
    columnFilter(store, slots, findColumn(slots, name)?.name ?? name, value),
  );
  return joined(equalities, 'AND');
}

function fellBehind(why: string): InvalidQuery {
  return new InvalidQuery(
    `The changes can't be followed from there, since ${why}. Read the rows again, and follow the changes from now.`,
  );
}
