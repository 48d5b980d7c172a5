// Step 2 for a child table, once its parents are planned. A parent *stands* if it is the row of the
// stage that its key will have: it wins over its duplicates, and its part is published. The children
// of such a parent are made equal to its list, and those of a deleted parent go. All others stay.
import { Alias, and, list, PLANNED, raw, sql, STAGED, TRUE, type Sql } from '../../../data/sql';
import type { StoreColumn } from '../../../data/stores/table';
import { findColumn } from '../../../data/table/fixed-columns';
import { valueIn } from '../../../data/table/job-table';
import type { TableOptions } from '../../../job/targets/table';
import { counted } from '../../../support/words';
import type { Verdict } from '../../pass/verdict';
import { Link } from '../../../data/table/link';
import { BROKEN_LIST, MARK, NO_LIST, PARENT } from '../stage';
import type { ChildStageRecord, TableRequest } from '../state';
import { addGone, duplicateRule, planChanges, StagedRows } from './compare';
import { numberCopies } from './copies';
import { NUMBER, OP, opIs, PLACE, Plan } from './plan';
import type { Planned, PlannedTable } from './planned';
import { rivalsIn } from './rivals';
import { RowNotes } from './row-notes';

const OWNER = new Alias('o');

export async function planChildren(
  request: TableRequest,
  parent: Planned,
  stage: ChildStageRecord,
  { table, isNew, stageColumns }: PlannedTable & { stageColumns: readonly StoreColumn[] },
  options: TableOptions,
): Promise<Planned> {
  const { store } = request;
  const key = table.key.map(({ column }) => column.name);
  await store.dialect.schema.prepareJoins(stage.name, key, 'stage');
  const plan = await Plan.create(request, table);
  const parents = new Parents(parent, stage);
  const isItem = and([
    stage.hasMarks ? sql`${STAGED.dot(raw(MARK))} IS NULL` : TRUE,
    sql`${STAGED.dot(raw(PARENT))} IN (SELECT ${parent.staged.order} ${parents.standing})`,
  ]);
  const staged = new StagedRows(store, stage, [], isItem);
  if (options.key === false) await numberCopies(request, table, staged);
  const [notes, duplicates] = [RowNotes.none(table), duplicateRule(options, 'mirror', false)];
  const comparison = { plan, table, staged, notes, duplicates, mode: 'mirror' } as const;
  await planChanges(comparison);

  const link = new Link(parent.table, table);
  const columns = [...table.key.map(({ column }) => column), findColumn(stageColumns, PARENT)!];
  /** A query for the keys of these parents' children that are not in the stage with them. */
  const unlisted = (owners: Sql): Sql =>
    store.syntax.notStaged(
      sql`SELECT ${table.oldKey()}, ${OWNER.dot(NUMBER)} AS ${raw(PARENT)}
        FROM (${owners}) ${OWNER} ${store.syntax.unindexedJoin} ${table.from} ON ${link.isChildOf(OWNER)}
        WHERE ${and(table.liveInScope())}`,
      stage.name,
      columns,
    );
  const gone = await addGone(comparison, unlisted(parents.withWholeList()), OP.delete, stage.rows);
  // A parent that is only marked as missing is still there, and so are its children.
  if (parent.tally.delete > 0 && parent.table.layout.missing.length === 0)
    await addGone(comparison, unlisted(parents.deleted()), OP.delete, stage.rows + gone);
  await plan.filled();

  const verdicts: Verdict[] = [];
  for (const [mark, cause] of stage.hasMarks ? gapsIn(stage) : []) {
    if (!(await store.number(sql`SELECT count(*) FROM (${parents.marked(mark)}) marks`))) continue;
    const kept = await store.number(
      sql`SELECT count(*) FROM (${unlisted(parents.withMark(mark))}) kept`,
    );
    const reason = `${stage.layout.table} keeps ${counted(kept, 'row')} that did not come, since ${cause}.`;
    if (kept > 0) verdicts.push({ status: 'PARTIAL', reason });
  }
  const tally = await plan.tally();
  return {
    ...{ ...comparison, options, isNew, gone, verdicts },
    givenFor: parents.hasWholeList(),
    tally,
    rivals: await rivalsIn(comparison, tally.rival),
    offered: await staged.count(),
    size: await table.size(),
  };
}

/** Children that stay for want of a whole list may be out of date, and the run must say why. */
const gapsIn = ({ list }: ChildStageRecord): [mark: number, cause: string][] => [
  [NO_LIST, `their parents came without ${list}. If that means none, have transform give []`],
  [BROKEN_LIST, "the key of a rejected item in their parent's list could not be read"],
];

/** Queries for some of the parents. Each gives their numbers and keys. */
class Parents {
  /** A FROM clause, whose `STAGED` rows are the parents that stand. */
  readonly standing: Sql;

  constructor(
    private readonly parent: Planned,
    private readonly children: ChildStageRecord,
  ) {
    const { plan, staged, tally } = parent;
    const wins = sql`NOT EXISTS (SELECT 1 FROM ${plan.from}
      WHERE ${PLACE} = ${staged.order} AND ${opIs('duplicate', 'rival', 'filtered')})`;
    this.standing = sql`FROM ${staged.from} WHERE ${and([
      staged.where,
      staged.record.hasMarks ? sql`${STAGED.dot(raw(MARK))} IS NULL` : TRUE,
      tally.duplicate + tally.rival + tally.filtered > 0 ? wins : TRUE,
    ])}`;
  }

  /** A condition on the `STAGED` parent. */
  hasWholeList(): Sql {
    const { table, staged } = this.parent;
    if (!this.children.hasMarks) return TRUE;
    return table.store.syntax.notAmong(staged.order, this.marked(NO_LIST, BROKEN_LIST));
  }

  withWholeList(): Sql {
    const parents = this.thatStand(this.hasWholeList());
    // The limit cuts nothing. It has the marks read once, before any join, and not for each child.
    return this.children.hasMarks
      ? sql`${parents} LIMIT ${this.parent.staged.record.rows}`
      : parents;
  }

  withMark(mark: number): Sql {
    return this.thatStand(sql`${this.parent.staged.order} IN (${this.marked(mark)})`);
  }

  deleted(): Sql {
    return sql`SELECT ${PLACE}, ${this.keyIn(PLANNED)} FROM ${this.parent.plan.from} WHERE ${opIs('delete')}`;
  }

  /** Their numbers alone. */
  marked(...marks: number[]): Sql {
    return sql`SELECT ${raw(PARENT)} FROM ${raw(this.children.name)} WHERE ${raw(MARK)} IN (${list(marks)})`;
  }

  private thatStand(condition: Sql): Sql {
    return sql`SELECT ${this.parent.staged.order} AS ${NUMBER}, ${this.keyIn(STAGED)} ${this.standing} AND ${condition}`;
  }

  private keyIn(row: Alias): Sql {
    return list(this.parent.table.key.map((field) => valueIn(row, field)));
  }
}
