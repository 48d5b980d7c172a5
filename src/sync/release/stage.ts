// Step 1. Each chunk's rows are appended to the stage, a table with the target's column types and
// no index. The application never sees it. It has more columns where a pass needs them: the row's
// `each` part, a mark for a row that holds no values, and the number of a child's parent in its stage.
import type { InvalidValue } from '../../data/columns/value';
import { list, raw, sql, STAGED, type Sql } from '../../data/sql';
import { definitionOf } from '../../data/stores/create';
import type { Constant, Destination } from '../../data/stores/dialect';
import { firstInvalid } from '../../data/stores/rows';
import { allOrNone, writeAllowed } from '../../data/stores/sql';
import type { DataStore } from '../../data/stores/store';
import type {
  FittedRow,
  Refusal,
  StoreColumn,
  StoredRow,
  TableLayout,
  TableShape,
} from '../../data/stores/table';
import { findColumn, wholeKeyOf } from '../../data/table/fixed-columns';
import { constantsOf, toBeAltered } from '../../data/table/job-table';
import type { StageRecord, TableRequest } from './state';

export const PART = 'freshet_part';
export const MARK = 'freshet_mark';
export const PARENT = 'freshet_parent';

/** The source's row of this key was rejected, so the table's row stays. */
export const KEEP = 1;
/** The source says that the row of this key is gone. */
export const REMOVE = 2;
/** The parent came without its list, or with an item whose key is unknown. So no child of it goes. */
export const NO_LIST = 3;
export const BROKEN_LIST = 4;
export type Mark = typeof KEEP | typeof REMOVE | typeof NO_LIST | typeof BROKEN_LIST;

/** A part as it is stored. No part is ''. */
export const partText = (part: string | undefined): string =>
  part === undefined ? '' : JSON.stringify(part);

/** The number of the stage's last row, or of a later record that was passed over. */
export const lastNumberIn = ({ rows, passedOver = 0 }: StageRecord): number => rows + passedOver;

export interface StageNeeds {
  layout: TableLayout;
  /** The target as it was when the run began. */
  shape: TableShape | undefined;
  marks: boolean;
  parts: boolean;
  parents?: boolean;
}

export class Stage {
  private lastKey?: StoredRow;

  private constructor(
    private readonly store: DataStore,
    private readonly own: TableShape,
    /** What its rows are fitted to: the target's columns, where it has them. */
    private readonly columns: StoreColumn[],
    private readonly constants: Constant[],
  ) {}

  /** Outside a transaction: creates the stage, or adds what it lacks. Gives its new record too. */
  static async open(
    request: TableRequest,
    known: StageRecord | undefined,
    needs: StageNeeds,
  ): Promise<{ stage: Stage; record: StageRecord }> {
    const { store, job } = request;
    const { layout } = needs;
    const forNewTable = known?.forNewTable ?? needs.shape === undefined;
    const target = forNewTable ? undefined : needs.shape && withoutAltered(needs.shape, layout);
    const fixed = forNewTable ? [...layout.scope, ...layout.present] : [];
    const wanted = definitionsFor(store, needs, target, forNewTable);

    const { definition: order } = store.dialect.syntax.order;
    const definitions = [...wanted.values(), ...(order ? [order] : [])];
    const name = known?.name ?? (await job.work.create({ role: 'stage', definitions }));
    let own = await inspectStage(store, name);
    for (const [column, definition] of wanted) {
      if (findColumn(own.columns, column)) continue;
      await job.turn(name, () =>
        store.run(sql`ALTER TABLE ${raw(name)} ADD COLUMN ${raw(definition)}`),
      );
      own = await inspectStage(store, name);
    }

    const columns = layout.columns.map(
      (column) => findColumn(target?.columns, column.name) ?? findColumn(own.columns, column.name)!,
    );
    const record: StageRecord = {
      ...{ name, rows: 0, forNewTable, ascending: true, ...known, layout },
      types: columns.map(({ copyType }) => copyType),
      hasMarks: findColumn(own.columns, MARK) !== undefined,
      hasParts: findColumn(own.columns, PART) !== undefined,
      hasParents: needs.parents,
    };
    return { stage: new Stage(store, own, columns, await constantsOf(store, own, fixed)), record };
  }

