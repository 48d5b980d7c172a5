// Finds the rows that a decision is about: all that wait, a finding's, or those of some keys.
import { valueReader } from '../../../data/columns/reader';
import { InvalidValue } from '../../../data/columns/value';
import { and, list, sql, TRUE, type Sql } from '../../../data/sql';
import { findColumn } from '../../../data/table/fixed-columns';
import { findingId, type Choice } from '../../../protocol/release';
import { isRecord } from '../../../support/json';
import { clipped, listed } from '../../../support/words';
import { OP, Plan } from '../plan/plan';
import type { Hold, TableRequest } from '../state';
import { allTables, mapTables, paired, type Tables } from '../tables';
import { copyChanges, Families, hasKeyAmong, noChangesTo, type Changes } from './changes';

/** A copy of the changes that a decision is about, each under its own number. */
export async function choose(
  request: TableRequest,
  waiting: Tables<Changes>,
  held: Hold,
  { keys, finding }: Choice,
): Promise<Tables<Changes>> {
  const among: Families[] = [];
  if (keys) among.push(await familiesOfKeys(request, waiting, keys));
  if (finding !== undefined) {
    if (!held.findings.map(findingId).includes(finding))
      throw new Error(`No rows wait for the finding ${clipped(finding, 200)}.`);
    const counts = await mapTables(waiting, ({ plan, blame }) => blame.counts(plan));
    if (
      allTables(counts)
        .flat()
        .some(([id]) => id === finding)
    )
      among.push(await Families.of(request, waiting, ({ blame }) => blame.names([finding])));
  }
  const chosen = await noChangesTo(request, waiting);
  for (const [to, from] of paired(chosen, waiting)) {
    await copyChanges(to, from, and(among.map((families) => families.include(from.table))));
    await to.plan.filled();
  }
  return chosen;
}

/** A key is an object by column, or the one value of a key of one column. A child's names its parent. */
async function familiesOfKeys(
  request: TableRequest,
  waiting: Tables<Changes>,
  keys: readonly unknown[],
): Promise<Families> {
  const { table } = waiting.parent;
  const spellings = allTables(waiting)
    .map((one) => one.table.key.slice(0, table.key.length))
    .reverse();
  const readers = table.key.map(({ type }) => valueReader({ type }));
  const rows = keys.map((key, at) => {
    const given = isRecord(key)
      ? Object.entries(key).map(([name, value]) => ({ name, value }))
      : [];
    const fields = spellings.find((key) => key.every(({ name }) => findColumn(given, name)));
    const values = fields?.map(({ name }) => findColumn(given, name)!.value) ?? [key];
    const literals = table.key.map(({ column }, place): Sql => {
      const value = isRecord(values[place]) ? null : readers[place]!(values[place]);
      if (value !== null && !(value instanceof InvalidValue))
        return table.store.syntax.literal(value, column);
      throw new Error(
        `${clipped(JSON.stringify(key), 200)} is no key of ${table.layout.table}, which needs a value for ${listed(table.key.map(({ name }) => name))}.`,
      );
    });
    return sql`(${at + 1}, ${OP.note}, '', ${list(literals)})`;
  });
  const named = await Plan.create(request, table);
  await named.add(
    table.key.map((field) => field.sql),
    sql`VALUES ${list(rows)}`,
  );
  await named.filled();
  const all = await Families.of(request, waiting, () => TRUE);
  const found = await named.numbers(hasKeyAmong(table, all.parents));
  const stray = keys.find((_, at) => !found.includes(at + 1));
  if (stray === undefined) return new Families(table, sql`FROM ${named.from}`);
  throw new Error(
    `No row with the key ${clipped(JSON.stringify(stray), 200)} waits for a decision.`,
  );
}
