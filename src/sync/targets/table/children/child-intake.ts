// Step 1 for a child table. The items of a chunk's lists are read as a chunk of their own, and staged
// in the transaction that stages their parents. Each gets its parent's key, and its parent's number in
// the stage, which tells it from the items of another row with the same key.
//
// A list with no items leaves nothing in the stage: a parent is taken to have come with its whole
// list, unless a mark says otherwise.
import type { Row } from '../../../../job/context';
import { clipped } from '../../../../support/words';
import { findSourceName } from '../../../../data/columns/names';
import { valueReader } from '../../../../data/columns/reader';
import { InvalidValue } from '../../../../data/columns/value';
import type { Rows } from '../../../pass/chunk';
import type { Rejection } from '../../../pass/rejections';
import { picked } from '../../../../data/stores/rows';
import type { StoredRow } from '../../../../data/stores/table';
import { RowReader, type ReadRows } from '../rows/row-reader';
import { SourceColumns } from '../rows/source-columns';
import { BROKEN_LIST, KEEP, NO_LIST, Stage, type Mark } from '../../../release/stage';
import type {
  ChildStageRecord,
  StageRecord,
  TableNotes,
  TableRequest,
} from '../../../release/state';
import type { ChildMap } from '../../../release/child-map';
import { listsIn, type List } from './lists';

/** The rows of a chunk that are in the stage, by their index in the chunk. */
export type StagedParents = Map<number, { number: number; key: StoredRow }>;

/** The items of some rows. Their rejections go to the chunk of those rows, which knows their place. */
class Items implements Rows {
  readonly batch: Rows['batch'];
  readonly header = undefined;
  readonly rows: Row[] = [];
  /** For each item, the index of its parent in that chunk. */
  readonly owners: number[] = [];
  rejections = 0;

  constructor(
    private readonly parents: Rows,
    private readonly list: string,
  ) {
    this.batch = parents.batch;
  }

  add(item: Row, owner: number): void {
    this.rows.push(item);
    this.owners.push(owner);
  }

  reject(index: number, rejection: Rejection): void {
    this.rejectOf(this.owners[index]!, rejection);
  }

  rejectOf(owner: number, rejection: Rejection): void {
    const { column } = rejection;
    this.rejections++;
    this.parents.reject(owner, {
      ...rejection,
      column: column ? `${this.list}.${column}` : this.list,
    });
  }
}

export class ChildIntake {
  private readonly reader: RowReader;
  private readonly sourceColumns: SourceColumns;
  private stage?: Stage;

  /** `resumed` is the parents' stage, if the pass goes on. */
  constructor(
    readonly map: ChildMap,
    private readonly request: TableRequest,
    notes: TableNotes,
    resumed: StageRecord | undefined,
  ) {
    this.reader = new RowReader(map.items, request.localZone);
    const { items, child } = map;
    const known = this.recordIn(resumed);
    const forgets = this.request.task.force && !resumed;
    this.sourceColumns = new SourceColumns(
      items,
      (forgets ? undefined : notes.columns) ?? [],
      (known?.items ?? 0) > 0,
    );
    const staged = known?.layout.columns.slice(child.parentKey.length) ?? [];
    if (items.takesEveryColumn) items.adopt(staged.map(({ name }) => name));
  }

  /** Finds the list of each row. See `TakenChunk`. */
  take(chunk: Rows): { lists: List[]; lacksColumns: boolean } {
    const lists = listsIn(chunk, this.map.list, this.map.items);
    const items = new Items(chunk, this.map.list);
    for (const [owner, list] of lists.entries())
      for (const item of Array.isArray(list) ? list : [])
        if (!(item instanceof InvalidValue)) items.add(item, owner);
    return { lists, lacksColumns: this.sourceColumns.observe(items) };
  }

  /** Outside a transaction. Leaves the stage's record in that of the parents. */
  async openStage(parents: StageRecord, refused?: StageRecord): Promise<void> {
    const { map, request } = this;
    const known = this.recordIn(parents);
    const layout = map.layout();
    if (this.stage && known?.layout.columns.length === layout.columns.length) return;
    // A table that doesn't exist has no rows to keep.
    const marks = known ? known.hasMarks === true : map.shape !== undefined;
    const needs = { layout, shape: map.shape, marks, parts: false, parents: true };
    const { stage, record } = await Stage.open(request, known, needs);
    const own = this.recordIn(refused);
    if (own) await request.job.transaction(() => stage.retry(record, own));
    const opened = { list: map.list, items: 0, rejected: 0, ...record };
    if (known) Object.assign(known, opened);
    else (parents.children ??= []).push(opened);
    this.stage = stage;
  }

