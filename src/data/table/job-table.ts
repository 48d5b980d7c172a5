// The pieces of SQL that compare one job's rows in a table with copies of them. The table's own is
// `ROW`. A stage, a plan or a journal holds the copies, in columns of their `copyType`.
import { InvalidValue } from '../columns/value';
import { and, anyHolds, sql, list, not, NULL, PLANNED, ROW, TRUE, where, type Sql } from '../sql';
import type { Constant, PlannedRows } from '../stores/dialect';
import { asKey } from '../stores/sql';
import type { DataStore } from '../stores/store';
import type {
  FixedColumn,
  LayoutColumn,
  StoreColumn,
  TableLayout,
  TableShape,
} from '../stores/table';
import { findColumn } from './fixed-columns';
import { JobRows, type FixedValue } from './job-rows';

/** One of the layout's columns. */
export interface Field extends LayoutColumn {
  /** Its name, quoted. */
  sql: Sql;
  /** As the table has it. If it is yet to be added or altered, as the stage does. */
  column: StoreColumn;
  inTable: boolean;
  /** As the table has it until the release renames or widens it. */
  unaltered?: StoreColumn;
}

/** A row that holds copies: under the fields' own names, or wherever a function says. */
export type Copy = Sql | ((field: Field) => Sql);

export const valueIn = (copy: Copy, field: Field): Sql =>
  typeof copy === 'function' ? copy(field) : sql`${copy}.${field.sql}`;

/** The table's column for one of a layout's, if it has yet to be renamed or widened. */
export function toBeAltered(
  shape: TableShape | undefined,
  { name, was, widens }: LayoutColumn,
): StoreColumn | undefined {
  const named = findColumn(shape?.columns, name);
  if (named) return widens && named.type === 'integer' ? named : undefined;
  return was === undefined ? undefined : findColumn(shape?.columns, was);
}

export class JobTable extends JobRows {
  /** Its name, quoted. */
  readonly sql: Sql;
  /** For FROM or JOIN: the table, as `ROW`. */
  readonly from: Sql;
  readonly key: Field[];

  private constructor(
    override readonly store: DataStore,
    readonly layout: TableLayout,
    readonly shape: TableShape,
    readonly fields: Field[],
    readonly constants: Record<'scope' | 'missing' | 'present', Constant[]>,
  ) {
    const key = layout.key.map((position) => fields[position]!);
    const spelled = ({ column, value }: Constant): FixedValue => ({
      column,
      value: value === null ? null : store.syntax.literal(value, column),
    });
    super(store, {
      scope: constants.scope.map(spelled),
      missing: constants.missing.map(spelled),
      key: key.map(({ column }) => column),
    });
    this.key = key;
    this.sql = store.name(shape.name);
    this.from = sql`${this.sql} ${ROW}`;
  }

  /** `staged` gives the columns that the table doesn't have yet. Call it outside a transaction. */
  static async of(
    store: DataStore,
    layout: TableLayout,
    shape: TableShape,
    staged: readonly StoreColumn[] = [],
  ): Promise<JobTable> {
    const fields = layout.columns.map((field) => {
      const unaltered = staged.length > 0 ? toBeAltered(shape, field) : undefined;
      const own = unaltered ? undefined : findColumn(shape.columns, field.name);
      const column = own ?? findColumn(staged, field.name)!;
      const inTable = (own ?? unaltered) !== undefined;
      return { ...field, sql: store.name(column.name), column, inTable, unaltered };
    });
    // Until the table has the columns of the mark, no row has the mark.
    const marks = layout.missing.every(({ name }) => findColumn(shape.columns, name));
    return new JobTable(store, layout, shape, fields, {
      scope: await constantsOf(store, shape, layout.scope),
      missing: await constantsOf(store, shape, marks ? layout.missing : []),
      present: await constantsOf(store, shape, marks ? layout.present : []),
    });
  }

  /** The field's value in `ROW`, as a copy would hold it. */
  old({ sql: name, column, inTable, unaltered }: Field): Sql {
    const { copied, retyped } = this.store.syntax;
    if (!unaltered) return inTable ? copied(ROW.dot(name), column) : NULL;
    const value = copied(ROW.dot(this.store.name(unaltered.name)), unaltered);
    return unaltered.copyType === column.copyType ? value : retyped(value, unaltered, column);
  }

