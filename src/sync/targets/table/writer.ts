// Takes the rows of one pass into a table's stage.
import type { PassStats } from '../../../data/job-state';
import { picked } from '../../../data/stores/rows';
import type { StoredRow } from '../../../data/stores/table';
import { describeTable } from '../../../job/targets/describe';
import { countsAsFresh, type RunOutcome } from '../../../protocol/outcome';
import { countRows } from '../../../reading/statistics';
import { counted } from '../../../support/words';
import type { Chunk, Rows } from '../../pass/chunk';
import { withRemark } from '../../pass/verdict';
import { DeliveredKeys } from '../../release/delivered-keys';
import { isPartial } from '../../release/ending';
import { Fingerprints } from '../../release/fingerprints/fingerprints';
import { isFit } from '../../release/fit';
import { KEEP, lastNumberIn, Stage } from '../../release/stage';
import {
  notesOn,
  notesOnChild,
  type TableNotes,
  type TablePass,
  type TableRequest,
  type TableSlot,
} from '../../release/state';
import type { OpenSource } from '../../sources/source';
import type { StagedPass, TakenChunk, Work, Writer } from '../target';
import { ChildIntake, type StagedParents } from './children/child-intake';
import type { ChildMap } from '../../release/child-map';
import type { List } from './children/lists';
import { Origins, splitChanges, type Changes } from './follower';
import type { ColumnMap } from '../../../data/table/column-map';
import { keyReader, RowReader } from './rows/row-reader';
import { SourceColumns } from './rows/source-columns';
import { sourceTimeKeeper } from './rows/source-time';

export interface Writing {
  map: ColumnMap;
  children: readonly ChildMap[];
  request: TableRequest;
  source: OpenSource;
  resumed: TablePass | undefined;
  release: (staged: StagedPass<TableSlot>, fingerprints?: Fingerprints) => Promise<RunOutcome>;
}

/** A chunk as a table sees it. `lists` has those of each child table. */
interface Taken {
  chunk: Chunk;
  rows: Rows;
  changes?: Changes;
  lists: List[][];
}

export class TableWriter implements Writer<TableSlot> {
  readonly step = 'STAGING';
  readonly keyOf: Writer['keyOf'];
  private readonly map: ColumnMap;
  private readonly request: TableRequest;
  private readonly children: ChildIntake[];
  private readonly reader: RowReader;
  private readonly sourceColumns: SourceColumns;
  private readonly keepSourceTime: (rows: StoredRow[], stats: PassStats) => void;
  /** Whether the rows that this pass doesn't give are to go. */
  private readonly sweeps: boolean;
  private stage?: Stage;
  private origins?: Origins;
  private fingerprints?: Fingerprints;
  /** False once a record has been passed over, which a later run could not tell. */
  isResumable = true;

  constructor(private readonly writing: Writing) {
    const { map, request, resumed } = writing;
    [this.map, this.request] = [map, request];
    this.reader = new RowReader(map, request.localZone);
    this.keepSourceTime = sourceTimeKeeper(map, request.localZone);
    this.sweeps = map.options.mode === 'mirror';
    if (this.sweeps) this.keyOf = keyReader(map);

    // A list that was once a column is no longer filled as one.
    const filled = (this.notes.columns ?? []).filter((column) => !map.lists.includes(column));
    const forgets = request.task.force && !resumed;
    const stage = resumed?.target.stage;
    const isProven = (resumed?.stats.accepted ?? 0) > 0;
    this.sourceColumns = new SourceColumns(map, forgets ? [] : filled, isProven);
    if (map.takesEveryColumn) map.adopt(stage?.layout.columns.map(({ name }) => name) ?? []);
    this.children = writing.children.map(
      (child) =>
        new ChildIntake(child, request, notesOnChild(child.items.target.name, this.notes), stage),
    );
  }

  /** Before the first chunk. */
  async openFingerprints(): Promise<void> {
    const { map, request } = this;
    const { source, resumed } = this.writing;
    const { backfill, params } = request.task;
    const asksForAll = !source.incremental && !backfill && Object.keys(params).length === 0;
    const isWhole = asksForAll && !source.follows && !resumed && !isPartial(map.options);
    this.fingerprints = await Fingerprints.open(request, map.target, map.layout(), map.shape, {
      isWhole,
      isRepeatable: source.isRepeatable,
    });
  }

