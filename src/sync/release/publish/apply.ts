// Carries plans out, inside the publish's transaction.
//
// Rows go in a slice at a time. If the database refuses a slice, it is halved until the row to blame
// stands alone. That row is put off to the next round, since the other changes may clear its way: a
// delete may free a unique value, and a parent may come after its child. Rounds end when one gets
// nothing in. What is left then is refused for good.
import { and, list, PLANNED, raw, sql, TRUE, type Sql } from '../../../data/sql';
import { RefusedRow, type Assignment, type Constant } from '../../../data/stores/dialect';
import { allOrNone, rehearse, writeAllowed } from '../../../data/stores/sql';
import type { Refusal } from '../../../data/stores/table';
import type { Field, JobTable } from '../../../data/table/job-table';
import {
  OP,
  OPERATION,
  opIs,
  PLACE,
  ROUND,
  sliceOf,
  type Obstacle,
  type Plan,
  type Slice,
} from '../plan/plan';
import { allTables, type Tables } from '../tables';
import { Checks, pending, type Change, type Ties } from './checks';
import { ChildChanges, type TablePlan } from './child-changes';

const MOST_ROUNDS = 100;
/** Halving costs several statements a row, so it stops once this many more than allowed are refused. */
const SPARE_REFUSALS = 1000;

export interface Applying extends TablePlan {
  /** With more refused rows than this, the release is lost anyway. */
  mostRefused: number;
  /** If present, each new row is in one of these, and leaves the other fields to their defaults. */
  inserts?: { rows: Sql; fields: Field[] }[];
}

export interface ApplyRules {
  /** The kinds of change, in the order in which they are made. */
  order: readonly Change[];
  /** Inserted rows keep the ids that they had. */
  restores?: boolean;
}

/**
 * Before the journal is written, so that a publish that has to give way has written little. Locked
 * rows stay as the journal has them, and the application can add no row that a delete would cascade into.
 */
export async function takeLocks(tables: Tables<Applying>, rules: ApplyRules): Promise<void> {
  const appliers = allTables(tables).map((applying) => new Applier(applying, rules));
  for (const applier of appliers) await applier.awaitObstacle();
  for (const applier of appliers) await applier.lockRows();
}

/** The job's own table first, and then its child tables: see child-changes.ts. */
export async function applyPlans(tables: Tables<Applying>, rules: ApplyRules): Promise<void> {
  const children = await childrenOf(tables);
  await applyPlan(tables.parent, rules, { children });
  for (const child of children) {
    await child.withhold();
    await child.refuseOrphans();
    await applyPlan(child.child, rules, { parent: child.link });
  }
}

/** For a preview: marks the rows that the database is sure to refuse, and changes nothing else. */
export async function foreseeRefusals(
  tables: Tables<TablePlan>,
  order: readonly Change[],
): Promise<void> {
  const foresee = async ({ plan, table }: TablePlan, ties: Ties): Promise<void> => {
    const checks = new Checks(plan, table, ties);
    for (const change of await changesOf(plan, order)) await checks.refuseForeseen(change, 0);
    await refuseForGood(plan, 1);
  };
  const children = await childrenOf(tables);
  await foresee(tables.parent, { children });
  for (const child of children) {
    await child.withhold();
    await foresee(child.child, { parent: child.link });
  }
}

/** A child that can't be deleted keeps its parent, so that is found out first. */
async function childrenOf<Child extends TablePlan>({
  parent,
  children,
}: Tables<Child>): Promise<ChildChanges<Child>[]> {
  for (const { plan, table } of children) await new Checks(plan, table).refuseForeseen('delete', 0);
  return children.map((child) => new ChildChanges(parent, child));
}

async function applyPlan(applying: Applying, rules: ApplyRules, ties: Ties): Promise<void> {
  const { plan, table } = applying;
  const changes = await changesOf(plan, rules.order);
  const applier = new Applier(applying, { ...rules, order: changes }, ties);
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
  const operation = sql`CASE WHEN ${opIs('delete')} THEN ${OP.staying} ELSE ${OP.refused} END`;
  const isOpen = opIs('insert', 'update', 'delete');
  await plan.set(
    sql`${OPERATION} = ${operation}`,
    sql`${isOpen} AND ${PLANNED.dot(ROUND)} >= ${round}`,
  );
}

class Applier {
  private readonly plan: Plan;
  private readonly table: JobTable;
  private readonly checks: Checks;
  private applied = 0;
  private refused = 0;

  constructor(
    private readonly applying: Applying,
    private readonly rules: ApplyRules,
    private readonly ties: Ties = {},
  ) {
    ({ plan: this.plan, table: this.table } = applying);
    this.checks = new Checks(this.plan, this.table, ties);
  }

  /** Tries again what had to wait last time, and takes it back. Each try halves the suspects. */
  async awaitObstacle(): Promise<void> {
    const { plan, table } = this;
    if (!plan.obstacle) return;
    const { step, where } = plan.obstacle;
    const numbers = await plan.numbers(where);
    const half = numbers.length >> 1;
    for (const some of [numbers.slice(0, half), numbers.slice(half)]) {
      if (some.length === 0) continue;
      const slice = sliceOf(step === 'lock' ? opIs('update', 'delete') : opIs(step), some);
      await this.noting(step, slice, () => rehearse(table.store.dialect, () => this[step](slice)));
    }
  }

