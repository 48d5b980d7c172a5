// What a mirror must know of a row beyond its values: the `each` part that last gave it, and whether
// the last pass missed it. Only rows with something to note are in this table, called `n`, and most
// jobs never have one.
import { digest, allOf } from '../../../data/stores/sql';
import type { TargetRequest } from '../../targets/target';
import type { JobTable } from '../../../data/table/job-table';
import { PART } from '../stage';
import { OP, OPERATION, opIs, type Plan } from './plan';

export class RowNotes {
  /** SQL for the part of the joined row, and for whether it was missed. */
  readonly part: string;
  readonly wasMissed: string;
  private readonly key: string[];

  private constructor(
    private readonly table: JobTable,
    /** Absent if there are no notes, and none will be made. */
    private readonly name?: string,
  ) {
    this.key = table.key.map((_, index) => `k${index}`);
    this.part = name ? "coalesce(n.part, '')" : "''";
    this.wasMissed = name ? 'n.missed IS NOT NULL' : '1 = 0';
  }

  static none(table: JobTable): RowNotes {
    return new RowNotes(table);
  }

  /** Outside a transaction. `needed`: this pass has something to note. */
  static async open(request: TargetRequest, table: JobTable, needed: boolean): Promise<RowNotes> {
    const { store, job, task } = request;
    const types = table.key.map(({ column }) => column.copyType);
    const prefix = `freshet_notes_${digest([task.job.name], 12)}_`;
    const name = `${prefix}${digest([table.layout.table, ...types], 8)}`;
    const found = await store.tablesStartingWith(prefix);
    const earlier = found.filter((other) => other !== name);
    if (job.isPreview) return new RowNotes(table, found.includes(name) ? name : undefined);
    if (found.length === 0 && !needed) return new RowNotes(table);

    const notes = new RowNotes(table, name);
    const { schema } = store.dialect;
    const definitions = [
      ...types.map((type, index) => `k${index} ${type.replace(/ NULL$/, '')} NOT NULL`),
      `part ${schema.typeOf({ name: 'part', type: 'text' }, [])}`,
      'missed INT',
      `PRIMARY KEY (${notes.key.join(', ')})`,
    ];
    if (!found.includes(name)) {
      await job.transaction(async () => {
        await schema.createTable({ name, definitions });
        if (earlier.length === 1) await notes.takeOver(earlier[0]!);
      });
    }
    // Any others are of another key or table.
    for (const other of earlier) await store.dropIfFree(other);
    return notes;
  }

  /** `key` gives the row's key, as a copy holds it. */
  joinedTo(key: readonly string[]): string {
    if (!this.name) return '';
    return `LEFT JOIN ${this.name} n ON ${allOf(key.map((value, at) => `n.k${at} = ${value}`))}`;
  }

  /** The joined row has come in this part, and its notes don't say so. */
  differFrom(part: string): string {
    return this.name ? `(${this.part} <> ${part} OR ${this.wasMissed})` : '1 = 0';
  }

  /** Inside the publish's transaction, once the plan is carried out. */
  async follow(plan: Plan): Promise<void> {
    const { name, key, table } = this;
    if (!name) return;
    const { store } = table;
    const planned = table.key.map(({ sql }) => `p.${sql}`);
    const present = opIs('insert', 'update', 'note');
    await store.run(`UPDATE ${name} SET missed = NULL WHERE missed IS NOT NULL`);
    await store.run(
      store.dialect.syntax.delete({
        table: { ...table.shape, name },
        plan: plan.name,
        key: planned.map((value, at) => [`t.k${at}`, value, table.key[at]!.column]),
        ofPlan: opIs('insert', 'update', 'note', 'delete', 'missed'),
        ofTarget: '1 = 1',
      }),
    );
    await store.run(
      `INSERT INTO ${name} (${key.join(', ')}, part, missed)
       SELECT ${planned.join(', ')}, p.${PART}, CASE WHEN p.${OPERATION} = ${OP.missed} THEN 1 END
       FROM ${plan.name} p WHERE (${present} AND p.${PART} <> '') OR ${opIs('missed')}`,
    );
  }

  /** Inside a first load's transaction: the stage's rows are all that the table will have. */
  async replaceWith(stage: string, hasParts: boolean): Promise<void> {
    const { name, key, table } = this;
    if (!name) return;
    await table.store.run(`DELETE FROM ${name}`);
    if (!hasParts) return;
    const staged = table.key.map(({ sql }) => sql).join(', ');
    await table.store.run(
      `INSERT INTO ${name} (${key.join(', ')}, part)
       SELECT ${staged}, min(${PART}) FROM ${stage} GROUP BY ${staged}`,
    );
  }

  /** Data store format 1 kept the same notes under another name, with one more column. */
  private async takeOver(earlier: string): Promise<void> {
    const { store } = this.table;
    const names = (await store.inspect(earlier))?.columns.map(({ name }) => name);
    const columns = [...this.key, 'part', 'missed'].join(', ');
    if (names?.join(', ') !== `${columns}, spared`) return;
    await store.run(`INSERT INTO ${this.name} (${columns}) SELECT ${columns} FROM ${earlier}`);
  }
}
