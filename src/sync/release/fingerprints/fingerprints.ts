// The short way. A job keeps a fingerprint of each record that it has published. A record that comes
// again with a known one is counted and passed over, so that only what changed is typed, staged and
// compared. The release is the same as by the long way, which a pass takes whenever it can't be sure.
//
// proof.ts has what must hold for it, passed-over.ts what the plan needs of the records that it
// doesn't see, and blocks.ts how fingerprints are stored. formats/sieve.ts spares a CSV file's known
// lines even the parser. Here a pass collects fingerprints, and its publish keeps them.
import type { StoredValue } from '../../../data/columns/value';
import { not } from '../../../data/sql';
import type { FittedRow, StoredRow, TableLayout, TableShape } from '../../../data/stores/table';
import { JobTable } from '../../../data/table/job-table';
import type { TableTarget } from '../../../job/targets/table';
import { Hasher } from '../../../support/hasher';
import { ReadAgain } from '../../targets/target';
import { isFit } from '../fit';
import { opIs, type Plan, type Tally } from '../plan/plan';
import { notesOn, type KeptFingerprints, type StageRecord, type TableRequest } from '../state';
import { Blocks, WORDS } from './blocks';
import { FoundTable, GrowingStage } from './checksums';
import { Known } from './known';
import { PassedOver } from './passed-over';
import { basisOf, checksumOfChanged, isPlain, NO_ROWS, sumText, type Checksum } from './proof';

/** Fewer rows are compared sooner than their fingerprints are fetched. */
const FEWEST_ROWS = 1000;
const ENTRIES_A_BLOCK = 5000;
const KEY_CHARACTERS_A_BLOCK = 200_000;
/** Blocks only pile up. Past either of these, a pass takes the long way and writes them anew. */
const MOST_ENTRIES_A_ROW = 1.5;
const MOST_SMALL_BLOCKS = 1000;

/** Whether a pass like this one would gain by fingerprints: it gave most of the table again, unchanged. */
export function repeats(
  size: number,
  offered: number,
  { insert, update }: Partial<Tally>,
): boolean {
  const unchanged = offered - (insert ?? 0) - (update ?? 0);
  return offered >= FEWEST_ROWS && (size === 0 || 2 * unchanged >= Math.max(size, offered));
}

/** What became of a chunk's records. */
export interface Sifted {
  /** The entry of each record that was passed over. */
  entries: number[];
  /** For each of the other rows: how many of those came before it, and its fingerprint. */
  passedBefore: number[];
  prints: number[];
}

export interface StagedChunk {
  /** The number of the stage's last row before the chunk. */
  lastPlace: number;
  part: string | undefined;
  /** As they were read, and as their columns keep them. */
  rows: readonly StoredRow[];
  fitted: readonly FittedRow[];
  refused: ReadonlySet<number>;
}

export class Fingerprints {
  /** The entries that are not in a block yet. */
  private pending = noEntries();
  /** The places of the entries in each block that this pass has written. */
  private readonly written: Uint32Array[] = [];
  private readonly hasher = new Hasher();
  private readonly firstBlock: number;
  private readonly load: GrowingStage;

  private constructor(
    private readonly request: TableRequest,
    private readonly target: TableTarget,
    private readonly key: readonly number[],
    private readonly blocks: Blocks,
    /** Absent if there was no table. */
    private readonly found?: FoundTable,
    /** Present on the short way. */
    readonly passedOver?: PassedOver,
  ) {
    this.firstBlock = (request.job.state?.fingerprints?.blocks[1] ?? 0) + 1;
    this.load = new GrowingStage(request);
  }

