import { AnswerTooLarge, type ValueCount } from '../protocol/rows';
import { raw, sql, type Sql } from '../data/sql';
import { Field } from './field';
import { columnNamed } from './filters';
import { selectWithin } from './page-size';
import type { RowQuery } from './query';
import { asJson } from './shown';

/** The chosen rows counted by value: the largest group first, and equal ones in their values' order. */
export async function groupsOf(
  query: RowQuery,
  { by, first }: { by: string; first: number },
  mostBytes: number,
): Promise<ValueCount[]> {
  const { table } = query;
  const { querying, store, shape } = table;
  const column = columnNamed(table.shown, by, 'groups');
  const field = table.fieldOf(column);
  if (first === 0) return [];
  if (!field) {
    const count = await query.count();
    return count > 0 ? [{ value: null, count }] : [];
  }
  // Equal decimals have equal digits, and those are the label.
  const grouped = field.held.type === 'decimal' ? field.value : field.exact;
  const label = new Field(querying, field.shown, raw('g.label'), { ours: shape.ours });
  const from = (most: number): Sql =>
    sql`FROM (SELECT ${grouped} AS label, count(*) AS size ${query.from()} GROUP BY 1) g
      ORDER BY g.size DESC, ${querying.nullsLast(label.sortKey, false)} LIMIT ${most}`;
  const { held } = field.shown;
  const { rows, isCut } = await selectWithin(
    store,
    [
      { value: label.selected, type: held.type, held },
      { value: raw('g.size'), type: 'integer' },
    ],
    from,
    { most: first, mostBytes: Math.max(mostBytes, 0) },
  );
  if (isCut) throw new AnswerTooLarge(`groups: the values of ${by} are too long. Ask for fewer.`);
  return rows.map(([stored = null, size]) => {
    const value = asJson(stored, column);
    const isText = typeof value === 'string' && column.type !== 'json';
    return {
      value: stored === null || isText ? (value as string) : JSON.stringify(value),
      count: Number(size),
    };
  });
}
