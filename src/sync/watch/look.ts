// Measures a watched table: one scan, one more for each column of `groupBy`, and one for its times.
import { list, parameter, sql, type Sql } from '../../data/sql';
import type { Host } from '../../data/stores/host';
import { hostOf } from '../../data/stores/open';
import { slices } from '../../data/stores/rows';
import type { DataStore } from '../../data/stores/store';
import type { StoreColumn, TableShape } from '../../data/stores/table';
import { findColumn } from '../../data/table/fixed-columns';
import type { WatchOptions } from '../../job/define';
import type { ColumnLook, GroupLook, Look } from '../../protocol/watch';
import { isTime, newestTimes } from '../../reading/newest-times';
import { groupLabel, MOST_GROUPS } from '../../reading/statistics';
import { listed } from '../../support/words';

// Each takes up to four of the 1,664 results that PostgreSQL allows a query.
const COLUMNS_A_SCAN = 400;

export class WatchedTable {
  /** Times and ids: see `ColumnLook.own`. */
  private readonly apart: StoreColumn[];
  private readonly table: Sql;

  private constructor(
    private readonly store: DataStore,
    private readonly host: Host,
    private readonly options: WatchOptions,
    private readonly columns: StoreColumn[],
    { name, uniqueKeys: [key = []] }: TableShape,
  ) {
    const isId = (column: StoreColumn): boolean =>
      columns.length > 1 && key.length === 1 && key[0] === column.name;
    this.apart = columns.filter((column) => isTime(column) || isId(column));
    this.table = store.name(name);
  }

  /** Undefined if there is no such table. Throws if the job names a column that it can't read. */
  static async open(store: DataStore, options: WatchOptions): Promise<WatchedTable | undefined> {
    const shape = await store.inspect(options.table);
    if (!shape) return undefined;
    const host = await hostOf(store);
    const columns = await host.readable(shape);
    if (columns.length === 0)
      throw new Error(`Freshet may not read the table ${shape.name}. Grant it SELECT.`);
    for (const option of ['timeColumn', 'groupBy', 'columns'] as const) {
      const unknown = [options[option] ?? []].flat().find((name) => !findColumn(columns, name));
      if (unknown === undefined) continue;
      throw new Error(
        `watch.${option}: ${shape.name} has no column ${unknown} that Freshet may read. It has ${listed(columns.map(({ name }) => name))}.`,
      );
    }
    return new WatchedTable(store, host, options, columns, shape);
  }

  async look(last?: Look): Promise<Look> {
    const look: Look = { rows: 0, checksum: '', columns: [], groups: [] };
    const plain = this.columns.filter((column) => !this.apart.includes(column));
    for (const some of slices(this.columns, COLUMNS_A_SCAN)) {
      const measures = list(some.flatMap((column) => this.measuresOf(column, last)));
      const [row = []] = await this.store.select(
        sql`SELECT count(*), ${this.checksum(plain)}, ${measures} FROM ${this.table}`,
      );
      const next = (): string => String(row.shift() ?? '');
      Object.assign(look, { rows: Number(next()), checksum: next() });
      for (const column of some) {
        const found: ColumnLook = { name: column.name, filled: Number(next()) };
        if (this.apart.includes(column)) found.own = { checksum: next() };
        if (isTime(column)) Object.assign(found.own!, { latest: next(), later: Number(next()) });
        look.columns.push(found);
      }
    }
    const time = this.column(this.options.timeColumn);
    const telling = time && !plain.includes(time) ? [...plain, time] : plain;
    for (const name of this.options.groupBy ?? [])
      look.groups.push(...(await this.groupsOf(name, telling)));
    return look;
  }

  /** The newest values of `timeColumn` that are not in the future, oldest first. */
  async times(now: number): Promise<number[]> {
    const column = this.column(this.options.timeColumn);
    if (!column) return [];
    const times = await newestTimes(this.store, { table: this.options.table, column }, now);
    if (times) return times;
    throw new Error(
      `watch.timeColumn: the values of ${column.name} are not dates or times. Name another column.`,
    );
  }

  private column(name: string | undefined): StoreColumn | undefined {
    return name === undefined ? undefined : findColumn(this.columns, name);
  }

  private checksum(columns: readonly StoreColumn[]): Sql {
    return columns.length > 0 ? this.host.checksum(columns) : sql`0`;
  }

  private measuresOf(column: StoreColumn, last?: Look): Sql[] {
    const value = this.store.name(column.name);
    // Some types that count as text, such as an enum, can't be compared with ''.
    const filled =
      column.type === 'text'
        ? sql`count(CASE WHEN length(concat(${value})) > 0 THEN 1 END)`
        : sql`count(${value})`;
    if (!this.apart.includes(column)) return [filled];
    if (!isTime(column)) return [filled, this.checksum([column])];
    const latest = findColumn(last?.columns, column.name)?.own?.latest;
    const later = latest
      ? sql`count(CASE WHEN ${value} > ${parameter(latest)} THEN 1 END)`
      : sql`0`;
    return [filled, this.checksum([column]), sql`max(${value})`, later];
  }

  private async groupsOf(name: string, telling: readonly StoreColumn[]): Promise<GroupLook[]> {
    const column = this.column(name)!;
    const value = this.store.name(column.name);
    const rows = await this.store.select(
      sql`SELECT ${value}, count(*), ${this.checksum(telling)} FROM ${this.table} GROUP BY ${value}
        ORDER BY count(*) DESC, ${value} IS NULL, ${value} LIMIT ${MOST_GROUPS}`,
      [column.type, 'integer', 'text'],
    );
    return rows.map(([group = null, size, checksum]) => ({
      column: name,
      value: groupLabel(group, column.type),
      rows: Number(size),
      checksum: String(checksum),
    }));
  }
}
