// Carries plans out, inside the publish's transaction.
//
// Rows go in a slice at a time. If the database refuses a slice, it is halved until the row to blame
// stands alone. That row is put off to the next round, since the other changes may clear its way: a
// delete may free a unique value, and a parent may come after its child. Rounds end when one gets
// nothing in. What is left then is refused for good.
import { RefusedRow } from '../../../data/stores/dialect';
import { allOrNone, writeAllowed } from '../../../data/stores/sql';
import type { Refusal } from '../../../data/stores/table';
import type { JobTable } from '../../../data/table/job-table';
import { NUMBER, OP, OPERATION, opIs, ROUND, type Plan, type Slice } from '../plan/plan';
import type { PerTable } from '../plan/planned';
import { Checks, pending, type Change, type Ties } from './checks';
import { ChildChanges, type TablePlan } from './child-changes';

const MOST_ROUNDS = 100;
/** Halving costs several statements a row, so it stops once this many more than allowed are refused. */
const SPARE_REFUSALS = 1000;

export interface Applying extends TablePlan {
  /** With more refused rows than this, the release is lost anyway. */
  mostRefused: number;
}

export interface ApplyRules {
  /** The kinds of change, in the order in which they are made. */
  order: readonly Change[];
  /** Inserted rows keep the ids that they had. */
  restores?: boolean;
}

/** The job's own table first, and then its child tables: see child-changes.ts. */
export async function applyPlans(tables: PerTable<Applying>, rules: ApplyRules): Promise<void> {
  const [own, ...others] = tables;
  const children = await childrenOf(tables);
  await applyPlan(own, rules, { children });
  for (const [at, child] of children.entries()) {
    await child.withhold();
    await child.refuseOrphans();
    await applyPlan(others[at]!, rules, { parent: child.link });
  }
}

/** For a preview: marks the rows that the database is sure to refuse, and changes nothing else. */
export async function foreseeRefusals(
  tables: PerTable<TablePlan>,
  order: readonly Change[],
): Promise<void> {
  const foresee = async ({ plan, table }: TablePlan, ties: Ties): Promise<void> => {
    const checks = new Checks(plan, table, ties);
    for (const change of await changesOf(plan, order)) await checks.refuseForeseen(change, 0);
    await refuseForGood(plan, 1);
  };
  const children = await childrenOf(tables);
  await foresee(tables[0], { children });
  for (const child of children) {
    await child.withhold();
    await foresee(child.child, { parent: child.link });
  }
}

/** A child that can't be deleted keeps its parent, so that is found out first. */
async function childrenOf([own, ...others]: PerTable<TablePlan>): Promise<ChildChanges[]> {
  for (const { plan, table } of others) await new Checks(plan, table).refuseForeseen('delete', 0);
  return others.map((child) => new ChildChanges(own, child));
}

async function applyPlan(
  applying: Applying,
  { order, restores }: ApplyRules,
  ties: Ties,
): Promise<void> {
  const { plan, table, mostRefused } = applying;
  const changes = await changesOf(plan, order);
  const applier = new Applier(plan, table, { changes, mostRefused, restores }, ties);
  await table.store.dialect.checkAtOnce(table.shape.name);
  let round = 0;
  while ((await applier.round(round++)) && round < MOST_ROUNDS);
  await refuseForGood(plan, round);
}

/** The kinds of change that the plan has. */
async function changesOf(plan: Plan, order: readonly Change[]): Promise<Change[]> {
  const tally = await plan.tally();
  return order.filter((change) => tally[change] > 0);
}

async function refuseForGood(plan: Plan, round: number): Promise<void> {
  const operation = `CASE WHEN ${opIs('delete')} THEN ${OP.staying} ELSE ${OP.refused} END`;
  const isOpen = opIs('insert', 'update', 'delete');
  await plan.set(`${OPERATION} = ${operation}`, `${isOpen} AND p.${ROUND} >= ${round}`);
}

class Applier {
  private readonly checks: Checks;
  private applied = 0;
  private refused = 0;

  constructor(
    private readonly plan: Plan,
    private readonly table: JobTable,
    private readonly rules: { changes: Change[]; mostRefused: number; restores?: boolean },
    private readonly ties: Ties,
  ) {
    this.checks = new Checks(plan, table, ties);
  }