  /** Before the first chunk. Undefined if the pass neither uses nor leaves any. */
  static async open(
    request: TableRequest,
    target: TableTarget,
    layout: TableLayout,
    shape: TableShape | undefined,
    pass: { isWhole: boolean; isRepeatable?: boolean },
  ): Promise<Fingerprints | undefined> {
    const { store, job, task } = request;
    if (job.isPreview) return undefined;
    const kept = job.state?.fingerprints;
    const blocks = new Blocks(request);
    await blocks.clearBeyond(kept?.blocks);
    if (!pass.isWhole || !suitsJob(target, layout)) return undefined;
    const { key } = layout;
    if (!shape) return new Fingerprints(request, target, key, blocks);
    if (notesOn(target.name, job.state).repeats === false || !isFit(layout, shape))
      return undefined;
    const table = await JobTable.of(store, layout, shape);
    if (!(await isPlain(table))) return undefined;

    const rows = notesOn(target.name, job.state).given ?? 0;
    const found = await FoundTable.look(request, table, basisOf(target, table), rows);
    // A pass that passes records over can't be resumed. So after one that broke off, the next doesn't.
    const mayPassOver = kept && !task.full && !task.force && !job.checkpoint && isCompact(kept);
    const mayHold = mayPassOver && kept.basis === found.basis;
    const known = mayHold ? await Known.load(blocks, kept.blocks, kept.entries) : undefined;
    // Only a pass that can be begun anew goes ahead of its proof.
    if (known && !pass.isRepeatable) await found.whenSummed();
    const passedOver =
      known && !isRefuted(kept, found) ? new PassedOver(request, table, blocks, known) : undefined;
    return new Fingerprints(request, target, key, blocks, found, passedOver);
  }

  /** Outside a transaction, before each chunk. */
  async keepUp(stage: StageRecord | undefined): Promise<void> {
    if (this.found) this.heedProof();
    else if (stage) await this.load.follow(stage);
  }

  /** Throws if the table has turned out not to be as the job left it, with records passed over. */
  private heedProof(): void {
    if (this.passedOver && isRefuted(this.request.job.state?.fingerprints, this.found!))
      throw new ReadAgain(
        'The table has been edited since the last run, so every row is compared.',
      );
  }

  /** Outside a transaction: gives up the short way. The stage is then what a full pass would have. */
  async giveUp(stage: StageRecord): Promise<void> {
    if (!this.passedOver) return;
    await this.awaitProof();
    await this.passedOver.recallAll(stage);
  }

  close(): void {
    this.found?.close();
    this.load.close();
  }

  /** In the chunk's transaction, once its rows are staged: gives each record its place. */
  async note({ entries, passedBefore, prints }: Sifted, chunk: StagedChunk): Promise<void> {
    const { rows, fitted, refused } = chunk;
    const known = this.passedOver?.known;
    const keyHashes = new Int32Array(rows.length);
    let [place, passed] = [chunk.lastPlace, 0];
    for (let at = 0; at < rows.length; at++) {
      while (passed < passedBefore[at]!) known!.place(entries[passed++]!, ++place);
      if (refused.has(at)) continue;
      const { pending } = this;
      pending.places.push(++place);
      pending.keyHashes.push((keyHashes[at] = this.hashOfKey(fitted[at]!, this.key)));
      for (let word = 0; word < WORDS; word++) pending.prints.push(prints[at * WORDS + word]!);
      for (const position of this.key) {
        const value = rows[at]![position]!;
        pending.keys.push(value);
        if (typeof value === 'string') pending.characters += value.length;
      }
      const isFull = pending.places.length >= ENTRIES_A_BLOCK;
      if (isFull || pending.characters >= KEY_CHARACTERS_A_BLOCK) await this.writeBlock();
    }
    while (passed < entries.length) known!.place(entries[passed++]!, ++place);
    this.passedOver?.note(entries.length, place, chunk.part);
    this.passedOver?.noteStaged(keyHashes);
  }

  /** The keys of rejected rows, as they were staged. */
  noteKeys(keys: readonly FittedRow[]): void {
    const positions = [...this.key.keys()];
    this.passedOver?.noteStaged(Int32Array.from(keys, (key) => this.hashOfKey(key, positions)));
  }

  /** False if the source has gained a column, which the records that were passed over must show too. */
  fits({ layout }: StageRecord): boolean {
    return (
      layout.columns.length === (this.passedOver?.table.fields.length ?? layout.columns.length)
    );
  }

  /** Outside a transaction, once the source has ended. */
  async complete(stage: StageRecord, sweeps: boolean): Promise<void> {
    const { rows } = await this.awaitProof();
    await this.passedOver?.settle(stage, sweeps ? rows : undefined);
    if (this.pending.places.length > 0 && stage.rows + (stage.passedOver ?? 0) >= FEWEST_ROWS)
      await this.request.job.transaction(() => this.writeBlock());
  }

