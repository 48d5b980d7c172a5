/** Values by column name, as text. */
export type ShownRow = Record<string, string | null>;

/** The first of the changes that a run would make. */
export interface Preview {
  /** Of a table that it would create, or add to. */
  newColumns: string[];
  createsTable: boolean;
  /** The columns that it would rename or widen. */
  alteredColumns: { name: string; renamedFrom?: string; widenedTo?: string }[];
  inserted: ShownRow[];
  /** `before` and `after` hold the columns that differ. */
  updated: { key: ShownRow; before: ShownRow; after: ShownRow }[];
  deleted: ShownRow[];
  children?: ChildPreview[];
  /** Those that would wait for a decision, while the others are published. */
  held?: Preview;
}

/** The same for a child table, with its share of the run's counts. */
export interface ChildPreview extends Preview {
  table: string;
  counts: { inserted: number; updated: number; deleted: number };
}

export const PREVIEW_SAMPLE_SIZE = 10;

export function noChanges(): Preview {
  return {
    newColumns: [],
    createsTable: false,
    alteredColumns: [],
    inserted: [],
    updated: [],
    deleted: [],
  };
}
