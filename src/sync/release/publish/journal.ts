// Copies a plan's changes into a journal. data/journal/journal.ts says how one is laid out.
import { ID, OPERATION, RELEASE, slotOf, type JournalColumn } from '../../../data/journal/journal';
import { list, NULL, PLANNED, raw, ROW, sql, type Sql } from '../../../data/sql';
import type { Constant } from '../../../data/stores/dialect';
import { digest } from '../../../data/stores/sql';
import type { StoreColumn } from '../../../data/stores/table';
import { findColumn } from '../../../data/table/fixed-columns';
import type { JobTable } from '../../../data/table/job-table';
import type { TargetRequest } from '../../targets/target';
import { OP, opIs, PLACE, type Plan } from '../plan/plan';

/** Where a release's changes go: its number, and the last id before its own. */
export interface Place {
  release: number | Sql;
  after: number;
}

/** Which rows of a plan to copy, and where each value comes from. By default it is the table's. */
interface Copying {
  rows: Sql;
  side: 'before' | 'after';
  source?: (column: StoreColumn) => Sql | undefined;
  /** An insert that is only planned has no row in the table. */
  isPlanned?: boolean;
}

const definitionOf = (column: StoreColumn): string => `${slotOf(column)} ${column.copyType}`;

/** The table's columns, as the release will leave them. */
function columnsOf({ fields, shape }: JobTable): StoreColumn[] {
  const added = fields.filter(({ inTable }) => !inTable).map(({ column }) => column);
  const asAltered = (column: StoreColumn): StoreColumn =>
    fields.find(({ unaltered }) => unaltered === column)?.column ?? column;
  return [...shape.columns.map(asAltered), ...added];
}

function definitionsOf(table: JobTable): string[] {
  const { store } = table;
  const own = [
    sql`${ID} ${raw(store.dialect.schema.rowNumberType)} PRIMARY KEY`,
    sql`${RELEASE} BIGINT NOT NULL`,
    sql`${OPERATION} CHAR(1) NOT NULL`,
  ];
  return [...own.map((one) => store.spell(one)), ...columnsOf(table).map(definitionOf)];
}

export class Journal {
  readonly columns: JournalColumn[];

  private constructor(
    readonly name: string,
    private readonly table: JobTable,
    private readonly copied: readonly StoreColumn[],
  ) {
    this.columns = copied.map((column) => ({
      name: column.name,
      type: column.type,
      slot: slotOf(column),
    }));
  }

  /** Outside a transaction: gives the journal a slot for each column, and an index on the key. */
  static async open(
    { store, job }: TargetRequest,
    name: string,
    table: JobTable,
  ): Promise<Journal> {
    const { schema } = store.dialect;
    const columns = columnsOf(table);
    const key = table.key.map(({ column }) => slotOf(column));
    await job.turn(table.shape.name, async () => {
      const shape = await store.inspect(name);
      if (!shape) await schema.createTable({ name, definitions: definitionsOf(table) });
      for (const column of columns) {
        if (!shape || findColumn(shape.columns, slotOf(column))) continue;
        await store.run(sql`ALTER TABLE ${raw(name)} ADD COLUMN ${raw(definitionOf(column))}`);
      }
      await schema.createIndex(`freshet_index_${digest([name, ...key], 16)}`, name, key);
    });
    return new Journal(name, table, columns);
  }

  /** Outside a transaction: one for changes that wait. */
  static async inWorkTable(request: TargetRequest, table: JobTable): Promise<Journal> {
    const definitions = definitionsOf(table);
    return Journal.open(
      request,
      await request.job.work.create({ role: 'held', definitions }),
      table,
    );
  }

  /** Copies the rows that the plan will update or delete. */
  copyBefore(plan: Plan, place: Place): Promise<void> {
    return this.copy(plan, place, { rows: opIs('update', 'delete'), side: 'before' });
  }

  /** Once the plan is carried out: copies the rows as they now are, and forgets what was refused. */
  async copyAfter(plan: Plan, place: Place, anyRefused: boolean): Promise<void> {
    const rows = this.marks ? opIs('insert', 'update', 'delete') : opIs('insert', 'update');
    await this.copy(plan, place, { rows, side: 'after' });
    if (!anyRefused) return;
    for await (const { where } of plan.slices(opIs('refused', 'staying', 'withheld'))) {
      const ids = (await plan.numbers(where)).map((number) => place.after + 2 * number);
      await plan.store.run(sql`DELETE FROM ${raw(this.name)} WHERE ${ID} IN (${list(ids)})`);
    }
  }

  /** For a held release: copies the rows as the plan would leave them. */
  async copyPlanned(plan: Plan, place: Place): Promise<void> {
    const { table } = this;
    const { scope, missing, present } = table.constants;
    const fixedIn = (constants: Constant[], column: StoreColumn): Sql | undefined => {
      const constant = constants.find((other) => other.column === column);
      return constant && table.literal(constant);
    };
    const planned = (column: StoreColumn, isInsert: boolean): Sql | undefined => {
      const field = findColumn(table.fields, column.name);
      return field && (isInsert || field.updated) ? PLANNED.dot(field.sql) : undefined;
    };
    const unmarking = present.filter(({ value }) => value !== null);
    await this.copy(plan, place, {
      ...{ rows: opIs('insert'), side: 'after', isPlanned: true },
      source: (column) => planned(column, true) ?? fixedIn([...scope, ...present], column) ?? NULL,
    });
    await this.copy(plan, place, {
      ...{ rows: opIs('update'), side: 'after' },
      source: (column) => planned(column, false) ?? fixedIn(unmarking, column),
    });
    if (!this.marks) return;
    await this.copy(plan, place, {
      ...{ rows: opIs('delete'), side: 'after' },
      source: (column) => fixedIn(missing, column),
    });
  }

  /** Marking a row as missing is an update of the table. */
  private get marks(): boolean {
    return this.table.constants.missing.length > 0;
  }

  private inTable(column: StoreColumn): Sql {
    const { store, fields } = this.table;
    const field = fields.find((one) => one.column === column);
    if (field) return this.table.old(field);
    return store.syntax.copied(ROW.dot(store.name(column.name)), column);
  }

  private async copy(plan: Plan, { release, after }: Place, copying: Copying): Promise<void> {
    const { table, copied } = this;
    const slots = copied.map((column) => raw(slotOf(column)));
    const values = copied.map((column) => copying.source?.(column) ?? this.inTable(column));
    const operation = this.marks
      ? sql`CASE WHEN ${opIs('delete')} THEN ${OP.update} ELSE ${PLANNED.dot(OPERATION)} END`
      : PLANNED.dot(OPERATION);
    const id = sql`${after + (copying.side === 'after' ? 1 : 0)} + 2 * ${PLACE}`;
    const join = copying.isPlanned ? sql`` : table.joinedTo(PLANNED);
    for await (const { where } of plan.slices(copying.rows)) {
      await table.store.run(
        sql`INSERT INTO ${raw(this.name)} (${list([ID, RELEASE, OPERATION, ...slots])})
          SELECT ${list([id, release, operation, ...values])} FROM ${plan.from} ${join} WHERE ${where}`,
      );
    }
  }
}
