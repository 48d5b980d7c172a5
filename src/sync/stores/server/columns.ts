import type { StoreColumn } from '../table';

/** A value as a driver gives it: see src/sync/drivers. */
export type Cell = string | number | Buffer | null;

/** The values that a column keeps unchanged. `scale` counts the digits after the point. */
export type Capacity =
  | { kind: 'text'; length?: number; padded?: boolean; refusesNul?: boolean; choices?: string[] }
  | { kind: 'integer'; least: bigint; greatest: bigint }
  | { kind: 'decimal'; scale?: number }
  /** `singleDigits`: it has single precision, and is printed with at most so many digits. */
  | { kind: 'float'; scale?: number; singleDigits?: number }
  | { kind: 'timestamp' | 'time'; scale: number }
  | { kind: 'json'; roundsNumbers?: boolean }
  | { kind: 'boolean' | 'date' }
  /** Only the server knows. */
  | { kind: 'other' };

export interface ServerColumn extends StoreColumn {
  capacity: Capacity;
  /** Its type as users know it. */
  typeName: string;
  /** Its type with no length or scale. */
  baseType: string;
  copiedAsText?: boolean;
}

/** Marks a table as made by Freshet. */
export const OUR_COMMENT = 'Made by Freshet';

/** Numbers a stage's rows. */
export const ORDER_COLUMN = 'freshet_order';
