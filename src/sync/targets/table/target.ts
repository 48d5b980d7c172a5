// A table as a sync's target. This file takes the rows in and stages them; release.ts does the rest.
import type { TableDescription } from '../../../job/description';
import { describeTable } from '../../../job/targets/describe';
import type { TableTarget } from '../../../job/targets/table';
import type { RunOutcome } from '../../../protocol/outcome';
import type { Chunk } from '../../pass/chunk';
import type { EndedPass, Pass } from '../../pass/job-state';
import { countRows } from '../../../reading/statistics';
import type { OpenSource } from '../../sources/source';
import { picked } from '../../../data/stores/rows';
import type { StoredRow } from '../../../data/stores/table';
import type { OpenTarget, Vouching } from '../target';
import { ChildIntake, type StagedParents } from './children/child-intake';
import { ChildMap } from './children/child-map';
import { isPartial } from '../../release/ending';
import { finishInterruptedLoad } from '../../release/first-load';
import { columnsToAdd } from '../../release/fit';
import { findColumn } from '../../../data/table/fixed-columns';
import { release } from '../../release/release';
import { unwrapChanges, type Removal } from './rows/changes';
import { ColumnMap } from './rows/column-map';
import { keyReader, RowReader } from './rows/row-reader';
import { SourceColumns } from './rows/source-columns';
import { sourceTimeKeeper } from './rows/source-time';
import { KEEP, REMOVE, Stage, whyStale } from '../../release/stage';
import {
  notesOn,
  notesOnChild,
  type TableNotes,
  type TablePass,
  type TableRequest,
  type TableState,
} from '../../release/state';
import { trustIn, type Trust } from './trust';

/** Finds what is wrong with the table before the source is asked for anything. */
export async function openTable(target: TableTarget, request: TableRequest): Promise<OpenTarget> {
  await finishInterruptedLoad(request, target.options);
  const shape = await request.store.inspect(target.name);
  const map = new ColumnMap(target, shape);
  if (shape) columnsToAdd(map.layout(), shape);
  else if (target.options.mode === 'update') {
    throw new Error(
      `The table ${target.name} doesn't exist, and mode 'update' only fills rows that do. Run the job that fills it first, and name that job in runAfter.`,
    );
  }
  const children = await ChildMap.allOf(map, request.store);
  return new OpenTable(
    map,
    children.map((child) => new ChildIntake(child, request)),
    request,
  );
}

class OpenTable implements OpenTarget {
  readonly step = 'STAGING';
  readonly expectedColumns: string[][];
  readonly keyColumns: OpenTarget['keyColumns'];
  readonly hasDecimals: boolean;
  readonly needsEveryRow: boolean;
  keyOf: OpenTarget['keyOf'];
  private readonly description: TableDescription;
  private readonly reader: RowReader;
  private readonly keepSourceTime: (rows: StoredRow[], pass: Pass) => void;
  private sourceColumns!: SourceColumns;
  private stage?: Stage;
  /** Whether the rows that this pass doesn't give are to go. */
  private sweeps = false;
  private readonly removals = new WeakMap<Chunk, Removal[]>();
  private counted?: Trust['counted'];

  constructor(
    private readonly map: ColumnMap,
    private readonly children: readonly ChildIntake[],
    private readonly request: TableRequest,
  ) {
    this.description = describeTable(map.target);
    this.expectedColumns = [
      ...map.columns.map(({ wanted }) => [...wanted]),
      ...map.lists.map((list) => [list]),
    ];
    this.keyColumns = map.key.map((position) => map.columns[position]!.wanted);
    this.hasDecimals = map.hasDecimals || children.some((child) => child.map.items.hasDecimals);
    this.needsEveryRow = this.description.mode !== 'upsert';
    this.reader = new RowReader(map, request.localZone);
    this.keepSourceTime = sourceTimeKeeper(map, request.localZone);
  }

  size(): Promise<number> {
    return countRows(this.request.store, this.description);
  }

