// What a `watch` job remembers from run to run. It may only read its table's database, so the
// history keeps this for it.
import type { DataClocks, GroupClock, Pulse } from './release';

export interface ColumnLook {
  name: string;
  /** The rows in which it is neither null nor empty. */
  filled: number;
  /** Of a column of times, or of ids: these may move while the data stays the same. */
  own?: {
    checksum: string;
    /** Of times: the latest, and how many are later than the latest of the last look. */
    latest?: string;
    later?: number;
  };
}

export interface GroupLook {
  column: string;
  value: string | null;
  rows: number;
  checksum: string;
}

/** A table at one moment. */
export interface Look {
  rows: number;
  /** Of the columns that have none of their own. */
  checksum: string;
  columns: ColumnLook[];
  groups: GroupLook[];
}

export interface WatchedGroup extends GroupClock {
  pulse?: Pulse;
}

export interface WatchMemory {
  /** The database and the table. What was learned of another is not used. */
  subject: string;
  /** As the last good run saw it. */
  look: Look;
  /** The rows after each of the table's last changes, oldest first. */
  sizes: number[];
  /** The `groupBy` columns whose groups come and go, and the columns that are empty at times. */
  fickle: string[];
  groups: WatchedGroup[];
  clocks: DataClocks;
}
