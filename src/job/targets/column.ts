export const COLUMN_TYPES = [
  'text',
  'integer',
  'number',
  'decimal',
  'boolean',
  'date',
  'timestamp',
  'json',
  'bytes',
] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

export interface Column {
  /** Default: `text`. Nothing is retyped by guessing. */
  type?: ColumnType;
  /** The source's name for it, or several: the first that the source has. Default: its own name. */
  from?: string | readonly string[];
  /** Its earlier name in the table. The next release renames it, and no row changes. */
  was?: string;
  /** Its name in the typed API. Default: its own, in letters that GraphQL can spell. */
  field?: string;
  /** Rejects a row that has no value for it. */
  required?: boolean;
  /** Rejects a row whose number or date is lower. Spell a date as `'2020-01-31'`. */
  min?: number | string;
  /** Rejects a row whose number or date is higher. */
  max?: number | string;
  /** Rejects a row with any other value. */
  oneOf?: readonly (string | number | boolean)[];
  /** Rejects a row whose text doesn't match. To match all of it, write `/^…$/`. */
  pattern?: RegExp | string;
  /** How a date or timestamp is spelled, such as `'dd/MM/yyyy'`. */
  format?: string;
  /** The zone of timestamps that name none. Default: UTC, unless the job has a `timezone` itself. */
  timezone?: string;
  /** The decimal mark of numbers. */
  decimal?: '.' | ',';
  /** Spellings of "no value", besides the empty one. */
  nulls?: readonly string[];
  /** Set on insert, never overwritten. */
  keep?: boolean;
  /** A difference in this column alone is no change. */
  volatile?: boolean;
  /** False if no change in this column should hold a release. */
  audit?: boolean;
}
