import type { LocalZone } from '../../job/local-zone';

/**
 * A value as every store takes it. By column type: `text` a string; `integer` a number, or a bigint
 * past 2^53; `number` a finite number; `decimal` its digits with no needless zero, as `-0.5`;
 * `bytes` lower-case hex; `boolean` 1 or 0; `date` `2026-03-04`; `timestamp`
 * `2026-03-04T05:06:07.000Z`; `json` its text, with keys sorted.
 */
export type StoredValue = string | number | bigint | null;

/** A value that doesn't fit its column. Returned, not thrown: a bad file has millions. */
export class InvalidValue {
  constructor(readonly reason: string) {}
}

/** What is known of the source that a column's values come from. */
export interface SourceHints {
  /** The column's name, for messages. */
  column?: string;
  /** It may write a thousand as `1.000`: without `decimal`, `1.234` is then refused as ambiguous. */
  pointMayGroup?: boolean;
  /** Its times may be in this zone: without `timezone`, one that names none then fails the run. */
  localZone?: LocalZone;
  /** It has nulls of its own, so an empty string of hex is no bytes, and not no value. */
  hasNulls?: boolean;
  /** Hears of each value that is read by what earlier ones showed, or that bears on later ones. */
  onContext?: () => void;
}

export type ValueReader = (value: unknown) => StoredValue | InvalidValue;

/** A spreadsheet's error in place of a value, such as `#N/A`. No column takes it but as a null. */
export class CellError {
  constructor(readonly code: string) {}

  toString(): string {
    return this.code;
  }

  toJSON(): string {
    return this.code;
  }
}