  /**
   * Inside a transaction: appends the rows that the columns can hold, and counts them in `record`.
   * With a mark, each row is a key alone, or nothing if the mark is about a list. A child's row ends
   * in its parent's number. Gives the rows as their columns keep them. `passedBefore` says, for each
   * row, how many records were passed over between the stage's last row and it.
   */
  async append(
    record: StageRecord,
    rows: readonly StoredRow[],
    about: { part?: string; mark?: Mark; passedBefore?: readonly number[] },
    refuse: (index: number, refusal: Refusal) => void,
  ): Promise<readonly FittedRow[]> {
    if (rows.length === 0) return rows;
    const { dialect } = this.store;
    const into = this.destination(record, about);
    const fitted = await dialect.bulk.fit(into, rows);
    let valid = fitted as readonly StoredRow[];
    if (fitted !== rows) {
      valid = fitted.filter((row, index): row is StoredRow => {
        const at = row === rows[index] ? -1 : firstInvalid(row);
        if (at < 0) return true;
        refuse(index, { column: into.columns[at]!.name, reason: (row[at] as InvalidValue).reason });
        return false;
      });
    }
    if (about.mark === REMOVE) record.ascending = false;
    if (!about.mark) record.ascending &&= this.ascends(record, valid);
    const { passedBefore = [] } = about;
    const gaps =
      record.passedOver || passedBefore.at(-1)
        ? new Map(fitted.map((row, index) => [row, passedBefore[index] ?? 0]))
        : undefined;
    await writeAllowed(
      valid,
      async (some) => {
        const firstNumber = lastNumberIn(record) + 1;
        const numbered = gaps && some.map((row, at) => [...row, firstNumber + at + gaps.get(row)!]);
        const refusal = await allOrNone(dialect, () =>
          dialect.bulk.append(
            numbered ? this.numbered(into) : { ...into, firstNumber },
            numbered ?? some,
          ),
        );
        if (refusal) return refusal;
        record.rows += some.length;
        if (about.mark === REMOVE) record.removals = (record.removals ?? 0) + some.length;
        return undefined;
      },
      (row, refusal) => refuse(fitted.indexOf(row), refusal),
    );
    return fitted;
  }

  /** Inside a transaction, before any other rows: those that an earlier pass couldn't publish. */
  async retry(record: StageRecord, refused: StageRecord): Promise<void> {
    record.rows = record.retried = await copyRows(this.store, refused, record);
    record.ascending = false;
  }

  private destination(
    { name, layout, hasParents }: StageRecord,
    { part, mark }: { part?: string; mark?: Mark },
  ): Destination {
    const isOfList = mark === NO_LIST || mark === BROKEN_LIST;
    const positions = isOfList ? [] : mark ? layout.key : [...layout.columns.keys()];
    const parent = hasParents ? [findColumn(this.own.columns, PARENT)!] : [];
    const extra = (column: string, value: string | number | undefined): Constant[] =>
      value === undefined ? [] : [{ column: findColumn(this.own.columns, column)!, value }];
    return {
      table: name,
      columns: [...positions.map((at) => this.columns[at]!), ...parent],
      declared: [...positions.map((at) => layout.columns[at]!), ...parent].map(({ type }) => type),
      constants: [
        ...this.constants,
        ...extra(PART, part === undefined ? part : partText(part)),
        ...extra(MARK, mark),
      ],
    };
  }

  /** For rows that end in their own number. SQLite lists no column for it. */
  private numbered(into: Destination): Destination {
    const { name } = this.store.syntax.order;
    const column = findColumn(this.own.columns, name) ?? { ...into.columns[0]!, name };
    return { ...into, columns: [...into.columns, column], declared: [...into.declared, 'integer'] };
  }

  /** Keys that only rise can't repeat, which spares the plan a sort of them all. */
  private ascends(
    { layout: { key }, rows: staged }: StageRecord,
    rows: readonly StoredRow[],
  ): boolean {
    // Under a collation, keys that differ here may be one there.
    if (key.some((at) => this.columns[at]!.foldsKeys)) return false;
    let last = this.lastKey;
    if (!last && staged > 0) return false;
    for (const row of rows) {
      if (last) {
        let place = 0;
        while (place < key.length - 1 && last[key[place]!] === row[key[place]!]) place++;
        if (!(last[key[place]!]! < row[key[place]!]!)) return false;
      }
      last = row;
    }
    this.lastKey = last;
    return true;
  }
}

