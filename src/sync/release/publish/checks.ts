// Finds, a set at a time, the rows that the database is sure to refuse. Finding them by trying would
// use up generated ids, and a delete that cascades would not be refused at all.
import { Alias, and, FALSE, not, PLANNED, raw, ROW, sql, TRUE, type Sql } from '../../../data/sql';
import type { ForeignKey, Refusal } from '../../../data/stores/table';
import type { Link } from '../../../data/table/link';
import { findColumn } from '../../../data/table/fixed-columns';
import { valueIn, type JobTable } from '../../../data/table/job-table';
import { OP, OPERATION, opIs, PLACE, ROUND, type Plan } from '../plan/plan';
import type { ChildChanges } from './child-changes';

/** A row at the other end of a foreign key, and that row's own place in the plan. */
const OTHER = new Alias('o');
const ITS_PLAN = new Alias('q');

export type Change = 'insert' | 'update' | 'delete';

/** The rows of one kind of change that are to be tried in a round. */
export const pending = (change: Change, round: number): Sql =>
  sql`${opIs(change)} AND ${PLANNED.dot(ROUND)} = ${round}`;

/** The table's place in its release. The foreign keys between those tables need no check here. */
export interface Ties {
  children?: readonly ChildChanges[];
  parent?: Link;
}

export class Checks {
  private readonly keys: Partial<Record<'child' | 'parent', Promise<ForeignKey[]>>> = {};

  constructor(
    private readonly plan: Plan,
    private readonly table: JobTable,
    private readonly ties: Ties = {},
  ) {}

  /** Puts the rows that would be refused off to the next round. */
  async refuseForeseen(change: Change, round: number): Promise<void> {
    if (change === 'delete') return this.refuseReferred(round);
    const { table } = this;
    for (const field of table.fields) {
      const { name, column, updated, inTable } = field;
      const isWritten = change === 'insert' ? !table.key.some((key) => key.name === name) : updated;
      if (!inTable || !isWritten || !column.notNull) continue;
      const refusal = { column: name, reason: `${name} can't be null` };
      await this.refuse(
        sql`${pending(change, round)} AND ${valueIn(PLANNED, field)} IS NULL`,
        refusal,
      );
    }
    await this.refuseOrphans(change, round, false);
  }

  /**
   * Rows may refer to each other within one statement, so a table's references to itself are checked
   * only once it has refused something. They then go in a generation at a time. False if it has none.
   */
  async refuseOwnOrphans(change: Change, round: number): Promise<boolean> {
    return change !== 'delete' && this.refuseOrphans(change, round, true);
  }

  private async refuseOrphans(change: Change, round: number, own: boolean): Promise<boolean> {
    const { table } = this;
    const keys = (await this.foreignKeys('child')).filter(
      (key) => key.readable && key.toItself === own,
    );
    for (const { other, pairs } of keys) {
      const fields = pairs.map(([child]) => findColumn(table.fields, child));
      if (!fields.every((field) => field !== undefined)) continue;
      if (change === 'update' && !fields.every(({ updated }) => updated)) continue;
      const refers = pairs.map(
        ([, parent], at) =>
          sql`${OTHER.dot(table.store.name(parent))} = ${table.restored(fields[at]!, PLANNED)}`,
      );
      const itself = pairs.map(([, parent], at) => {
        const field = own ? findColumn(table.fields, parent) : undefined;
        return field ? sql`${valueIn(PLANNED, field)} = ${valueIn(PLANNED, fields[at]!)}` : FALSE;
      });
      const isOrphan = and([
        ...fields.map((field) => sql`${valueIn(PLANNED, field)} IS NOT NULL`),
        sql`NOT EXISTS (SELECT 1 FROM ${raw(other.sql)} ${OTHER} WHERE ${and(refers)})`,
        not(and(itself)),
      ]);
      const names = fields.map(({ name }) => name);
      await this.refuse(and([pending(change, round), isOrphan]), {
        column: names.length === 1 ? names[0] : undefined,
        reason: `${other.name} has no row with this ${names.join(', ')}`,
      });
    }
    return keys.length > 0;
  }

  private async refuseReferred(round: number): Promise<void> {
    const { plan, table } = this;
    if (table.constants.missing.length > 0) return;
    for (const child of this.ties.children ?? []) {
      const reason = `it has a row in ${child.link.child.layout.table} that can't go with it`;
      await this.refuse(and([pending('delete', round), child.keepsAChild()]), { reason });
    }
    const keys = await this.foreignKeys('parent');
    // A row of the table itself that stays keeps those that it refers to, and they theirs.
    for (const key of keys.toSorted((a, b) => Number(a.toItself) - Number(b.toItself))) {
      const { other, readable, cascades, toItself } = key;
      if (!readable && !cascades) continue;
      const where = and([pending('delete', round), this.isReferred(key, round)]);
      const reason = readable
        ? `${other.name} refers to it`
        : `the delete could cascade into ${other.name}, which Freshet may not read`;
      while ((await this.refuse(where, { reason })) > 0 && toItself) await plan.heedStop();
    }
  }

  /** Where the other table can't be read, any row within the key's reach may be. */
  private isReferred(
    { other, pairs, toItself, readable, inPartition }: ForeignKey,
    round: number,
  ): Sql {
    const { plan, table } = this;
    const { store } = table;
    const isReached = and([table.hasKeyLike(PLANNED), inPartition ?? TRUE]);
    if (!readable) return inPartition ? table.has(isReached) : TRUE;
    const refers = pairs.map(
      ([child, parent]) => sql`${ROW.dot(store.name(parent))} = ${OTHER.dot(store.name(child))}`,
    );
    const joined = sql`SELECT 1 FROM ${table.from} JOIN ${raw(other.sql)} ${OTHER} ON ${and(refers)}`;
    if (!toItself) return sql`EXISTS (${joined} WHERE ${isReached})`;
    const goesToo = and([
      ...table.key.map(
        (field) =>
          sql`${valueIn(ITS_PLAN, field)} = ${store.syntax.copied(valueIn(OTHER, field), field.column)}`,
      ),
      sql`${ITS_PLAN.dot(OPERATION)} = ${OP.delete} AND ${ITS_PLAN.dot(ROUND)} = ${round}`,
      table.inScope(OTHER),
    ]);
    return sql`EXISTS (${joined} LEFT JOIN ${raw(plan.name)} ${ITS_PLAN} ON ${goesToo}
      WHERE ${isReached} AND ${ITS_PLAN.dot(OPERATION)} IS NULL)`;
  }

  /** By their numbers, since MySQL can't update a table that its own condition reads. */
  private async refuse(where: Sql, refusal: Refusal): Promise<number> {
    for (let refused = 0, after = 0; ;) {
      const numbers = await this.plan.numbers(sql`${where} AND ${PLACE} > ${after}`);
      if (numbers.length === 0) return refused;
      await this.plan.refuse(numbers, refusal);
      refused += numbers.length;
      after = numbers.at(-1)!;
    }
  }

  private foreignKeys(side: 'child' | 'parent'): Promise<ForeignKey[]> {
    const { store, shape } = this.table;
    const { parent, children = [] } = this.ties;
    const links = side === 'child' ? [parent] : children.map(({ link }) => link);
    return (this.keys[side] ??= store.dialect.catalog
      .foreignKeys(shape.name, side)
      .then((keys) => keys.filter((key) => !links.some((link) => link?.is(key, side)))));
  }
}
