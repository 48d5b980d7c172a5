import type { StoredRow } from '../table';
import type { Server } from './dialect';
import { fits, type FittedRow, type Target } from './target';

// One of these leads each value. A row with either in its text is left to the full comparison, so
// a line that spells a row has its marks in the same places, and equal values between them.
const VALUE = '\x1f';
const NULL = '\x1e';
const MARK = new RegExp(`[${VALUE}${NULL}]`);
const CHUNKS_TO_REST = 10;

/**
 * The short way to find unchanged rows. Taking each value off the wire costs more than all else in
 * an unchanged pass, so the server joins a row's values into one line. A line that spells the row
 * proves it unchanged. Another line proves nothing: the server may only spell a value otherwise.
 */
export class Lines {
  private readonly positions: number[];
  private readonly line: string;
  private resting = 0;

  constructor(
    private readonly server: Server,
    private readonly target: Target,
    compared: readonly number[],
  ) {
    this.positions = [...target.layout.key, ...compared];
    const columns = this.positions.map((position) => target.rows.columns[position]!);
    this.line = server.bulk.joined(columns, VALUE, NULL);
  }

  /** For each row, whether it is known to be stored as it is. */
  async unchanged(rows: readonly FittedRow[], keys: readonly FittedRow[]): Promise<boolean[]> {
    const { target } = this;
    if (!target.rows.plain || this.resting-- > 0) return [];
    const unmarked = target.present.length > 0 ? [`NOT (${target.isMarked()})`] : [];
    const where = [...target.rows.where, ...unmarked];
    const found = await this.server.bulk.find(
      { ...target.rows, where },
      keys.filter(fits),
      this.line,
    );
    const lines = found.map(([line]) => String(line));

    // They often come in the rows' own order, and then need no looking up.
    let byKey: Map<string, string> | undefined;
    const unchanged = rows.map((row, index) => {
      if (this.spells(lines[index], row)) return true;
      byKey ??= new Map(lines.map((line) => [this.keyIn(line), line]));
      return this.spells(byKey.get((keys[index] as StoredRow).join(VALUE)), row);
    });
    // Where most rows are looked up again anyway, it isn't worth its cost.
    if (unchanged.filter(Boolean).length < rows.length / 2) this.resting = CHUNKS_TO_REST;
    return unchanged;
  }

  private keyIn(line: string): string {
    const { length } = this.target.layout.key;
    return line
      .split(MARK, length + 1)
      .slice(1)
      .join(VALUE);
  }

  /** Builds no line of its own, whose garbage would cost as much as is saved. */
  private spells(line: string | undefined, row: FittedRow): boolean {
    if (line === undefined) return false;
    let at = 0;
    for (const position of this.positions) {
      const value = row[position];
      if (line[at++] !== (value === null ? NULL : VALUE)) return false;
      if (value === null) continue;
      if (typeof value === 'object') return false;
      const text = String(value);
      if (!line.startsWith(text, at) || MARK.test(text)) return false;
      at += text.length;
    }
    return at === line.length;
  }
}
