// The records that a pass has counted and not staged. Each keeps its place, so the stage's rows have
// the numbers that they would have had among all. Where the plan needs such a record after all, it is
// *recalled*: the table's row, which is equal to it, is copied into the stage.
import { and, list, raw, sql, STAGED, type Sql } from '../../../data/sql';
import type { StoredRow } from '../../../data/stores/table';
import { valueIn, type JobTable } from '../../../data/table/job-table';
import { goneKeys } from '../plan/compare';
import { PART, partText, Stage } from '../stage';
import type { StageRecord, TableRequest } from '../state';
import type { Blocks } from './blocks';
import { hasBit, type Known } from './known';

const PLACE = 'freshet_place';
const FILTER_SIZE = 2 ** 20;

/** Some entries, by the number of their block and their position in it. */
type Chosen = { block: number; firstEntry: number; positions: number[] }[];

export class PassedOver {
  /** The part that each stretch of places came in, in order. */
  private readonly stretches: { lastPlace: number; part: string }[] = [];
  private readonly byPart = new Map<string, number>();
  /** Of the stage's rows. Two keys may share a hash, which only costs a recall. */
  private readonly stagedKeys: Int32Array[] = [];
  private readonly recalled = new Set<number>();

  constructor(
    private readonly request: TableRequest,
    readonly table: JobTable,
    private readonly blocks: Blocks,
    readonly known: Known,
  ) {}

  /** Once a chunk is staged. `rows` of it were passed over. */
  note(rows: number, lastPlace: number, part: string | undefined): void {
    if (rows === 0) return;
    const text = partText(part);
    this.stretches.push({ lastPlace, part: text });
    this.byPart.set(text, (this.byPart.get(text) ?? 0) + rows);
  }

  noteStaged(keyHashes: Int32Array): void {
    this.stagedKeys.push(keyHashes);
  }

  /** Outside a transaction: makes the stage what a full pass would have. */
  async recallAll(stage: StageRecord): Promise<void> {
    const isLeft = (entry: number): boolean =>
      this.known.placeOf(entry) > 0 && !this.recalled.has(entry);
    if (stage.passedOver) await this.recall(stage, (await this.choose(isLeft))[0]!);
    stage.passedOverByPart = stage.mayBeGone = undefined;
  }

  /**
   * Outside a transaction, once the source has ended. Recalls the records whose key came again, so
   * that the plan finds its duplicates. For a mirror, whose `size` it is given, it finds the keys
   * that may have gone.
   */
  async settle(stage: StageRecord, size: number | undefined): Promise<void> {
    const { known } = this;
    if (!stage.passedOver) return;
    const isStaged = memberTest(this.stagedKeys);
    const isUnmet = (entry: number): boolean =>
      known.placeOf(entry) === 0 && hasBit(known.bits, entry);
    const [twice, unmet] = (await this.choose(
      (entry, keyHash) => known.placeOf(entry) > 0 && isStaged(keyHash),
      (entry, keyHash) => isUnmet(entry) && !isStaged(keyHash),
    )) as [Chosen, Chosen];
    await this.recall(stage, twice);
    for (const { firstEntry, positions } of twice)
      for (const position of positions) this.recalled.add(firstEntry + position);
    stage.passedOverByPart = Object.fromEntries(this.byPart);
    if (size === undefined) return;

    // The table's other rows are those that have gone. All of them must be found.
    const gone = size - stage.passedOver - (await this.countStagedInTable(stage));
    stage.mayBeGone = null;
    if (gone === 0) return;
    const candidates = sizeOf(unmet) === gone ? unmet : (await this.choose(isUnmet))[0]!;
    stage.mayBeGone = await this.stageKeys(candidates);
    const { store, key } = this.table;
    const names = key.map(({ column }) => column.name);
    await store.dialect.schema.prepareJoins(stage.name, names, 'stage');
    const found = await store.number(sql`SELECT count(*) FROM (${goneKeys(this.table, stage)!}) g`);
    // One that was rejected or held last time has no entry.
    if (found !== gone) await this.recallAll(stage);
  }

  private countStagedInTable({ name }: StageRecord): Promise<number> {
    const { table } = this;
    const key = list(table.key.map((field) => valueIn(STAGED, field)));
    return table.store.number(
      sql`SELECT count(*) FROM (SELECT DISTINCT ${key} FROM ${raw(name)} ${STAGED}) ${STAGED}
        ${table.joinedTo(STAGED)} WHERE ${and(table.liveInScope())}`,
    );
  }