  async lockRows(): Promise<void> {
    if (!this.table.store.syntax.locking) return;
    for await (const slice of this.plan.slices(opIs('update', 'delete')))
      await this.noting('lock', slice, () => this.lock(slice));
  }

  /** True if another round may get more in. */
  async round(round: number): Promise<boolean> {
    const { plan, checks } = this;
    this.applied = this.refused = 0;
    for (const change of this.rules.order) {
      await checks.refuseForeseen(change, round);
      let checkedOwn = false;
      for await (const slice of plan.slices(pending(change, round))) {
        if (this.isLost) return false;
        if (!(await this.write(change, slice))) continue;
        if (!checkedOwn) await checks.refuseOwnOrphans(change, round);
        checkedOwn = true;
        await this.writeByHalves(change, round, await plan.numbers(slice.where));
      }
    }
    return this.applied > 0 && (await plan.count(sql`${PLANNED.dot(ROUND)} > ${round}`)) > 0;
  }

  private get isLost(): boolean {
    return this.refused > this.applying.mostRefused + SPARE_REFUSALS;
  }

  /** If the work has to give way, the plan keeps where. */
  private async noting<T>(
    step: Obstacle['step'],
    { where }: Slice,
    work: () => Promise<T>,
  ): Promise<T> {
    this.plan.obstacle = { step, where };
    const result = await work();
    this.plan.obstacle = undefined;
    return result;
  }

  private writeByHalves(change: Change, round: number, numbers: number[]): Promise<void> {
    const { plan } = this;
    return writeAllowed(
      numbers,
      async (some) => {
        if (this.isLost) return undefined;
        await plan.heedStop();
        return this.write(change, sliceOf(pending(change, round), some));
      },
      async (number, refusal) => {
        if (change !== 'delete') this.refused++;
        await plan.refuse([number], refusal);
      },
    );
  }

  private async write(change: Change, slice: Slice): Promise<Refusal | undefined> {
    const refusal = await this.noting(change, slice, () =>
      allOrNone(this.table.store.dialect, async () => {
        if ((await this[change](slice)) >= slice.rows) return;
        throw new RefusedRow("the table's trigger, rule or policy passed it over");
      }),
    );
    if (!refusal) this.applied += slice.rows;
    return refusal;
  }

  /** It passes over a row whose policy allows no UPDATE, so nothing is copied by this statement. */
  private async lock({ where }: Slice): Promise<void> {
    const { plan, table } = this;
    const { store, constants } = table;
    for (const change of ['update', 'delete'] as const) {
      await store.select(
        sql`SELECT 1 FROM ${plan.from} ${table.joinedTo(PLANNED)} WHERE ${where} AND ${opIs(change)}
          ${store.syntax.locking![constants.missing.length > 0 ? 'update' : change]}`,
      );
    }
  }

  private async insert({ where }: Slice): Promise<number> {
    const { plan, table } = this;
    const { store, constants } = table;
    const fixed = [...constants.scope, ...constants.present.filter(({ value }) => value !== null)];
    let inserted = 0;
    for (const { rows, fields } of this.applying.inserts ?? [
      { rows: TRUE, fields: table.fields },
    ]) {
      const all = [...fields.map(this.planned), ...fixed.map(this.fixed)];
      inserted += await store.run(
        sql`INSERT ${raw(table.shape.onConflict ?? '')} INTO ${table.sql} (${list(all.map(([name]) => name))})
          ${this.rules.restores ? store.syntax.overriding : sql``}
          SELECT ${list(all.map(([, value]) => value))} FROM ${plan.from}
          WHERE ${and([where, rows])} ORDER BY ${PLACE}`,
      );
    }
    return inserted;
  }

  private async update({ where, rows }: Slice): Promise<number> {
    const { table } = this;
    const unmarking = table.constants.present.map((constant): Assignment => {
      const [name, value] = this.fixed(constant);
      return [name, constant.value === null ? raw(constant.column.defaultSql) : value];
    });
    if (unmarking.length > 0) await this.set(unmarking, where, table.isMarked());
    const fields = table.fields.filter(({ updated }) => updated);
    return fields.length > 0 ? this.set(fields.map(this.planned), where) : rows;
  }

  private async delete({ where, rows }: Slice): Promise<number> {
    const { plan, table } = this;
    const { store, constants } = table;
    if (constants.missing.length > 0) return this.set(constants.missing.map(this.fixed), where);
    for (const child of this.ties.children ?? []) await child.deleteOf(where);
    const deleted = await store.run(store.syntax.delete(table.planned(plan.name, where)));
    if (deleted >= rows) return deleted;
    // A row may have gone already, with its parent.
    return rows - (await plan.count(and([where, table.has(table.hasKeyLike(PLANNED))])));
  }

  private set(assignments: readonly Assignment[], where: Sql, ofTarget?: Sql): Promise<number> {
    const { store } = this.table;
    const rows = this.table.planned(this.plan.name, where, ofTarget);
    return store.run(store.syntax.update(rows, assignments));
  }

  private readonly planned = (field: Field): Assignment => [
    field.sql,
    this.table.restored(field, PLANNED),
  ];

  private readonly fixed = (constant: Constant): Assignment => [
    this.table.store.name(constant.column.name),
    this.table.literal(constant),
  ];
}
