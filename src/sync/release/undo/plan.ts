// Plans an undo from the journal. For each key that the undone releases touched, its first entry says
// what the row was before them, and its last what the job left. A row is put back only if the columns
// that the job wrote still hold what it left there. A deleted row takes its other columns from the
// entry of its delete, which has the last that the application wrote.
import type { Eras } from '../../../data/journal/eras';
import { ID, OPERATION, RELEASE } from '../../../data/journal/journal';
import type { Era, Registry, Release } from '../../../data/journal/registry';
import {
  Alias,
  and,
  anyHolds,
  ENTRY,
  FALSE,
  list,
  PLANNED,
  raw,
  sql,
  TRUE,
  type Sql,
} from '../../../data/sql';
import type { DataStore } from '../../../data/stores/store';
import type { LayoutColumn, TableLayout } from '../../../data/stores/table';
import { findColumn } from '../../../data/table/fixed-columns';
import { JobTable, type Field } from '../../../data/table/job-table';
import { OP, type Plan } from '../plan/plan';
import type { Applying } from '../publish/apply';
import { PART } from '../stage';

const FIRST = new Alias('f');
const LAST = new Alias('l');
const DELETED = new Alias('d');

/** A mark of `missing` is a value like any other. */
const writes = ({ layout: { columns, missing } }: Era, name: string): boolean =>
  findColumn(columns, name)?.updated === true || findColumn(missing, name) !== undefined;

const records = ({ columns }: Era, name: string): boolean =>
  findColumn(columns, name) !== undefined;

/** The table with all that the journal has of it. Only the columns that the job wrote are updated. */
export async function tableToRestore(
  store: DataStore,
  name: string,
  eras: readonly Era[],
): Promise<JobTable> {
  const refusal = (why: string): Error => new Error(`It can't be undone: ${why}.`);
  const shape = await store.inspect(name);
  if (!shape) throw refusal(`the table ${name} is gone`);
  const identityOf = ({ scope, key, columns }: TableLayout): string =>
    JSON.stringify([
      scope.map(({ name, value }) => [name, String(value)]),
      key.map((at) => columns[at]!.name),
    ]);
  const { layout } = eras.at(-1)!;
  if (eras.some((era) => identityOf(era.layout) !== identityOf(layout))) {
    throw refusal("the job's key or scope has changed since");
  }

  const columns = shape.columns.flatMap(({ name, type: held, generated }): LayoutColumn[] => {
    if (generated || findColumn(layout.scope, name) || !eras.some((era) => records(era, name)))
      return [];
    const updated = eras.some((era) => writes(era, name));
    const isAsItWas = findColumn(eras.at(-1)!.columns, name)?.type === held;
    const type = (isAsItWas && findColumn(layout.columns, name)?.type) || held;
    return [{ name, type, updated, compared: updated }];
  });
  const key = layout.key.map((at) =>
    columns.indexOf(findColumn(columns, layout.columns[at]!.name)!),
  );
  if (key.includes(-1)) throw refusal('the table no longer has the columns of its key');
  // A null in the plan may stand for the default of a column that was added later.
  const optional = shape.columns.map((column) =>
    eras.every((era) => records(era, column.name)) ? column : { ...column, notNull: false },
  );
  return JobTable.of(
    store,
    { ...layout, columns, key, missing: [], present: [] },
    { ...shape, columns: optional },
  );
}

/** Besides its key, a row has values that the job didn't write, such as a generated id. */
export const hasOtherColumns = ({ fields, key }: JobTable): boolean =>
  fields.some((field) => !field.updated && !key.includes(field));

export interface UndoRules {
  registry: Registry;
  /** A condition on releases: the job's, from the first that is taken back. */
  ofUndone: Sql;
  undone: readonly Release[];
  /** A row that was deleted and came again is replaced, even if it has no other columns. */
  replaces: boolean;
}

