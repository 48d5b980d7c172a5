import { InvalidValue } from '../../columns/value';
import type { Bulk, Destination } from '../dialect';
import type { Cell, ServerColumn } from '../server/columns';
import { fitRows } from '../server/fit';
import { namesOf, tabSeparated } from '../server/tab-separated';
import { withSavepoint } from '../sql';
import type { FittedRow, StoredRow } from '../table';
import { arrayText } from './array-text';
import { refusalOf } from './refusal';
import type { PostgresSession } from './session';
import { quote } from './syntax';

export class PostgresBulk implements Bulk {
  constructor(private readonly session: PostgresSession) {}

  async fit(into: Destination, rows: readonly StoredRow[]): Promise<FittedRow[]> {
    const fitted = fitRows(into, rows);
    for (const [index, column] of (into.columns as ServerColumn[]).entries()) {
      if (column.capacity.kind !== 'other') continue;
      const texts = [...new Set(fitted.map((row) => row[index]))].filter((text) => text !== null);
      const kept = await this.cast(column, texts as string[]);
      const keptAs = new Map(texts.map((text, at) => [text, kept[at]!]));
      fitted.forEach((row, at) => (fitted[at] = row.with(index, keptAs.get(row[index]!) ?? null)));
    }
    return fitted;
  }

  async append(into: Destination, rows: readonly StoredRow[]): Promise<void> {
    const names = namesOf(into).map(quote);
    const table = `${quote(into.table)} (${names.join(', ')})`;
    const { replaceBy } = into;
    if (!replaceBy) return this.session.copy(`COPY ${table} FROM STDIN`, tabSeparated(into, rows));
    const columns = into.columns as ServerColumn[];
    await this.session.send(
      `INSERT INTO ${table}
       SELECT * FROM unnest(${columns.map(({ baseType }, at) => `$${at + 1}::${baseType}[]`).join(', ')})
       ON CONFLICT (${replaceBy.map((at) => names[at]).join(', ')})
       DO UPDATE SET ${names.flatMap((name, at) => (replaceBy.includes(at) ? [] : `${name} = excluded.${name}`)).join(', ')}`,
      columns.map((_, at) => arrayText(rows, at)),
    );
  }

  /** Casts them on the server, by halves until each one that it refuses stands alone. */
  private async cast(column: ServerColumn, values: string[]): Promise<(string | InvalidValue)[]> {
    const { baseType, typeName } = column;
    let casts: Cell[][] = [];
    const castAll = async (): Promise<void> => {
      const sql = `SELECT v::${baseType}::text, v::${typeName}::text FROM unnest($1::text[]) v`;
      casts = (await this.session.send(sql, [values])).rows;
    };
    const refusal = await withSavepoint(this.session, castAll, refusalOf);
    if (!refusal) {
      const rounded = new InvalidValue(`The column's type, ${typeName}, would round it.`);
      return casts.map(([whole, kept]) => (whole === kept ? String(kept) : rounded));
    }
    if (values.length <= 1) return [new InvalidValue(refusal.reason)];
    const first = await this.cast(column, values.slice(0, values.length >> 1));
    return first.concat(await this.cast(column, values.slice(values.length >> 1)));
  }
}
