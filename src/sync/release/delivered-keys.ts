// A job that asks only for what changed never sees its earlier rows again, so it keeps their keys. They
// show that one of its rows has gone, though the table has as many as before, and which rows are its own.
//
// All lists share one table. An entry is the list's name, a colon and the key as the database spells it.
import { parameter, PLANNED, raw, ROW, sql, STAGED, TRUE, type Sql } from '../../data/sql';
import { KEYS } from '../../data/stores/own-tables';
import { digest } from '../../data/stores/sql';
import type { DataStore } from '../../data/stores/store';
import type { TableLayout, TableShape } from '../../data/stores/table';
import { JobTable, type Copy } from '../../data/table/job-table';
import type { TargetRequest } from '../targets/target';
import { opIs, type Plan } from './plan/plan';
import { KEEP, MARK } from './stage';
import type { StageRecord } from './state';

const ENTRIES = raw(KEYS);
/** A list's name alone, after this, says that the list is kept. */
const KEPT = '#';
const PART_LENGTH = 10;

/** A condition: the text is an entry of the list. */
export const isIn = (text: Sql, list: string): Sql =>
  sql`${text} > ${parameter(`${list}:`)} AND ${text} < ${parameter(`${list};`)}`;

export class DeliveredKeys {
  /** It starts alike for all jobs that share the table's rows, and ends alike for all of one job. */
  private readonly list: string;

  private constructor(
    private readonly request: TargetRequest,
    private readonly table: JobTable,
    private readonly lists: string[],
  ) {
    const { layout, shape, store } = table;
    const rows = [
      store.syntax.tableIdentity(shape.name),
      ...layout.scope.map(({ name, value }) => `${name} ${value}`).sort(),
      ...table.key.map(({ column }) => `${column.name} ${column.copyType}`).sort(),
    ];
    this.list = digest(rows, PART_LENGTH) + jobPart(request.task.job.name);
  }

  static async of(request: TargetRequest, table: JobTable): Promise<DeliveredKeys> {
    return new DeliveredKeys(request, table, await keptLists(request.store));
  }

  /** Outside a transaction. The table need have no columns yet but its key. */
  static async open(
    request: TargetRequest,
    layout: TableLayout,
    shape: TableShape,
  ): Promise<DeliveredKeys> {
    const columns = layout.key.map((position) => layout.columns[position]!);
    const keyAlone = { ...layout, columns, key: [...columns.keys()], missing: [], present: [] };
    return DeliveredKeys.of(request, await JobTable.of(request.store, keyAlone, shape));
  }

  static async listsOf(store: DataStore, job: string): Promise<string[]> {
    return (await keptLists(store)).filter((list) => list.endsWith(jobPart(job)));
  }

  /** Gives up a job's lists, apart from one. */
  static async forget(job: TargetRequest['job'], name: string, except?: string): Promise<void> {
    const { store } = job;
    for (const list of await DeliveredKeys.listsOf(store, name)) {
      if (list === except) continue;
      await job.transaction(async () => {
        await store.run(sql`DELETE FROM ${ENTRIES} WHERE ${isIn(sql`id`, list)}`);
        await store.run(sql`DELETE FROM ${ENTRIES} WHERE id = ${parameter(KEPT + list)}`);
      });
    }
  }

  get isKept(): boolean {
    return this.lists.includes(this.list);
  }

  /** How many of the keys no longer have a row. */
  async countLost(): Promise<number> {
    if (!this.isKept) return 0;
    const { table, list } = this;
    // In one statement, since another job may delete a row and its entry at any time.
    const lost = await table.store.number(
      sql`SELECT (SELECT count(*) FROM ${ENTRIES} WHERE ${isIn(sql`id`, list)})
        - (SELECT count(*) FROM ${table.from} WHERE ${table.inScope()} AND ${this.has(list)})`,
    );
    return Math.max(lost, 0);
  }

  /**
   * Before a release: notes the staged keys that have a row. Those that get one are noted by `follow`.
   * `isWhole`: the pass gives all that the job has. Otherwise a new list starts with every row, as any
   * may have come from an earlier pass.
   */
  async note(stage: StageRecord | undefined, isWhole: boolean): Promise<void> {
    const { table, list, request } = this;
    await DeliveredKeys.forget(request.job, request.task.job.name, list);
    const hasLost = isWhole && (await this.countLost()) > 0;
    if (this.isKept && !hasLost && !stage?.rows) return;
    await request.job.transaction(async () => {
      if (!this.isKept) {
        await table.store.run(sql`INSERT INTO ${ENTRIES} (id) VALUES (${parameter(KEPT + list)})`);
        if (!isWhole) await this.addRows(list, TRUE);
      }
      if (hasLost) {
        await this.moveThoseWithRows(list, `${list}+`);
        await this.moveThoseWithRows(`${list}+`, list);
      }
      if (!stage?.rows) return;
      const isRow = stage.hasMarks ? sql`${STAGED.dot(raw(MARK))} IS NULL` : TRUE;
      const from = sql`${raw(stage.name)} ${STAGED} ${table.joinedTo(STAGED)} WHERE ${isRow}`;
      await this.add(this.entry(list), from);
    });
  }

