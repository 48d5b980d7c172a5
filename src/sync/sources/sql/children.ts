import type { Row } from '../../../job/context';
import type { SqlChildren } from '../../../job/sources/sql';
import { isRecord } from '../../../support/json';
import { jsonText } from '../../../data/columns/json-text';
import { ExactNumber } from '../../../data/columns/exact-number';
import { exactAt, toValues, type Result, type SourceDatabase } from './database';
import type { Page } from './keyset';
import { Query } from './query';

/** The most children, of one kind, that are held at a time. */
export interface ChildLimit {
  rows: number;
  bytes: number;
}

export interface Families {
  /** The children of each of the page's rows. */
  byParent: Row[][];
  bytes: number;
}

/** Reads the children of a page of parents. */
export class Children {
  private constructor(
    private readonly query: Query,
    private readonly key: number[],
    private readonly statement: (page: Page) => string,
    private readonly ordered: boolean,
  ) {}

  static async inspect(
    database: SourceDatabase,
    parent: { query: Query; key: number[] },
    name: string,
    { query: text, on, orderBy = [] }: SqlChildren,
  ): Promise<Children> {
    const option = `children.${name}`;
    if (parent.query.columns.some((column) => column.name === name)) {
      throw new Error(`\`${option}\` has the name of one of the query's columns. Rename either.`);
    }
    const query = await Query.inspect(database, text, `the query of ${option}`);
    const own = (column: string, at: string): string =>
      query.column(query.find(column, `${option}.${at}`));
    const pairs: [string, number][] = isRecord(on)
      ? Object.entries(on).map(([child, its]) => [child, parent.query.find(its, `${option}.on`)])
      : [on].flat().map((child, at) => [child, parent.key[at]!]);
    const joined = pairs.map(
      ([child, at]) => `${own(child, 'on')} = ${parent.query.column(at, 'p')}`,
    );
    const order = [orderBy].flat().map((column) => own(column, 'orderBy'));
    const key = parent.key.map((index) => parent.query.column(index, 'p'));

    // The database pairs them, by its own rules for types and letter case.
    const statement = (page: Page): string =>
      `, ${key.join(', ')} FROM (${page.sql}) AS p JOIN ${query.from} ON ${joined.join(' AND ')}
       ${order.length > 0 ? `ORDER BY ${order.join(', ')}` : ''}`;
    return new Children(query, parent.key, statement, order.length > 0);
  }

  /** Undefined if they are past the limit. */
  async of(page: Page, most: ChildLimit): Promise<Families | undefined> {
    const rest = `${this.statement(page)} LIMIT ${most.rows + 1}`;
    const result = await this.query.select(rest, most.bytes);
    if (result.cut || result.rows.length > most.rows) return undefined;
    const columns = result.columns.slice(0, -this.key.length);
    const parentKey = this.key.map((_, at) => columns.length + at);
    const families = new Map(
      page.rows.map((row) => [idOf(page, row, this.key), [] as unknown[][]]),
    );
    for (const row of result.rows) {
      families.get(idOf(result, row, parentKey))?.push(toValues(columns, row));
    }
    const byParent = [...families.values()].map((rows) =>
      // In whatever order the database gave them, the same children would look like a change.
      (this.ordered ? rows : rows.sort(compareRows)).map((row) =>
        Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])),
      ),
    );
    return { byParent, bytes: result.bytes };
  }
}

function idOf(result: Result, row: unknown[], key: number[]): string {
  return JSON.stringify(key.map((index) => exactAt(result, row, index)));
}

function compareRows(a: unknown[], b: unknown[]): number {
  for (let index = 0; index < a.length; index++) {
    const order = compareValues(a[index], b[index]);
    if (order !== 0) return order;
  }
  return 0;
}

function compareValues(a: unknown, b: unknown): number {
  if (a === b) return 0;
  if (isNumber(a) && isNumber(b) && Number(a) !== Number(b)) return Number(a) - Number(b);
  if (isNumber(a) !== isNumber(b)) return isNumber(a) ? -1 : 1;
  const [first, second] = [jsonText(a), jsonText(b)];
  return first < second ? -1 : Number(first > second);
}

function isNumber(value: unknown): boolean {
  return typeof value === 'number' || typeof value === 'bigint' || value instanceof ExactNumber;
}
