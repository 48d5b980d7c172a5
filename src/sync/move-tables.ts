// For `freshet copy-history`: takes the rows of Freshet's tables to another data store, since a source
// may no longer have them all. Cursors and the journal stay behind, so each job then reads its source whole.
import { InvalidValue } from '../data/columns/value';
import { list, parameter, sql, TRUE, where } from '../data/sql';
import { keyedDefinitions } from '../data/stores/create';
import { openStore } from '../data/stores/open';
import { firstInvalid } from '../data/stores/rows';
import type { DataStore } from '../data/stores/store';
import type { StoredRow, TableShape } from '../data/stores/table';
import { findColumn } from '../data/table/fixed-columns';
import type { InspectorQuestions } from '../protocol/inspection';
import type { NativeGate } from '../protocol/native-gate';
import { eventsTableOf } from '../data/sessions/ledger';

const ROWS_AT_ONCE = 2000;

type Question = InspectorQuestions['move'];

export async function moveTables(
  { from, to, tables }: Question['input'],
  gate: NativeGate,
): Promise<Question['answer']> {
  const source = await openStore(from, { gate, readOnly: true });
  const target = await openStore(to, { gate });
  const answer: Question['answer'] = { copied: [], left: [] };
  const made: string[] = [];
  try {
    const names = tables.flatMap(({ kind, name }) =>
      kind === 'sessions' ? [name, eventsTableOf(name)] : name,
    );
    for (const name of new Set(names)) {
      const shape = await source.inspect(name);
      if (!shape) continue;
      const copies = shape.ours && (await isFree(target, name));
      if (!name.startsWith('freshet_')) answer[copies ? 'copied' : 'left'].push(name);
      if (!copies) continue;
      made.push(name);
      await target.dropIfFree(name);
      await copy(source, target, { ...shape, name });
    }
    return answer;
  } catch (error) {
    for (const name of made) await target.dropIfFree(name);
    throw error;
  } finally {
    await Promise.all([source.close(), target.close()]);
  }
}

/** A copy that was killed leaves an empty table. */
async function isFree(store: DataStore, name: string): Promise<boolean> {
  const shape = await store.inspect(name);
  if (!shape) return true;
  return (
    shape.ours && (await store.select(sql`SELECT 1 FROM ${store.name(name)} LIMIT 1`)).length === 0
  );
}

async function copy(source: DataStore, target: DataStore, shape: TableShape): Promise<void> {
  const { name, columns } = shape;
  const { schema, bulk } = target.dialect;
  const key = shape.uniqueKeys[0]!.map((column) => findColumn(columns, column)!);
  await schema.createTable({ name, definitions: keyedDefinitions(target.dialect, columns, key) });

  const declared = columns.map(({ type }) => type);
  const into = { table: name, columns: (await target.inspect(name))!.columns, declared };
  const all = list(columns.map((column) => source.name(column.name)));
  const order = list(key.map((column) => source.name(column.name)));
  const keyOf = (row: StoredRow): StoredRow => key.map((column) => row[columns.indexOf(column)]!);
  await target.transaction({ locks: [] }, async () => {
    for (let after = TRUE; ;) {
      const rows = await source.select(
        sql`SELECT ${all} FROM ${source.name(name)} ${where(after)} ORDER BY ${order} LIMIT ${ROWS_AT_ONCE}`,
        declared,
      );
      if (rows.length === 0) return;
      const last = keyOf(rows.at(-1)!).map((value, at) => parameter(value, key[at]!.type));
      after = sql`(${order}) > (${list(last)})`;

      const fitted = await bulk.fit(into, rows);
      fitted.forEach((row, index) => {
        const at = firstInvalid(row);
        if (!(row[at] instanceof InvalidValue)) return;
        throw new Error(
          `The row ${keyOf(rows[index]!).join(', ')} of ${name} can't be copied, for its ${columns[at]!.name}. ${row[at].reason} Mend or delete it, or set FRESHET_DATA_URL to keep the tables where they are.`,
        );
      });
      await bulk.append(into, fitted as StoredRow[]);
    }
  });
}
