// A session is overdue while it is still open, and started more than `maxDuration` ago. That depends
// on the clock, where a tag depends on the events alone, so it is worked out when it is asked for.
import { parameter, sql, type Sql } from '../sql';
import type { StoreReader } from '../stores/store';
import type { LedgerFigures } from './ledger';

/** Undefined if no session can be overdue. */
export function overdueCondition(ledger: LedgerFigures | undefined, now: number): Sql | undefined {
  const maxDuration = ledger?.rule.maxDuration;
  if (maxDuration === undefined || ledger?.totals.open === 0) return undefined;
  const value = new Date(now - maxDuration).toISOString();
  return sql`(ended_at IS NULL AND started_at < ${parameter(value, 'timestamp')})`;
}

export async function countOverdue(
  store: StoreReader,
  table: string,
  ledger: LedgerFigures | undefined,
): Promise<number> {
  const overdue = overdueCondition(ledger, Date.now());
  if (!overdue) return 0;
  return store.number(sql`SELECT COUNT(*) FROM ${store.name(table)} WHERE ${overdue}`);
}
