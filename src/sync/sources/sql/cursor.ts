import type { RunLog } from '../../../job/context';
import type { SqlOptions } from '../../../job/sources/sql';
import { lookBack, presentBefore } from './cursor-value';
import { exactAt, type Exact, type SourceDatabase } from './database';
import type { Stretch } from './keyset';
import type { Query } from './query';
import { RecentValues, type Recent } from './recent';

/** What one pass reads. It is fixed before the first page, since rows change while they are read. */
export type Window = {
  /** Absent: every row. */
  changed?: { since: Exact; until: Exact };
  /** Where the next pass goes on from. */
  mark?: Exact;
  /** The values just behind the mark. */
  recent?: Recent;
};

export const everyRow = (key: number[]): Stretch => ({ order: key, conditions: () => [] });

/** A column that rises when its row changes. */
export class Cursor {
  private readonly column: string;
  private readonly recent: RecentValues;

  constructor(
    private readonly database: SourceDatabase,
    private readonly query: Query,
    private readonly index: number,
    private readonly lookback: SqlOptions['lookback'],
  ) {
    this.column = query.column(index);
    this.recent = new RecentValues(database, query, this.column);
  }

  async window(last: Window | undefined, log: RunLog): Promise<Window> {
    const lastMark = last?.mark;
    const until = await this.greatest(
      lastMark ? `>= ${this.database.literal(lastMark)}` : 'IS NOT NULL',
    );
    if (!until) {
      if (!lastMark) return {};
      // As after a restore, when new rows take values that were used before.
      log.warn(`No row has reached the cursor's last value, ${lastMark[1]}, so all are read.`);
      return this.window(undefined, log);
    }
    // One row dated 2099 must not hide every change until then.
    const present = presentBefore(until, Date.now());
    const mark = present ? await this.greatest(`<= ${this.database.literal(present)}`) : until;
    const looksBack = this.lookback !== undefined;
    const recent = mark && (await this.recent.note(this.startFrom(mark), Date.now(), looksBack));
    const next = { ...(mark && { mark }), ...(recent && { recent }) };
    if (!lastMark) return next;

    const entered = last.recent && (await this.recent.entered(last.recent));
    if (!entered) return { ...next, changed: { since: this.startFrom(lastMark), until } };
    const since = entered.from;
    log.info(
      `A row has arrived behind the cursor's last value, ${lastMark[1]}. Reading from ${since?.[1] ?? 'the start'}.`,
    );
    return { ...next, ...(since && { changed: { since, until } }) };
  }

  private startFrom(mark: Exact): Exact {
    return this.lookback ? lookBack(mark, this.lookback) : mark;
  }

  stretches({ changed }: Window, key: number[]): Stretch[] {
    if (!changed) return [everyRow(key)];
    const order = [...new Set([this.index, ...key])];
    // A row may yet commit with the very value that was read last, unless that value is the key.
    const from = order.length === 1 && !this.lookback ? '>' : '>=';
    const conditions = (started: boolean): string[] => [
      ...(started ? [] : [`${this.column} ${from} ${this.database.literal(changed.since)}`]),
      `${this.column} <= ${this.database.literal(changed.until)}`,
    ];
    // Nothing tells when a row without a value changed, so those are read each time.
    return [
      { order, conditions },
      { order: key, conditions: () => [`${this.column} IS NULL`] },
    ];
  }

  // Not max(), which PostgreSQL lacks for some types that it can sort.
  private async greatest(condition: string): Promise<Exact | undefined> {
    const result = await this.database.select(
      `SELECT ${this.column} FROM ${this.query.from} WHERE ${this.column} ${condition}
       ORDER BY ${this.column} DESC LIMIT 1`,
    );
    return result.rows[0] && exactAt(result, result.rows[0], 0);
  }
}