  /** Reads the items of the rows that were `read`, and gives the work for the chunk's transaction. */
  read(
    chunk: Rows,
    lists: readonly List[],
    read: ReadRows,
  ): (stage: StageRecord, parents: StagedParents) => Promise<void> {
    const { map } = this;
    const { items, gaps, count } = this.itemsOf(chunk, lists, read);
    const { rows, indexes, rejectedKeys } = this.readItems(items);
    const accepted = new Set(indexes);
    const rejected = [...items.owners.keys()].filter((index) => !accepted.has(index));
    const kept: [owner: number, key: StoredRow][] = [];
    for (const [at, key] of rejectedKeys.entries()) {
      const owner = items.owners[rejected[at]!]!;
      if (key) kept.push([owner, key]);
      else gaps.set(owner, BROKEN_LIST);
    }

    return async (stage, parents) => {
      const record = this.recordIn(stage)!;
      const linked = (owner: number, values: StoredRow): StoredRow => {
        const { key, number } = parents.get(owner)!;
        return [...key, ...values, number];
      };
      const ownerOf = (at: number): number => items.owners[indexes[at]!]!;
      const staged = [...rows.keys()].filter((at) => parents.has(ownerOf(at)));
      const values = staged.map((at) => linked(ownerOf(at), rows[at]!));
      await this.stage!.append(record, values, {}, (index, { column, reason }) => {
        const at = staged[index]!;
        const value =
          values[index]![record.layout.columns.findIndex(({ name }) => name === column)];
        items.reject(indexes[at]!, {
          column,
          value,
          reason: `The database refused the row: ${reason}`,
        });
        kept.push([ownerOf(at), picked(rows[at]!, map.items.key)]);
      });
      record.items += count;
      if (count > 0) record.sourceNames = this.sourceColumns.sorted();
      record.rejected += items.rejections;
      if (!record.hasMarks) return;

      const mark = (marked: StoredRow[], mark: Mark): Promise<unknown> =>
        this.stage!.append(record, marked, { mark }, () => undefined);
      await mark(
        kept.filter(([owner]) => parents.has(owner)).map(([owner, key]) => linked(owner, key)),
        KEEP,
      );
      for (const kind of [NO_LIST, BROKEN_LIST] as const) {
        const owners = [...gaps].filter(([owner, gap]) => gap === kind && parents.has(owner));
        await mark(
          owners.map(([owner]) => [parents.get(owner)!.number]),
          kind,
        );
      }
    };
  }

  /** `gaps` are the rows whose list is not whole, and `count` includes what is no item. */
  private itemsOf(
    chunk: Rows,
    lists: readonly List[],
    read: ReadRows,
  ): { items: Items; gaps: Map<number, Mark>; count: number } {
    const items = new Items(chunk, this.map.list);
    const gaps = new Map<number, Mark>();
    const checkKey = this.parentKeyChecker();
    for (const [at, owner] of read.indexes.entries()) {
      const list = lists[owner];
      if (list === undefined) gaps.set(owner, NO_LIST);
      for (const item of list instanceof InvalidValue ? [list] : (list ?? [])) {
        if (item instanceof InvalidValue) {
          items.rejectOf(owner, { reason: item.reason });
          gaps.set(owner, BROKEN_LIST);
        } else {
          checkKey(item, read.rows[at]!);
          items.add(item, owner);
        }
      }
    }
    return { items, gaps, count: items.owners.length + items.rejections };
  }

  private readItems(items: Items): ReadRows {
    let names: readonly string[];
    try {
      names = this.sourceColumns.namesFor(items);
    } catch (error) {
      throw new Error(`In the list ${this.map.list}: ${(error as Error).message}`, {
        cause: error,
      });
    }
    return this.reader.read(items, names);
  }

  /** An item may repeat its parent's key. Any other value under that name would be lost. */
  private parentKeyChecker(): (item: Row, parent: StoredRow) => void {
    const { parent, child, items, list } = this.map;
    const names = items.takesEveryColumn ? this.sourceColumns.met() : [];
    const repeated = child.parentKey.flatMap((name, at) => {
      const field = findSourceName([name], names);
      const position = parent.key[at]!;
      const column = parent.columns[position]!;
      return field === undefined
        ? []
        : { field, position, column, read: valueReader(column.options) };
    });
    return (item, row) => {
      for (const { field, position, column, read } of repeated) {
        if ((read(item[field]) ?? row[position]) === row[position]) continue;
        throw new Error(
          `The items of ${list} have a ${clipped(field, 80)} of their own, and the parent's key would take that column. Give the parent's another name, as in parentKey: { ${parent.target.name}_${column.name}: '${column.name}' }.`,
        );
      }
    };
  }

  private recordIn(parents: StageRecord | undefined): ChildStageRecord | undefined {
    return parents?.children?.find(({ list }) => list === this.map.list);
  }
}