/**
 * Inside a transaction: leaves only the children of the rows that a stage of parents still has, under
 * the numbers that `retry` will give those. Gives how many are left.
 */
export async function keepChildrenOf(
  store: DataStore,
  children: StageRecord,
  parents: string,
): Promise<number> {
  const order = raw(store.syntax.order.name);
  const rows = await copyRows(store, children, children, {
    join: sql`JOIN (SELECT o.${order} AS was, row_number() OVER (ORDER BY o.${order}) AS becomes
      FROM ${raw(parents)} o) m ON m.was = ${STAGED.dot(raw(PARENT))}`,
    parent: raw('m.becomes'),
  });
  await store.run(sql`DELETE FROM ${raw(children.name)} WHERE ${order} <= ${children.rows}`);
  return rows;
}

/** Appends the rows of one stage, as `STAGED`, to another. */
function copyRows(
  store: DataStore,
  from: StageRecord,
  to: StageRecord,
  { join = raw(''), parent = STAGED.dot(raw(PARENT)) } = {},
): Promise<number> {
  const order = raw(store.syntax.order.name);
  const names = from.layout.columns.map(({ name }) => store.name(name));
  if (from.hasParents && from.hasMarks) names.push(raw(MARK));
  const values = new Map<Sql, Sql>(names.map((name) => [name, STAGED.dot(name)]));
  if (from.hasParents) values.set(raw(PARENT), parent);
  if (store.syntax.order.definition)
    values.set(order, sql`${to.rows} + row_number() OVER (ORDER BY ${STAGED.dot(order)})`);
  return store.run(
    sql`INSERT INTO ${raw(to.name)} (${list([...values.keys()])}) SELECT ${list([...values.values()])}
      FROM ${raw(from.name)} ${STAGED} ${join} ORDER BY ${STAGED.dot(order)}`,
  );
}

/** A column that the release will rename or widen is staged as if the table lacked it. */
function withoutAltered(shape: TableShape, { columns }: TableLayout): TableShape {
  const altered = columns.map((column) => toBeAltered(shape, column));
  return { ...shape, columns: shape.columns.filter((column) => !altered.includes(column)) };
}

/** By name. A stage that will become the table has that table's columns, in their order. */
function definitionsFor(
  store: DataStore,
  { layout, marks, parts, parents }: StageNeeds,
  target: TableShape | undefined,
  forNewTable: boolean,
): Map<string, string> {
  const { dialect } = store;
  const key = forNewTable ? wholeKeyOf(layout) : [];
  const columns = [
    ...(forNewTable ? [...layout.scope, ...layout.columns, ...layout.present] : layout.columns),
    ...(parts ? [{ name: PART, type: 'text' } as const] : []),
    ...(marks ? [{ name: MARK, type: 'integer' } as const] : []),
    ...(parents ? [{ name: PARENT, type: 'integer' } as const] : []),
  ];
  return new Map(
    columns.map((column) => {
      const own = findColumn(target?.columns, column.name);
      const copy = own && `${store.quote(own.name)} ${own.copyType}`;
      return [column.name, copy ?? definitionOf(dialect, column, key)];
    }),
  );
}

export async function inspectStage(store: DataStore, name: string): Promise<TableShape> {
  const shape = await store.inspect(name);
  if (shape) return shape;
  throw new Error(`The rows that were read are gone: someone has dropped the table ${name}.`);
}

/** Why the stage can't be published into the table as it now is, if it can't. */
export async function whyStale(
  store: DataStore,
  { name, rows, layout, types, forNewTable, children = [] }: StageRecord,
  target: TableShape | undefined,
): Promise<string | undefined> {
  for (const child of children) {
    const why = await whyStale(store, child, await store.inspect(child.layout.table));
    if (why) return why;
  }
  if (!target && !forNewTable) return `the table ${layout.table} was dropped`;
  const kept = target && withoutAltered(target, layout);
  const retyped = layout.columns.find(
    (column, at) => (findColumn(kept?.columns, column.name)?.copyType ?? types[at]) !== types[at],
  );
  if (retyped) return `the column ${retyped.name} got another type`;
  const found =
    (await store.has(name)) && (await store.number(sql`SELECT count(*) FROM ${raw(name)}`));
  return found === rows ? undefined : `the table ${name}, which holds them, was changed`;
}