  async vouch(state: TableState): Promise<Vouching> {
    const { map, request, notes } = this;
    const { shape } = map;
    const shapes = [shape, ...this.children.map((child) => child.map.shape)];
    const trust = await trustIn(request, shapes, map.options, state, () => this.size());
    this.counted = trust.counted;
    const held = state.held !== undefined;
    if (trust.loss !== undefined || !shape) return { ...trust, held };
    const lacksColumn = [map, ...this.children.map((child) => child.map.items)].some((own) => {
      const { columns = [] } = own === map ? notes : notesOnChild(own.target.name, notes);
      const names = [
        ...own.columns.map(({ name }) => name),
        ...(own.takesEveryColumn ? columns : []),
      ];
      return names.some((name) => !findColumn(own.shape?.columns, name));
    });
    const lacksOwed = notes.owed && (await whyStale(request.store, notes.owed, shape));
    return { ...trust, held, loss: lacksColumn || lacksOwed ? '' : undefined };
  }

  async canResume({ stage, accepted, counts }: TablePass): Promise<boolean> {
    // A pass of format 1 wrote into the table, and has no stage.
    if (!stage) return !accepted && counts.inserted + counts.updated + counts.unchanged === 0;
    const { store } = this.request;
    const isThisTable = stage.layout.table === this.description.name;
    return isThisTable && !(await whyStale(store, stage, await store.inspect(stage.layout.table)));
  }

  canSalvage({ stage, salvaged = 0 }: TablePass): boolean {
    const { job } = this.request;
    return isPartial(this.map.options) && !job.isPreview && (stage?.rows ?? 0) > salvaged;
  }

  begin(source: OpenSource, resumed: TablePass | undefined): void {
    const { map } = this;
    if (source.incremental && this.description.mode === 'mirror') {
      throw new Error(
        "The source gives only what changed, so a mirror would delete all the rest. Use mode 'upsert'.",
      );
    }
    const { name, mode } = this.description;
    // Of the table that it follows, a job writes only some rows, and the others are not gone.
    const followed = source.everyRow?.table.toLowerCase() ?? name.toLowerCase();
    this.sweeps = mode === 'mirror' || (mode === 'upsert' && followed !== name.toLowerCase());
    if (this.sweeps) this.keyOf = keyReader(map);
    // A list that was once a column is no longer filled as one.
    const filled = (this.notes.columns ?? []).filter((column) => !map.lists.includes(column));
    const forgets = this.request.task.force && !resumed;
    this.sourceColumns = new SourceColumns(
      map,
      forgets ? [] : filled,
      (resumed?.accepted ?? 0) > 0,
    );
    if (map.takesEveryColumn)
      map.adopt(resumed?.stage?.layout.columns.map(({ name }) => name) ?? []);
    for (const child of this.children)
      child.begin(notesOnChild(child.map.child.target.name, this.notes), resumed?.stage);
  }

  awaitsColumns(chunk: Chunk): boolean {
    if (chunk.batch.areChanges) this.removals.set(chunk, unwrapChanges(chunk));
    const ofChildren = this.children.map((child) => child.awaitsColumns(chunk));
    return this.sourceColumns.observe(chunk) || ofChildren.includes(true);
  }

