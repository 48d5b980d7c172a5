// What Freshet asks of a database besides its rows. Every question needs no right but SELECT.
import type { Writes } from '../../protocol/messages';
import type { Sql } from '../sql';
import type { StoreColumn, TableShape } from './table';

/** Checksums are equal if so many of their lowest bits are. */
export const CHECKSUM_BITS = 52;

export interface Host {
  /**
   * An aggregate: the sum of a hash of each row's values in these columns. So the order of the rows
   * doesn't count, and the checksums of some rows add up to that of all.
   */
  checksum(columns: readonly StoreColumn[]): Sql;
  /** The columns that this role may read. */
  readable(table: TableShape): Promise<StoreColumn[]>;
  /** It reads none of the table, or a few hundred rows. */
  writes(table: string): Promise<Writes>;
  /** The other roles that may read a table, or will once Freshet has made it, as far as this one can see. */
  readersOf(table: string): Promise<string[]>;
  /** The publications that send every table that Freshet makes. */
  publications(): Promise<string[]>;
  /** What a person should know of the server's settings. Throws if they keep Freshet from working safely. */
  review(): Promise<string[]>;
}
