// Step 2's result. A plan is a scratch table with one row for each key that needs something done,
// and that row's new values. In statements it is always called `p`. Unchanged rows are not in it,
// so auditing and publishing take time for the changes alone.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { StoredValue } from '../../../data/columns/value';
import { textLiteral } from '../../../data/stores/sql';
import type { DataStore } from '../../../data/stores/store';
import type { Refusal } from '../../../data/stores/table';
import type { TargetRequest } from '../../targets/target';
import type { JobTable } from '../../../data/table/job-table';
import { PART } from '../stage';

/** What is to be done for a key, or why nothing is. */
export const OP = {
  insert: "'I'",
  update: "'U'",
  /** With `missing`, the row is marked instead. */
  delete: "'D'",
  /** The row is unchanged, but has moved to another part or is no longer missed. */
  note: "'N'",
  /** The row didn't come, and goes if the next pass misses it too. */
  missed: "'M'",
  /** Another row of its key wins. */
  duplicate: "'X'",
  /** In mode `update`, the table has no such row. */
  filtered: "'F'",
  /** The database won't take the row, or won't let it go. */
  refused: "'R'",
  staying: "'S'",
  /** An undo leaves the row alone, since someone else has changed it. */
  conflict: "'C'",
  /** A child stays as it is, since its parent's own change was not made. */
  withheld: "'W'",
} as const;
export type Op = keyof typeof OP;
export type Tally = Record<Op, number>;

/** A key's row is numbered as in the stage. Rows that are gone come after those. */
export const NUMBER = 'freshet_number';
export const OPERATION = 'freshet_op';
/** The round of publishing in which the row is next tried, and why it was last refused. */
export const ROUND = 'freshet_round';
export const REFUSAL = 'freshet_refusal';

const ROWS_A_SLICE = 20_000;

export const opIs = (...ops: Op[]): string =>
  `p.${OPERATION} IN (${ops.map((op) => OP[op]).join(', ')})`;

/** Some of a plan's rows that follow each other. */
export interface Slice {
  where: string;
  rows: number;
}

export class Plan {
  readonly store: DataStore;

  private constructor(
    readonly name: string,
    private readonly request: TargetRequest,
    private readonly key: string[],
  ) {
    this.store = request.store;
  }

  /** Outside a transaction. */
  static async create(request: TargetRequest, { fields, key }: JobTable): Promise<Plan> {
    const { schema } = request.store.dialect;
    const name = request.job.workTable('plan');
    const text = schema.typeOf({ name: PART, type: 'text' }, []);
    const definitions = [
      `${NUMBER} ${schema.rowNumberType} PRIMARY KEY`,
      `${OPERATION} CHAR(1) NOT NULL`,
      `${ROUND} INT NOT NULL DEFAULT 0`,
      `${PART} ${text}`,
      `${REFUSAL} ${text}`,
      ...fields.map(({ sql, column }) => `${sql} ${column.copyType}`),
    ];
    await schema.createTable({ name, definitions, scratch: true, shortLived: true });
    const keyNames = key.map(({ column }) => column.name);
    await schema.prepareJoins(name, keyNames, 'empty plan');
    return new Plan(name, request, keyNames);
  }

  /** `select` gives each row's number, operation and part, and then these columns. */
  add(columns: readonly string[], select: string): Promise<number> {
    const names = [NUMBER, OPERATION, PART, ...columns];
    return this.store.run(`INSERT INTO ${this.name} (${names.join(', ')}) ${select}`);
  }

  /** Call it before `add` reads the plan's own rows. */
  grown(): Promise<void> {
    return this.store.dialect.schema.prepareJoins(this.name, this.key, 'growing plan');
  }

  /** Call it after the last `add`. */
  filled(): Promise<void> {
    return this.store.dialect.schema.prepareJoins(this.name, this.key, 'filled plan');
  }

  set(assignments: string, where: string): Promise<number> {
    return this.store.run(`UPDATE ${this.name} AS p SET ${assignments} WHERE ${where}`);
  }

  /** `where` names no table. */
  remove(where: string): Promise<number> {
    return this.store.run(`DELETE FROM ${this.name} WHERE ${where}`);
  }

  count(where: string): Promise<number> {
    return this.store.number(`SELECT count(*) FROM ${this.name} p WHERE ${where}`);
  }

  async tally(): Promise<Tally> {
    const sql = `SELECT ${OPERATION}, count(*) FROM ${this.name} GROUP BY ${OPERATION}`;
    const counts = new Map(
      (await this.store.query(sql, [], ['text', 'integer'])) as [string, number][],
    );
    const entries = Object.entries(OP).map(([op, code]) => [op, counts.get(code[1]!) ?? 0]);
    return Object.fromEntries(entries) as Tally;
  }

  async numbers(where: string, most = ROWS_A_SLICE): Promise<number[]> {
    const rows: StoredValue[][] = await this.store.query(
      `SELECT p.${NUMBER} FROM ${this.name} p WHERE ${where} ORDER BY p.${NUMBER} LIMIT ${most}`,
      [],
      ['integer'],
    );
    return rows.map(([number]) => Number(number));
  }

  /** In order, and each small enough for a stop to be heard between two statements. */
  async *slices(where: string): AsyncGenerator<Slice> {
    for (let after = 0; ;) {
      await this.heedStop();
      const [[last, rows]] = (await this.store.query(
        `SELECT max(n), count(*) FROM (
           SELECT p.${NUMBER} AS n FROM ${this.name} p WHERE ${where} AND p.${NUMBER} > ${after}
           ORDER BY p.${NUMBER} LIMIT ${ROWS_A_SLICE}) slice`,
        [],
        ['integer', 'integer'],
      )) as [[number, number]];
      if (rows === 0) return;
      yield { where: `${where} AND p.${NUMBER} BETWEEN ${after + 1} AND ${last}`, rows };
      if (rows < ROWS_A_SLICE) return;
      after = last;
    }
  }

  /** Puts rows off to the next round. */
  async refuse(numbers: readonly number[], refusal: Refusal): Promise<void> {
    const reason = textLiteral(this.store.dialect, JSON.stringify(refusal));
    const where = `p.${NUMBER} IN (${numbers.join(', ')})`;
    await this.set(`${ROUND} = ${ROUND} + 1, ${REFUSAL} = ${reason}`, where);
  }

  /** A stop arrives as a message, which only a turn of the event loop delivers. */
  async heedStop(): Promise<void> {
    await nextTurn();
    this.request.context.signal.throwIfAborted();
  }
}