  /** The pass takes the long way after all. */
  async park({ target: { stage } }: TablePass): Promise<void> {
    if (stage) await this.fingerprints?.giveUp(stage);
    await this.close();
    this.fingerprints = undefined;
    this.isResumable = true;
  }

  close(): Promise<void> {
    return Promise.resolve(this.fingerprints?.close());
  }

  take(chunk: Chunk): TakenChunk<TableSlot> {
    const changes = this.writing.source.follows && splitChanges(chunk);
    const rows = changes?.rows ?? chunk;
    const ofChildren = this.children.map((child) => child.take(rows));
    const lists = ofChildren.map(({ lists }) => lists);
    return {
      lacksColumns: this.sourceColumns.observe(rows) || ofChildren.some((one) => one.lacksColumns),
      write: (draft) => this.write({ chunk, rows, changes, lists }, draft),
    };
  }

  private async write(taken: Taken, pass: TablePass): Promise<Work> {
    const { map, fingerprints } = this;
    const { chunk, rows, changes } = taken;
    const { stats } = pass;
    const { part } = chunk.batch;
    await fingerprints?.keepUp(pass.target.stage);
    const read = this.reader.read(rows, this.sourceColumns.namesFor(rows), fingerprints);
    const passed = read.sifted?.entries.length ?? 0;
    this.isResumable &&= passed === 0;
    const rejected = this.sweeps ? [...read.rejectedKeys, ...chunk.rejectedKeys] : [];
    const kept = rejected.filter((key) => key !== undefined);
    stats.keyless += rejected.length - kept.length;
    stats.presumedKeys += this.sweeps ? chunk.rejectedKeys.filter(Boolean).length : 0;
    const origins = await this.openOrigins(pass);
    const deletes = changes?.deletes.length ?? 0;
    if (origins) stats.accepted = (stats.accepted ?? 0) + deletes;
    else chunk.filtered += deletes;
    if (read.rows.length + kept.length + passed === 0)
      return async () => origins?.note(chunk, changes!, new Map());

    // Any row may yet be refused by its column, and a sweep must then keep the table's row.
    const marks = (this.sweeps || origins !== undefined) && map.shape !== undefined;
    const stage = await this.openStage(pass, { marks, parts: part !== undefined });
    const record = pass.target.stage!;
    record.sourceNames = this.sourceColumns.sorted();
    const lists = this.children.map((child, at) => child.read(rows, taken.lists[at]!, read));
    return async () => {
      const lastPlace = lastNumberIn(record);
      const refused = new Set<number>();
      const fitted = await stage.append(
        record,
        read.rows,
        { part, passedBefore: read.sifted?.passedBefore },
        (index, { column, reason }) => {
          refused.add(index);
          const row = read.rows[index]!;
          const value = row[map.columns.findIndex(({ name }) => name === column)];
          rows.reject(read.indexes[index]!, {
            column,
            value,
            reason: `The database refused the row: ${reason}`,
          });
          if (this.sweeps) kept.push(picked(row, map.key));
        },
      );
      stats.accepted = (stats.accepted ?? 0) + read.rows.length - refused.size + passed;
      if (passed > 0) record.passedOver = (record.passedOver ?? 0) + passed;
      await fingerprints?.note(read.sifted!, { lastPlace, part, rows: read.rows, fitted, refused });
      // A key that its columns can't hold is in no row of the table.
      if (record.hasMarks) {
        const keys = await stage.append(record, kept, { part, mark: KEEP }, () => undefined);
        fingerprints?.noteKeys(keys);
      }
      this.keepSourceTime(read.rows, stats);
      this.keepSourceTime(read.times, stats);
      if (lists.length === 0 && !origins) return;
      const parents: StagedParents = new Map();
      const keys = new Map<number, StoredRow>();
      for (const [at, index] of read.indexes.entries()) {
        if (refused.has(at)) continue;
        keys.set(index, picked(read.rows[at]!, map.key));
        const key = picked(fitted[at] as StoredRow, map.key);
        parents.set(index, { key, number: lastPlace + 1 + parents.size });
      }
      for (const stageItems of lists) await stageItems(record, parents);
      await origins?.note(chunk, changes!, keys);
    };
  }

