// How changes are kept that a table has not taken: those that wait, and those that were discarded.
import type { Finding, HeldRelease } from '../../protocol/release';
import type { JournalColumn } from '../journal/journal';
import type { TableLayout } from '../stores/table';

/** The columns of a table of blame: a change's number, and the `findingId` of a finding about it. */
export const BLAMED = 'freshet_number';
export const FINDING = 'freshet_finding';

/** One table's changes, in work tables that are written once. */
export interface ShelvedTable {
  layout: TableLayout;
  /** Laid out as a journal is. In place of a release, each change has the time when it was first held. */
  journal: string;
  columns: JournalColumn[];
  /** Absent if no finding names a row. */
  blame?: string;
  /** The table didn't exist. */
  isNew?: boolean;
}

export interface Shelf {
  parent: ShelvedTable;
  children: ShelvedTable[];
  findings: Finding[];
}

/** All that waits for a decision. */
export interface Waiting extends Shelf, HeldRelease {
  /** When the oldest of its rows was first held. Absent: the job's next run will say. */
  since?: number;
  /** When the source first gave just these changes. */
  heldAt: number;
}

export const shelvedTable = (
  { parent, children }: Shelf,
  table: string,
): ShelvedTable | undefined => [parent, ...children].find(({ layout }) => layout.table === table);
