// Says what became of one value in one row. It judges nothing.
import type { StoredRow } from '../../../data/stores/table';
import { isJump } from './numbers';
import type { AuditedColumn } from './release';
import {
  isBlank,
  isLaterTime,
  looksGarbled,
  lostDigits,
  numberIn,
  wasCut,
  wasGarbled,
} from './values';

/** A number moved far if it changed sign, or grew or shrank by more than this factor. */
const FAR = 1.5;

export type Texts = readonly (string | null)[];

export function textsOf(row: StoredRow): Texts {
  const isText = row.every((value) => value === null || typeof value === 'string');
  return isText ? row : row.map((value) => value?.toString() ?? null);
}

/** A row that the release inserts or updates, with what it is compared with. */
export interface ChangedRow {
  place: number;
  /** Null for a new row. */
  before: Texts | null;
  after: Texts;
  /** For a new row of a series: the values before it in time. */
  last?: Texts;
  /** What its neighbours in the source had, if they change too. */
  above?: Texts | null;
  below?: Texts | null;
  /** Counted when it is first needed. */
  jumps?: number;
}

export interface Change {
  isNew: boolean;
  /** In a new row, the last value of its series, if any. */
  before: string | null;
  after: string | null;
  became: 'blank' | 'filled' | 'number' | 'later' | 'garbled' | 'cut' | 'text';
  /** The two values as numbers, where they are. */
  from?: number;
  to?: number;
  /** An earlier finding holds this very value of this row. */
  isHeld?: boolean;
  /** See `Step`. */
  isJoint?: boolean;
  lostDigits?: boolean;
  /** The other column that had the new value. */
  column?: string;
  /** A column such as "previous price" would not explain that. */
  isUnrelated?: boolean;
  neighbour?: 'above' | 'below';
}

export type Move = Change & { from: number; to: number };

export const isMove = (change: Change): change is Move =>
  change.from !== undefined && change.to !== undefined;

export const isFar = ({ from, to }: Pick<Move, 'from' | 'to'>): boolean =>
  !(to / from <= FAR && to / from >= 1 / FAR);

export const hasNoValue = (text: string | null): text is null => text === null || isBlank(text);

/** Undefined if nothing did. Every value of a new row is a change. */
export function changeIn(
  row: ChangedRow,
  at: number,
  columns: readonly AuditedColumn[],
): Change | undefined {
  const after = row.after[at]!;
  const { type } = columns[at]!;
  const isOpaque = type === 'boolean' || type === 'bytes';
  const isNew = row.before === null;
  const before = (row.before ?? row.last)?.[at] ?? null;
  if (!isNew && before === after) return undefined;

  const hadNone = hasNoValue(before);
  const change: Change = { isNew, before, after, became: 'text', from: undefined, to: undefined };
  if (hasNoValue(after)) {
    change.became = 'blank';
    return hadNone && !isNew ? undefined : change;
  }
  const to = (change.to = isOpaque ? undefined : numberIn(after));
  const from = (change.from = to === undefined || hadNone ? undefined : numberIn(before));
  if (from && to && isJump(from, to)) change.isJoint = jumpsIn(row) > 1;
  if (isNew) {
    if (to !== undefined) change.became = 'number';
    else if (type === 'text' && looksGarbled(after)) change.became = 'garbled';
    return change;
  }
  if (hadNone) change.became = 'filled';
  else if (from !== undefined) {
    change.became = 'number';
    change.lostDigits = from !== to && lostDigits(before, after, from, to!);
  } else if (isLaterTime(before, after)) change.became = 'later';
  else if (wasGarbled(before, after)) change.became = 'garbled';
  else if (!isOpaque && wasCut(before, after)) change.became = 'cut';
  if (!hadNone) traceOrigin(change, row, at, columns);
  return change;
}

/** How many of the row's numbers jump. */
function jumpsIn(row: ChangedRow): number {
  return (row.jumps ??= (row.before ?? row.last!).filter((before, at) => {
    const after = row.after[at]!;
    if (before === after || before === null || after === null) return false;
    const [from, to] = [numberIn(before), numberIn(after)];
    return from && to && isJump(from, to);
  }).length);
}

function traceOrigin(
  change: Change,
  row: ChangedRow,
  at: number,
  columns: readonly AuditedColumn[],
): void {
  if (row.above?.[at] === change.after) change.neighbour = 'above';
  else if (row.below?.[at] === change.after) change.neighbour = 'below';
  const other = change.to === 0 ? -1 : columnWith(change.after, row.before!);
  if (other < 0) return;
  const now = row.after[other];
  change.column = columns[other]!.name;
  change.isUnrelated =
    !isMove(change) || now === change.before || (now === change.after && isFar(change));
}

const FEW_COLUMNS = 50;
const indexes = new WeakMap<Texts, Map<string | null, number>>();

/** A wide row gets an index, so that its time doesn't grow with the square of its width. */
function columnWith(value: string | null, row: Texts): number {
  if (row.length <= FEW_COLUMNS) return row.lastIndexOf(value);
  if (!indexes.has(row)) indexes.set(row, new Map(row.map((text, at) => [text, at])));
  return indexes.get(row)!.get(value) ?? -1;
}