  /** For a first load, whose stage is the `table`. Gives the work for the publish's transaction. */
  async ofLoad(table: JobTable): Promise<() => Promise<KeptFingerprints>> {
    const sum = await this.load.sum(table);
    return () => this.keep(basisOf(this.target, table), sum, new Set());
  }

  /**
   * In the publish's transaction, before the plan is carried out. Gives the work for afterwards.
   * `isAsGiven`: the plan's rows have the values of their records.
   */
  async ofPublish(
    table: JobTable,
    plan: Plan,
    isAsGiven: boolean,
  ): Promise<(() => Promise<KeptFingerprints>) | undefined> {
    const basis = basisOf(this.target, table);
    if (basis !== (this.found?.basis ?? basis)) return undefined;
    const before = await checksumOfChanged(table, plan);
    return async () => {
      const after = await checksumOfChanged(table, plan);
      const taken = isAsGiven ? opIs('insert', 'update', 'note') : opIs('note');
      const unpublished = new Set<number>();
      for await (const { where } of plan.slices(not(taken)))
        for (const place of await plan.numbers(where)) unpublished.add(place);
      const { sum } = this.found?.checksum ?? NO_ROWS;
      return this.keep(basis, sum - before.sum + after.sum, unpublished);
    };
  }

  private async awaitProof(): Promise<Checksum> {
    const checksum = (await this.found?.whenSummed()) ?? NO_ROWS;
    this.heedProof();
    return checksum;
  }

  /** An entry holds if its record came in this pass, and the table now has it. */
  private async keep(
    basis: string,
    sum: bigint,
    unpublished: ReadonlySet<number>,
  ): Promise<KeptFingerprints> {
    const known = this.passedOver?.known;
    const entries = this.written.reduce((total, { length }) => total + length, known?.size ?? 0);
    const bits = new Uint8Array(Math.ceil(entries / 8));
    let [entry, rows] = [0, 0];
    const judge = (place: number): void => {
      if (place > 0 && !(unpublished.size > 0 && unpublished.has(place))) {
        bits[entry >> 3]! |= 1 << (entry & 7);
        rows++;
      }
      entry++;
    };
    while (known && entry < known.size) judge(known.placeOf(entry));
    for (const places of this.written) places.forEach(judge);
    const first = known?.range[0] ?? this.firstBlock;
    if (!known || Buffer.compare(bits, known.bits) !== 0) await this.blocks.commit(first, bits);
    const last = this.firstBlock + this.written.length - 1;
    return { basis, sum: sumText(sum), blocks: [first, last], entries, rows };
  }

  private async writeBlock(): Promise<void> {
    const { places, prints, keyHashes, keys } = this.pending;
    this.pending = noEntries();
    await this.blocks.write(this.firstBlock + this.written.length, {
      prints: new Int32Array(prints),
      keyHashes: new Int32Array(keyHashes),
      keys,
    });
    this.written.push(new Uint32Array(places));
  }

  private hashOfKey(row: FittedRow, positions: readonly number[]): number {
    for (const position of positions) this.hasher.add(`${row[position] as StoredValue}`);
    return this.hasher.finish()[0]!;
  }
}

interface Entries {
  places: number[];
  prints: number[];
  keyHashes: number[];
  keys: StoredRow;
  characters: number;
}

function noEntries(): Entries {
  return { places: [], prints: [], keyHashes: [], keys: [], characters: 0 };
}

/** Each record must be one row, which the table then has whole. */
function suitsJob({ options }: TableTarget, layout: TableLayout): boolean {
  const { columns, key, missing, present } = layout;
  const isCompared = columns.every(({ compared }, at) => compared || key.includes(at));
  const isOneRow = options.key !== false && !options.children && options.mode !== 'update';
  return isOneRow && isCompared && missing.length === present.length;
}

function isRefuted(kept: KeptFingerprints | undefined, { checksum }: FoundTable): boolean {
  return checksum !== undefined && sumText(checksum.sum) !== kept?.sum;
}

function isCompact({ entries, rows, blocks: [first, last] }: KeptFingerprints): boolean {
  const mostBlocks = MOST_SMALL_BLOCKS + entries / FEWEST_ROWS;
  return entries <= MOST_ENTRIES_A_ROW * rows && last - first < mostBlocks;
}
