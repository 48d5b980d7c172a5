// Step 2. The database compares the stage with the table, and writes into the plan what differs. No
// row passes through this thread, and no lock is held that would hold up a writer.
import {
  Alias,
  and,
  anyHolds,
  FALSE,
  list,
  or,
  parameter,
  raw,
  sql,
  STAGED,
  TRUE,
  where,
  type Sql,
} from '../../../data/sql';
import type { DataStore } from '../../../data/stores/store';
import { valueIn, type Field, type JobTable } from '../../../data/table/job-table';
import type { TableMode, TableOptions } from '../../../job/targets/table';
import { KEEP, lastNumberIn, MARK, PART, partText, REMOVE } from '../stage';
import type { StageRecord } from '../state';
import { NUMBER, OP, type Plan } from './plan';
import type { RowNotes } from './row-notes';

/** Of several rows with one key, the one that is kept. */
export const WINNER = new Alias('w');
const GONE = new Alias('g');
const NO_PART = raw("''");

/** Some parts, as a list for IN. */
export const partList = (parts: readonly string[]): Sql =>
  parts.length > 0 ? list(parts.map((part) => parameter(partText(part)))) : raw("'-'");

/** What becomes of several rows with one key. */
export interface DuplicateRule {
  keeps: 'first' | 'last';
  /** Rows that differ are rivals, since nothing says which of them is right. */
  reportsRivals: boolean;
}

/** `isOrdered`: a later row of a key is known to be the newer. */
export function duplicateRule(
  { duplicates }: TableOptions,
  mode: TableMode,
  isOrdered: boolean,
): DuplicateRule {
  const keeps = duplicates ?? (mode === 'mirror' ? 'first' : 'last');
  return { keeps, reportsRivals: duplicates === undefined && !isOrdered };
}

/** A stage, without the rows that are not to be published. */
export class StagedRows {
  /** For FROM or JOIN: the whole stage, as `STAGED`. */
  readonly from: Sql;
  /** `STAGED` is one of the rows. */
  readonly where: Sql;
  /** Its number, its part, and its mark or 0. */
  readonly order: Sql;
  readonly part: Sql;
  readonly mark: Sql;

  constructor(
    private readonly store: DataStore,
    readonly record: StageRecord,
    skippedParts: readonly string[] = [],
    condition: Sql = TRUE,
  ) {
    this.from = sql`${raw(record.name)} ${STAGED}`;
    this.order = STAGED.dot(raw(store.syntax.order.name));
    this.part = record.hasParts ? sql`coalesce(${STAGED.dot(raw(PART))}, '')` : NO_PART;
    this.mark = record.hasMarks ? sql`coalesce(${STAGED.dot(raw(MARK))}, 0)` : raw('0');
    this.where = and([
      record.hasMarks ? sql`${this.mark} <> ${KEEP}` : TRUE,
      skippedParts.length > 0 ? sql`${this.part} NOT IN (${partList(skippedParts)})` : TRUE,
      condition,
    ]);
  }

  /** With the records that were passed over. */
  async count(): Promise<number> {
    if (this.where === TRUE) return lastNumberIn(this.record);
    const rows = await this.store.number(
      sql`SELECT count(*) FROM ${this.from} WHERE ${this.where}`,
    );
    return rows + (this.record.passedOver ?? 0);
  }

  /** A FROM clause for each `STAGED` row that loses to another of its key, with that `WINNER`. */
  duplicates({ key }: JobTable, { keeps }: DuplicateRule): Sql {
    const { exact, orderedJoin, order } = this.store.syntax;
    const values = key.flatMap((field) => {
      const value = valueIn(STAGED, field);
      return field.column.loose ? [value, exact(value, field.column)] : [value];
    });
    return sql`FROM (
        SELECT ${list(values.map((value, at) => sql`${value} AS k${at}`))},
          ${raw(keeps === 'first' ? 'min' : 'max')}(${this.order}) AS winner
        FROM ${this.from} ${where(this.where)} GROUP BY ${list(values)} HAVING count(*) > 1) d
      ${orderedJoin} ${raw(this.record.name)} ${WINNER} ON ${WINNER.dot(raw(order.name))} = d.winner
      ${orderedJoin} ${this.from} ON ${and(values.map((value, at) => sql`${value} = d.k${at}`))}
      WHERE ${this.where} AND ${this.order} <> d.winner`;
  }
}

/** The fields in which two rows of one key must agree: all but those that are `volatile`. */
export const tellingFields = ({ fields, key }: JobTable): Field[] =>
  fields.filter((field) => (field.compared || !field.updated) && !key.includes(field));

/** In `StagedRows.duplicates`: the row is a rival of its winner. */
export function isRival(table: JobTable, { reportsRivals }: DuplicateRule): Sql {
  const differs = (field: Field): Sql =>
    table.differ(field, valueIn(STAGED, field), valueIn(WINNER, field));
  return reportsRivals ? anyHolds(tellingFields(table).map(differs)) : FALSE;
}

