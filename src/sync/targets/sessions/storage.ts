// Sessions read their own writes from chunk to chunk, so they are written in place, not staged.
import type { InvalidValue } from '../../../data/columns/value';
import { list, sql } from '../../../data/sql';
import type { Destination } from '../../../data/stores/dialect';
import { firstInvalid } from '../../../data/stores/rows';
import { allOrNone } from '../../../data/stores/sql';
import type { DataStore } from '../../../data/stores/store';
import type { Refusal, StoredRow, TableLayout, TypedColumn } from '../../../data/stores/table';
import { makeFit, standInFor } from '../../release/fit';
import { findColumn } from '../../../data/table/fixed-columns';
import type { TargetRequest } from '../target';

export function layoutOf(table: string, columns: TypedColumn[], key: number[]): TableLayout {
  return {
    table,
    columns: columns.map(({ name, type }, at) => {
      const isValue = !key.includes(at);
      return { name, type, compared: isValue, updated: isValue };
    }),
    key,
    scope: [],
    missing: [],
    present: [],
  };
}

/** Writes whole rows into a table of Freshet's, inside a transaction. */
export class RowWriter {
  private constructor(
    private readonly store: DataStore,
    readonly layout: TableLayout,
    private readonly into: Destination,
  ) {}

  /** Outside a transaction. A preview gets a scratch copy of the table. */
  static async open(real: TableLayout, request: TargetRequest): Promise<RowWriter> {
    const { store, job } = request;
    const shape = await (job.isPreview ? standInFor(real, request) : makeFit(real, request));
    const layout = job.isPreview ? { ...real, table: shape.name } : real;
    const original = job.isPreview ? await store.inspect(real.table) : undefined;
    if (original) {
      const shared = layout.columns.filter(({ name }) => findColumn(original.columns, name));
      const names = list(shared.map(({ name }) => store.name(name)));
      await store.run(
        sql`INSERT INTO ${store.name(layout.table)} (${names}) SELECT ${names} FROM ${store.name(real.table)}`,
      );
    }
    return new RowWriter(store, layout, {
      table: layout.table,
      columns: layout.columns.map(({ name }) => findColumn(shape.columns, name)!),
      declared: layout.columns.map(({ type }) => type),
    });
  }

  /** All of the rows, or none if the table has one of their keys. */
  tryToInsert(rows: readonly StoredRow[]): Promise<Refusal | undefined> {
    return this.write(this.into, rows);
  }

  /** For rows that are likely new. */
  async insert(rows: readonly StoredRow[]): Promise<void> {
    if (await this.tryToInsert(rows)) await this.replace(rows);
  }

  /** Events that no store would take were rejected when they were read, so a refusal fails the run. */
  async replace(rows: readonly StoredRow[]): Promise<void> {
    const refusal = await this.write({ ...this.into, replaceBy: this.layout.key }, rows);
    if (refusal)
      throw new Error(`The database refused a row of ${this.layout.table}: ${refusal.reason}`);
  }

  private async write(into: Destination, rows: readonly StoredRow[]): Promise<Refusal | undefined> {
    if (rows.length === 0) return undefined;
    const { dialect } = this.store;
    const fitted = await dialect.bulk.fit(into, rows);
    const unfit = fitted.find((row, at) => row !== rows[at] && firstInvalid(row) >= 0);
    if (unfit) return unfit[firstInvalid(unfit)] as InvalidValue;
    return allOrNone(dialect, () => dialect.bulk.append(into, fitted as StoredRow[]));
  }
}
