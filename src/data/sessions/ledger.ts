// Beside each table of sessions is one of its events. One row of that is the ledger of them all.
import { ROW, sql } from '../sql';
import { digest } from '../stores/sql';
import type { StoreReader } from '../stores/store';
import type { Totals } from './totals';

/** The ledger's `shelf`, the first column of the events' key. */
export const LEDGER = 0;
const LONGEST_NAME_BYTES = 63;

/** What readers need of a ledger. sync/targets/sessions/ledger.ts has the rest. */
export interface LedgerFigures {
  rule: { maxDuration?: number };
  totals: Totals;
}

export function eventsTableOf(sessionsTable: string): string {
  const name = `freshet_events_${sessionsTable}`;
  const fits = Buffer.byteLength(name) <= LONGEST_NAME_BYTES;
  return fits ? name : `freshet_events_${digest([sessionsTable], 16)}`;
}

export async function readLedger<Ledger extends LedgerFigures = LedgerFigures>(
  store: StoreReader,
  table: string,
): Promise<Ledger | undefined> {
  const events = eventsTableOf(table);
  return (await store.inspect(events)) && selectLedger<Ledger>(store, events);
}

export async function selectLedger<Ledger>(
  store: StoreReader,
  events: string,
  locking = sql``,
): Promise<Ledger | undefined> {
  const [row] = await store.select(
    sql`SELECT body FROM ${store.name(events)} ${ROW}
      WHERE shelf = ${LEDGER} AND stream = '' AND upto = 0 ${locking}`,
  );
  return row && (JSON.parse(row[0] as string) as Ledger);
}
