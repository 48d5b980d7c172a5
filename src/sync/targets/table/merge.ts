import type { TableMode } from '../../../job/targets/table';
import type { Chunk } from '../../pass/chunk';
import type { Pass } from '../../pass/job-state';
import { keyId, picked } from '../../stores/rows';
import type { Refusal, StoredRow, TableLayout, TableWriter } from '../../stores/table';
import { NetChange } from './net-change';
import type { ReadRows } from './row-reader';

/** Places in `ReadRows.rows`. */
type Places = number[];

/**
 * Merges one chunk's rows into the table, inside its transaction. The rows and the counts come out
 * as if the rows were written one by one, so the chunk's size changes neither.
 */
export class Merge {
  /** The rows that the table now agrees with, or did until a later one of their key came. */
  readonly accepted: StoredRow[] = [];
  private readonly net: NetChange;

  constructor(
    private readonly table: { writer: TableWriter; layout: TableLayout; mode: TableMode },
    private readonly chunk: Chunk,
    private readonly read: ReadRows,
    private readonly pass: Pass,
  ) {
    this.net = new NetChange(table.layout, pass.netChange);
  }

  /** The short way for rows that are likely all new. False, with nothing done, if they aren't. */
  async insertAll(): Promise<boolean> {
    const { rows } = this.read;
    if (await this.table.writer.insert(rows, this.chunk.batch.part)) return false;
    this.countInserted(rows);
    return true;
  }

  async compareAndWrite(): Promise<void> {
    for (const round of rounds(this.read.rows, this.table.layout.key)) await this.merge(round);
    this.pass.netChange = this.net.saved;
  }

  private async merge(places: Places): Promise<void> {
    const { writer, mode } = this.table;
    const { pass, chunk } = this;
    const { rows } = this.read;
    const matches = await writer.match(this.rowsAt(places), chunk.batch.part);

    const absent: Places = [];
    const differing = new Map<number, StoredRow>();
    matches.forEach((match, at) => {
      const place = places[at]!;
      if (match === 'same') {
        pass.counts.unchanged++;
        this.accepted.push(rows[place]!);
      } else if (match === 'seen') pass.counts.duplicates++;
      else if (match !== 'absent') differing.set(place, match);
      else if (mode === 'update') pass.counts.filtered++;
      else absent.push(place);
    });

    // Updates first: one may free a unique value that a new row takes.
    for (const place of await this.allowed([...differing.keys()], (some) => writer.update(some))) {
      pass.counts.updated++;
      this.accepted.push(rows[place]!);
      // In a mirror the first row of a key is final.
      pass.changed ||= mode === 'mirror';
      if (!pass.changed) this.net.add(differing.get(place)!, rows[place]!);
    }
    const inserted = await this.allowed(absent, (some) => writer.insert(some, chunk.batch.part));
    this.countInserted(this.rowsAt(inserted));
  }

  /** Writes the rows that the database takes, and finds the others by halving. */
  private async allowed(
    places: Places,
    write: (rows: StoredRow[]) => Promise<Refusal | undefined>,
  ): Promise<Places> {
    const refusal = places.length > 0 ? await write(this.rowsAt(places)) : undefined;
    if (!refusal) return places;
    if (places.length === 1) {
      this.reject(places[0]!, refusal);
      return [];
    }
    const half = places.length >> 1;
    const first = await this.allowed(places.slice(0, half), write);
    return first.concat(await this.allowed(places.slice(half), write));
  }

  private reject(place: number, { reason, column }: Refusal): void {
    const { columns, key } = this.table.layout;
    const row = this.read.rows[place]!;
    // To the table's collation, the key may be that of a stored row, which then must stay.
    this.read.rejectedKeys.push(picked(row, key));
    this.chunk.reject(this.read.indexes[place]!, {
      column,
      value: row[columns.findIndex(({ name }) => name === column)],
      reason: `The database refused the row: ${reason}`,
    });
  }

  private countInserted(rows: readonly StoredRow[]): void {
    if (rows.length === 0) return;
    const { pass } = this;
    pass.counts.inserted += rows.length;
    pass.changed = true;
    for (const row of rows) this.accepted.push(row);
  }

  private rowsAt(places: Places): StoredRow[] {
    return places.map((place) => this.read.rows[place]!);
  }
}

/** Splits rows so that no key comes twice in a round: the nth row of a key is in the nth. */
function rounds(rows: readonly StoredRow[], key: readonly number[]): Places[] {
  const [only] = key.length === 1 ? key : [];
  if (only !== undefined && ascends(rows, only)) return [rows.map((_, place) => place)];
  const met = new Map<unknown, number>();
  const split: Places[] = [];
  rows.forEach((row, place) => {
    const identity = only === undefined ? keyId(picked(row, key)) : row[only];
    const round = met.get(identity) ?? 0;
    met.set(identity, round + 1);
    (split[round] ??= []).push(place);
  });
  return split;
}

function ascends(rows: readonly StoredRow[], position: number): boolean {
  return rows.every((row, place) => place === 0 || rows[place - 1]![position]! < row[position]!);
}
