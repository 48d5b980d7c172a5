// A time without a zone may be ahead of the clock that stamps the other rows, as when one program
// writes Seoul's time into a column of UTC. It then carries the cursor past changes that are still
// to come. Nothing tells it from a column that is all in Seoul's time, so each pass notes which
// values lie between the earliest clock on Earth and the cursor. Rows only ever leave that range,
// as they change again or are deleted. If the next pass finds one that has entered, it reads the range.
import { earliestClockBefore } from './cursor-value';
import { exactAt, type Exact, type SourceDatabase } from './database';
import type { Query } from './query';

const MOST_VALUES = 100;

type Tally = [value: Exact, rows: number];

/** The rows whose cursor is at least `from` and less than `to`. */
export type Recent = {
  from: Exact;
  to: Exact;
  rows: number;
  /** The greatest values, which show a row that has moved within the range. */
  newest: Tally[];
};

export class RecentValues {
  constructor(
    private readonly database: SourceDatabase,
    private readonly query: Query,
    private readonly column: string,
  ) {}

  /** `to`: where the next pass starts. Undefined if no later change can be stamped before it. */
  async note(to: Exact, now: number): Promise<Recent | undefined> {
    const from = earliestClockBefore(to, now);
    if (!from) return undefined;
    return { from, to, rows: await this.count(from, to), newest: await this.newest(from, to) };
  }

  async haveGained({ from, to, rows, newest }: Recent): Promise<boolean> {
    if ((await this.count(from, to)) > rows) return true;
    const before = new Map(newest.map(([[, text], count]) => [text, count]));
    const listedFrom = newest[MOST_VALUES - 1]?.[0] ?? from;
    const now = await this.newest(listedFrom, to);
    return now.some(([[, text], count]) => count > (before.get(text) ?? 0));
  }

  private async count(from: Exact, to: Exact): Promise<number> {
    const { rows } = await this.database.select(`SELECT COUNT(*) ${this.between(from, to)}`);
    return Number(rows[0]![0]);
  }

  private async newest(from: Exact, to: Exact): Promise<Tally[]> {
    const result = await this.database.select(
      `SELECT ${this.column}, COUNT(*) ${this.between(from, to)}
       GROUP BY ${this.column} ORDER BY ${this.column} DESC LIMIT ${MOST_VALUES}`,
    );
    return result.rows.map((row) => [exactAt(result, row, 0), Number(row[1])]);
  }

  private between(from: Exact, to: Exact): string {
    const { column, database } = this;
    return `FROM ${this.query.from} WHERE ${column} >= ${database.literal(from)} AND ${column} < ${database.literal(to)}`;
  }
}
