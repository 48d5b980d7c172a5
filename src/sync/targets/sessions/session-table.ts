import type { TableDescription } from '../../../job/description';
import { TIE_COLUMN, type SessionTag } from '../../../job/targets/sessions';
import { picked, slices } from '../../../data/stores/rows';
import { and, list, or, parameter, sql, type Sql } from '../../../data/sql';
import type { StoreReader } from '../../../data/stores/store';
import type { StoredRow, TableLayout } from '../../../data/stores/table';
import { carriedValue } from './carry';
import { keyOfStream } from './event-reader';
import { isoTime } from './iso-time';
import { layoutOf, type RowWriter } from './storage';
import { addTo, noTotals, type Totals } from '../../../data/sessions/totals';
import type { Session } from './walk';

const KEYS_A_STATEMENT = 100;

export function sessionsLayout({ name, key, columns = [] }: TableDescription): TableLayout {
  const unique = [...key.keys(), key.length, columns.length];
  return layoutOf(name, [...columns, { name: TIE_COLUMN, type: 'integer' }], unique);
}

export async function hasRows(store: StoreReader, table: string): Promise<boolean> {
  return (await store.select(sql`SELECT 1 FROM ${store.name(table)} LIMIT 1`)).length > 0;
}

/** The table that users read. Every method that writes is called inside a transaction. */
export class SessionTable {
  private readonly layout: TableLayout;
  private readonly keyColumns: TableLayout['columns'];

  constructor(
    private readonly store: StoreReader,
    private readonly writer: RowWriter,
  ) {
    const layout = (this.layout = writer.layout);
    // The unique key ends in the start and the tie.
    this.keyColumns = layout.columns.slice(0, layout.key.length - 2);
  }

  rowOf(stream: string, session: Session): StoredRow {
    const { start, last, endState, events, tags, carried, tie } = session;
    const open = endState === null;
    const row = keyOfStream(stream, this.keyColumns);
    row.push(isoTime(start), open ? null : isoTime(last));
    row.push(
      open ? null : (last - start) / 1000,
      endState,
      events,
      tags.length > 0 ? JSON.stringify(tags) : '[]',
    );
    for (const held of carried) row.push(carriedValue(held));
    row.push(tie);
    return row;
  }

  /** Should someone have deleted or added one of these rows by hand, it is put right. */
  write(how: 'insert' | 'update', rows: readonly StoredRow[]): Promise<void> {
    return how === 'insert' ? this.writer.insert(rows) : this.writer.replace(rows);
  }

  /** Writes the rows that the table lacks or has otherwise. */
  async ensure(rows: readonly StoredRow[]): Promise<{ inserted: number; updated: number }> {
    const { store } = this;
    const { table, key, columns } = this.layout;
    const textOf = (row: StoredRow): string =>
      JSON.stringify(row.map((value) => (value === null ? null : String(value))));
    const stored = new Map<string, string>();
    for (const some of slices(rows, KEYS_A_STATEMENT)) {
      const query = sql`SELECT ${list(columns.map(({ name }) => store.name(name)))}
        FROM ${store.name(table)} WHERE ${this.among(some)}`;
      for (const row of await store.select(
        query,
        columns.map(({ type }) => type),
      )) {
        stored.set(textOf(picked(row, key)), textOf(row));
      }
    }
    const differing = rows.filter((row) => stored.get(textOf(picked(row, key))) !== textOf(row));
    await this.writer.replace(differing);
    const inserted = rows.length - stored.size;
    return { inserted, updated: differing.length - inserted };
  }

  async delete(rows: readonly StoredRow[]): Promise<void> {
    const { store } = this;
    for (const some of slices(rows, KEYS_A_STATEMENT)) {
      await store.select(
        sql`DELETE FROM ${store.name(this.layout.table)} WHERE ${this.among(some)}`,
      );
    }
  }

  /** By a scan of the whole table. */
  async count(): Promise<Totals> {
    const groups = await this.store.select(
      sql`SELECT tags, COUNT(*), SUM(ROUND(duration_seconds * 1000))
       FROM ${this.store.name(this.layout.table)} GROUP BY tags, ended_at IS NULL`,
      ['json', 'integer', 'number'],
    );
    const totals = noTotals();
    for (const [tags, count, milliseconds] of groups as [string, number, number | null][]) {
      addTo(totals, JSON.parse(tags) as SessionTag[], count, milliseconds);
    }
    return totals;
  }

  /** A condition for the table's rows with the keys of these. */
  private among(rows: readonly StoredRow[]): Sql {
    const { key, columns } = this.layout;
    const equals = (row: StoredRow, at: number): Sql =>
      sql`${this.store.name(columns[at]!.name)} = ${parameter(row[at]!, columns[at]!.type)}`;
    return or(rows.map((row) => and(key.map((at) => equals(row, at)))));
  }
}