  /**
   * Inside a publish, once the plan is carried out. A row that a source has deleted is no loss to any
   * job. One that an undo takes away is, to the others that delivered it.
   */
  async follow(plan: Plan, isUndo: boolean): Promise<void> {
    const { table, list } = this;
    const { store } = table;
    const lists = [...(this.isKept ? [list] : []), ...(isUndo ? [] : this.otherLists())];
    if (lists.length === 0) return;
    const shape = (await store.inspect(KEYS))!;
    for (const one of lists) {
      const key = [[sql`${ROW}.id`, this.entry(one, PLANNED), shape.columns[0]!] as const];
      const rows = { table: shape, plan: plan.name, key, ofPlan: opIs('delete'), ofTarget: TRUE };
      await store.run(store.syntax.delete(rows));
    }
    if (this.isKept)
      await this.add(this.entry(list, PLANNED), sql`${plan.from} WHERE ${opIs('insert')}`);
  }

  /**
   * Inside a transaction: takes back the removals in a stage, after its first so many rows, whose row
   * the job didn't write. With `unlessShared`, also those whose row another job delivered. Gives how many.
   */
  async spareOthersRows(stage: StageRecord, after: number, unlessShared: boolean): Promise<number> {
    const { table, list, request } = this;
    const { store } = table;
    const isLate = sql`${STAGED.dot(raw(store.syntax.order.name))} > ${after}`;
    const exists = table.has(table.hasKeyOf(STAGED));
    const spare = (condition: Sql): Promise<number> =>
      store.run(
        sql`UPDATE ${raw(stage.name)} AS ${STAGED} SET ${raw(MARK)} = ${KEEP}
          WHERE ${isLate} AND ${STAGED.dot(raw(MARK))} <> ${KEEP} AND ${condition} AND ${exists}`,
      );
    let spared = this.isKept ? await spare(sql`NOT (${this.has(list, STAGED)})`) : 0;
    const others = unlessShared ? this.otherLists() : [];
    for (const other of others) spared += await spare(this.has(other, STAGED));
    if (others.length === 0 || spared === 0 || request.job.isPreview) return spared;

    // The row is the other job's alone now, so that it goes when that one lets go of it too.
    const shape = (await store.inspect(KEYS))!;
    const key = [[sql`${ROW}.id`, this.entry(list, PLANNED), shape.columns[0]!] as const];
    const ofPlan = sql`${PLANNED.dot(raw(MARK))} = ${KEEP}`;
    await store.run(
      store.syntax.delete({ table: shape, plan: stage.name, key, ofPlan, ofTarget: TRUE }),
    );
    return spared;
  }

  private otherLists(): string[] {
    const shared = this.list.slice(0, PART_LENGTH);
    return this.lists.filter((list) => list !== this.list && list.startsWith(shared));
  }

  /** For the key of a copy, or else of `ROW`. */
  private entry(list: string, copy?: Copy): Sql {
    const { table } = this;
    const key = table.key.toSorted((a, b) => (a.column.name < b.column.name ? -1 : 1));
    const values = key.map((field) => (copy ? table.restored(field, copy) : ROW.dot(field.sql)));
    const columns = key.map(({ column }) => column);
    return table.store.syntax.keyText(parameter(`${list}:`), values, columns);
  }

  /** Put as a value, which every planner looks up in the index, a row at a time. */
  private has(list: string, copy?: Copy): Sql {
    return sql`(SELECT 1 FROM ${ENTRIES} k WHERE k.id = ${this.entry(list, copy)}) IS NOT NULL`;
  }

  private async add(entry: Sql, from: Sql): Promise<void> {
    await this.table.store.run(
      sql`INSERT INTO ${ENTRIES} (id) SELECT n.id FROM (SELECT DISTINCT ${entry} AS id FROM ${from}) n
        WHERE (SELECT 1 FROM ${ENTRIES} k WHERE k.id = n.id) IS NULL`,
    );
  }

  private addRows(list: string, condition: Sql): Promise<void> {
    const { table } = this;
    return this.add(this.entry(list), sql`${table.from} WHERE ${table.isLive()} AND ${condition}`);
  }

  /** A row finds its entry by an index, but no entry finds its row. So the lost ones are left behind. */
  private async moveThoseWithRows(from: string, to: string): Promise<void> {
    await this.addRows(to, this.has(from));
    await this.table.store.run(sql`DELETE FROM ${ENTRIES} WHERE ${isIn(sql`id`, from)}`);
  }
}

const jobPart = (job: string): string => digest([job], PART_LENGTH);

async function keptLists(store: DataStore): Promise<string[]> {
  // A preview may meet a store that no run has upgraded.
  if (!(await store.has(KEYS))) return [];
  const rows = await store.select(
    sql`SELECT id FROM ${ENTRIES} WHERE id > ${parameter(KEPT)} AND id < ${parameter(`${KEPT}z`)}`,
  );
  return rows.map(([id]) => String(id).slice(KEPT.length));
}
