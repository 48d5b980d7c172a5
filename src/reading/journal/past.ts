// A table as it was. A row that no later release has touched is as it is now. Any other is as its
// first later change found it, or wasn't there if that change was an insert.
import { InvalidQuery } from '../../protocol/rows';
import { moment } from '../../support/words';
import { Eras } from '../../data/journal/eras';
import { ID } from '../../data/journal/journal';
import { Registry, type TableRecord } from '../../data/journal/registry';
import { Alias, and, ENTRY, list, ROW, sql, type Sql } from '../../data/sql';
import { findColumn } from '../../data/table/fixed-columns';
import type { ShownTable } from '../shown-table';
import { firstSince, lastGap } from './position';

const OTHER = new Alias('o');

/** Stands in a FROM clause for the table, with the same columns. */
export async function tableAt(table: ShownTable, at: number): Promise<Sql> {
  const { store, shape, identity, querying } = table;
  const registry = new Registry(store, shape.name);
  const record = await recordReaching(table, registry, at);
  const later = sql`release_number >= ${await firstSince(at + 1, registry, record)} AND journaled = 1`;
  const [first] = await registry.releases(later, 1);
  const journal = first && (await store.inspect(registry.journal));
  if (!journal) return store.name(shape.name);

  const eras = new Eras(store, journal, await registry.eras(later));
  // The journal's index finds a row by one slot for each column of the key.
  const slotsOf = (name: string): Set<unknown> =>
    new Set(eras.all.map(({ columns }) => findColumn(columns, name)?.slot));
  if (identity.some(({ name }) => slotsOf(name).size > 1))
    throw new InvalidQuery("at: the table's key has since changed its name or its type.");

  const { copied, restored } = store.syntax;
  const entries = store.name(journal.name);
  const isLater = (entry: Alias): Sql => sql`${entry.dot(ID)} > ${first.ids[0]}`;
  const noEntryOf = (key: Sql[], ...more: Sql[]): Sql => {
    const same = identity.map(
      (column, index) => sql`${eras.valueIn(OTHER, column)} = ${key[index]!}`,
    );
    // With a sum, no planner prefers the range of ids to the index of keys.
    const condition = and([...same, sql`${OTHER.dot(ID)} + 0 > ${first.ids[0]}`, ...more]);
    return sql`NOT EXISTS (SELECT 1 FROM ${entries} ${OTHER} WHERE ${condition})`;
  };
  const now = (name: string): Sql => ROW.dot(store.name(name));
  const untouched = noEntryOf(identity.map((column) => copied(now(column.name), column)));
  const foundFirst = and([
    querying.stillWanted,
    isLater(ENTRY),
    sql`${ENTRY.dot(ID)} % 2 = 0`,
    noEntryOf(
      identity.map((column) => eras.valueIn(ENTRY, column)),
      sql`${OTHER.dot(ID)} + 0 < ${ENTRY.dot(ID)}`,
    ),
  ]);
  const before = shape.columns.map((column) =>
    restored(sql`(${eras.valueIn(ENTRY, column)})`, column),
  );
  return sql`(SELECT ${list(shape.columns.map(({ name }) => now(name)))}
      FROM ${store.name(shape.name)} ${ROW} WHERE ${and([querying.stillWanted, untouched])}
    UNION ALL SELECT ${list(before)} FROM ${entries} ${ENTRY} WHERE ${foundFirst})`;
}

async function recordReaching(
  { view, owners }: ShownTable,
  registry: Registry,
  at: number,
): Promise<TableRecord> {
  const isJournaled =
    owners[0]!.kind === 'table' && view.jobs.every(({ table }) => table.keepsChanges !== false);
  const record = isJournaled ? await registry.record() : undefined;
  if (!record) {
    throw new InvalidQuery(
      'at: this table has no record of its changes. Only a table target keeps one, unless it has keepChanges: false.',
    );
  }
  const { recordedSince } = await lastGap(view, registry, record);
  if (recordedSince === null || at >= recordedSince) return record;
  throw new InvalidQuery(
    `at: the record of changes reaches back to ${moment(recordedSince)}, and no further. See keepChanges.`,
  );
}