export class UndoPlanner {
  /** The written fields, grouped by the eras in which they were. Mostly there is one group. */
  private readonly groups: { fields: Field[]; wrote: Sql; first: Alias; last: Alias }[];
  /** For each era, the fields that its rows had. Eras with the same fields share one entry. */
  private readonly recorded = new Map<string, Field[]>();

  constructor(
    private readonly table: JobTable,
    private readonly eras: Eras,
    private readonly rules: UndoRules,
  ) {
    const groups = new Map<string, (typeof this.groups)[number]>();
    for (const field of table.fields.filter(({ updated }) => updated)) {
      const wrote = eras.within(ENTRY, (era) => writes(era, field.name));
      const [first, last] = [FIRST, LAST].map((side) =>
        wrote === TRUE ? side : new Alias(`${table.store.spell(side)}${groups.size}`),
      ) as [Alias, Alias];
      const group = groups.get(table.store.spell(wrote)) ?? { fields: [], wrote, first, last };
      group.fields.push(field);
      groups.set(table.store.spell(wrote), group);
    }
    this.groups = [...groups.values()];
    for (const era of eras.all)
      this.recorded.set(
        this.lackedIn(era),
        table.fields.filter(({ name }) => records(era, name)),
      );
  }

  /** A row that was deleted before a column was added gets that column's default. */
  get inserts(): Applying['inserts'] {
    return [...this.recorded.values()].map((fields, at) => ({
      rows: sql`${PLANNED.dot(raw(PART))} = '${at}'`,
      fields,
    }));
  }

  async fill(plan: Plan): Promise<void> {
    const { table, eras, rules } = this;
    const journal = raw(rules.registry.journal);
    const entry = (join: Sql, alias: Alias): Sql =>
      sql`${join} ${journal} ${alias} ON ${alias.dot(ID)} = ends.${alias}_id`;
    const sometimes = this.groups
      .filter(({ wrote }) => wrote !== TRUE)
      .flatMap(({ first, last }) => [first, last]);
    const era = [...this.recorded.keys()].map(
      (lacked, at) =>
        sql`WHEN ${eras.within(DELETED, (one) => this.lackedIn(one) === lacked)} THEN '${at}'`,
    );
    const values = table.fields.map((_, at) => sql`v${at}`);
    await plan.add(
      table.fields.map((field) => field.sql),
      sql`SELECT row_number() OVER (ORDER BY f_id, step), op, era, ${list(values)}
        FROM (
          SELECT ends.f_id, steps.step, ${this.operation()} AS op, CASE ${list(era, ' ')} END AS era,
            ${list(table.fields.map((field, at) => sql`${this.restored(field)} AS ${values[at]!}`))}
          FROM (${this.ends()}) ends
          ${list(
            [FIRST, LAST].map((alias) => entry(table.store.syntax.orderedJoin, alias)),
            ' ',
          )}
          ${list(
            [DELETED, ...sometimes].map((alias) => entry(sql`LEFT JOIN`, alias)),
            ' ',
          )}
          CROSS JOIN (SELECT 0 AS step UNION ALL SELECT 1) steps
          LEFT JOIN ${table.from} ON ${table.hasKeyLike(({ column }) => eras.valueIn(FIRST, column))}) judged
        WHERE op IS NOT NULL`,
    );
    await plan.filled();
  }

