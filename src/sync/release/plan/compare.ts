// Step 2. The database compares the stage, called `s`, with the table, and writes into the plan what
// differs. No row passes through this thread, and no lock is held that would hold up a writer.
import type { TableMode } from '../../../job/targets/table';
import { allOf, textLiteral } from '../../../data/stores/sql';
import type { DataStore } from '../../../data/stores/store';
import type { JobTable } from '../../../data/table/job-table';
import { KEEP, MARK, PART, partText, REMOVE } from '../stage';
import type { StageRecord } from '../state';
import { NUMBER, OP, type Plan } from './plan';
import type { RowNotes } from './row-notes';

/** A stage, without the rows that are not to be published. */
export class StagedRows {
  /** `s` is one of them. */
  readonly where: string;
  readonly order: string;
  readonly part: string;

  constructor(
    private readonly store: DataStore,
    readonly record: StageRecord,
    readonly skippedParts: readonly string[] = [],
    /** Further conditions on `s`. */
    private readonly conditions: readonly string[] = [],
  ) {
    const skipped = skippedParts.map((part) => textLiteral(store.dialect, partText(part)));
    this.order = `s.${store.dialect.syntax.order.name}`;
    this.part = record.hasParts ? `coalesce(s.${PART}, '')` : "''";
    this.where = allOf([
      ...(record.hasMarks ? [`coalesce(s.${MARK}, 0) <> ${KEEP}`] : []),
      ...(skipped.length > 0 ? [`${this.part} NOT IN (${skipped.join(', ')})`] : []),
      ...conditions,
    ]);
  }

  count(): Promise<number> {
    const { name, rows } = this.record;
    if (this.where === '1 = 1') return Promise.resolve(rows);
    return this.store.number(`SELECT count(*) FROM ${name} s WHERE ${this.where}`);
  }

  without(parts: readonly string[]): StagedRows {
    const { store, record, skippedParts, conditions } = this;
    return new StagedRows(store, record, [...skippedParts, ...parts], conditions);
  }

  /** A FROM clause, whose `s` are the rows that lose to another of their key. */
  duplicates({ key }: JobTable, mode: TableMode): string {
    const { exact } = this.store.dialect.syntax;
    const values = key.flatMap(({ sql, column }) => [
      `s.${sql}`,
      ...(column.loose ? [exact(`s.${sql}`, column)] : []),
    ]);
    const { name } = this.record;
    return `FROM (
        SELECT ${values.map((value, at) => `${value} AS k${at}`).join(', ')},
          ${mode === 'mirror' ? 'min' : 'max'}(${this.order}) AS winner
        FROM ${name} s WHERE ${this.where} GROUP BY ${values.join(', ')} HAVING count(*) > 1) d
      ${this.store.dialect.syntax.orderedJoin} ${name} s
        ON ${allOf(values.map((value, at) => `${value} = d.k${at}`))}
      WHERE ${this.where} AND ${this.order} <> d.winner`;
  }
}

export interface Comparison {
  plan: Plan;
  table: JobTable;
  staged: StagedRows;
  notes: RowNotes;
  mode: TableMode;
}

/** Plans the inserts and updates, and the deletes that the source itself names. */
export async function planChanges({ plan, table, staged, notes, mode }: Comparison): Promise<void> {
  const { name, rows, ascending, hasMarks } = staged.record;
  const { order, part } = staged;
  const duplicates = ascending
    ? 0
    : await plan.add(
        [],
        `SELECT ${order}, ${OP.duplicate}, ${part} ${staged.duplicates(table, mode)}`,
      );
  if (duplicates > 0) await plan.grown();

  const isRemoval = hasMarks ? `coalesce(s.${MARK}, 0) = ${REMOVE}` : '1 = 0';
  const differs = table.differsFrom('s');
  const operation = `CASE
    WHEN ${isRemoval} THEN CASE WHEN NOT (${table.isAbsent()} OR ${table.isMarked()}) THEN ${OP.delete} END
    WHEN ${table.isAbsent()} THEN ${mode === 'update' ? OP.filtered : OP.insert}
    WHEN ${differs} THEN ${OP.update}
    WHEN ${notes.differFrom(part)} THEN ${OP.note} END`;
  const wins = `NOT EXISTS (SELECT 1 FROM ${plan.name} x WHERE x.${NUMBER} = ${order})`;
  const { rowsAStatement } = plan.store.dialect.syntax;
  for (let done = 0; done < rows; done += rowsAStatement) {
    await plan.heedStop();
    const conditions = [
      ...(rowsAStatement < rows
        ? [`${order} BETWEEN ${done + 1} AND ${done + rowsAStatement}`]
        : []),
      staged.where,
      // Put as a test that a planner can estimate, and that passes most rows by quickly.
      `(${[table.isAbsent(), differs, isRemoval, notes.differFrom(part)].join(' OR ')})`,
      ...(hasMarks ? [`${operation} IS NOT NULL`] : []),
      ...(duplicates > 0 ? [wins] : []),
    ];
    await plan.add(
      table.fields.map(({ sql }) => sql),
      `SELECT ${order}, ${operation}, ${part}, ${table.fields.map(({ sql }) => `s.${sql}`).join(', ')}
       FROM ${name} s LEFT JOIN ${table.sql} t ON ${table.hasKeyOf('s')}
       ${notes.joinedTo(table.key.map(({ sql }) => `s.${sql}`))}
       WHERE ${allOf(conditions)}`,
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
  const { exact, notStaged } = plan.store.dialect.syntax;
  const { name, rows } = staged.record;
  const gone = notStaged(
    `SELECT ${table.oldKey()} FROM ${table.sql} t WHERE ${table.isLive()}`,
    name,
    table.key.map(({ column }) => column),
  );
  const key = table.key.map(({ sql }) => `g.${sql}`);
  const inKeyOrder = table.key.map(({ column }, at) => exact(key[at]!, column));
  const goes = !shifted ? '1 = 1' : followsSweep ? notes.wasMissed : '1 = 0';
  await plan.heedStop();
  await plan.add(
    table.key.map(({ sql }) => sql),
    `SELECT ${rows} + row_number() OVER (ORDER BY ${inKeyOrder.join(', ')}),
       CASE WHEN ${goes} THEN ${OP.delete} ELSE ${OP.missed} END, ${notes.part}, ${key.join(', ')}
     FROM (${gone}) g ${notes.joinedTo(key)}`,
  );
}
