import { listed } from '../../../support/words';
import type { Result, ResultColumn, SourceDatabase } from './database';

/** A user's query, and the columns that it gives. */
export class Query {
  private constructor(
    private readonly database: SourceDatabase,
    private readonly title: string,
    /** The query as a table named `q`. */
    readonly from: string,
    readonly columns: readonly ResultColumn[],
  ) {}

  /** `title` names it in messages. */
  static async inspect(database: SourceDatabase, text: string, title: string): Promise<Query> {
    // On lines of its own, so that a comment at its end hides nothing.
    const from = `(\n${text.trimEnd().replace(/;$/, '')}\n) AS q`;
    const { columns } = await database.select(`SELECT * FROM ${from} LIMIT 0`).catch((cause) => {
      throw new Error(`The database refused ${title}, which must be one SELECT`, { cause });
    });
    const names = columns.map(({ name }) => name);
    // SQLite calls the second of two columns `id:1`.
    const twice = names.find((name, at) => names.indexOf(name) < at || names.includes(`${name}:1`));
    if (twice) throw new Error(`Two columns of ${title} are named ${twice}. Rename one with AS.`);
    return new Query(database, title, from, columns);
  }

  /** The position of the column that an option names. */
  find(name: string, option: string): number {
    const names = this.columns.map((column) => column.name);
    const index = names.includes(name)
      ? names.indexOf(name)
      : names.findIndex((other) => other.toLowerCase() === name.toLowerCase());
    if (index >= 0) return index;
    throw new Error(`\`${option}\` names ${name}, but ${this.title} gives only ${listed(names)}.`);
  }

  /** The same, for a column that rows are paged by. */
  findPageable(name: string, option: string): number {
    const index = this.find(name, option);
    const type = this.columns[index]!.unpageable;
    if (type === undefined) return index;
    throw new Error(
      `\`${option}\` names ${name}, and paging by a column of type ${type} would skip rows. Choose another, or CAST it in the query.`,
    );
  }

  /** Selects its columns, each with all of its digits. `rest` may start with further columns. */
  async select(rest: string, mostBytes: number): Promise<Result> {
    const list = this.columns.map(({ name, inFull }, index) =>
      inFull ? `${inFull(this.column(index))} AS ${this.database.quote(name)}` : this.column(index),
    );
    const result = await this.database.select(`SELECT ${list.join(', ')}${rest}`, mostBytes);
    this.columns.forEach((column, index) => column.inFull && (result.columns[index] = column));
    return result;
  }

  /** A column, ready to stand in SQL. */
  column(index: number, table = 'q'): string {
    return `${table}.${this.database.quote(this.columns[index]!.name)}`;
  }
}