  /** A query: for each key, the ids of the entries that matter, and whether it became a new row. */
  private ends(): Sql {
    const { table, eras } = this;
    const { registry, ofUndone, undone, replaces } = this.rules;
    const id = ENTRY.dot(ID);
    const idIf = (condition: Sql): Sql => sql`CASE WHEN ${condition} THEN ${id} END`;
    const isA = (change: Sql): Sql => sql`${ENTRY.dot(OPERATION)} = ${change}`;
    // What an undo among them put back is the same row as before. A child goes with any delete.
    const undos = undone.filter(({ undoes = 0 }) => undoes >= undone[0]!.number && !replaces);
    const isAnew =
      undos.length === 0
        ? TRUE
        : sql`${ENTRY.dot(RELEASE)} NOT IN (${list(undos.map(({ number }) => number))})`;
    const inserts = sql`count(${idIf(and([isA(OP.insert), isAnew]))})`;
    const deletes = idIf(isA(OP.delete));
    const ofGroups = this.groups
      .filter(({ wrote }) => wrote !== TRUE)
      .map(
        ({ wrote, first, last }) =>
          sql`min(${idIf(wrote)}) AS ${first}_id, max(${idIf(wrote)}) AS ${last}_id`,
      );
    return sql`SELECT ${list([sql`min(${id}) AS f_id, max(${id}) AS l_id, ${inserts} AS inserts`, ...ofGroups])},
        CASE WHEN ${inserts} > 0 THEN min(${deletes}) ELSE max(${deletes}) END AS d_id
      FROM ${raw(registry.journal)} ${ENTRY} WHERE ${id} > ${undone[0]!.ids[0]}
        AND ${ENTRY.dot(RELEASE)} IN (SELECT release_number ${registry.from(ofUndone)})
      GROUP BY ${list(table.key.map(({ column }) => eras.valueIn(ENTRY, column)))}`;
  }

  /**
   * A row that was deleted and came again has a new id, and has lost the application's own values.
   * To come back whole it is deleted and inserted: those are its two steps.
   */
  private get wasReplaced(): Sql {
    const canDiffer = this.rules.replaces || hasOtherColumns(this.table);
    return canDiffer ? sql`(ends.f_id % 2 = 0 AND ends.inserts > 0)` : FALSE;
  }

  private operation(): Sql {
    const { table, eras } = this;
    const [wasThere, wasLeft] = [sql`ends.f_id % 2 = 0`, sql`ends.l_id % 2 = 1`];
    const differs = (field: Field, value: Sql): Sql => table.differ(field, table.old(field), value);
    const wasEdited = anyHolds(
      this.groups.flatMap(({ fields, last }) =>
        fields.map(
          (field) =>
            sql`${last.dot(ID)} % 2 = 1 AND ${differs(field, eras.valueIn(last, field.column))}`,
        ),
      ),
    );
    const wasOtherwise = anyHolds(
      this.groups.flatMap(({ fields }) =>
        fields.map((field) => differs(field, this.restored(field))),
      ),
    );
    return sql`CASE
      WHEN ${table.isAbsent()} THEN CASE WHEN steps.step = 1 OR NOT ${wasThere} THEN NULL
        WHEN ${wasLeft} THEN ${OP.conflict} ELSE ${OP.insert} END
      WHEN NOT ${wasLeft} OR ${wasEdited} THEN CASE WHEN steps.step = 1 THEN NULL
        WHEN NOT ${wasThere} OR ${wasOtherwise} THEN ${OP.conflict} END
      WHEN ${this.wasReplaced} THEN CASE WHEN steps.step = 0 THEN ${OP.delete} ELSE ${OP.insert} END
      WHEN steps.step = 1 THEN NULL
      WHEN NOT ${wasThere} THEN ${OP.delete}
      WHEN ${wasOtherwise} THEN ${OP.update} END`;
  }

  /** The value that the field is to have again. */
  private restored(field: Field): Sql {
    const { table, eras } = this;
    const valueIn = (entry: Alias): Sql => eras.valueIn(entry, field.column);
    const group = this.groups.find(({ fields }) => fields.includes(field));
    if (table.key.includes(field) || group?.wrote === TRUE) return valueIn(FIRST);
    if (!group) return valueIn(DELETED);
    // Where the job never wrote it in this row, it is one of the application's columns.
    const id = group.first.dot(ID);
    return sql`CASE WHEN ${id} <= coalesce(ends.d_id, ${id}) THEN ${valueIn(group.first)}
      WHEN ${id} IS NULL AND NOT (${table.isAbsent()} OR ${this.wasReplaced}) THEN ${table.old(field)}
      ELSE ${valueIn(DELETED)} END`;
  }

  private lackedIn(era: Era): string {
    return JSON.stringify(
      this.table.fields.filter(({ name }) => !records(era, name)).map(({ name }) => name),
    );
  }
}