  async write(chunk: Chunk, pass: TablePass): Promise<() => Promise<void>> {
    const { map } = this;
    const { part } = chunk.batch;
    const read = this.reader.read(chunk, this.sourceColumns.namesFor(chunk));
    const rejected = this.sweeps ? [...read.rejectedKeys, ...chunk.rejectedKeys] : [];
    const kept = rejected.filter((key) => key !== undefined);
    pass.keyless += rejected.length - kept.length;
    pass.presumedKeys += this.sweeps ? chunk.rejectedKeys.filter(Boolean).length : 0;
    const removed = this.keysToRemove(chunk);
    if (read.rows.length + kept.length + removed.length === 0) return () => Promise.resolve();

    // Any row may yet be refused by its column, and a sweep must then keep the table's row.
    const marks = (this.sweeps || chunk.batch.areChanges === true) && map.shape !== undefined;
    const stage = await this.openStage(pass, { marks, parts: part !== undefined });
    const record = pass.stage!;
    const lists = this.children.map((child) => child.read(chunk, read));
    return async () => {
      const before = record.rows;
      // First, since within one release a row may be deleted and put back, but not the other way.
      if (record.hasMarks) await stage.append(record, removed, { mark: REMOVE }, () => undefined);
      const firstNumber = record.rows + 1;
      const refused = new Set<number>();
      const fitted = await stage.append(
        record,
        read.rows,
        { part },
        (index, { column, reason }) => {
          refused.add(index);
          const row = read.rows[index]!;
          const value = row[map.columns.findIndex(({ name }) => name === column)];
          chunk.reject(read.indexes[index]!, {
            column,
            value,
            reason: `The database refused the row: ${reason}`,
          });
          if (this.sweeps) kept.push(picked(row, map.key));
        },
      );
      pass.accepted = (pass.accepted ?? 0) + record.rows - before;
      // A key that its columns can't hold is in no row of the table.
      if (record.hasMarks) await stage.append(record, kept, { part, mark: KEEP }, () => undefined);
      this.keepSourceTime(read.rows, pass);
      if (lists.length === 0) return;
      const parents: StagedParents = new Map();
      for (const [at, index] of read.indexes.entries()) {
        if (refused.has(at)) continue;
        const key = picked(fitted[at] as StoredRow, map.key);
        parents.set(index, { key, number: firstNumber + parents.size });
      }
      for (const stageItems of lists) await stageItems(record, parents);
    };
  }

  async finish(ended: EndedPass<TablePass>): Promise<RunOutcome> {
    const { map, request, counted } = this;
    const { options } = map;
    const pass = { ...ended.pass, sweeps: this.sweeps };
    // With no rows there may still be a table to make or to empty, or rows to try again.
    const grows = [map, ...this.children.map((child) => child.map)].some(
      (own) => !own.shape || columnsToAdd(own.layout(), own.shape).length > 0,
    );
    const hasWork = grows || this.sweeps || this.notes.owed;
    if (!pass.stage && hasWork && ended.end.incomplete === undefined) {
      await this.openStage(pass, { marks: false, parts: false });
    }
    return release({
      request,
      table: this.description.name,
      options,
      ended: { ...ended, pass },
      counted,
    });
  }

  private keysToRemove(chunk: Chunk): StoredRow[] {
    const { map } = this;
    const removals = this.removals.get(chunk) ?? [];
    if (removals.length === 0) return [];
    if (this.description.mode === 'update') {
      chunk.filtered += removals.length;
      return [];
    }
    const keyOf = keyReader(map);
    return removals.flatMap(({ row, origin }) => {
      const key = keyOf(row);
      if (!key)
        chunk.rejectInBatch(origin, {
          reason: "The deleted row has no value for the table's key.",
        });
      return key ? [key] : [];
    });
  }

  private get notes(): TableNotes {
    return notesOn(this.description.name, this.request.job.state);
  }

  /** Outside a transaction. Leaves the stage's record in `pass`. */
  private async openStage(
    pass: TablePass,
    needs: { marks: boolean; parts: boolean },
  ): Promise<Stage> {
    const { map, request } = this;
    const known = pass.stage;
    const fits =
      known?.layout.columns.length === map.columns.length && (known.hasParts || !needs.parts);
    const owed = !known && pass.inherits ? this.notes.owed : undefined;
    if (!this.stage || !fits) {
      const all = { ...needs, layout: map.layout(), shape: map.shape };
      const { stage, record } = await Stage.open(request, known, all);
      if (owed) await request.job.transaction(() => stage.retry(record, owed));
      pass.stage = Object.assign(record, { partial: isPartial(map.options) });
      this.stage = stage;
    }
    for (const child of this.children) await child.openStage(pass.stage!, owed);
    return this.stage;
  }
}
