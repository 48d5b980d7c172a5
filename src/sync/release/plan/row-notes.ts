// What a mirror must know of a row beyond its values: the `each` part that last gave it, and whether
// the last pass missed it. Only rows with something to note are in this table, called `n`, and for most
// jobs it stays empty.
import { and, FALSE, list, PLANNED, raw, ROW, sql, TRUE, type Sql } from '../../../data/sql';
import { digest } from '../../../data/stores/sql';
import { valueIn, type Copy, type JobTable } from '../../../data/table/job-table';
import { notesPrefixOf } from '../../../data/stores/work-tables';
import { takeOverRowNotes } from '../../../data/stores/upgrade';
import type { TargetRequest } from '../../targets/target';
import { PART } from '../stage';
import { opIs, type Plan } from './plan';

export class RowNotes {
  /** The part of the joined row, and whether it was missed. */
  readonly part: Sql;
  readonly wasMissed: Sql;
  private readonly key: Sql[];

  private constructor(
    private readonly table: JobTable,
    /** Absent if there are no notes, and none will be made. */
    private readonly name?: string,
  ) {
    this.key = table.key.map((_, index) => sql`k${index}`);
    this.part = raw(name ? "coalesce(n.part, '')" : "''");
    this.wasMissed = name ? raw('n.missed IS NOT NULL') : FALSE;
  }

  static none(table: JobTable): RowNotes {
    return new RowNotes(table);
  }

  /** Outside a transaction. `needed`: this pass has something to note. */
  static async open(request: TargetRequest, table: JobTable, needed: boolean): Promise<RowNotes> {
    const { store, job, task } = request;
    const types = table.key.map(({ column }) => column.copyType);
    const prefix = notesPrefixOf(task.job.name);
    const name = `${prefix}${digest([table.layout.table, ...types], 8)}`;
    const found = await store.tablesStartingWith(prefix);
    const earlier = found.filter((other) => other !== name);
    if (job.isPreview) return new RowNotes(table, found.includes(name) ? name : undefined);

    const notes = new RowNotes(table, name);
    const { schema } = store.dialect;
    const definitions = [
      ...types.map((type, index) => `k${index} ${type.replace(/ NULL$/, '')} NOT NULL`),
      `part ${schema.typeOf({ name: 'part', type: 'text' }, [])}`,
      'missed INT',
      `PRIMARY KEY (${store.spell(list(notes.key))})`,
    ];
    // Even if it isn't needed yet: see `ensureJournal`.
    if (!found.includes(name)) {
      await job.transaction(async () => {
        await schema.createTable({ name, definitions });
        if (earlier.length === 1) await takeOverRowNotes(store, earlier[0]!, name, notes.key);
      });
    }
    // Any others are of another key or table.
    for (const other of earlier) await store.dropIfFree(other);
    const isUsed =
      needed || (await store.select(sql`SELECT 1 FROM ${raw(name)} LIMIT 1`)).length > 0;
    return isUsed ? notes : new RowNotes(table);
  }

  /** Gives a row, whose key is in the copy, its notes. */
  joinedTo(copy: Copy): Sql {
    if (!this.name) return raw('');
    const same = this.table.key.map((field, at) => sql`n.k${at} = ${valueIn(copy, field)}`);
    return sql`LEFT JOIN ${raw(this.name)} n ON ${and(same)}`;
  }

  /** The joined row has come in this part, and its notes don't say so. */
  differFrom(part: Sql): Sql {
    return this.name ? sql`(${this.part} <> ${part} OR ${this.wasMissed})` : FALSE;
  }

  /** Inside the publish's transaction, once the plan is carried out. A held row's part is noted too. */
  async follow(plan: Plan): Promise<void> {
    const { name, key, table } = this;
    if (!name) return;
    const { store } = table;
    const planned = table.key.map((field) => valueIn(PLANNED, field));
    const part = PLANNED.dot(raw(PART));
    const present = opIs('insert', 'update', 'note', 'held');
    await store.run(sql`UPDATE ${raw(name)} SET missed = NULL WHERE missed IS NOT NULL`);
    await store.run(
      store.syntax.delete({
        table: { ...table.shape, name },
        plan: plan.name,
        key: planned.map((value, at) => [ROW.dot(key[at]!), value, table.key[at]!.column]),
        ofPlan: sql`(${present} OR ${opIs('delete', 'missed')})`,
        ofTarget: TRUE,
      }),
    );
    await store.run(
      sql`INSERT INTO ${raw(name)} (${list(key)}, part, missed)
        SELECT ${list(planned)}, ${part}, CASE WHEN ${opIs('missed')} THEN 1 END
        FROM ${plan.from} WHERE (${present} AND ${part} <> '') OR ${opIs('missed')}`,
    );
  }

  /** Inside a first load's transaction: the stage's rows are all that the table will have. */
  async replaceWith(stage: string, hasParts: boolean): Promise<void> {
    const { name, key, table } = this;
    if (!name) return;
    await table.store.run(sql`DELETE FROM ${raw(name)}`);
    if (!hasParts) return;
    const staged = list(table.key.map((field) => field.sql));
    await table.store.run(
      sql`INSERT INTO ${raw(name)} (${list(key)}, part)
        SELECT ${staged}, min(${raw(PART)}) FROM ${raw(stage)} GROUP BY ${staged}`,
    );
  }
}
