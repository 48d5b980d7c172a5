/**
 * A value as every store takes it. By column type: `text` a string; `integer` a number, or a bigint
 * past 2^53; `number` a finite number; `boolean` 1 or 0; `date` `2026-03-04`; `timestamp`
 * `2026-03-04T05:06:07.000Z`; `json` its text, with keys sorted.
 */
export type StoredValue = string | number | bigint | null;

/** A value that doesn't fit its column. Returned, not thrown: a bad file has millions. */
export class InvalidValue {
  constructor(readonly reason: string) {}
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
