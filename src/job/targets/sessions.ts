import type { Duration } from '../duration';
import type { Column, ColumnType } from './column';

export const SESSION_TAGS = ['gap', 'interrupted', 'start_unknown', 'too_long'] as const;
export type SessionTag = (typeof SESSION_TAGS)[number];

/** What every table of sessions has, between its key and what it carries. */
export const SESSION_COLUMNS = [
  { name: 'started_at', type: 'timestamp' },
  { name: 'ended_at', type: 'timestamp' },
  { name: 'duration_seconds', type: 'number' },
  { name: 'end_state', type: 'text' },
  { name: 'events', type: 'integer' },
  { name: 'tags', type: 'json' },
] as const;

/** Tells apart the sessions of one key that start at the same instant. */
export const TIE_COLUMN = 'freshet_tie';

export const TAKES = ['first', 'last', 'min', 'max', 'sum', 'delta'] as const;
export type Take = (typeof TAKES)[number];

type State = string | number | boolean;

export interface KeyColumn extends Pick<Column, 'from' | 'field' | 'nulls'> {
  type?: 'text' | 'integer';
}

export interface CarriedColumn extends Omit<
  Column,
  'type' | 'was' | 'min' | 'max' | 'oneOf' | 'pattern' | 'keep' | 'volatile' | 'audit'
> {
  /** Which of the session's values is kept. `delta` is the last minus the first. */
  take: Take;
  /** Default: `text` for `first` and `last`, else `number`. */
  type?: Exclude<ColumnType, 'json' | 'decimal' | 'bytes'>;
}

export interface SessionsOptions {
  /** The column, or columns, that name a device. As an object, under names of your own. */
  key: string | readonly string[] | Record<string, KeyColumn>;
  /** When the device was in the state. ISO 8601, unless it has a `format`. */
  time: string | (Pick<Column, 'format' | 'timezone'> & Required<Pick<Column, 'from'>>);
  state: string;
  /** A column of integers that orders the events of one key at one time. */
  sequence?: string;
  /** A session starts where a key enters one of these from outside them. */
  active: readonly State[];
  /** It ends normally at one of these. At any other state it is tagged `interrupted`. */
  idle: readonly State[];
  /** States that neither start nor end one. */
  ignore?: readonly State[];
  /** A closed session longer than this is tagged `too_long`, and an open one is overdue. */
  maxDuration?: Duration;
  /** A session with a longer silence inside it is tagged `gap`. */
  maxGap?: Duration;
  /** How far back from the newest event others are kept and taken. Default: for ever. */
  keepEvents?: Duration;
  /** Spans of wrong events, as ISO 8601 times, `to` itself left out. Kept ones are deleted, and no more are taken. */
  exclude?: readonly { from: string; to?: string }[];
  /** Other columns to keep on a session, by the name they get. */
  carry?: Record<string, CarriedColumn>;
}

export interface SessionsTarget {
  kind: 'sessions';
  name: string;
  options: SessionsOptions;
}

/** The `details` of a sessions table's statistics. */
export type SessionFigures = {
  open: number;
  /** Those that are open and started more than `maxDuration` ago. Absent in figures kept by 0.1. */
  overdue?: number;
  /** Those that have ended and have no tag. */
  untagged: number;
  untaggedSeconds: number;
};

/** Finds the units of work in a stream of states, in whatever order it comes. */
export function sessions(name: string, options: SessionsOptions): SessionsTarget {
  return { kind: 'sessions', name, options };
}

type Named<Options> = Options & { name: string; type: ColumnType };

export function keyColumnsOf({ key }: SessionsOptions): Named<Column>[] {
  const entries: [string, KeyColumn][] =
    typeof key === 'string' || Array.isArray(key)
      ? [key as string | string[]].flat().map((name) => [name, {}])
      : Object.entries(key as Record<string, KeyColumn>);
  return entries.map(([name, column]) => ({ ...column, name, type: column.type ?? 'text' }));
}

export function carriedColumnsOf({ carry = {} }: SessionsOptions): Named<CarriedColumn>[] {
  return Object.entries(carry).map(([name, column]) => {
    const picks = column.take === 'first' || column.take === 'last';
    return { ...column, name, type: column.type ?? (picks ? 'text' : 'number') };
  });
}
