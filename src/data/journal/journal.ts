// The journal holds every changed row as the table held it, before and after. Values are copied in
// SQL, into columns of their own types, so none is rounded on the way.
//
// A change has the ids 2n (the row before) and 2n + 1 (the row after): an insert has only the second,
// and a delete only the first. Ids rise from release to release. A target's column is kept in a slot
// named after its name and type, so a column that changes its type gets a new slot, and old changes
// stay as they were.
import type { Piece } from '../sql';
import { digest } from '../stores/sql';
import type { StoreColumn } from '../stores/table';
import type { TargetRequest } from '../../sync/targets/target';
import { findColumn } from '../table/fixed-columns';
import type { JobTable } from '../table/job-table';
import { NUMBER, OP, OPERATION, opIs, type Plan } from '../../sync/release/plan/plan';
import type { JournalColumn } from '../../sync/release/state';

export const ID = 'freshet_id';
export const RELEASE = 'freshet_release';

export const slotOf = ({ name, copyType }: StoreColumn): string =>
  `c${digest([name.toLowerCase(), copyType], 12)}`;

/** Where a release's changes go: its number, and the last id before its own. */
export interface Place {
  release: number;
  after: number;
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
    const added = table.fields.filter(({ inTable }) => !inTable).map(({ column }) => column);
    const columns = [...table.shape.columns, ...added];
    const definitionOf = (column: StoreColumn): string => `${slotOf(column)} ${column.copyType}`;
    const key = table.key.map(({ column }) => slotOf(column));
    await job.turn(table.shape.name, async () => {
      const shape = await store.inspect(name);
      if (!shape) {
        const definitions = [
          `${ID} ${schema.rowNumberType} PRIMARY KEY`,
          `${RELEASE} BIGINT NOT NULL`,
          `${OPERATION} CHAR(1) NOT NULL`,
          ...columns.map(definitionOf),
        ];
        await schema.createTable({ name, definitions });
      }
      for (const column of columns) {
        if (!shape || findColumn(shape.columns, slotOf(column))) continue;
        await store.run(`ALTER TABLE ${name} ADD COLUMN ${definitionOf(column)}`);
      }
      await schema.createIndex(`freshet_index_${digest([name, ...key], 16)}`, name, key);
    });
    return new Journal(name, table, columns);
  }

  /** Copies the rows that the plan will update or delete. With `lock`, they then stay as they are. */
  async copyBefore(plan: Plan, place: Place, lock: boolean): Promise<void> {
    const { locking } = plan.store.dialect.syntax;
    for (const change of ['update', 'delete'] as const) {
      const tail = (lock && locking?.[this.marks ? 'update' : change]) || '';
      await this.copy(plan, place, 0, opIs(change), (column) => this.inTable(column), tail);
    }
  }

  /** Once the plan is carried out: copies the rows as they now are, and forgets what was refused. */
  async copyAfter(plan: Plan, place: Place, anyRefused: boolean): Promise<void> {
    await this.copy(plan, place, 1, this.leavesRow, (column) => this.inTable(column));
    if (!anyRefused) return;
    for await (const { where } of plan.slices(opIs('refused', 'staying', 'withheld'))) {
      const ids = (await plan.numbers(where)).map((number) => place.after + 2 * number);
      await plan.store.run(`DELETE FROM ${this.name} WHERE ${ID} IN (${ids.join(', ')})`);
    }
  }

  /** For a held release: copies the rows as the plan would leave them. */
  async copyPlanned(plan: Plan, place: Place): Promise<void> {
    const { table } = this;
    const { scope, missing, present } = table.constants;
    const fixedIn = (constants: typeof scope, column: StoreColumn): Piece | undefined => {
      const constant = constants.find((other) => other.column === column);
      return constant && table.literal(constant);
    };
    const planned = (column: StoreColumn, isInsert: boolean): string | undefined => {
      const field = findColumn(table.fields, column.name);
      return field && (isInsert || field.updated) ? `p.${field.sql}` : undefined;
    };
    await this.copy(
      plan,
      place,
      1,
      opIs('insert'),
      (column) => planned(column, true) ?? fixedIn([...scope, ...present], column) ?? 'NULL',
    );
    await this.copy(
      plan,
      place,
      1,
      opIs('update'),
      (column) =>
        planned(column, false) ??
        fixedIn(
          present.filter(({ value }) => value !== null),
          column,
        ) ??
        this.inTable(column),
    );
    if (!this.marks) return;
    await this.copy(
      plan,
      place,
      1,
      opIs('delete'),
      (column) => fixedIn(missing, column) ?? this.inTable(column),
    );
  }

  /** Marking a row as missing is an update of the table. */
  private get marks(): boolean {
    return this.table.constants.missing.length > 0;
  }

  private get leavesRow(): Piece {
    return this.marks ? opIs('insert', 'update', 'delete') : opIs('insert', 'update');
  }

  private inTable(column: StoreColumn): Piece {
    const { store, shape } = this.table;
    if (!shape.columns.includes(column)) return 'NULL';
    return store.dialect.syntax.copied(`t.${store.quote(column.name)}`, column);
  }

  private async copy(
    plan: Plan,
    { release, after }: Place,
    side: 0 | 1,
    rows: Piece,
    valueOf: (column: StoreColumn) => Piece,
    tail: Piece = '',
  ): Promise<void> {
    const { table, copied } = this;
    const { store } = table;
    const values = copied.map(valueOf);
    const operation = this.marks
      ? `CASE WHEN ${opIs('delete')} THEN ${OP.update} ELSE p.${OPERATION} END`
      : `p.${OPERATION}`;
    // An insert that is only planned has no row in the table.
    const joinsTarget = String(rows) !== String(opIs('insert'));
    const join = `${store.dialect.syntax.orderedJoin} ${table.sql} t ON ${table.hasKeyLike('p')}`;
    for await (const { where } of plan.slices(rows)) {
      await store.run(
        `INSERT INTO ${this.name} (${ID}, ${RELEASE}, ${OPERATION}, ${copied.map(slotOf).join(', ')})
         SELECT ${after + side} + 2 * p.${NUMBER}, ${release}, ${operation}, ${values.join(', ')}
         FROM ${plan.name} p ${joinsTarget ? join : ''} WHERE ${where} ${tail}`,
      );
    }
  }
}
