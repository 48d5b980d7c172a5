// A row can arrive behind the cursor. Its transaction may commit late. Or a time without a zone may
// have carried the cursor hours ahead, as when one program writes Seoul's time into a column of UTC.
// So each pass notes which values lie just behind the cursor. Rows otherwise only leave that range,
// as they change again or are deleted. If the next pass finds one that has entered, it goes back.
import { earliestClockBefore } from './cursor-value';
import { exactAt, type Exact, type SourceDatabase } from './database';
import type { Query } from './query';

const LISTED_VALUES = 100;
const WATCHED_ROWS = 10_000;

/** The values from `from` on, and before `to`. With no `from`, all before `to`. */
export type Range = { from?: Exact; to: Exact };

export type Recent = Range & {
  /** The range's greatest values, each with its number of rows. */
  listed: [value: Exact, rows: number][];
  /** The number of rows with lower values than those. */
  others: number;
};

export class RecentValues {
  constructor(
    private readonly database: SourceDatabase,
    private readonly query: Query,
    private readonly column: string,
  ) {}

  /**
   * `to`: where the next pass starts. It watches the times that some clock has yet to show, and the
   * last rows, unless the job's `lookback` says how late those can commit.
   */
  async note(to: Exact, now: number, looksBack: boolean): Promise<Recent | undefined> {
    let from = earliestClockBefore(to, now);
    if (looksBack && !from) return undefined;
    if (!looksBack && (!from || (await this.count({ from, to })) < WATCHED_ROWS)) {
      from = await this.startOfLastRows(to);
    }
    const range = { ...(from && { from }), to };
    const listed = await this.list(range);
    const lowest = listed[LISTED_VALUES - 1]?.[0];
    return { ...range, listed, others: lowest ? await this.count({ from, to: lowest }) : 0 };
  }

  /** The part of the range that a row has entered, if one has. */
  async entered({ from, to, listed, others }: Recent): Promise<Range | undefined> {
    const lowest = listed[LISTED_VALUES - 1]?.[0];
    if (lowest && (await this.count({ from, to: lowest })) > others) return { from, to };
    const range = { from: lowest ?? from, to };
    const before = new Map(listed.map(([[, text], rows]) => [text, rows]));
    const now = await this.list(range);
    return now.some(([[, text], rows]) => rows > (before.get(text) ?? 0)) ? range : undefined;
  }

  private async startOfLastRows(to: Exact): Promise<Exact | undefined> {
    const result = await this.database.select(
      `SELECT ${this.column} ${this.within({ to })}
       ORDER BY ${this.column} DESC LIMIT 1 OFFSET ${WATCHED_ROWS}`,
    );
    return result.rows[0] && exactAt(result, result.rows[0], 0);
  }

  private async count(range: Range): Promise<number> {
    const { rows } = await this.database.select(`SELECT COUNT(*) ${this.within(range)}`);
    return Number(rows[0]![0]);
  }

  private async list(range: Range): Promise<Recent['listed']> {
    const result = await this.database.select(
      `SELECT ${this.column}, COUNT(*) ${this.within(range)}
       GROUP BY ${this.column} ORDER BY ${this.column} DESC LIMIT ${LISTED_VALUES}`,
    );
    return result.rows.map((row) => [exactAt(result, row, 0), Number(row[1])]);
  }

  private within({ from, to }: Range): string {
    const { column, database } = this;
    const lower = from ? ` AND ${column} >= ${database.literal(from)}` : '';
    return `FROM ${this.query.from} WHERE ${column} < ${database.literal(to)}${lower}`;
  }
}
