// Step 2's result. A plan is a scratch table with one row for each key that needs something done,
// and that row's new values. In statements it is always `PLANNED`. Unchanged rows are not in it,
// so auditing and publishing take time for the changes alone.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql, list, parameter, PLANNED, raw, type Sql } from '../../../data/sql';
import { CHANGE_CODES, OPERATION } from '../../../data/journal/journal';
import type { DataStore } from '../../../data/stores/store';
import type { Refusal } from '../../../data/stores/table';
import type { TargetRequest } from '../../targets/target';
import type { JobTable } from '../../../data/table/job-table';
import { PART } from '../stage';

/** What is to be done for a key, or why nothing is. */
const CODES = {
  /** With `missing`, a delete marks the row instead. */
  ...CHANGE_CODES,
  /** The row is unchanged, but has moved to another part or is no longer missed. */
  note: 'N',
  /** The row didn't come, and goes if the next pass misses it too. */
  missed: 'M',
  /** Another row of its key wins. */
  duplicate: 'X',
  /** The same, though the two differ and nothing says which is right. */
  rival: 'V',
  /** The row is left out: in mode `update` the table doesn't have it, or its value was discarded. */
  filtered: 'F',
  /** The row waits for a decision. A delete that waits is `missed`. */
  held: 'H',
  /** Only during the audit: the row puts back what the job last published. */
  restoring: 'E',
  /** The database won't take the row, or won't let it go. */
  refused: 'R',
  staying: 'S',
  /** An undo leaves the row alone, since someone else has changed it. */
  conflict: 'C',
  /** A child stays as it is, since its parent's own change was not made. */
  withheld: 'W',
} as const;
export type Op = keyof typeof CODES;
const OPS = Object.keys(CODES) as Op[];
export const OP = Object.fromEntries(OPS.map((op) => [op, raw(`'${CODES[op]}'`)])) as Record<
  Op,
  Sql
>;
/** What a value of `OPERATION` stands for. */
export const opOf = (code: unknown): Op | undefined => OPS.find((op) => CODES[op] === code);
export type Tally = Record<Op, number>;

/** A key's row is numbered as in the stage. Rows that are gone come after those. */
export const NUMBER = raw('freshet_number');
export { OPERATION };
/** The round of publishing in which the row is next tried, and why it was last refused. */
export const ROUND = raw('freshet_round');
export const REFUSAL = raw('freshet_refusal');
/** In a row that is set aside: the change that it stands for. */
export const CHANGE = raw('freshet_change');
/** In a row that waits: when its key was first held. */
export const SINCE = raw('freshet_since');

/** The number of the `PLANNED` row. */
export const PLACE = PLANNED.dot(NUMBER);

const ROWS_A_SLICE = 20_000;

export const opIs = (...ops: Op[]): Sql =>
  sql`${PLANNED.dot(OPERATION)} IN (${list(ops.map((op) => OP[op]))})`;

export const IS_CHANGE = opIs('insert', 'update', 'delete');
export const IS_ASIDE = sql`${PLANNED.dot(CHANGE)} IS NOT NULL`;

/** Some of a plan's rows that follow each other. */
export interface Slice {
  where: Sql;
  rows: number;
}

/** `numbers` follow each other among the rows that meet the condition. */
export const sliceOf = (where: Sql, numbers: readonly number[]): Slice => ({
  where: sql`${where} AND ${PLACE} BETWEEN ${numbers[0]!} AND ${numbers.at(-1)!}`,
  rows: numbers.length,
});

/** Some rows of a plan, among which one has to wait for a lock. */
export interface Obstacle {
  step: 'lock' | 'insert' | 'update' | 'delete';
  where: Sql;
}

export class Plan {
  readonly store: DataStore;
  /** For FROM or JOIN: the plan, as `PLANNED`. */
  readonly from: Sql;
  /** Where the last try to publish it had to wait for the application. */
  obstacle?: Obstacle;

  private constructor(
    readonly name: string,
    private readonly request: TargetRequest,
    private readonly key: string[],
  ) {
    this.store = request.store;
    this.from = sql`${raw(name)} ${PLANNED}`;
  }

  /** Outside a transaction. */
  static async create(request: TargetRequest, { fields, key }: JobTable): Promise<Plan> {
    const { schema } = request.store.dialect;
    const text = schema.typeOf({ name: PART, type: 'text' }, []);
    const definitions = [
      sql`${NUMBER} ${raw(schema.rowNumberType)} PRIMARY KEY`,
      sql`${OPERATION} CHAR(1) NOT NULL`,
      sql`${ROUND} INT NOT NULL DEFAULT 0`,
      sql`${CHANGE} CHAR(1)`,
      sql`${SINCE} BIGINT`,
      sql`${raw(PART)} ${raw(text)}`,
      sql`${REFUSAL} ${raw(text)}`,
      ...fields.map((field) => sql`${field.sql} ${raw(field.column.copyType)}`),
    ].map((definition) => request.store.spell(definition));
    const name = await request.job.work.create({ role: 'plan', definitions, scratch: true });
    const keyNames = key.map(({ column }) => column.name);
    await schema.prepareJoins(name, keyNames, 'empty plan');
    return new Plan(name, request, keyNames);
  }

