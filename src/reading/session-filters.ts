import type { TableDescription } from '../job/description';
import { SESSION_TAGS, TIE_COLUMN } from '../job/targets/sessions';
import { InvalidQuery, type Comparison } from '../protocol/rows';
import { clipped, listed } from '../support/words';
import { valueReader } from '../data/columns/reader';
import { FALSE, not, parameter, raw, sql, type Sql } from '../data/sql';
import type { DataStore } from '../data/stores/store';
import type { TableShape } from '../data/stores/table';
import { findColumn } from '../data/table/fixed-columns';
import { readLedger } from '../data/sessions/ledger';
import { overdueCondition } from '../data/sessions/overdue';

/** What a filter may ask of sessions, besides their columns. It gives nothing for any other word. */
export async function sessionFilters(
  store: DataStore,
  table: TableDescription,
  shape: TableShape,
): Promise<(comparison: Comparison) => Sql | undefined> {
  const overdue = overdueCondition(await readLedger(store, table.name), Date.now()) ?? FALSE;
  const tags = store.dialect.querying.text(raw('tags'), findColumn(shape.columns, 'tags')!);

  return ({ argument, column, operator, value: given }) => {
    const refuse = (why: string): never => {
      throw new InvalidQuery(`${argument}: ${why}.`);
    };
    const instant = (): Sql => {
      const value = valueReader({ type: 'timestamp' })(given);
      if (typeof value === 'string') return parameter(value, 'timestamp');
      const shown = clipped(JSON.stringify(given), 80);
      return refuse(`${shown} is not a time, such as "2026-03-04T05:06:07Z"`);
    };
    const tagged = (): Sql => {
      if (given === null) return sql`${tags} = '[]'`;
      const tag = SESSION_TAGS.find((known) => known === given);
      if (tag) return sql`${tags} LIKE ${parameter(`%"${tag}"%`)}`;
      return refuse(`must be one of ${listed(SESSION_TAGS)}, or null for sessions without a tag`);
    };

    if (operator !== 'is') return undefined;
    switch (column) {
      case 'from':
        return sql`(ended_at IS NULL OR ended_at >= ${instant()})`;
      case 'to':
        return sql`started_at < ${instant()}`;
      case 'tag':
        return tagged();
      case 'tags':
        // A list, or its text, is compared with the column as any JSON is.
        return Array.isArray(given) || JSON.stringify(given).startsWith('"[')
          ? undefined
          : tagged();
      case 'overdue':
        if (findColumn(table.columns, column)) return undefined;
        if (typeof given !== 'boolean') refuse('must be true or false');
        return given ? overdue : not(overdue);
      case TIE_COLUMN:
        if (!Number.isSafeInteger(given)) refuse('must be a whole number');
        return sql`${raw(TIE_COLUMN)} = ${parameter(given as number, 'integer')}`;
      default:
        return undefined;
    }
  };
}