export interface Comparison {
  plan: Plan;
  table: JobTable;
  staged: StagedRows;
  notes: RowNotes;
  mode: TableMode;
  duplicates: DuplicateRule;
}

/** Plans the inserts and updates, and the deletes that the source itself names. */
export async function planChanges(comparison: Comparison): Promise<void> {
  const { plan, table, staged, notes, mode, duplicates } = comparison;
  const { ascending, hasMarks } = staged.record;
  const rows = lastNumberIn(staged.record);
  const { order, part } = staged;
  const loses = sql`CASE WHEN ${isRival(table, duplicates)} THEN ${OP.rival} ELSE ${OP.duplicate} END`;
  const losers = ascending
    ? 0
    : await plan.add(
        [],
        sql`SELECT ${order}, ${loses}, ${part} ${staged.duplicates(table, duplicates)}`,
      );
  if (losers > 0) await plan.grown();

  const isRemoval = hasMarks ? sql`${staged.mark} = ${REMOVE}` : FALSE;
  const differs = table.differsFrom(STAGED);
  const operation = sql`CASE
    WHEN ${isRemoval} THEN CASE WHEN NOT (${table.isAbsent()} OR ${table.isMarked()}) THEN ${OP.delete} END
    WHEN ${table.isAbsent()} THEN ${mode === 'update' ? OP.filtered : OP.insert}
    WHEN ${differs} THEN ${OP.update}
    WHEN ${notes.differFrom(part)} THEN ${OP.note} END`;
  const wins = sql`NOT EXISTS (SELECT 1 FROM ${raw(plan.name)} x WHERE x.${NUMBER} = ${order})`;
  const { rowsAStatement } = plan.store.syntax;
  for (let done = 0; done < rows; done += rowsAStatement) {
    await plan.heedStop();
    const conditions = [
      rowsAStatement < rows ? sql`${order} BETWEEN ${done + 1} AND ${done + rowsAStatement}` : TRUE,
      staged.where,
      // Put as a test that a planner can estimate, and that passes most rows by quickly.
      or([table.isAbsent(), differs, isRemoval, notes.differFrom(part)]),
      hasMarks ? sql`${operation} IS NOT NULL` : TRUE,
      losers > 0 ? wins : TRUE,
    ];
    await plan.add(
      table.fields.map((field) => field.sql),
      sql`SELECT ${order}, ${operation}, ${part}, ${list(table.fields.map((field) => valueIn(STAGED, field)))}
        FROM ${staged.from} LEFT JOIN ${table.from} ON ${table.hasKeyOf(STAGED)}
        ${notes.joinedTo(STAGED)}
        WHERE ${and(conditions)}`,
    );
  }
}

/**
 * Plans a delete for each of the job's rows whose key is nowhere in the stage. If rows may have
 * shifted between pages, only one that the pass before also missed is deleted.
 */
export async function planRemovals(
  { plan, table, staged, notes }: Comparison,
  { shifted, followsSweep }: { shifted: boolean; followsSweep: boolean },
): Promise<void> {
  const gone = goneKeys(table, staged.record);
  if (!gone) return;
  const goes = !shifted ? TRUE : followsSweep ? notes.wasMissed : FALSE;
  const operation = sql`CASE WHEN ${goes} THEN ${OP.delete} ELSE ${OP.missed} END`;
  await addGone({ plan, table, notes }, gone, operation, lastNumberIn(staged.record));
}

/** A query for the keys of the job's rows that the pass did not give. Undefined if it gave all. */
export function goneKeys(table: JobTable, { name, mayBeGone }: StageRecord): Sql | undefined {
  if (mayBeGone === null) return undefined;
  const rows = mayBeGone
    ? sql`${raw(mayBeGone)} ${GONE} ${table.joinedTo(GONE)} ${where(and(table.liveInScope()))}`
    : sql`${table.from} ${where(table.isLive())}`;
  const key = table.key.map(({ column }) => column);
  return table.store.syntax.notStaged(sql`SELECT ${table.oldKey()} FROM ${rows}`, name, key);
}

/** Adds the keys that a query gives, in their order, numbered on from `lastNumber`. */
export async function addGone(
  { plan, table, notes }: Pick<Comparison, 'plan' | 'table' | 'notes'>,
  keys: Sql,
  operation: Sql,
  lastNumber: number,
): Promise<number> {
  const { exact } = plan.store.syntax;
  const inKeyOrder = table.key.map((field) => exact(valueIn(GONE, field), field.column));
  await plan.heedStop();
  return plan.add(
    table.key.map((field) => field.sql),
    sql`SELECT ${lastNumber} + row_number() OVER (ORDER BY ${list(inKeyOrder)}), ${operation},
        ${notes.part}, ${list(table.key.map((field) => valueIn(GONE, field)))}
      FROM (${keys}) ${GONE} ${notes.joinedTo(GONE)}`,
  );
}