  /** `select` gives each row's number, operation and part, and then these columns. */
  add(columns: readonly Sql[], select: Sql): Promise<number> {
    const names = list([NUMBER, OPERATION, raw(PART), ...columns]);
    return this.store.run(sql`INSERT INTO ${raw(this.name)} (${names}) ${select}`);
  }

  /** Call it before `add` reads the plan's own rows. */
  grown(): Promise<void> {
    return this.store.dialect.schema.prepareJoins(this.name, this.key, 'growing plan');
  }

  /** Call it after the last `add`. */
  filled(): Promise<void> {
    return this.store.dialect.schema.prepareJoins(this.name, this.key, 'filled plan');
  }

  set(assignments: Sql, where: Sql): Promise<number> {
    return this.store.run(
      sql`UPDATE ${raw(this.name)} AS ${PLANNED} SET ${assignments} WHERE ${where}`,
    );
  }

  /** `where` names no table. */
  remove(where: Sql): Promise<number> {
    return this.store.run(sql`DELETE FROM ${raw(this.name)} WHERE ${where}`);
  }

  /** As `remove`, for a condition on `PLANNED`. */
  drop(where: Sql): Promise<number> {
    // DISTINCT has MySQL finish reading the plan before it deletes from it.
    return this.remove(sql`${NUMBER} IN (
      SELECT n FROM (SELECT DISTINCT ${PLACE} AS n FROM ${this.from} WHERE ${where}) dropped)`);
  }

  /** Keeps changes from being published or audited. Each stays in `CHANGE`. */
  setAside(op: 'held' | 'restoring', where: Sql): Promise<number> {
    return this.set(
      sql`${CHANGE} = ${OPERATION},
        ${OPERATION} = CASE WHEN ${opIs('delete')} THEN ${OP.missed} ELSE ${OP[op]} END`,
      sql`${IS_CHANGE} AND ${where}`,
    );
  }

  putBack(where: Sql): Promise<number> {
    return this.set(sql`${OPERATION} = ${CHANGE}, ${CHANGE} = NULL`, where);
  }

  lastNumber(): Promise<number> {
    return this.store.number(sql`SELECT max(${PLACE}) FROM ${this.from}`);
  }

  count(where: Sql): Promise<number> {
    return this.store.number(sql`SELECT count(*) FROM ${this.from} WHERE ${where}`);
  }

  async tally(): Promise<Tally> {
    const query = sql`SELECT ${OPERATION}, count(*) FROM ${this.from} GROUP BY ${OPERATION}`;
    const rows = await this.store.select(query, ['text', 'integer']);
    const counts = new Map(rows.map(([code, count]) => [opOf(code), count]));
    return Object.fromEntries(OPS.map((op) => [op, counts.get(op) ?? 0])) as Tally;
  }

  async numbers(where: Sql, most = ROWS_A_SLICE): Promise<number[]> {
    const rows = await this.store.select(
      sql`SELECT ${PLACE} FROM ${this.from} WHERE ${where} ORDER BY ${PLACE} LIMIT ${most}`,
      ['integer'],
    );
    return rows.map(([number]) => Number(number));
  }

  /** In order, and each small enough for a stop to be heard between two statements. */
  async *slices(where: Sql): AsyncGenerator<Slice> {
    for (let after = 0; ;) {
      await this.heedStop();
      const [[last, rows]] = (await this.store.select(
        sql`SELECT max(n), count(*) FROM (
          SELECT ${PLACE} AS n FROM ${this.from} WHERE ${where} AND ${PLACE} > ${after}
          ORDER BY ${PLACE} LIMIT ${ROWS_A_SLICE}) slice`,
        ['integer', 'integer'],
      )) as [[number, number]];
      if (rows === 0) return;
      yield { where: sql`${where} AND ${PLACE} BETWEEN ${after + 1} AND ${last}`, rows };
      if (rows < ROWS_A_SLICE) return;
      after = last;
    }
  }

  /** Puts rows off to the next round. */
  async refuse(numbers: readonly number[], refusal: Refusal): Promise<void> {
    await this.set(
      sql`${ROUND} = ${ROUND} + 1, ${REFUSAL} = ${parameter(JSON.stringify(refusal))}`,
      sql`${PLACE} IN (${list(numbers)})`,
    );
  }

  /** A stop arrives as a message, which only a turn of the event loop delivers. */
  async heedStop(): Promise<void> {
    await nextTurn();
    this.request.context.signal.throwIfAborted();
  }
}
