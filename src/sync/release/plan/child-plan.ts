// Step 2 for a child table, once its parents are planned. A parent *stands* if it is the row of the
// stage that its key will have: it wins over its duplicates, and its part is published. The children
// of such a parent are made equal to its list, and those of a deleted parent go. All others stay.
import type { TableOptions } from '../../../job/targets/table';
import { counted } from '../../../support/words';
import type { Verdict } from '../../pass/verdict';
import { allOf } from '../../../data/stores/sql';
import { findColumn } from '../../../data/table/fixed-columns';
import type { JobTable } from '../../../data/table/job-table';
import { planChanges, StagedRows } from './compare';
import { NUMBER, OP, opIs, Plan } from './plan';
import type { Planned } from './planned';
import { RowNotes } from './row-notes';
import { BROKEN_LIST, inspectStage, MARK, NO_LIST, PARENT } from '../stage';
import type { ChildStageRecord, TableRequest } from '../state';
import { Link } from '../../targets/table/children/link';

export async function planChildren(
  request: TableRequest,
  parent: Planned,
  stage: ChildStageRecord,
  { table, isNew, options }: { table: JobTable; isNew: boolean; options: TableOptions },
): Promise<Planned> {
  const { store } = request;
  const key = table.key.map(({ column }) => column.name);
  await store.dialect.schema.prepareJoins(stage.name, key, 'stage');
  const plan = await Plan.create(request, table);
  const parents = new Parents(parent, stage);
  const staged = new StagedRows(
    store,
    stage,
    [],
    [
      ...(stage.hasMarks ? [`s.${MARK} IS NULL`] : []),
      `s.${PARENT} IN (SELECT ${parent.staged.order} ${parents.standing})`,
    ],
  );
  const comparison = { plan, table, staged, notes: RowNotes.none(table), mode: 'mirror' } as const;
  await planChanges(comparison);

  const link = new Link(parent.table, table);
  const gone = await planRemovals(plan, link, stage, parents.withWholeList(), stage.rows);
  // A parent that is only marked as missing is still there, and so are its children.
  if (parent.tally.delete > 0 && parent.table.layout.missing.length === 0) {
    await planRemovals(plan, link, stage, parents.deleted(), stage.rows + gone);
  }
  await plan.filled();
  return {
    ...{ ...comparison, options, isNew, gone, refusedParts: [], swept: false, shifted: false },
    verdicts: stage.hasMarks ? await verdictsOnGaps(link, stage, parents) : [],
    tally: await plan.tally(),
    offered: await staged.count(),
    size: await table.size(),
  };
}

/** Queries for some of the parents. Each gives their numbers and keys. */
class Parents {
  /** A FROM clause, whose `s` are the parents that stand. */
  readonly standing: string;

  constructor(
    private readonly parent: Planned,
    private readonly children: ChildStageRecord,
  ) {
    const { plan, staged, refusedParts, tally } = parent;
    const loses = `EXISTS (SELECT 1 FROM ${plan.name} p
      WHERE p.${NUMBER} = ${staged.order} AND ${opIs('duplicate', 'filtered')})`;
    this.standing = `FROM ${staged.record.name} s WHERE ${allOf([
      staged.without(refusedParts).where,
      ...(staged.record.hasMarks ? [`s.${MARK} IS NULL`] : []),
      ...(tally.duplicate + tally.filtered > 0 ? [`NOT ${loses}`] : []),
    ])}`;
  }

  withWholeList(): string {
    if (!this.children.hasMarks) return this.thatStand('1 = 1');
    const { table, staged } = this.parent;
    const { notAmong } = table.store.dialect.syntax;
    const unmarked = notAmong(staged.order, this.marked(NO_LIST, BROKEN_LIST));
    // The limit cuts nothing. It has the marks read once, before any join, and not for each child.
    return `${this.thatStand(String(unmarked))} LIMIT ${staged.record.rows}`;
  }

  withMark(mark: number): string {
    return this.thatStand(`${this.parent.staged.order} IN (${this.marked(mark)})`);
  }

  deleted(): string {
    const { plan } = this.parent;
    return `SELECT p.${NUMBER}, ${this.keyIn('p')} FROM ${plan.name} p WHERE ${opIs('delete')}`;
  }

  private thatStand(where: string): string {
    return `SELECT ${this.parent.staged.order} AS ${NUMBER}, ${this.keyIn('s')} ${this.standing} AND ${where}`;
  }

  private marked(...marks: number[]): string {
    return `SELECT ${PARENT} FROM ${this.children.name} WHERE ${MARK} IN (${marks.join(', ')})`;
  }

  private keyIn(row: string): string {
    return this.parent.table.key.map(({ sql }) => `${row}.${sql}`).join(', ');
  }
}

/** Plans a delete for each child of these parents that is not in its parent's list. */
async function planRemovals(
  plan: Plan,
  link: Link,
  stage: ChildStageRecord,
  parents: string,
  lastNumber: number,
): Promise<number> {
  const { child } = link;
  const { exact } = plan.store.dialect.syntax;
  const inKeyOrder = child.key.map((field) => exact(`g.${field.sql}`, field.column));
  await plan.heedStop();
  return plan.add(
    child.key.map(({ sql }) => sql),
    `SELECT ${lastNumber} + row_number() OVER (ORDER BY ${inKeyOrder.join(', ')}), ${OP.delete}, '',
       ${child.key.map(({ sql }) => `g.${sql}`).join(', ')}
     ${await unlisted(link, stage, parents)}`,
  );
}

/** A FROM clause, whose `g` are the keys of these parents' children that are not in the stage with them. */
async function unlisted(link: Link, stage: ChildStageRecord, parents: string): Promise<string> {
  const { child } = link;
  const { columns } = await inspectStage(child.store, stage.name);
  const { notStaged, unindexedJoin } = child.store.dialect.syntax;
  const gone = notStaged(
    `SELECT ${child.oldKey()}, o.${NUMBER} AS ${PARENT}
     FROM (${parents}) o ${unindexedJoin} ${child.sql} t ON ${link.isChildOf('o')}
     WHERE ${allOf(child.liveInScope())}`,
    stage.name,
    [...child.key.map(({ column }) => column), findColumn(columns, PARENT)!],
  );
  return `FROM (${gone}) g`;
}

/** Children that stay for want of a whole list may be out of date, and the run must say so. */
async function verdictsOnGaps(
  link: Link,
  stage: ChildStageRecord,
  parents: Parents,
): Promise<Verdict[]> {
  const causes = {
    [NO_LIST]: `their parents came without ${stage.list}. If that means none, have transform give []`,
    [BROKEN_LIST]: "the key of a rejected item in their parent's list could not be read",
  };
  const verdicts: Verdict[] = [];
  for (const mark of [NO_LIST, BROKEN_LIST] as const) {
    const { store } = link.child;
    if (!(await store.number(`SELECT count(*) FROM ${stage.name} WHERE ${MARK} = ${mark}`)))
      continue;
    const kept = await store.number(
      `SELECT count(*) ${await unlisted(link, stage, parents.withMark(mark))}`,
    );
    const reason = `${stage.layout.table} keeps ${counted(kept, 'row')} that did not come, since ${causes[mark]}.`;
    if (kept > 0) verdicts.push({ status: 'PARTIAL', reason });
  }
  return verdicts;
}