  /** For each test, the entries that meet it. */
  private async choose(
    ...tests: ((entry: number, keyHash: number) => boolean)[]
  ): Promise<Chosen[]> {
    const { range } = this.known;
    const chosen = tests.map((): Chosen => []);
    let [block, firstEntry] = [range[0], 0];
    for await (const keyHashes of this.blocks.read('key_hashes', range)) {
      for (const [at, test] of tests.entries()) {
        const positions: number[] = [];
        for (let position = 0; position < keyHashes.length; position++)
          if (test(firstEntry + position, keyHashes[position]!)) positions.push(position);
        if (positions.length > 0) chosen[at]!.push({ block, firstEntry, positions });
      }
      block++;
      firstEntry += keyHashes.length;
    }
    return chosen;
  }

  private async recall(stage: StageRecord, chosen: Chosen): Promise<void> {
    if (chosen.length === 0) return;
    const { table, request, byPart } = this;
    const keys = await this.stageKeys(chosen, (part) => byPart.set(part, byPart.get(part)! - 1));
    const values = new Map<Sql, Sql>(table.fields.map((field) => [field.sql, table.old(field)]));
    values.set(raw(table.store.syntax.order.name), STAGED.dot(raw(PLACE)));
    if (stage.hasParts) values.set(raw(PART), STAGED.dot(raw(PART)));
    const rows = await request.job.transaction(() =>
      table.store.run(
        sql`INSERT INTO ${raw(stage.name)} (${list([...values.keys()])})
          SELECT ${list([...values.values()])} FROM ${raw(keys)} ${STAGED} ${table.joinedTo(STAGED)}`,
      ),
    );
    stage.rows += rows;
    stage.passedOver! -= rows;
    stage.ascending = false;
  }

  /** Gives the name of a stage with the entries' keys, and the place and part of each. */
  private async stageKeys(chosen: Chosen, onPart?: (part: string) => void): Promise<string> {
    const { request, known } = this;
    const { layout, shape, key } = this.table;
    const own = { compared: false, updated: false };
    const columns = [
      ...layout.key.map((position) => layout.columns[position]!),
      { ...own, name: PLACE, type: 'integer' } as const,
      { ...own, name: PART, type: 'text' } as const,
    ];
    const { stage, record } = await Stage.open(request, undefined, {
      ...{ shape, marks: false, parts: false },
      layout: { ...layout, columns, key: [...key.keys()] },
    });
    for (const { block, firstEntry, positions } of chosen) {
      const keys = await this.blocks.keys(block, positions, key.length);
      const rows = keys.map((values, at): StoredRow => {
        const place = known.placeOf(firstEntry + positions[at]!);
        const part = this.partAt(place);
        onPart?.(part);
        return [...values, place, part];
      });
      await request.job.transaction(() => stage.append(record, rows, {}, () => undefined));
      request.context.signal.throwIfAborted();
    }
    return record.name;
  }

  private partAt(place: number): string {
    const { stretches } = this;
    return stretches[firstAtLeast(stretches.length, (at) => stretches[at]!.lastPlace, place)]!.part;
  }
}

const sizeOf = (chosen: Chosen): number =>
  chosen.reduce((sum, { positions }) => sum + positions.length, 0);

/** In a sorted list: the position of the first value that is not below the sought one. */
function firstAtLeast(length: number, valueAt: (at: number) => number, sought: number): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (valueAt(middle) < sought) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A `Set` of millions would take ten times the memory. */
function memberTest(lists: readonly Int32Array[]): (hash: number) => boolean {
  const all = new Int32Array(lists.reduce((sum, { length }) => sum + length, 0));
  lists.reduce((at, hashes) => (all.set(hashes, at), at + hashes.length), 0);
  all.sort();
  const filter = new Uint8Array(FILTER_SIZE);
  for (const hash of all) filter[hash & (FILTER_SIZE - 1)] = 1;
  const valueAt = (at: number): number => all[at]!;
  return (hash) =>
    filter[hash & (FILTER_SIZE - 1)] === 1 && all[firstAtLeast(all.length, valueAt, hash)] === hash;
}