  /** Stages the removals of a follower. */
  async complete(pass: TablePass): Promise<Work | undefined> {
    const { map, request } = this;
    const origins = await this.openOrigins(pass);
    const everyRow = pass.target.follower?.everyRow ?? false;
    const mayDrop = everyRow || pass.stats.counts.read > 0;
    if (!mayDrop || !(await origins?.hasDropped(everyRow))) return undefined;
    const stage = await this.openStage(pass, { marks: true, parts: false });
    const delivered = map.shape && (await DeliveredKeys.open(request, map.layout(), map.shape));
    return () => origins!.remove(stage, pass.target.stage!, everyRow, delivered);
  }

  async finish(staged: StagedPass<TableSlot>): Promise<RunOutcome> {
    const { map } = this;
    const pass = { ...staged.pass, target: { ...staged.pass.target, sweeps: this.sweeps } };
    // With no rows there may still be a table to make or to empty, or rows to try again.
    const grows = [map, ...this.children.map((child) => child.map)].some(
      (own) => !own.shape || !isFit(own.layout(), own.shape),
    );
    const hasWork = grows || this.sweeps || this.notes.refused;
    if (!pass.target.stage && hasWork && staged.end.incomplete === undefined) {
      await this.openStage(pass, { marks: false, parts: false });
    }
    await this.completeFingerprints({ ...staged, pass });
    const outcome = await this.writing.release({ ...staged, pass }, this.fingerprints);
    // The release stands, whatever becomes of this count.
    return withRemark(outcome, await this.remarkOnOtherRows(pass, outcome).catch(() => undefined));
  }

  private async completeFingerprints(staged: StagedPass<TableSlot>): Promise<void> {
    const { pass, end, asksForChanges } = staged;
    const { stage } = pass.target;
    if (!stage || end.incomplete !== undefined) return;
    const isWhole = !asksForChanges && !end.parts?.some((part) => part.incomplete !== undefined);
    if (isWhole && this.fingerprints?.fits(stage))
      await this.fingerprints.complete(stage, this.sweeps);
    else await this.park(pass);
  }

  /** After reading every row, a follower says how many rows of its table it has left alone. */
  private async remarkOnOtherRows(
    pass: TablePass,
    outcome: RunOutcome,
  ): Promise<string | undefined> {
    const { origins, map, request } = this;
    const isAllPublished = countsAsFresh(outcome) && !outcome.counts.held && !request.job.isPreview;
    if (!origins?.infers || !pass.target.follower?.everyRow || !isAllPublished) return undefined;
    if (request.context.signal.aborted) return undefined;
    const rows = await countRows(request.store, describeTable(map.target));
    const others = rows - (await origins.countGiven());
    if (others <= 0) return undefined;
    return `${map.target.name} keeps ${counted(others, 'row')} that this job is not known to have written.`;
  }

  /** Outside a transaction. Undefined unless the job follows a table, in a mode that deletes. */
  private async openOrigins({ target }: TablePass): Promise<Origins | undefined> {
    const { map, request } = this;
    const { follows } = this.writing.source;
    if (!follows || map.options.mode === 'update') return undefined;
    const { stamp } = (target.follower ??= {
      stamp: request.task.fence,
      everyRow: follows.everyRow,
    });
    return (this.origins ??= await Origins.open({ map, request, followed: follows.table, stamp }));
  }

  private get notes(): TableNotes {
    return notesOn(this.map.target.name, this.request.job.state);
  }

  /** Outside a transaction. Leaves the stage's record in `pass`. */
  private async openStage(
    pass: TablePass,
    needs: { marks: boolean; parts: boolean },
  ): Promise<Stage> {
    const { map, request } = this;
    const known = pass.target.stage;
    const fits =
      known?.layout.columns.length === map.columns.length &&
      (known.hasParts || !needs.parts) &&
      (known.hasMarks || !needs.marks);
    const refused = !known && pass.inherits ? this.notes.refused : undefined;
    if (!this.stage || !fits) {
      const all = { ...needs, layout: map.layout(), shape: map.shape };
      const { stage, record } = await Stage.open(request, known, all);
      if (refused) await request.job.transaction(() => stage.retry(record, refused));
      pass.target.stage = Object.assign(record, { partial: isPartial(map.options) });
      this.stage = stage;
    }
    for (const child of this.children) await child.openStage(pass.target.stage!, refused);
    return this.stage;
  }
}
