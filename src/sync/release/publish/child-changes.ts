// What ties the changes of a child table to those of its parents, while they are carried out.
//
// A parent and its children are deleted in one step, so that if the database refuses any of them, all
// stay. The other changes of the children follow those of all parents, and are withheld where the
// parent's own change was not made.
import { allOf, textLiteral } from '../../../data/stores/sql';
import { Link } from '../../targets/table/children/link';
import type { JobTable } from '../../../data/table/job-table';
import { OP, OPERATION, opIs, REFUSAL, ROUND, type Plan } from '../plan/plan';

export interface TablePlan {
  plan: Plan;
  table: JobTable;
}

export class ChildChanges {
  readonly link: Link;

  constructor(
    private readonly parent: TablePlan,
    readonly child: TablePlan,
  ) {
    this.link = new Link(parent.table, child.table);
  }

  /** The parent `p` has a child that is not about to be deleted. */
  keepsAChild(): string {
    const { plan, table } = this.child;
    const sameKey = table.key.map((field) => `q.${field.sql} = ${table.old(field)}`);
    // A join, since for a NOT EXISTS in here MySQL may copy the whole plan for each parent.
    return `EXISTS (SELECT 1 FROM ${table.sql} t
      LEFT JOIN ${plan.name} q ON ${allOf(sameKey)} AND q.${OPERATION} = ${OP.delete} AND q.${ROUND} = 0
      WHERE ${this.link.isChildOf('p')} AND q.${OPERATION} IS NULL)`;
  }

  /** Deletes the children of some of the parents' plan. */
  async deleteOf(parents: string): Promise<void> {
    const { plan, table } = this.child;
    const where = `${opIs('delete')} AND ${this.ofParents(parents)}`;
    await table.store.run(table.store.dialect.syntax.delete(table.planned(plan.name, where)));
  }

  /** Once the parents' plan is carried out. */
  async withhold(): Promise<void> {
    const { plan, table } = this.child;
    const unchanged = opIs('refused', 'staying', 'conflict');
    if ((await this.parent.plan.count(unchanged)) === 0) return;
    // An undo may have deleted a parent, with its children, and then failed to put it back.
    const isThere = `EXISTS (SELECT 1 FROM ${table.sql} t WHERE ${table.hasKeyLike('p')})`;
    await plan.set(
      `${OPERATION} = ${OP.withheld}`,
      `(${opIs('insert', 'update')} OR (${opIs('delete')} AND ${isThere})) AND ${this.ofParents(unchanged)}`,
    );
  }

  /** The application may have deleted a parent, and the tables may have no foreign key to tell. */
  async refuseOrphans(): Promise<void> {
    const { store, sql, shape } = this.parent.table;
    const refusal = JSON.stringify({ reason: `${shape.name} doesn't have its parent` });
    await this.child.plan.set(
      `${OPERATION} = ${OP.refused}, ${REFUSAL} = ${textLiteral(store.dialect, refusal)}`,
      `${opIs('insert')} AND NOT EXISTS (SELECT 1 FROM ${sql} t WHERE ${this.link.isParentOf('p')})`,
    );
  }

  private ofParents(where: string): string {
    return this.link.hasParentAmong(`FROM ${this.parent.plan.name} p WHERE ${where}`);
  }
}
