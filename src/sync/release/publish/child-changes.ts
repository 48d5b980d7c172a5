// What ties the changes of a child table to those of its parents, while they are carried out.
//
// A parent and its children are deleted in one step, so that if the database refuses any of them, all
// stay. The other changes of the children follow those of all parents, and are withheld where the
// parent's own change was not made.
import { and, parameter, PLANNED, raw, sql, type Sql } from '../../../data/sql';
import { Link } from '../../../data/table/link';
import type { JobTable } from '../../../data/table/job-table';
import { OP, OPERATION, opIs, REFUSAL, ROUND, type Plan } from '../plan/plan';

export interface TablePlan {
  plan: Plan;
  table: JobTable;
}

export class ChildChanges<Child extends TablePlan = TablePlan> {
  readonly link: Link;

  constructor(
    private readonly parent: TablePlan,
    readonly child: Child,
  ) {
    this.link = new Link(parent.table, child.table);
  }

  /** The `PLANNED` parent has a child that is not about to be deleted. */
  keepsAChild(): Sql {
    const { plan, table } = this.child;
    const sameKey = table.key.map((field) => sql`q.${field.sql} = ${table.old(field)}`);
    // A join, since for a NOT EXISTS in here MySQL may copy the whole plan for each parent.
    return sql`EXISTS (SELECT 1 FROM ${table.from} LEFT JOIN ${raw(plan.name)} q
      ON ${and(sameKey)} AND q.${OPERATION} = ${OP.delete} AND q.${ROUND} = 0
      WHERE ${this.link.isChildOf(PLANNED)} AND q.${OPERATION} IS NULL)`;
  }

  /** Deletes the children of some of the parents' plan. */
  async deleteOf(parents: Sql): Promise<void> {
    const { plan, table } = this.child;
    const where = and([opIs('delete'), this.ofParents(parents)]);
    await table.store.run(table.store.syntax.delete(table.planned(plan.name, where)));
  }

  /** Once the parents' plan is carried out. */
  async withhold(): Promise<void> {
    const { plan, table } = this.child;
    const unchanged = opIs('refused', 'staying', 'conflict');
    if ((await this.parent.plan.count(unchanged)) === 0) return;
    // An undo may have deleted a parent, with its children, and then failed to put it back.
    const isThere = table.has(table.hasKeyLike(PLANNED));
    await plan.set(
      sql`${OPERATION} = ${OP.withheld}`,
      sql`(${opIs('insert', 'update')} OR (${opIs('delete')} AND ${isThere}))
        AND ${this.ofParents(unchanged)}`,
    );
  }

  /** The application may have deleted a parent, and the tables may have no foreign key to tell. */
  async refuseOrphans(): Promise<void> {
    const { table } = this.parent;
    const refusal = JSON.stringify({ reason: `${table.shape.name} doesn't have its parent` });
    await this.child.plan.set(
      sql`${OPERATION} = ${OP.refused}, ${REFUSAL} = ${parameter(refusal)}`,
      sql`${opIs('insert')} AND NOT ${table.has(this.link.isParentOf(PLANNED))}`,
    );
  }

  private ofParents(where: Sql): Sql {
    return this.link.hasParentAmong(sql`FROM ${this.parent.plan.from} WHERE ${where}`);
  }
}
