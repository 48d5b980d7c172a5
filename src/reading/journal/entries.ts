// Reads one release's changes from a journal, in the order of their ids.
import type { ChangeOp } from '../../protocol/changes';
import type { ChangeCounts } from '../../protocol/release';
import type { Json, JsonObject } from '../../support/json';
import { bytesOf } from '../../data/batch-bytes';
import type { StoredValue } from '../../data/columns/value';
import {
  CHANGE_CODES,
  ID,
  OPERATION,
  slotOf,
  type JournalColumn,
} from '../../data/journal/journal';
import {
  Alias,
  and,
  anyHolds,
  ENTRY,
  FALSE,
  not,
  or,
  raw,
  sql,
  TRUE,
  type Sql,
} from '../../data/sql';
import type { DataStore } from '../../data/stores/store';
import type { StoreColumn, TableLayout, TableShape } from '../../data/stores/table';
import { findColumn } from '../../data/table/fixed-columns';
import { Field } from '../field';
import { selectWithin, type Selected } from '../page-size';
import { asJson, inFull, type ShownColumn } from '../shown';

const CODES: Record<ChangeOp, string> = {
  INSERT: CHANGE_CODES.insert,
  UPDATE: CHANGE_CODES.update,
  DELETE: CHANGE_CODES.delete,
};
const OPS = Object.keys(CODES) as ChangeOp[];
const OTHER = new Alias('o');

const opIs = (op: ChangeOp): Sql => sql`${ENTRY.dot(OPERATION)} = '${raw(CODES[op])}'`;

/** A target's column, `held` in a slot of the journal. */
export type Slot = ShownColumn & { held: StoreColumn };

/** A column that is `shown` keeps the job's name and type for it, unless it had another type then. */
export function slotsOf(
  journal: TableShape,
  columns: readonly JournalColumn[],
  shown: readonly ShownColumn[],
): Slot[] {
  return columns.map(({ name, type, slot }) => {
    const now = findColumn(shown, name);
    const held = findColumn(journal.columns, slot)!;
    return now?.held && (slotOf(now.held) === slot || now.held.copyType === held.copyType)
      ? { ...now, held: { ...held, type: now.held.type } }
      : { name: now?.name ?? name, type, asDigits: false, held: { ...held, type } };
  });
}

export const fieldIn = (store: DataStore, slot: Slot, entry: Alias = ENTRY): Field =>
  new Field(store.dialect.querying, slot, entry.dot(raw(slot.held.name)), { ours: true });

/** One release's part of a journal. */
export interface Stretch {
  journal: TableShape;
  /** Its changes have ids above the first, up to the second. */
  ids: readonly [after: number, last: number];
  layout: TableLayout;
  /** The columns to give. */
  columns: readonly Slot[];
}

/** Each condition holds for both rows of an update, or for neither. */
export interface EntryFilter {
  op?: ChangeOp;
  /** For `op`, an update that marks its row as missing is a delete, as a release counts it. */
  marksAreDeletes?: boolean;
  /** Only the updates that changed one of these, beside all inserts and deletes. */
  changed?: readonly string[];
  /** On the row of the journal, which is called `ENTRY`. */
  condition?: Sql;
}

export interface Entry {
  /** The higher of its two ids: see journal.ts. */
  id: number;
  op: ChangeOp;
  /** It is an update that marks its row as missing. */
  missing: boolean;
  key: JsonObject;
  before: JsonObject | null;
  after: JsonObject | null;
}

