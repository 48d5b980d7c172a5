// Plans an undo from the journal. For each key that the undone releases touched, the first entry, `f`,
// says what the row was before them, and the last, `l`, what the job left. A row is put back only if
// the columns that the job wrote still hold what it left there.
import { raw, ROW, type Sql } from '../../../data/sql';
import { allOf, asKey } from '../../../data/stores/sql';
import type { DataStore } from '../../../data/stores/store';
import type { LayoutColumn, TableLayout } from '../../../data/stores/table';
import { findColumn } from '../../../data/table/fixed-columns';
import { anyHolds, JobTable } from '../../../data/table/job-table';
import { OP, OPERATION, type Plan } from '../plan/plan';
import { ID, RELEASE, slotOf } from '../../../data/journal/journal';
import type { Registry, Release, ReleaseDetails } from '../../../data/journal/registry';

/**
 * The table with all the columns that a deleted row needs to come back whole. Only those that the
 * job wrote are compared and updated. A mark of `missing` is then a value like any other.
 */
export async function tableToRestore(
  store: DataStore,
  name: string,
  releases: readonly ReleaseDetails[],
): Promise<JobTable> {
  const refusal = (why: string): Error => new Error(`It can't be undone: ${why}.`);
  const shape = await store.inspect(name);
  if (!shape) throw refusal(`the table ${name} is gone`);
  const identityOf = ({ scope, key, columns }: TableLayout): string =>
    JSON.stringify([scope, key.map((at) => columns[at]!.name)]);
  const { layout } = releases[0]!;
  if (releases.some((release) => identityOf(release.layout) !== identityOf(layout))) {
    throw refusal("the job's key or scope has changed since");
  }

  const written = releases.flatMap(({ layout: { columns, missing } }) => [
    ...columns.filter(({ updated }) => updated),
    ...missing,
  ]);
  const keyNames = layout.key.map((at) => layout.columns[at]!);
  const columns = shape.columns.flatMap((column): LayoutColumn[] => {
    const { type } =
      findColumn(written, column.name) ?? findColumn(keyNames, column.name) ?? column;
    const recorded = releases.map((release) => findColumn(release.columns, column.name)?.slot);
    const updated = findColumn(written, column.name) !== undefined;
    const needed = updated || findColumn(keyNames, column.name) !== undefined;
    if (needed && recorded.some((slot) => slot !== undefined && slot !== slotOf(column))) {
      throw refusal(`the column ${column.name} has got another type since`);
    }
    // A column that the application has added since gets its default.
    const restored = needed || recorded.every((slot) => slot === slotOf(column));
    if (!restored || column.generated || findColumn(layout.scope, column.name)) return [];
    return [{ name: column.name, type, updated, compared: updated }];
  });
  const key = keyNames.map((column) => columns.indexOf(findColumn(columns, column.name)!));
  if (key.includes(-1)) throw refusal('the table no longer has the columns of its key');
  return JobTable.of(store, { ...layout, columns, key, missing: [], present: [] }, shape);
}

/** Besides its key, a row has values that the job didn't write, such as a generated id. */
export const hasOtherColumns = ({ fields, key }: JobTable): boolean =>
  fields.some((field) => !field.updated && !key.includes(field));

export interface UndoRules {
  registry: Registry;
  ofJob: string;
  first: Release;
  /** A row that was deleted and came again is replaced, even if it has no other columns. */
  replaces: boolean;
}

export async function planUndo(
  plan: Plan,
  table: JobTable,
  { registry, ofJob, first, replaces }: UndoRules,
): Promise<void> {
  const { journal } = registry;
  const { restored, orderedJoin } = table.store.dialect.syntax;
  const written = table.fields.filter(({ updated }) => updated);
  const differs = (side: string): Sql =>
    anyHolds(
      written.map((field) =>
        table.differ(field, table.old(field), `${side}.${slotOf(field.column)}`),
      ),
    );
  const hasKey = table.key.map(
    ({ sql, column }) => `t.${sql} = ${asKey(restored(`f.${slotOf(column)}`, column), column)}`,
  );

  const wasThere = 'ends.first_id % 2 = 0';
  const wasLeft = 'ends.last_id % 2 = 1';
  // A row that was deleted and came again has a new id, and has lost the application's own values.
  // To come back whole it is deleted and inserted: those are its two steps.
  const wasReplaced =
    replaces || hasOtherColumns(table) ? `${wasThere} AND ends.inserts > 0` : '1 = 0';
  const operation = `CASE
    WHEN ${table.isAbsent()} THEN CASE WHEN steps.step = 1 OR NOT ${wasThere} THEN NULL
      WHEN ${wasLeft} THEN ${OP.conflict} ELSE ${OP.insert} END
    WHEN NOT ${wasLeft} OR ${differs('l')} THEN CASE WHEN steps.step = 1 THEN NULL
      WHEN NOT ${wasThere} OR ${differs('f')} THEN ${OP.conflict} END
    WHEN ${wasReplaced} THEN CASE WHEN steps.step = 0 THEN ${OP.delete} ELSE ${OP.insert} END
    WHEN steps.step = 1 THEN NULL
    WHEN NOT ${wasThere} THEN ${OP.delete}
    WHEN ${differs('f')} THEN ${OP.update} END`;

  const names = table.fields.map(({ sql }) => sql);
  await plan.add(
    names,
    `SELECT row_number() OVER (ORDER BY first_id, step), op, '', ${names.map((_, at) => `v${at}`).join(', ')}
     FROM (
       SELECT ends.first_id, steps.step, ${operation} AS op,
         ${table.fields.map(({ column }, at) => `f.${slotOf(column)} AS v${at}`).join(', ')}
       FROM (
         SELECT min(${ID}) AS first_id, max(${ID}) AS last_id,
           count(CASE WHEN ${OPERATION} = ${OP.insert} THEN 1 END) AS inserts
         FROM ${journal} WHERE ${ID} > ${first.ids[0]}
           AND ${RELEASE} IN (SELECT release_number ${registry.from(ofJob)})
         GROUP BY ${table.key.map(({ column }) => slotOf(column)).join(', ')}) ends
       ${orderedJoin} ${journal} f ON f.${ID} = ends.first_id
       ${orderedJoin} ${journal} l ON l.${ID} = ends.last_id
       CROSS JOIN (SELECT 0 AS step UNION ALL SELECT 1) steps
       LEFT JOIN ${table.sql} t ON ${allOf([...hasKey, table.inScope(ROW, raw(`f.${ID}`))])}) judged
     WHERE op IS NOT NULL`,
  );
  await plan.filled();
}
