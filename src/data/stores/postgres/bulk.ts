import type { Bulk, Destination } from '../dialect';
import type { ServerColumn } from '../server/columns';
import { fitRows } from '../server/fit';
import { namesOf, tabSeparated } from '../server/tab-separated';
import type { FittedRow, StoredRow } from '../table';
import { arrayText } from './array-text';
import { castOnServer } from './cast';
import type { PostgresSession } from './session';
import { quote, spelled } from './syntax';

export class PostgresBulk implements Bulk {
  constructor(private readonly session: PostgresSession) {}

  async fit(into: Destination, rows: readonly StoredRow[]): Promise<FittedRow[]> {
    const fitted = fitRows(into, rows);
    for (const [index, column] of (into.columns as ServerColumn[]).entries()) {
      if (column.capacity.kind !== 'other') continue;
      const texts = [...new Set(fitted.map((row) => row[index]))].filter((text) => text !== null);
      const kept = await castOnServer(this.session, column, texts as string[]);
      const keptAs = new Map(texts.map((text, at) => [text, kept[at]!]));
      fitted.forEach((row, at) => (fitted[at] = row.with(index, keptAs.get(row[index]!) ?? null)));
    }
    return fitted;
  }

  async append(into: Destination, fitted: readonly StoredRow[]): Promise<void> {
    const rows = withBytesSpelled(into, fitted);
    const names = namesOf(into).map(quote);
    const table = `${quote(into.table)} (${names.join(', ')})`;
    const { replaceBy } = into;
    const constants = into.constants?.map(({ column, value }) => ({
      column,
      value: spelled(value, column),
    }));
    if (!replaceBy)
      return this.session.copy(
        `COPY ${table} FROM STDIN`,
        tabSeparated({ ...into, constants }, rows),
      );
    const columns = into.columns as ServerColumn[];
    await this.session.send(
      `INSERT INTO ${table}
       SELECT * FROM unnest(${columns.map(({ baseType }, at) => `$${at + 1}::${baseType}[]`).join(', ')})
       ON CONFLICT (${replaceBy.map((at) => names[at]).join(', ')})
       DO UPDATE SET ${names.flatMap((name, at) => (replaceBy.includes(at) ? [] : `${name} = excluded.${name}`)).join(', ')}`,
      columns.map((_, at) => arrayText(rows, at)),
    );
  }
}

function withBytesSpelled(into: Destination, rows: readonly StoredRow[]): readonly StoredRow[] {
  if (!into.columns.some(({ type }) => type === 'bytes')) return rows;
  return rows.map((row) => row.map((value, at) => spelled(value, into.columns[at]!)));
}
