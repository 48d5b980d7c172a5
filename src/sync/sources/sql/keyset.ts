import { describeKey, type KeyFields } from '../places';
import { BATCH_BYTES } from '../../../data/batch-bytes';
import { exactAt, type Exact, type Result, type SourceDatabase } from './database';
import type { Query } from './query';

/** Some of a query's rows, in an order that tells each from the others. */
export interface Stretch {
  order: number[];
  /** Built anew for each snapshot, as its literals are. `started`: a page has been read. */
  conditions: (started: boolean) => string[];
}

export interface Page extends Result {
  /** Selects these rows again within the snapshot, and perhaps the one before them. */
  sql: string;
  /** The last row's values in the stretch's order. */
  last?: Exact[];
  more: boolean;
}

/** Reads a query in pages, each of which starts at the values where the one before it ended. */
export class Keyset {
  constructor(
    private readonly database: SourceDatabase,
    private readonly query: Query,
    private readonly key: number[],
  ) {}

  /** No comparison holds for null, so paging would pass such a row by. */
  async refuseNullKeys({ conditions }: Stretch): Promise<void> {
    for (const index of this.key) {
      const where = [...conditions(false), `${this.query.column(index)} IS NULL`].join(' AND ');
      const found = await this.database.select(
        `SELECT 1 FROM ${this.query.from} WHERE ${where} LIMIT 1`,
      );
      if (found.rows.length > 0) throw this.nullKey(index);
    }
  }

  /**
   * The last row of the page before is selected again, with every row that the database holds equal
   * to it. Only the database can tell those: to a collation `a` may be `A`.
   */
  async page(stretch: Stretch, after: Exact[] | undefined, size: number): Promise<Page> {
    const columns = stretch.order.map((index) => this.query.column(index));
    const values = after?.map((value) => this.database.literal(value));
    const conditions = stretch.conditions(after !== undefined);
    if (values) conditions.push(this.atOrAfter(columns, values));
    const ties = values ? columns.map((name, at) => `${name} = ${values[at]}`) : ['1 = 0'];
    const limit = size + (after ? 1 : 0);
    const rest = `FROM ${this.query.from} WHERE ${conditions.join(' AND ') || '1 = 1'}
      ORDER BY ${columns.join(', ')}`;

    const result = await this.query.select(
      `, CASE WHEN ${ties.join(' AND ')} THEN 1 ELSE 0 END AS freshet_tie ${rest} LIMIT ${limit}`,
      BATCH_BYTES,
    );
    result.columns.pop();
    const tied = result.rows.filter((row) => Number(row.pop()) === 1);
    if (tied.length > 1) throw this.notUnique(result, tied[1]!);
    const rows = result.rows.slice(tied.length);
    this.check(result, rows, stretch.order);
    return {
      ...result,
      rows,
      sql: `SELECT q.* ${rest} LIMIT ${result.rows.length}`,
      last: rows.length > 0 ? stretch.order.map((at) => exactAt(result, rows.at(-1)!, at)) : after,
      more: result.cut || result.rows.length === limit,
    };
  }

  private atOrAfter(columns: string[], values: string[]): string {
    if (this.database.comparesRows) return `(${columns.join(', ')}) >= (${values.join(', ')})`;
    return columns.reduceRight(
      (later, name, at) =>
        later === ''
          ? `${name} >= ${values[at]}`
          : `(${name} > ${values[at]} OR (${name} = ${values[at]} AND ${later}))`,
      '',
    );
  }

  private check(result: Result, rows: unknown[][], order: number[]): void {
    rows.forEach((row, at) => {
      const empty = this.key.find((index) => row[index] === null);
      if (empty !== undefined) throw this.nullKey(empty);
      const previous = rows[at - 1];
      if (previous && order.every((index) => isSame(previous[index], row[index]))) {
        throw this.notUnique(result, row);
      }
    });
  }

  private nullKey(index: number): Error {
    return new Error(
      `The key column ${this.query.columns[index]!.name} is null in some row, which paging would miss. Choose a \`key\` that every row has, or leave such rows out with WHERE.`,
    );
  }

  private notUnique(result: Result, row: unknown[]): Error {
    return new Error(
      `The key is not unique: several rows have ${describeKey(this.fieldsIn(result), row)}, and paging would miss some. Add columns to \`key\`, or move a to-many join into \`children\`.`,
    );
  }

  fieldsIn({ columns }: Result): KeyFields {
    return this.key.map((index) => [columns[index]!.name, index]);
  }
}

function isSame(a: unknown, b: unknown): boolean {
  return a === b || (Buffer.isBuffer(a) && Buffer.isBuffer(b) && a.equals(b));
}
