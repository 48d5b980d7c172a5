// Changes for a terminal: old beside new.
import { isDeepStrictEqual } from 'node:util';
import type { ChangeOp } from '../../protocol/changes';
import type { ChangeCounts } from '../../protocol/release';
import type { Json, JsonObject } from '../../support/json';
import { clipped } from '../../support/words';
import { aligned } from '../output';

const SIGNS: Record<ChangeOp, string> = { INSERT: '+', UPDATE: '~', DELETE: '-' };
const LONGEST_VALUE = 48;
// How much of what two long values have in common is shown before they part.
const LEAD = 12;

export interface ShownChange {
  op: ChangeOp;
  table?: string | null;
  key: JsonObject | null;
  before: JsonObject | null;
  after: JsonObject | null;
}

export interface Cell {
  column: string;
  /** Undefined where there was, or is, no row. */
  before?: Json;
  after?: Json;
}

/** `3 inserted, 40 updated, 0 deleted`. */
export function changesInWords(counts: ChangeCounts): string {
  return (['inserted', 'updated', 'deleted'] as const)
    .map((name) => `${counts[name].toLocaleString('en-US')} ${name}`)
    .join(', ');
}

/** Each value of an inserted or deleted row but its key's, and those of an updated row that changed. */
export function cellsOf({ op, key, before, after }: ShownChange): Cell[] {
  const valueIn = (row: JsonObject | null, column: string): Json | undefined =>
    row ? (Object.hasOwn(row, column) ? row[column] : null) : undefined;
  return Object.keys({ ...before, ...after })
    .filter((column) => !Object.hasOwn(key ?? {}, column))
    .map((column) => ({ column, before: valueIn(before, column), after: valueIn(after, column) }))
    .filter((cell) => op !== 'UPDATE' || !isDeepStrictEqual(cell.before, cell.after));
}

/** Values are written as JSON, so that null, an empty text and one of spaces can be told apart. */
export function changesAsTable(changes: ShownChange[]): string[] {
  const rows = changes.flatMap((change) => {
    const key = Object.entries(change.key ?? {}).map(
      ([column, value]) => `${column}=${clipped(JSON.stringify(value), LONGEST_VALUE)}`,
    );
    if (change.table) key.unshift(`${change.table}:`);
    const cells = cellsOf(change).map((cell) => [cell.column, ...besideEachOther(cell)]);
    return (cells.length > 0 ? cells : [[]]).map((cell, at) =>
      at === 0 ? [SIGNS[change.op], key.join(' '), ...cell] : ['', '', ...cell],
    );
  });
  return rows.length === 0 ? [] : aligned([['', 'ROW', 'COLUMN', 'BEFORE', 'AFTER'], ...rows]);
}

/** Long values are cut where they differ, or they would look the same. */
function besideEachOther({ before, after }: Cell): string[] {
  const [old = '', now = ''] = [before, after].map(
    (value) => JSON.stringify(value) as string | undefined,
  );
  let common = 0;
  while (common < old.length && old[common] === now[common]) common++;
  const from = common < LONGEST_VALUE - LEAD ? 0 : common - LEAD;
  return [old, now].map((text) =>
    clipped(from === 0 ? text : `…${text.slice(from).toWellFormed()}`, LONGEST_VALUE),
  );
}
