import type { ColumnType } from '../../../job/targets/column';
import type { InvalidValue, StoredValue } from '../../columns/value';
import type { StoreColumn } from '../table';

/** A value as a driver gives it: see data/drivers. */
export type Cell = string | number | Buffer | null;

/** The values that a column keeps unchanged. `scale` counts the digits after the point. */
export type Capacity =
  /** `length` counts characters, and `bytes` their UTF-8. */
  | {
      kind: 'text';
      length?: number;
      bytes?: number;
      padded?: boolean;
      refusesNul?: boolean;
      choices?: string[];
    }
  | { kind: 'integer'; least: bigint; greatest: bigint }
  | { kind: 'decimal'; scale?: number }
  /** `single`: it has four bytes. */
  | { kind: 'float'; scale?: number; single?: boolean }
  | { kind: 'timestamp' | 'time'; scale: number }
  | { kind: 'json'; roundsNumbers?: boolean }
  /** `fixed`: it pads a shorter value. `escaped`: it takes a backslash in text as an escape. */
  | { kind: 'bytes'; length?: number; fixed?: boolean; escaped?: boolean }
  | { kind: 'set'; choices: string[] }
  | { kind: 'boolean' | 'date' | 'uuid' }
  /** Only the server knows. `element`: the name of its type, or of its elements' in an array. */
  | { kind: 'other'; element: string; isArray: boolean };

export type Of<Kind> = Capacity & { kind: Kind };

type Value = NonNullable<StoredValue>;
/** Gives a value as a column would keep it. */
export type Fitter = (value: Value) => Value | InvalidValue;

export interface ServerColumn extends StoreColumn {
  capacity: Capacity;
  /** Its type as users know it. */
  typeName: string;
  /** Its type with no length or scale. */
  baseType: string;
  copiedAsText?: boolean;
}

const DIGITS_IN_64_BITS = 18;

/** NUMERIC or DECIMAL. One for whole numbers that all fit 64 bits is read as integers. */
export function decimalColumn(precision: number, scale?: number): [ColumnType, Capacity] {
  const isInteger = scale === 0 && precision <= DIGITS_IN_64_BITS;
  return [isInteger ? 'integer' : 'decimal', { kind: 'decimal', scale }];
}

/** Marks a table as made by Freshet. */
export const OUR_COMMENT = 'Made by Freshet';

/** Numbers a stage's rows. */
export const ORDER_COLUMN = 'freshet_order';
