import type { TableDescription } from '../../job/description';
import type { RowsPage, RowsRequest } from '../../protocol/messages';
import type { ColumnType } from '../../job/targets/column';
import { TIE_COLUMN } from '../../job/targets/sessions';
import type { Json, JsonObject } from '../../support/json';
import { clipped, listed } from '../../support/words';
import { valueReader } from '../columns/reader';
import { InvalidValue, type StoredValue } from '../columns/value';
import { ExactNumber } from '../formats/exact-number';
import { parseJson } from '../formats/json';
import type { StoreReader } from '../stores/store';
import type { TableShape, TypedColumn } from '../stores/table';
import { findColumn } from '../targets/table/fixed-columns';
import { equals, joined, rowsOfJob, type Condition } from './conditions';
import { afterCursor, cursorOf } from './cursor';
import { sessionFilter } from './session-filters';
import { InvalidQuery } from './invalid-query';

const MOST_ROWS = 1000;

/** A column under the job's name and type for it. `held` is absent until a run has added it. */
interface ShownColumn extends TypedColumn {
  held?: TypedColumn;
}

/** A page of one table's rows in the order of their key. `tables` are its jobs' views of it. */
export async function tableRows(
  store: StoreReader,
  tables: readonly TableDescription[],
  { where, first, after }: RowsRequest,
): Promise<RowsPage> {
  if (!Number.isInteger(first) || first < 1 || first > MOST_ROWS) {
    throw new InvalidQuery(`first must be from 1 to ${MOST_ROWS}.`);
  }
  // A job that only updates adds columns to the rows of the others.
  const fillers = tables.filter(({ mode }) => mode !== 'update');
  const owners = fillers.length > 0 ? fillers : tables;
  const shape = owners[0] && (await store.inspect(owners[0].name));
  if (!owners[0] || !shape) return { rows: [], endCursor: null, hasNextPage: false };

  const shown = shownColumns(tables, shape);
  const order = orderOf(owners, shape);
  const ofSessions = owners[0].kind === 'sessions';
  const condition = joined(
    [
      joined(
        owners.map((table) => rowsOfJob(store, table, shape)),
        'OR',
      ),
      ...Object.entries(where).map(
        ([name, value]) =>
          (ofSessions && sessionFilter(store, name, value)) || filter(store, shown, name, value),
      ),
      ...(after == null ? [] : [afterCursor(store, order, after)]),
    ],
    'AND',
  );
  const selected = [...order, ...shown.map(({ held }) => held)];
  const list = (columns: (TypedColumn | undefined)[]): string =>
    columns.map((column) => (column ? store.quote(column.name) : 'NULL')).join(', ');
  const positions = order.map((_, index) => index + 1).join(', ');
  const found = await store.query(
    `SELECT ${list(selected)} FROM ${store.quote(owners[0].name)} WHERE ${condition.sql}
     ORDER BY ${positions} LIMIT ${first + 1}`,
    condition.parameters,
    selected.map((column) => column?.type ?? 'text'),
  );

  const page = found.slice(0, first);
  const last = page.at(-1);
  return {
    rows: page.map((row): JsonObject =>
      Object.fromEntries(
        shown.map(({ name, type }, at) => [name, asJson(row[order.length + at] ?? null, type)]),
      ),
    ),
    endCursor: last ? cursorOf(last.slice(0, order.length)) : null,
    hasNextPage: found.length > first,
  };
}

function shownColumns(tables: readonly TableDescription[], shape: TableShape): ShownColumn[] {
  const shown: ShownColumn[] = [];
  for (const { scope = {}, columns, key, groupBy } of tables) {
    // The other columns of the user's own table may be private.
    const undeclared = shape.ours ? shape.columns.map(({ name }) => name) : [...key, ...groupBy];
    for (const name of [...Object.keys(scope), ...(columns?.map((c) => c.name) ?? undeclared)]) {
      if (findColumn(shown, name)) continue;
      const held = findColumn(shape.columns, name);
      const declared = findColumn(columns, name)?.type ?? 'text';
      shown.push({ name, held, type: declared === 'text' ? (held?.type ?? 'text') : declared });
    }
  }
  return shown;
}

/** Scope and key, in the order of the index that makes them unique. */
function orderOf(owners: readonly TableDescription[], shape: TableShape): TypedColumn[] {
  const names = owners.flatMap(({ scope = {}, key }) => [...Object.keys(scope), ...key]);
  if (owners[0]?.kind === 'sessions') names.push('started_at', TIE_COLUMN);
  const identity = names.map((name) => ({ name }));
  const index = shape.uniqueKeys.find((key) => key.every((name) => findColumn(identity, name)));
  if (!index) throw new Error(`The table ${owners[0]?.name} has no unique index on its key.`);
  return index.map((name) => findColumn(shape.columns, name)!);
}

function filter(store: StoreReader, shown: ShownColumn[], name: string, given: Json): Condition {
  const column = shown.find((candidate) => candidate.name === name);
  if (!column) {
    const names = listed(shown.map((known) => known.name));
    throw new InvalidQuery(
      `where: there is no column ${JSON.stringify(clipped(name, 80))}. There are ${names}.`,
    );
  }
  if (column.type === 'json' ? given !== null : typeof given === 'object' && given !== null) {
    throw new InvalidQuery(
      `where.${name}: only plain values can be compared, and only for equality.`,
    );
  }
  const value = valueReader({ type: column.type })(given);
  if (value instanceof InvalidValue || (typeof value === 'string' && value.includes('\0'))) {
    throw new InvalidQuery(
      `where.${name}: ${clipped(JSON.stringify(given), 80)} is not a valid ${column.type}.`,
    );
  }
  if (!column.held) return joined([], value === null ? 'AND' : 'OR');
  return equals(store, { ...column.held, value });
}

function asJson(value: StoredValue, type: ColumnType): Json {
  if (value === null) return null;
  if (type === 'boolean') return Number(value) !== 0;
  if (type !== 'json' || typeof value !== 'string') return exact(value);
  try {
    return exact(parseJson(value));
  } catch {
    // The user's own application may keep anything in the column.
    return value;
  }
}

/** A number that a JSON reader would round goes out as a string of its digits. */
function exact(value: unknown): Json {
  if (typeof value === 'bigint' || value instanceof ExactNumber) return value.toString();
  if (typeof value !== 'object' || value === null) return value as Json;
  if (Array.isArray(value)) return value.map(exact);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, exact(item)]));
}
