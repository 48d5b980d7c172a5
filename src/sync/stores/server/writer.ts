import { InvalidValue } from '../../columns/value';
import { keyId, picked } from '../rows';
import type {
  Match,
  PartCensus,
  Refusal,
  StoredRow,
  SweepOrder,
  TableLayout,
  TableWriter,
} from '../table';
import { valueOf } from './cells';
import type { Fence } from './fence';
import { KeyTables } from './key-tables';
import { Lines } from './lines';
import type { Cell, Server, ServerTable } from './dialect';
import { allOf, allOrNone } from './sql';
import { Sweeper } from './sweeper';
import { fits, Target, type FittedRow } from './target';

export class ServerWriter implements TableWriter {
  private readonly target: Target;
  private readonly keys: KeyTables;
  private readonly sweeper: Sweeper;
  private readonly lines: Lines;
  private readonly compared: number[];
  private readonly updated: number[];

  constructor(
    private readonly server: Server,
    job: string,
    fence: Fence,
    private readonly layout: TableLayout,
    table: ServerTable,
  ) {
    this.target = new Target(server, layout, table);
    this.keys = new KeyTables(server, job, fence, this.target);
    this.sweeper = new Sweeper(server, this.target, this.keys);
    this.compared = layout.columns.flatMap(({ compared }, at) => (compared ? at : []));
    this.updated = layout.columns.flatMap(({ updated }, at) => (updated ? at : []));
    this.lines = new Lines(server, this.target, this.compared);
  }

  async match(rows: readonly StoredRow[], part?: string): Promise<Match[]> {
    const { target, layout } = this;
    const fitted = await target.fit(rows);
    const keys = fitted.map((row) => picked(row as StoredRow, layout.key));
    const unchanged = await this.lines.unchanged(fitted, keys);
    const doubtful = keys.filter((key, index) => !unchanged[index] && fits(key));
    const stored = await this.find(doubtful);
    const marked = await this.find(target.present.length > 0 ? doubtful : [], target.isMarked());

    const matches = fitted.map((row, index): Match => {
      if (unchanged[index]) return 'same';
      const id = keyId(keys[index]!);
      const cells = fits(keys[index]!) && stored.get(id);
      if (!cells) return 'absent';
      if (!marked.has(id) && this.isSame(row, cells)) return 'same';
      return layout.columns.map(({ type }, at) => valueOf(cells[at] as Cell, type));
    });
    if (!layout.tracksKeys) return matches;

    const found = keys.filter((_, index) => matches[index] !== 'absent');
    const seen = await this.keys.see(found, part);
    if (!seen) return matches;
    return matches.map((match, index) => {
      if (match === 'absent') return match;
      // Two keys of the source, such as `a` and `a `, may be one to a CHAR column.
      const id = keyId(keys[index]!);
      if (seen.has(id)) return 'seen';
      seen.add(id);
      return match;
    });
  }

  async insert(rows: readonly StoredRow[], part?: string): Promise<Refusal | undefined> {
    const { server, target, layout } = this;
    const fitted = (await target.fit(rows)) as StoredRow[];
    const constants = [...target.scope, ...target.present.filter(({ value }) => value !== null)];
    const values = constants.map(({ value }) => value);
    const columns = [...target.rows.columns, ...constants.map(({ column }) => column)];
    const whole = values.length === 0 ? fitted : fitted.map((row) => [...row, ...values]);

    const refusal =
      target.refusalOf(fitted) ??
      (await allOrNone(server, () => server.bulk.insert({ ...target.rows, columns }, whole)));
    if (refusal || !layout.tracksKeys) return refusal;
    const keys = fitted.map((row) => picked(row, layout.key));
    await this.keys.see(keys, part);
    return undefined;
  }

  async update(rows: readonly StoredRow[]): Promise<Refusal | undefined> {
    const { server, target, layout, updated } = this;
    const fitted = await target.fit(rows);
    const refusal = target.refusalOf(fitted, updated);
    if (refusal) return refusal;
    const writable = fitted.map((row) =>
      fits(row) ? row : row.map((value) => (value instanceof InvalidValue ? null : value)),
    );
    return allOrNone(server, async () => {
      if (target.present.length > 0) {
        const keys = writable.map((row) => picked(row, layout.key));
        const where = [...target.rows.where, server.bulk.among(target.keyColumns, keys)];
        await server.session.run(
          `UPDATE ${server.quote(layout.table)} SET ${target.assignments(target.present, 'DEFAULT')}
           WHERE ${allOf(where)} AND ${target.isMarked()}`,
        );
      }
      if (updated.length > 0) await server.bulk.update(target.rows, updated, writable);
    });
  }

  async spare(keys: readonly StoredRow[]): Promise<void> {
    const { target, layout } = this;
    const fitted = (await target.fit(keys, layout.key)).filter(fits);
    if (fitted.length === 0) return;
    // As the table spells them: to its collation the rejected `A` may be the stored `a`.
    const stored = await this.server.bulk.find(target.rows, fitted);
    await this.keys.spare(stored.map((cells) => this.keyOf(cells)).filter(fits));
  }

  census(): Promise<PartCensus[]> {
    return this.sweeper.census();
  }

  sweep(orders: readonly SweepOrder[]): Promise<number> {
    return this.sweeper.sweep(orders);
  }

  /** By their exact keys, though the table's collation may find more. */
  private async find(keys: StoredRow[], condition?: string): Promise<Map<unknown, Cell[]>> {
    const stored = new Map<unknown, Cell[]>();
    if (keys.length === 0) return stored;
    const { rows } = this.target;
    const where = condition ? [...rows.where, condition] : rows.where;
    for (const cells of await this.server.bulk.find({ ...rows, where }, keys)) {
      stored.set(keyId(this.keyOf(cells)), cells);
    }
    return stored;
  }

  private keyOf(cells: Cell[]): FittedRow {
    return this.layout.key.map((at) => this.target.fitCell(cells[at] as Cell, at));
  }

  private isSame(row: FittedRow, cells: Cell[]): boolean {
    for (const at of this.compared) {
      const value = row[at];
      if (value === cells[at]) continue;
      if (value instanceof InvalidValue || value !== this.target.fitCell(cells[at] as Cell, at))
        return false;
    }
    return true;
  }
}
