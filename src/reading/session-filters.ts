import type { TableDescription } from '../job/description';
import { SESSION_TAGS } from '../job/targets/sessions';
import type { Json } from '../support/json';
import { clipped, listed } from '../support/words';
import { valueReader } from '../data/columns/reader';
import type { StoreReader, TypedValue } from '../data/stores/store';
import { readLedger } from '../sync/targets/sessions/event-store';
import { overdueCondition } from '../sync/targets/sessions/overdue';
import { joined, type Condition } from './conditions';
import { InvalidQuery } from './invalid-query';

/** What `where` may ask of sessions, besides equal columns. Undefined for any other name. */
export async function sessionFilter(
  store: StoreReader,
  table: TableDescription,
  name: string,
  given: Json,
): Promise<Condition | undefined> {
  switch (name) {
    case 'from':
      return { sql: 'ended_at IS NULL OR ended_at >= ?', parameters: [instant(name, given)] };
    case 'to':
      return { sql: 'started_at < ?', parameters: [instant(name, given)] };
    case 'tag':
      return tagged(store, name, given);
    case 'tags':
      return Array.isArray(given) ? undefined : tagged(store, name, given);
    case 'overdue':
      if (table.columns?.some((column) => column.name === name)) return undefined;
      return overdue(store, table.name, given);
    default:
      return undefined;
  }
}

async function overdue(store: StoreReader, table: string, given: Json): Promise<Condition> {
  if (typeof given !== 'boolean') throw new InvalidQuery('where.overdue: must be true or false.');
  const { sql, parameters } =
    overdueCondition(await readLedger(store, table), Date.now()) ?? joined([], 'OR');
  return { sql: given ? sql : `NOT (${sql})`, parameters };
}

function instant(name: string, given: Json): TypedValue {
  const value = valueReader({ type: 'timestamp' })(given);
  if (typeof value === 'string') return { type: 'timestamp', value };
  throw new InvalidQuery(
    `where.${name}: ${clipped(JSON.stringify(given), 80)} is not a time, such as "2026-03-04T05:06:07Z".`,
  );
}

function tagged(store: StoreReader, name: string, given: Json): Condition {
  if (given === null) return { sql: "tags = '[]'", parameters: [] };
  const tag = SESSION_TAGS.find((known) => known === given);
  if (!tag) {
    throw new InvalidQuery(
      `where.${name}: must be one of ${listed(SESSION_TAGS)}, or null for sessions without a tag.`,
    );
  }
  const text = store.kind === 'postgres' ? 'tags::text' : 'tags';
  return { sql: `${text} LIKE ?`, parameters: [{ type: 'text', value: `%"${tag}"%` }] };
}
