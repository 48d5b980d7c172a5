// The pieces of SQL that tell one job's rows in a table. The table is always called `t`. A stage, a
// plan or a journal holds copies of its values, in columns of their `copyType`.
import { InvalidValue } from '../columns/value';
import type { Constant, PlannedRows, Syntax } from '../stores/dialect';
import { allOf, asKey } from '../stores/sql';
import type { DataStore } from '../stores/store';
import type {
  FixedColumn,
  LayoutColumn,
  StoreColumn,
  TableLayout,
  TableShape,
} from '../stores/table';
import { findColumn } from './fixed-columns';

/** One of the layout's columns. */
export interface Field extends LayoutColumn {
  /** Its name, quoted. */
  sql: string;
  /** As the table has it, or else as the stage does. */
  column: StoreColumn;
  inTable: boolean;
}

export class JobTable {
  /** Its name, quoted. */
  readonly sql: string;
  readonly fields: Field[];
  readonly key: Field[];
  private readonly syntax: Syntax;

  private constructor(
    readonly store: DataStore,
    readonly layout: TableLayout,
    readonly shape: TableShape,
    staged: readonly StoreColumn[],
    readonly constants: Record<'scope' | 'missing' | 'present', Constant[]>,
  ) {
    this.syntax = store.dialect.syntax;
    this.sql = store.quote(shape.name);
    this.fields = layout.columns.map((field) => {
      const own = findColumn(shape.columns, field.name);
      const column = own ?? findColumn(staged, field.name)!;
      return { ...field, sql: store.quote(column.name), column, inTable: own !== undefined };
    });
    this.key = layout.key.map((position) => this.fields[position]!);
  }

  /** `staged` gives the columns that the table doesn't have yet. Call it outside a transaction. */
  static async of(
    store: DataStore,
    layout: TableLayout,
    shape: TableShape,
    staged: readonly StoreColumn[] = [],
  ): Promise<JobTable> {
    // Until the table has the columns of the mark, no row has the mark.
    const marks = layout.missing.every(({ name }) => findColumn(shape.columns, name));
    return new JobTable(store, layout, shape, staged, {
      scope: await constantsOf(store, shape, layout.scope),
      missing: await constantsOf(store, shape, marks ? layout.missing : []),
      present: await constantsOf(store, shape, marks ? layout.present : []),
    });
  }

  /** The field's value in `t`, as a copy would hold it. */
  old({ sql, column, inTable }: Field): string {
    return inTable ? this.syntax.copied(`t.${sql}`, column) : 'NULL';
  }

  /** For a SELECT: the key of `t`, as a copy would hold and name it. */
  oldKey(): string {
    return this.key.map((field) => `${this.old(field)} AS ${field.sql}`).join(', ');
  }

  /** The field's value in a copy, as the table takes it. */
  restored({ sql, column }: Field, copy: string): string {
    return this.syntax.restored(`${copy}.${sql}`, column);
  }

  literal({ column, value }: Constant): string {
    return this.syntax.literal(value, column);
  }

  /** For `sought`, see `Syntax.inScope`. */
  inScope(row = 't', sought?: string): string {
    return allOf(
      this.constants.scope.map((constant) => {
        const sql = `${row}.${this.store.quote(constant.column.name)}`;
        return constant.value === null
          ? `${sql} IS NULL`
          : this.syntax.inScope(sql, constant, sought);
      }),
    );
  }

  /** Never null: `t` is marked as gone from the source. */
  isMarked(): string {
    const { missing } = this.constants;
    if (missing.length === 0) return '1 = 0';
    return `((${allOf(missing.map((constant) => this.holds(constant)))}) IS TRUE)`;
  }

  /** `t` is one of the job's rows: in scope, with a whole key, and not marked. */
  isLive(): string {
    return allOf([this.inScope(), ...this.liveInScope()]);
  }

  /** What `isLive` asks besides the scope. */
  liveInScope(): string[] {
    const keyed = this.key.filter(({ column }) => !column.notNull);
    const unmarked = this.constants.missing.length > 0 ? [`NOT ${this.isMarked()}`] : [];
    return [...keyed.map(({ sql }) => `t.${sql} IS NOT NULL`), ...unmarked];
  }

  /** In a LEFT JOIN: there is no such `t`. */
  isAbsent(): string {
    return `t.${this.key[0]!.sql} IS NULL`;
  }

  /** `t` is in scope, and has a key that the table holds equal to the copy's. */
  hasKeyLike(copy: string): string {
    const same = this.key.map(
      (field) => `t.${field.sql} = ${asKey(this.restored(field, copy), field.column)}`,
    );
    return allOf([...same, this.inScope('t', `${copy}.${this.key[0]!.sql}`)]);
  }

  /** `t` is the copy's own row. One whose key is equal only by a collation is not. */
  hasKeyOf(copy: string): string {
    const exact = this.key
      .filter(({ column }) => column.loose)
      .map((field) => `NOT (${this.differ(field, this.old(field), `${copy}.${field.sql}`)})`);
    return allOf([this.hasKeyLike(copy), ...exact]);
  }

  /** Never null: two copies of the field's value differ. */
  differ({ column }: Field, a: string, b: string): string {
    const { exact, differs } = this.syntax;
    return differs(exact(a, column), exact(b, column));
  }

  /** Never null: `t` needs an update to agree with the copy. */
  differsFrom(copy: string): string {
    const differences = this.fields
      .filter(({ compared }) => compared)
      .map((field) =>
        field.inTable
          ? this.differ(field, this.old(field), `${copy}.${field.sql}`)
          : `${copy}.${field.sql} IS NOT NULL`,
      );
    return anyHolds(
      this.constants.present.length > 0 ? [...differences, this.isMarked()] : differences,
    );
  }

  planned(plan: string, ofPlan: string, ofTarget = '1 = 1'): PlannedRows {
    const key = this.key.map(
      (field) => [`t.${field.sql}`, this.restored(field, 'p'), field.column] as const,
    );
    const inScope = this.inScope('t', `p.${this.key[0]!.sql}`);
    return { table: this.shape, plan, key, ofPlan, ofTarget: allOf([inScope, ofTarget]) };
  }

  /** How many of the job's rows the table has. */
  size(): Promise<number> {
    const live = this.isLive();
    // With no condition at all, a store can count without reading rows.
    const where = live === '1 = 1' ? '' : `WHERE ${live}`;
    return this.store.number(`SELECT count(*) FROM ${this.sql} t ${where}`);
  }

  private holds(constant: Constant): string {
    const test = constant.value === null ? 'IS NULL' : `= ${this.literal(constant)}`;
    return `t.${this.store.quote(constant.column.name)} ${test}`;
  }
}

/** As OR, but with no limit on the number of conditions: SQLite nests a chain of ORs. */
export function anyHolds(conditions: readonly string[]): string {
  if (conditions.length === 0) return '1 = 0';
  return `CASE ${conditions.map((condition) => `WHEN ${condition} THEN 1`).join(' ')} ELSE 0 END = 1`;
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
