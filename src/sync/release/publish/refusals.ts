import { REJECTED_SAMPLE_SIZE, type RejectedRow } from '../../../protocol/outcome';
import { counted, listed } from '../../../support/words';
import type { Verdict } from '../../pass/verdict';
import { picked } from '../../../data/stores/rows';
import type { Refusal } from '../../../data/stores/table';
import { keyInWords, shownRow } from '../../targets/shown';
import { findColumn } from '../../../data/table/fixed-columns';
import { list, PLANNED, sql } from '../../../data/sql';
import { valueIn, type JobTable } from '../../../data/table/job-table';
import { opIs, PLACE, REFUSAL, type Op, type Plan } from '../plan/plan';

const KEYS_NAMED = 5;

/** The job's own table goes without saying. */
export const inChildTable = ({ layout }: JobTable): string =>
  layout.inherited ? ` in ${layout.table}` : '';

/** The first rows of a plan that have this operation, each named by its key. */
export async function namedRows(
  plan: Plan,
  table: JobTable,
  op: Op,
  most = REJECTED_SAMPLE_SIZE,
): Promise<(Refusal & { key: string; value?: string })[]> {
  const { fields, key, layout } = table;
  const rows = await plan.store.select(
    sql`SELECT ${list([PLANNED.dot(REFUSAL), ...fields.map((field) => valueIn(PLANNED, field))])}
      FROM ${plan.from} WHERE ${opIs(op)} ORDER BY ${PLACE} LIMIT ${most}`,
    ['text', ...fields.map(({ type }) => type)],
  );
  return rows.map(([text, ...values]) => {
    const refusal = JSON.parse(String(text ?? '{"reason":""}')) as Refusal;
    const column = refusal.column === undefined ? undefined : findColumn(fields, refusal.column);
    const value = column && shownRow(fields, values)[column.name];
    const named = keyInWords(shownRow(key, picked(values, layout.key)));
    return { ...refusal, key: named, value: value ?? undefined };
  });
}

export async function refusedRows(plan: Plan, table: JobTable): Promise<RejectedRow[]> {
  return (await namedRows(plan, table, 'refused')).map(({ key, column, value, reason }) => ({
    location: `key ${key}${inChildTable(table)}`,
    column,
    value,
    reason: `The database refused the row: ${reason}`,
  }));
}

/** `advice` says what to do about rows that the database won't let go. */
export async function verdictOnStaying(
  plan: Plan,
  table: JobTable,
  count: number,
  advice: string,
): Promise<Verdict[]> {
  if (count === 0) return [];
  const named = await namedRows(plan, table, 'staying', KEYS_NAMED);
  const rows = listed(named.map(({ key, reason }) => `${key} (${reason})`));
  const more = count > named.length ? ' and others' : '';
  const reason = `${counted(count, 'row')}${inChildTable(table)} could not be deleted, and ${count === 1 ? 'stays' : 'stay'}: ${rows}${more}. ${advice}`;
  return [{ status: 'PARTIAL', reason: reason.trimEnd() }];
}
