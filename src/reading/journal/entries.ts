// Reads one release's changes from a journal, in the order of their ids.
import type { ChangeOp } from '../../protocol/changes';
import type { Json, JsonObject } from '../../support/json';
import type { StoredValue } from '../../data/columns/value';
import { allOf } from '../../data/stores/sql';
import type { DataStore } from '../../data/stores/store';
import type { StoreColumn, TableLayout, TableShape } from '../../data/stores/table';
import { findColumn } from '../../data/table/fixed-columns';
import { anyHolds } from '../../data/table/job-table';
import { ID, slotOf, type JournalColumn } from '../../data/journal/journal';
import { OP, OPERATION } from '../../sync/release/plan/plan';
import { bytesOf } from '../../data/batch-bytes';
import type { Condition } from '../conditions';
import { asJson, inFull, type ShownColumn } from '../shown';
import { lengthOf, rowsThatFit } from '../page-size';

const CODES: Record<ChangeOp, string> = { INSERT: "'I'", UPDATE: "'U'", DELETE: "'D'" };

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
    return now?.held && slotOf(now.held) === slot
      ? { ...now, held: { ...held, type: now.held.type } }
      : { name: now?.name ?? name, type, asDigits: false, held: { ...held, type } };
  });
}

/** One release's part of a journal. */
export interface Stretch {
  journal: TableShape;
  /** Its changes have ids above the first, up to the second. */
  ids: readonly [after: number, last: number];
  layout: TableLayout;
  /** The columns to give. */
  columns: readonly Slot[];
}

export interface EntryFilter {
  op?: ChangeOp;
  /** Only the updates that changed one of these, beside all inserts and deletes. */
  changed?: readonly string[];
  /** On the journal's slots. */
  key?: Condition;
}

export interface Entry {
  /** The higher of its two ids: see journal.ts. */
  id: number;
  op: ChangeOp;
  key: JsonObject;
  before: JsonObject | null;
  after: JsonObject | null;
}

/** Up to `most` changes, ending with the one that takes them past `mostBytes`. */
export async function readEntries(
  store: DataStore,
  stretch: Stretch,
  filter: EntryFilter,
  { most, mostBytes }: { most: number; mostBytes: number },
): Promise<{ entries: Entry[]; bytes: number; more: boolean }> {
  const { journal, ids, layout, columns } = stretch;
  const parameters = filter.key?.parameters ?? [];
  const where = allOf([
    `j.${ID} > ${ids[0]} AND j.${ID} <= ${ids[1]}`,
    ...(filter.op ? [`j.${OPERATION} = ${CODES[filter.op]}`] : []),
    ...(filter.key ? [filter.key.sql] : []),
    ...(filter.changed ? [changedAny(store, stretch, filter.changed)] : []),
  ]);
  const select = (list: string, rows: number): string =>
    `SELECT ${list} FROM ${journal.name} j WHERE ${where} ORDER BY j.${ID} LIMIT ${rows}`;

  // An update has two rows, which follow each other. One more is fetched, so that none is cut in two.
  const slots = columns.map(({ held }) => held);
  const sql = select(lengthOf(store, slots, 'j'), 2 * most + 1);
  const fit = await rowsThatFit(store, { sql, parameters }, mostBytes);
  if (fit.count === 0) return { entries: [], bytes: 0, more: false };
  const rows = await store.query(
    select(
      [ID, OPERATION, ...slots.map((slot) => inFull(slot.name, slot))].join(', '),
      fit.count + 1,
    ),
    parameters,
    ['integer', 'text', ...slots.map(({ type }) => type)],
  );

  const keyNames = [...layout.scope, ...layout.key.map((at) => layout.columns[at]!)];
  const keyColumns = keyNames.flatMap(({ name }) => findColumn(columns, name) ?? []);
  const objectOf = (row: StoredValue[]): JsonObject =>
    Object.fromEntries(
      columns.map((column, at): [string, Json] => [
        column.name,
        asJson(row[at + 2] ?? null, column),
      ]),
    );
  const entries: Entry[] = [];
  let [bytes, at] = [0, 0];
  while (at < fit.count && at < rows.length && entries.length < most && bytes <= mostBytes) {
    const row = rows[at++]!;
    const op = (Object.keys(CODES) as ChangeOp[]).find((name) => CODES[name] === `'${row[1]}'`)!;
    const first = objectOf(row);
    const id = Number(row[0]) + 1 - (Number(row[0]) % 2);
    // A trigger may have deleted the row that was updated, so that there is none after.
    const second = op === 'UPDATE' && rows[at]?.[0] === id ? objectOf(rows[at++]!) : null;
    const key = Object.fromEntries(keyColumns.map(({ name }) => [name, first[name]!]));
    const entry = {
      id,
      op,
      key,
      before: op === 'INSERT' ? null : first,
      after: op === 'INSERT' ? first : second,
    };
    entries.push(entry);
    bytes += bytesOf(entry) + 2 * Object.keys(first).join().length;
  }
  return { entries, bytes, more: at < rows.length };
}

/** A condition that holds for both rows of an update, or for neither. */
function changedAny(
  store: DataStore,
  { journal, columns }: Stretch,
  names: readonly string[],
): string {
  const { exact, differs } = store.dialect.syntax;
  const differences = names.flatMap((name) => {
    const slot = findColumn(columns, name)?.held;
    return slot ? differs(exact(`j.${slot.name}`, slot), exact(`o.${slot.name}`, slot)) : [];
  });
  return `(j.${OPERATION} <> ${OP.update} OR EXISTS (SELECT 1 FROM ${journal.name} o
    WHERE o.${ID} = j.${ID} + 1 - 2 * (j.${ID} % 2) AND ${anyHolds(differences)}))`;
}
