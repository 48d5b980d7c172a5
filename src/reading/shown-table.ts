// A table as one caller may see it: which rows, which columns, and what tells the rows apart.
import { hasNarrowerScope, scopesOverlap, type TableDescription } from '../job/description';
import { RESERVED_NAME } from '../job/targets/table';
import type { TableView } from '../protocol/rows';
import { and, or, ROW, sql, type Sql } from '../data/sql';
import type { Querying } from '../data/stores/querying';
import type { DataStore } from '../data/stores/store';
import type { StoreColumn, TableShape } from '../data/stores/table';
import { findColumn } from '../data/table/fixed-columns';
import { isRowOf } from '../data/table/job-rows';
import { Field } from './field';
import { isFalseOrNull, type Filterable } from './filters';
import type { Inspection } from './inspection';
import { columnsOf, shownColumns, withColumns, type ShownColumn } from './shown';

export class ShownTable implements Filterable {
  readonly querying: Querying;
  readonly shape: TableShape;
  /** As each of the view's jobs describes it, with the columns that the job writes. */
  readonly tables: TableDescription[];
  /** Those whose rows are shown. The others only add columns to these rows. */
  readonly owners: TableDescription[];
  readonly shown: ShownColumn[];
  /** Scope and key, in the order of their unique index. Empty if a watched table shows no such. */
  readonly identity: StoreColumn[];

  constructor(
    readonly store: DataStore,
    readonly view: TableView,
    private readonly inspection: Inspection,
  ) {
    this.querying = store.dialect.querying;
    this.shape = inspection.shape;
    this.tables = withColumns(view, inspection);
    const written = this.tables.filter(({ kind }) => kind !== 'watched');
    const filled = written.filter(({ mode }) => mode !== 'update');
    this.owners = [filled, written].find((some) => some.length > 0) ?? this.tables;
    this.shown = shownColumns(this.tables, this.shape);
    this.identity = this.uniqueKey().map(
      (name) => this.shownAs(name)?.held ?? findColumn(this.shape.columns, name)!,
    );
  }

  /** The condition for its rows. */
  rows(includeMissing = false): Sql {
    const { store, shape, view } = this;
    const ofEach = this.owners.map((owner) => {
      const others = (view.hidden ?? []).filter(
        ({ table }) =>
          table.mode !== 'update' && scopesOverlap(table, owner) && hasNarrowerScope(table, owner),
      );
      return and([
        isRowOf(store, includeMissing ? { ...owner, missing: undefined } : owner, shape),
        ...others.map(({ table }) => isFalseOrNull(this.inScopeOf(table))),
      ]);
    });
    return or(ofEach);
  }

  /** `value` is its SQL, where the table is not called `ROW`. */
  fieldOf(column: ShownColumn, value?: Sql): Field | undefined {
    const { held, name } = column;
    if (!held) return undefined;
    const indexed = this.tables.some(({ indexes }) => indexes?.some((of) => of.includes(name)));
    const standing = {
      ours: this.shape.ours,
      inKey: !!findColumn(this.identity, held.name),
      indexed,
    };
    return new Field(
      this.querying,
      { ...column, held },
      value ?? this.valueOf(name, held),
      standing,
    );
  }

  /** A column of the identity may be one of Freshet's own, which is not shown. */
  keyField(held: StoreColumn, value?: Sql): Field {
    const { name, type } = held;
    return this.fieldOf(this.shownAs(name) ?? { name, type, held, asDigits: false }, value)!;
  }

  /** Whether rows can be read from an index in this column's order, as far as can be told. */
  isIndexed(name: string): boolean {
    return (
      (this.shape.ours && this.tables.some(({ indexes }) => indexes?.flat().includes(name))) ||
      this.inspection.indexes.some(({ columns }) => columns.includes(name))
    );
  }

  /** Where a hidden job writes the column too, it is null outside the scopes of those that are shown. */
  private valueOf(name: string, held: StoreColumn): Sql {
    const value = ROW.dot(this.store.name(held.name));
    const writers = this.tables.filter(({ columns }) => findColumn(columns, name));
    const isShared = this.view.hidden?.some((job) => {
      const columns = columnsOf(job, this.inspection.written);
      return !columns || findColumn(columns, name);
    });
    const covers = (owner: TableDescription): boolean =>
      writers.some((writer) => scopesOverlap(writer, owner) && !hasNarrowerScope(writer, owner));
    if (!isShared || findColumn(this.identity, held.name) || this.owners.every(covers))
      return value;
    const scoped = this.tables.filter((table) => writers.includes(table) || table.scope?.[name]);
    return sql`(CASE WHEN ${or(scoped.map((table) => this.inScopeOf(table)))} THEN ${value} END)`;
  }

  /** By the name that the table has for it, which is its old one until a rename is published. */
  private shownAs(name: string): ShownColumn | undefined {
    return this.shown.find(({ held }) => held?.name === name);
  }

  private inScopeOf({ scope }: TableDescription): Sql {
    return isRowOf(this.store, { scope, key: [] }, this.shape);
  }

  private uniqueKey(): string[] {
    const { owners, shape, shown } = this;
    const { kind, name: table } = owners[0]!;
    if (kind === 'watched') {
      // A cursor holds the key, so it may have no column that isn't shown.
      const primary = this.inspection.indexes.find((index) => index.primary)?.columns ?? [];
      const isUsable = (name: string): boolean =>
        !!findColumn(shown, name) &&
        (primary.includes(name) || findColumn(shape.columns, name)!.notNull);
      return shape.uniqueKeys.find((key) => key.every(isUsable)) ?? [];
    }
    const names = owners.flatMap(({ scope = {}, key }) => [...Object.keys(scope), ...key]);
    if (kind === 'sessions') names.push('started_at');
    const own = names.map((name) => findColumn(shown, name)?.held ?? { name });
    const index = shape.uniqueKeys.find((key) =>
      key.every((name) => findColumn(own, name) ?? RESERVED_NAME.test(name)),
    );
    if (!index) throw new Error(`The table ${table} has no unique index on its key.`);
    return index;
  }
}
