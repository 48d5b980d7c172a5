import type { TableDescription } from '../../../job/description';
import type { TableStatistics } from '../../../protocol/outcome';
import { describeTable } from '../../../job/targets/describe';
import type { TableMode, TableTarget } from '../../../job/targets/table';
import type { Chunk } from '../../pass/chunk';
import type { JobState, Pass, StateInPass, TableNotes } from '../../pass/job-state';
import { countRows, tableStatistics } from '../../reading/statistics';
import type { OpenSource } from '../../sources/source';
import type { StoredRow, TableLayout, TableShape, TableWriter } from '../../stores/table';
import type { OpenTarget, PassEnd, TargetEnd, TargetRequest } from '../target';
import { columnsToAdd, makeFit } from './fit';
import { findColumn } from './fixed-columns';
import { Merge } from './merge';
import { TablePlan } from './plan';
import { keyReader, RowReader, type ReadRows } from './row-reader';
import { SourceColumns } from './source-columns';
import { sourceTimeKeeper } from './source-time';
import { Sweep, tallyInserted } from './sweep';

interface ReadyTable {
  writer: TableWriter;
  layout: TableLayout;
  shape: TableShape;
  mode: TableMode;
}

/** Finds what is wrong with the table before the source is asked for anything. */
export async function openTable(target: TableTarget, request: TargetRequest): Promise<OpenTarget> {
  const shape = await request.store.inspect(target.name);
  const plan = new TablePlan(target, shape);
  if (shape) columnsToAdd(plan.layout(), shape);
  else if (target.options.mode === 'update') {
    throw new Error(
      `The table ${target.name} doesn't exist, and mode 'update' only fills rows that do. Run the job that fills it first, and name that job in runAfter.`,
    );
  }
  return new OpenTable(plan, request);
}

class OpenTable implements OpenTarget {
  readonly expectedColumns: string[][];
  readonly keyColumns: OpenTarget['keyColumns'];
  readonly needsEveryRow: boolean;
  readonly keyOf: OpenTarget['keyOf'];
  private readonly description: TableDescription;
  private readonly reader: RowReader;
  private readonly keepSourceTime: (rows: StoredRow[], pass: Pass) => void;
  private sourceColumns!: SourceColumns;
  private table?: ReadyTable;
  /** Whether the next chunk's rows are likely all new. */
  private loading: boolean;

  constructor(
    private readonly plan: TablePlan,
    private readonly request: TargetRequest,
  ) {
    this.description = describeTable(plan.target);
    this.expectedColumns = plan.columns.map(({ wanted }) => [...wanted]);
    this.keyColumns = plan.key.map((position) => plan.columns[position]!.wanted);
    this.needsEveryRow = this.description.mode !== 'upsert';
    this.keyOf = this.description.mode === 'mirror' ? keyReader(plan) : undefined;
    this.reader = new RowReader(plan);
    this.keepSourceTime = sourceTimeKeeper(plan);
    this.loading = !plan.shape;
  }

  size(): Promise<number> {
    return countRows(this.request.store, this.description);
  }

  statistics(): Promise<TableStatistics> {
    return tableStatistics(this.request.store, this.description);
  }

  begin(source: OpenSource, state: JobState): void {
    const { plan } = this;
    if (source.incremental && this.description.mode === 'mirror') {
      throw new Error(
        "The source gives only what changed, so a mirror would delete all the rest. Use mode 'upsert'.",
      );
    }
    const forgets = !plan.takesEveryColumn || (this.request.force && !source.resumed);
    const remembered = (forgets ? [] : (this.notesIn(state).columns ?? [])).filter((name) =>
      findColumn(plan.shape?.columns, name),
    );
    const { inserted = 0, updated = 0, unchanged = 0 } = state.pass?.counts ?? {};
    const proven = source.resumed && inserted + updated + unchanged > 0;
    this.sourceColumns = new SourceColumns(plan, remembered, proven);
  }

  awaitsColumns(chunk: Chunk): boolean {
    return this.sourceColumns.observe(chunk);
  }

  async stage(chunk: Chunk, draft: StateInPass): Promise<() => Promise<void>> {
    const read = this.reader.read(chunk, this.sourceColumns.namesFor(chunk));
    const table = await this.readyTable();
    if (this.plan.takesEveryColumn && chunk.rows.length > 0) {
      draft.notes = { ...this.notesIn(draft), columns: this.plan.columns.map(({ name }) => name) };
    }
    return async () => {
      if (read.rows.length > 0) await this.merge(table, chunk, read, draft.pass);
      if (table.mode !== 'mirror') return;
      const rejected = [...read.rejectedKeys, ...chunk.rejectedKeys];
      const keys = rejected.filter((key) => key !== undefined);
      draft.pass.keyless += rejected.length - keys.length;
      draft.pass.presumedKeys += chunk.rejectedKeys.filter(Boolean).length;
      if (keys.length > 0) await table.writer.spare(keys);
    };
  }

  async stageEnd(end: PassEnd, draft: StateInPass): Promise<() => Promise<TargetEnd>> {
    const { mode, shape, writer } = await this.readyTable();
    // Another job may add rows at any time, which an unchanged source could then fill.
    if (mode !== 'mirror')
      return () => Promise.resolve({ verdicts: [], owesMore: mode === 'update' });
    const withNotes = Object.assign(draft, { notes: this.notesIn(draft) });
    return () => new Sweep(this.plan, shape, end, withNotes, this.request.force).carryOut(writer);
  }

  private async merge(table: ReadyTable, chunk: Chunk, read: ReadRows, pass: Pass): Promise<void> {
    const merge = new Merge(table, chunk, read, pass);
    const before = pass.counts.inserted;
    if (!(this.loading && (await merge.insertAll()))) await merge.compareAndWrite();
    const inserted = pass.counts.inserted - before;
    // In the user's table, an insert that is undone may still use up ids.
    this.loading = table.shape.ours && inserted === read.rows.length;
    // The tally is saved with each chunk, and a table that this run made has no rows to guard.
    if (table.mode === 'mirror' && this.plan.shape && inserted > 0) {
      tallyInserted(pass, chunk.batch.part ?? null, inserted);
    }
    this.keepSourceTime(merge.accepted, pass);
  }

  private async readyTable(): Promise<ReadyTable> {
    if (this.table?.layout.columns.length === this.plan.columns.length) return this.table;
    const layout = this.plan.layout();
    const shape = await makeFit(layout, this.request);
    const writer = await this.request.jobStore.writer(layout);
    return (this.table = { writer, layout, shape, mode: this.description.mode });
  }

  private notesIn({ notes }: JobState): TableNotes {
    const table = this.description.name;
    return notes?.table === table ? notes : { table };
  }
}
