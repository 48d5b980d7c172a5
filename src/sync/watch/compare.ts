// What has happened to a watched table between two looks.
import { DEFAULT_MAX_SHRINK } from '../../job/targets/table';
import type { Finding } from '../../protocol/release';
import type { ColumnLook, GroupLook, Look, WatchedGroup, WatchMemory } from '../../protocol/watch';
import { MOST_GROUPS } from '../../reading/statistics';
import { counted, listed, moment } from '../../support/words';
import { ticked } from '../release/audit/stalls';
import { quoted, rowsOf } from '../release/audit/wording';

/** Less than this is too little to call a pattern. */
const FEW = 10;

/** `stamps`: only ids were given anew, or most rows got a later time, as when a table is loaded again. */
export type Change = 'none' | 'stamps' | 'data';

export function changeBetween(before: Look, after: Look, timeColumn?: string): Change {
  if (before.rows !== after.rows) return 'data';
  const names = ({ columns }: Look): string => JSON.stringify(columns.map(({ name }) => name));
  // A new column changes every checksum, and is no news from the source.
  if (names(before) !== names(after)) return 'stamps';
  if (before.checksum !== after.checksum) return 'data';
  const moved = after.columns.flatMap(({ name, own }, at) => {
    const was = before.columns[at]!.own;
    if (!own || !was || own.checksum === was.checksum) return [];
    const isStamp = own.later === undefined || own.later > after.rows / 2;
    return { isStamp: isStamp && name.toLowerCase() !== timeColumn?.toLowerCase() };
  });
  if (moved.length === 0) return 'none';
  return moved.every(({ isStamp }) => isStamp) ? 'stamps' : 'data';
}

function finding(
  about: Pick<Finding, 'kind' | 'column' | 'rows' | 'message'>,
  ofRows: number,
): Finding {
  const share = Math.min(about.rows / Math.max(ofRows, 1), 1);
  return { ...about, holds: 'nothing', examples: [], share, earlierShares: [] };
}

/** It has lost more than `maxShrink` of its rows at once, or twice that over its last changes. */
export function shrank(
  { look, sizes }: WatchMemory,
  rows: number,
  maxShrink = DEFAULT_MAX_SHRINK,
): Finding | undefined {
  if (rows >= look.rows) return undefined;
  const atOnce = (look.rows - rows) / look.rows > maxShrink;
  const had = atOnce ? look.rows : Math.max(...sizes);
  if (!atOnce && (had - rows) / had <= 2 * maxShrink) return undefined;
  const limit = atOnce ? ', more than' : ' over its last changes, more than twice';
  const message = `The table has lost ${rowsOf(had - rows, had)}${limit} maxShrink (${maxShrink}). If it really shrank, run once with force; if it often does, raise maxShrink.`;
  return finding({ kind: 'SHRANK', rows: had - rows, message }, had);
}

/** Columns that have lost their values in a fifth of the rows, and in half of those that had one. */
export function emptied(before: Look, after: Look): Finding[] {
  const filled = new Map(after.columns.map((column) => [column.name, column.filled]));
  return before.columns.flatMap(({ name: column, filled: had }: ColumnLook) => {
    const expected = (had / before.rows) * after.rows;
    const rows = Math.round(expected - (filled.get(column) ?? 0));
    if (!(rows >= Math.max(FEW, after.rows / 5, expected / 2))) return [];
    const message = filled.has(column)
      ? `Column ${quoted(column)} has become empty in ${rowsOf(rows, after.rows)}.`
      : `Column ${quoted(column)} is gone. It had a value in ${rowsOf(had, before.rows)}.`;
    return finding({ kind: 'EMPTIED', column, rows, message }, after.rows);
  });
}

const idOf = ({ column, value }: Pick<GroupLook, 'column' | 'value'>): string =>
  JSON.stringify([column, value]);

const valuesOf = (groups: Pick<GroupLook, 'value'>[]): string =>
  listed(
    groups.map(({ value }) => quoted(value)),
    5,
  );

/** Groups of ten rows or more that have gone altogether. */
export function vanished(before: Look, after: Look, groupBy: readonly string[]): Finding[] {
  const present = new Set(after.groups.map(idOf));
  return groupBy.flatMap((column) => {
    // Beyond the limit, a group may only have dropped out of the list.
    if (after.groups.filter((group) => group.column === column).length >= MOST_GROUPS) return [];
    const gone = before.groups.filter(
      (group) => group.column === column && group.rows >= FEW && !present.has(idOf(group)),
    );
    // Days come and go.
    if (gone.some(({ value }) => /^\d{4}-\d\d/.test(value ?? ''))) return [];
    if (gone.length === 0) return [];
    const rows = gone.reduce((sum, group) => sum + group.rows, 0);
    const message = `All ${counted(rows, 'row')} with ${valuesOf(gone)} in column ${quoted(column)} have gone.`;
    return finding({ kind: 'VANISHED', column, rows, message }, before.rows);
  });
}

/** Each group's clock after a look. */
export function groupClocks(
  memory: WatchMemory | undefined,
  after: Look,
  change: Change,
  now: number,
): WatchedGroup[] {
  const clocks = new Map(memory?.groups.map((group) => [idOf(group), group]));
  const checksums = new Map(memory?.look.groups.map((group) => [idOf(group), group.checksum]));
  return after.groups.map((group) => {
    const { column, value } = group;
    const clock = clocks.get(idOf(group));
    if (!clock) return { column, value, changedAt: now, stalled: false };
    if (change !== 'data') return clock;
    return ticked(clock, checksums.get(idOf(group)) !== group.checksum, now);
  });
}

/** Groups that have stalled since the last look. */
export function stalled(memory: WatchMemory, groups: WatchedGroup[], after: Look): Finding[] {
  const known = new Set(memory.groups.filter((group) => group.stalled).map(idOf));
  const fresh = groups.filter((group) => group.stalled && !known.has(idOf(group)));
  const sizes = new Map(after.groups.map((group) => [idOf(group), group.rows]));
  return [...new Set(fresh.map(({ column }) => column))].map((column) => {
    const own = fresh.filter((group) => group.column === column);
    const rows = own.reduce((sum, group) => sum + sizes.get(idOf(group))!, 0);
    const since = moment(Math.max(...own.map(({ changedAt }) => changedAt)));
    const message = `The rows with ${valuesOf(own)} in column ${quoted(column)} used to change with the rest of the table, and have not since ${since}.`;
    return finding({ kind: 'STALLED', column, rows, message }, after.rows);
  });
}

export const withSize = (sizes: readonly number[], rows: number): number[] =>
  [...sizes, rows].slice(-FEW);