/** Up to `most` changes, ending with the one that takes them past `mostBytes`. */
export async function readEntries(
  store: DataStore,
  stretch: Stretch,
  filter: EntryFilter,
  { most, mostBytes, backwards }: { most: number; mostBytes: number; backwards?: boolean },
): Promise<{ entries: Entry[]; bytes: number; more: boolean }> {
  const { layout, columns } = stretch;
  const selected: Selected[] = [
    { value: ENTRY.dot(ID), type: 'integer' },
    { value: ENTRY.dot(OPERATION), type: 'text' },
    { value: marksRow(store, stretch), type: 'boolean' },
    ...columns.map(({ held }) => ({
      value: inFull(ENTRY.dot(raw(held.name)), held),
      type: held.type,
      held,
    })),
  ];
  const chosen = from(store, stretch, filter);
  const sorted = backwards ? sql`${ENTRY.dot(ID)} DESC` : ENTRY.dot(ID);
  // An update has two rows, which follow each other. One more is fetched, so that none is cut in two.
  const { rows, isCut } = await selectWithin(
    store,
    selected,
    (count) => sql`${chosen} ORDER BY ${sorted} LIMIT ${count}`,
    { most: 2 * most + 1, mostBytes, extra: 1 },
  );
  const whole = isCut ? rows.length - 1 : rows.length;

  const keyNames = [...layout.scope, ...layout.key.map((at) => layout.columns[at]!)];
  const keyColumns = keyNames.flatMap(({ name }) => findColumn(columns, name) ?? []);
  const objectOf = (row: StoredValue[] | undefined): JsonObject | null =>
    row
      ? Object.fromEntries(
          columns.map((column, at): [string, Json] => [
            column.name,
            asJson(row[at + 3] ?? null, column),
          ]),
        )
      : null;
  const idOf = (row: StoredValue[]): number => Number(row[0]) + 1 - (Number(row[0]) % 2);
  const entries: Entry[] = [];
  let [bytes, at] = [0, 0];
  while (at < whole && entries.length < most && bytes <= mostBytes) {
    const pair = [rows[at++]!];
    const id = idOf(pair[0]!);
    // A trigger may have deleted the row that was updated, so that there is none after.
    if (rows[at] && idOf(rows[at]!) === id) pair.push(rows[at++]!);
    const [, code, missing] = pair[0]!;
    const before = objectOf(pair.find(([own]) => own !== id));
    const after = objectOf(pair.find(([own]) => own === id));
    const row = (before ?? after)!;
    const key = Object.fromEntries(keyColumns.map(({ name }) => [name, row[name]!]));
    const op = OPS.find((name) => CODES[name] === code)!;
    const entry = { id, op, missing: missing === 1, key, before, after };
    entries.push(entry);
    bytes += bytesOf(entry) + 2 * Object.keys(row).join().length;
  }
  return { entries, bytes, more: isCut || at < rows.length };
}

/** As a release counts them: a row that is marked as missing is deleted. */
export async function countEntries(
  store: DataStore,
  stretch: Stretch,
  condition?: Sql,
): Promise<ChangeCounts> {
  const count = (op: ChangeOp): Promise<number> => {
    const once = sql`${ENTRY.dot(ID)} % 2 = ${op === 'INSERT' ? 1 : 0}`;
    const filter = { op, marksAreDeletes: true, condition: and([once, condition ?? TRUE]) };
    return store.number(sql`SELECT count(*) ${from(store, stretch, filter)}`);
  };
  return {
    inserted: await count('INSERT'),
    updated: await count('UPDATE'),
    deleted: await count('DELETE'),
  };
}

function from(store: DataStore, stretch: Stretch, filter: EntryFilter): Sql {
  const { journal, ids } = stretch;
  const { op, changed, condition = TRUE } = filter;
  const marks = filter.marksAreDeletes ? marksRow(store, stretch) : FALSE;
  const conditions = [
    store.dialect.querying.stillWanted,
    sql`${ENTRY.dot(ID)} > ${ids[0]} AND ${ENTRY.dot(ID)} <= ${ids[1]}`,
    !op ? TRUE : op === 'DELETE' ? or([opIs(op), marks]) : and([opIs(op), not(marks)]),
    condition,
    changed ? changedAny(store, stretch, changed) : TRUE,
  ];
  return sql`FROM ${store.name(journal.name)} ${ENTRY} WHERE ${and(conditions)}`;
}

/** The entry is of an update after which the row has the values of `missing`. */
function marksRow(store: DataStore, { journal, layout, columns }: Stretch): Sql {
  const marks = layout.missing.map(({ name, value }) => {
    const slot = findColumn(columns, name);
    const field = slot && fieldIn(store, slot, OTHER);
    return !field ? FALSE : value === null ? sql`${field.value} IS NULL` : field.isAmong([value]);
  });
  if (marks.length === 0) return FALSE;
  const isAfter = sql`${OTHER.dot(ID)} = ${ENTRY.dot(ID)} + 1 - ${ENTRY.dot(ID)} % 2`;
  return and([opIs('UPDATE'), hasRow(store, journal, and([isAfter, ...marks]))]);
}

function changedAny(
  store: DataStore,
  { journal, columns }: Stretch,
  names: readonly string[],
): Sql {
  const { exact, differs } = store.syntax;
  const differences = names.flatMap((name) => {
    const slot = findColumn(columns, name)?.held;
    if (!slot) return [];
    return differs(exact(ENTRY.dot(raw(slot.name)), slot), exact(OTHER.dot(raw(slot.name)), slot));
  });
  const isTwin = sql`${OTHER.dot(ID)} = ${ENTRY.dot(ID)} + 1 - 2 * (${ENTRY.dot(ID)} % 2)`;
  return or([not(opIs('UPDATE')), hasRow(store, journal, and([isTwin, anyHolds(differences)]))]);
}

const hasRow = (store: DataStore, journal: TableShape, condition: Sql): Sql =>
  sql`EXISTS (SELECT 1 FROM ${store.name(journal.name)} ${OTHER} WHERE ${condition})`;