  /** For a SELECT: the key of `ROW`, as a copy would hold and name it. */
  oldKey(): Sql {
    return list(this.key.map((field) => sql`${this.old(field)} AS ${field.sql}`));
  }

  /** The field's value in a copy, as the table takes it. */
  restored(field: Field, copy: Copy): Sql {
    return this.store.syntax.restored(valueIn(copy, field), field.column);
  }

  literal({ column, value }: Constant): Sql {
    return this.store.syntax.literal(value, column);
  }

  /** In a LEFT JOIN: there is no such `ROW`. */
  isAbsent(): Sql {
    return sql`${ROW.dot(this.key[0]!.sql)} IS NULL`;
  }

  /** `ROW` is in scope, and has a key that the table holds equal to the copy's. */
  hasKeyLike(copy: Copy): Sql {
    const same = this.key.map(
      (field) => sql`${ROW.dot(field.sql)} = ${asKey(this.restored(field, copy), field.column)}`,
    );
    return and([...same, this.inScope(ROW, valueIn(copy, this.key[0]!))]);
  }

  /** `ROW` is the copy's own row. One whose key is equal only by a collation is not. */
  hasKeyOf(copy: Copy): Sql {
    const exact = this.key
      .filter(({ column }) => column.loose)
      .map((field) => not(this.differ(field, this.old(field), valueIn(copy, field))));
    return and([this.hasKeyLike(copy), ...exact]);
  }

  /** Follows the table of the copies, which is read first, and gives each its `ROW`. */
  joinedTo(copy: Copy): Sql {
    return sql`${this.store.syntax.orderedJoin} ${this.from} ON ${this.hasKeyLike(copy)}`;
  }

  /** Some `ROW` meets the condition. */
  has(condition: Sql): Sql {
    return sql`EXISTS (SELECT 1 FROM ${this.from} WHERE ${condition})`;
  }

  /** Never null: two copies of the field's value differ. */
  differ({ column }: Field, a: Sql, b: Sql): Sql {
    const { exact, differs } = this.store.syntax;
    return differs(exact(a, column), exact(b, column));
  }

  /** Never null: `ROW` needs an update to agree with the copy. */
  differsFrom(copy: Copy): Sql {
    const differences = this.fields
      .filter(({ compared }) => compared)
      .map((field) =>
        field.inTable
          ? this.differ(field, this.old(field), valueIn(copy, field))
          : sql`${valueIn(copy, field)} IS NOT NULL`,
      );
    return anyHolds(
      this.constants.present.length > 0 ? [...differences, this.isMarked()] : differences,
    );
  }

  planned(plan: string, ofPlan: Sql, ofTarget = TRUE): PlannedRows {
    const key = this.key.map(
      (field) => [ROW.dot(field.sql), this.restored(field, PLANNED), field.column] as const,
    );
    const sought = this.store.syntax.joinsPlan ? PLANNED.dot(this.key[0]!.sql) : undefined;
    const inScope = this.inScope(ROW, sought);
    return { table: this.shape, plan, key, ofPlan, ofTarget: and([inScope, ofTarget]) };
  }

  /** How many of the job's rows the table has. */
  size(): Promise<number> {
    return this.store.number(sql`SELECT count(*) FROM ${this.from} ${where(this.isLive())}`);
  }
}

/** Fixed values as their columns would keep them. Throws if one can't. */
export async function constantsOf(
  store: DataStore,
  shape: TableShape,
  fixed: readonly FixedColumn[],
): Promise<Constant[]> {
  if (fixed.length === 0) return [];
  const columns = fixed.map(({ name }) => findColumn(shape.columns, name)!);
  const into = { table: shape.name, columns, declared: fixed.map(({ type }) => type) };
  const [values] = await store.transaction({ locks: [] }, () =>
    store.dialect.bulk.fit(into, [fixed.map(({ value }) => value)]),
  );
  return values!.map((value, at) => {
    const column = columns[at]!;
    if (!(value instanceof InvalidValue)) return { column, value };
    throw new Error(`The column ${column.name} can't hold ${fixed[at]!.value}. ${value.reason}`);
  });
}
