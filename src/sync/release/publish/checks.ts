// Finds, a set at a time, the rows that the database is sure to refuse. Finding them by trying would
// use up generated ids, and a delete that cascades would not be refused at all.
import { Alias, PLANNED, sql, TRUE, type Sql } from '../../../data/sql';
import { allOf } from '../../../data/stores/sql';
import type { ForeignKey, Refusal } from '../../../data/stores/table';
import type { Link } from '../../targets/table/children/link';
import { findColumn } from '../../../data/table/fixed-columns';
import type { JobTable } from '../../../data/table/job-table';
import { NUMBER, OP, OPERATION, opIs, ROUND, type Plan } from '../plan/plan';
import type { ChildChanges } from './child-changes';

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
    for (const { name, sql, column, updated, inTable } of table.fields) {
      const isWritten = change === 'insert' ? !table.key.some((key) => key.name === name) : updated;
      if (!inTable || !isWritten || !column.notNull) continue;
      const refusal = { column: name, reason: `${name} can't be null` };
      await this.refuse(`${pending(change, round)} AND p.${sql} IS NULL`, refusal);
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
        ([, parent], at) => `o.${table.store.quote(parent)} = ${table.restored(fields[at]!, 'p')}`,
      );
      const itself = pairs.map(([, parent], at) => {
        const field = own ? findColumn(table.fields, parent) : undefined;
        return field ? `p.${field.sql} = p.${fields[at]!.sql}` : '1 = 0';
      });
      const isOrphan = allOf([
        ...fields.map(({ sql }) => `p.${sql} IS NOT NULL`),
        `NOT EXISTS (SELECT 1 FROM ${other.sql} o WHERE ${allOf(refers)})`,
        `NOT (${allOf(itself)})`,
      ]);
      const names = fields.map(({ name }) => name);
      await this.refuse(`${pending(change, round)} AND ${isOrphan}`, {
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
      await this.refuse(`${pending('delete', round)} AND ${child.keepsAChild()}`, { reason });
    }
    const keys = await this.foreignKeys('parent');
    // A row of the table itself that stays keeps those that it refers to, and they theirs.
    for (const key of keys.toSorted((a, b) => Number(a.toItself) - Number(b.toItself))) {
      const { other, readable, cascades, toItself } = key;
      if (!readable && !cascades) continue;
      const where = `${pending('delete', round)} AND ${readable ? this.isReferred(key, round) : '1 = 1'}`;
      const reason = readable
        ? `${other.name} refers to it`
        : `the delete could cascade into ${other.name}, which Freshet may not read`;
      while ((await this.refuse(where, { reason })) > 0 && toItself) await plan.heedStop();
    }
  }

  private isReferred(
    { other, pairs, toItself, inPartition = TRUE }: ForeignKey,
    round: number,
  ): string {
    const { plan, table } = this;
    const { quote, dialect } = table.store;
    const refers = pairs.map(([child, parent]) => `t.${quote(parent)} = o.${quote(child)}`);
    const sameKey = table.key.map(
      (field) => `q.${field.sql} = ${dialect.syntax.copied(`o.${field.sql}`, field.column)}`,
    );
    const goesToo = `LEFT JOIN ${plan.name} q ON ${allOf(sameKey)}
      AND q.${OPERATION} = ${OP.delete} AND q.${ROUND} = ${round} AND ${table.inScope(new Alias('o'))}`;
    return `EXISTS (SELECT 1 FROM ${table.sql} t JOIN ${other.sql} o ON ${allOf(refers)}
      ${toItself ? goesToo : ''}
      WHERE ${table.hasKeyLike('p')} AND ${inPartition} ${toItself ? `AND q.${OPERATION} IS NULL` : ''})`;
  }

  /** By their numbers, since MySQL can't update a table that its own condition reads. */
  private async refuse(where: string, refusal: Refusal): Promise<number> {
    for (let refused = 0, after = 0; ;) {
      const numbers = await this.plan.numbers(`${where} AND p.${NUMBER} > ${after}`);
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
