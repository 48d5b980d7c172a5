import type { TableView } from '../protocol/rows';
import { list, sql } from '../data/sql';
import type { DataStore } from '../data/stores/store';
import { findColumn } from '../data/table/fixed-columns';
import { inspect } from './inspection';

/** A scan of fewer rows takes a few hundredths of a second. */
const LARGE = 100_000;

/** For `check`: the filters that a job invites, and that would each read all of a large table. */
export async function indexAdvice(store: DataStore, view: TableView): Promise<string[]> {
  const { name: table, groupBy, point, indexes: listed = [], scope = {} } = view.jobs[0]!.table;
  const inspection = await inspect(store, view);
  if (!inspection) return [];
  const { shape, indexes } = inspection;
  const all = [...indexes.map(({ columns }) => columns), ...(shape.ours ? listed : [])];
  const isIndexed = (column: string): boolean =>
    all.some((columns) => {
      const leading = columns.find(
        (name) => name === column || name === null || !Object.hasOwn(scope, name),
      );
      return leading?.toLowerCase() === column.toLowerCase();
    });
  const lacking = (lists: string[][]): string[][] =>
    lists.filter(([first]) => findColumn(shape.columns, first!) && !isIndexed(first!));
  const statement = (columns: string[]): string =>
    store.spell(
      sql`CREATE INDEX ${store.name(indexName(table, columns))} ON ${store.name(table)} (${list(columns.map((name) => store.name(name)))})`,
    );

  const advice = lacking(shape.ours ? [] : listed).map(
    (columns) =>
      `${table} is your own table, so Freshet makes no index on it. Run ${statement(columns)}.`,
  );
  const invited = lacking([
    ...groupBy.map((column) => [column]),
    ...(point ? [[point.lat, point.lon]] : []),
  ]);
  const beyond = sql`SELECT 1 FROM ${store.name(table)} LIMIT 1 OFFSET ${LARGE - 1}`;
  if (invited.length === 0 || (await store.select(beyond)).length === 0) return advice;
  for (const columns of invited) {
    const entry = `[${columns.map((name) => `'${name}'`).join(', ')}]`;
    const fix = shape.ours ? `Add ${entry} to \`indexes\`.` : `Run ${statement(columns)}.`;
    advice.push(
      `${table} has ${LARGE.toLocaleString('en-US')} rows or more, and a filter on ${columns.join(' and ')} reads them all. ${fix}`,
    );
  }
  return [...new Set(advice)];
}

/** No longer than any database takes. */
function indexName(table: string, columns: readonly string[]): string {
  const letters = [...[table, ...columns].join('_')];
  while (Buffer.byteLength(letters.join('')) > 63) letters.pop();
  return letters.join('');
}