  /** True if another round may get more in. */
  async round(round: number): Promise<boolean> {
    const { plan, checks } = this;
    this.applied = this.refused = 0;
    for (const change of this.rules.changes) {
      await checks.refuseForeseen(change, round);
      let checkedOwn = false;
      for await (const slice of plan.slices(pending(change, round))) {
        if (this.refused > this.rules.mostRefused + SPARE_REFUSALS) return false;
        if (!(await this.write(change, slice))) continue;
        if (!checkedOwn) await checks.refuseOwnOrphans(change, round);
        checkedOwn = true;
        await this.writeByHalves(change, round, await plan.numbers(slice.where));
      }
    }
    return this.applied > 0 && (await plan.count(`p.${ROUND} > ${round}`)) > 0;
  }

  private writeByHalves(change: Change, round: number, numbers: number[]): Promise<void> {
    const { plan, rules } = this;
    return writeAllowed(
      numbers,
      async (some) => {
        if (this.refused > rules.mostRefused + SPARE_REFUSALS) return undefined;
        await plan.heedStop();
        const where = `${pending(change, round)} AND p.${NUMBER} BETWEEN ${some[0]} AND ${some.at(-1)}`;
        return this.write(change, { where, rows: some.length });
      },
      async (number, refusal) => {
        if (change !== 'delete') this.refused++;
        await plan.refuse([number], refusal);
      },
    );
  }

  private async write(change: Change, slice: Slice): Promise<Refusal | undefined> {
    const refusal = await allOrNone(this.table.store.dialect, async () => {
      if ((await this[change](slice)) >= slice.rows) return;
      throw new RefusedRow("the table's trigger, rule or policy passed it over");
    });
    if (!refusal) this.applied += slice.rows;
    return refusal;
  }

  private insert({ where }: Slice): Promise<number> {
    const { plan, table } = this;
    const { store, fields, constants } = table;
    const fixed = [...constants.scope, ...constants.present.filter(({ value }) => value !== null)];
    const names = [
      ...fields.map(({ sql }) => sql),
      ...fixed.map(({ column }) => store.quote(column.name)),
    ];
    const values = [
      ...fields.map((field) => table.restored(field, 'p')),
      ...fixed.map((c) => table.literal(c)),
    ];
    return store.run(
      `INSERT ${table.shape.onConflict ?? ''} INTO ${table.sql} (${names.join(', ')})
       ${this.rules.restores ? store.dialect.syntax.overriding : ''}
       SELECT ${values.join(', ')} FROM ${plan.name} p WHERE ${where} ORDER BY p.${NUMBER}`,
    );
  }

  private async update({ where, rows }: Slice): Promise<number> {
    const { table } = this;
    const { present } = table.constants;
    if (present.length > 0) {
      const unmarking = present.map(
        (constant) =>
          [
            constant.column.name,
            constant.value === null ? constant.column.defaultSql : table.literal(constant),
          ] as const,
      );
      await this.set(unmarking, where, table.isMarked());
    }
    const fields = table.fields.filter(({ updated }) => updated);
    if (fields.length === 0) return rows;
    return this.set(
      fields.map((field) => [field.column.name, table.restored(field, 'p')]),
      where,
    );
  }

  private async delete({ where, rows }: Slice): Promise<number> {
    const { plan, table } = this;
    const { store, constants } = table;
    if (constants.missing.length > 0) {
      return this.set(
        constants.missing.map((mark) => [mark.column.name, table.literal(mark)]),
        where,
      );
    }
    for (const child of this.ties.children ?? []) await child.deleteOf(where);
    const deleted = await store.run(store.dialect.syntax.delete(table.planned(plan.name, where)));
    if (deleted >= rows) return deleted;
    // A row may have gone already, with its parent.
    const stays = `EXISTS (SELECT 1 FROM ${table.sql} t WHERE ${table.hasKeyLike('p')})`;
    return rows - (await plan.count(`${where} AND ${stays}`));
  }

  private set(
    assignments: readonly (readonly [string, string])[],
    where: string,
    ofTarget?: string,
  ): Promise<number> {
    const { store } = this.table;
    const rows = this.table.planned(this.plan.name, where, ofTarget);
    const quoted = assignments.map(([name, value]) => [store.quote(name), value] as const);
    return store.run(store.dialect.syntax.update(rows, quoted));
  }
}
