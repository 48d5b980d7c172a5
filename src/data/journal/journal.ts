// The journal holds every changed row as the table held it, before and after. Values are copied in
// SQL, into columns of their own types, so none is rounded on the way.
//
// A change has the ids 2n (the row before) and 2n + 1 (the row after): an insert has only the second,
// and a delete only the first. Ids rise from release to release. A target's column is kept in a slot
// named after its name and type, so a column that changes either gets a new slot, and old changes
// stay as they were. Each release says which slots it used.
import { raw } from '../sql';
import { digest } from '../stores/sql';
import type { StoreColumn, TypedColumn } from '../stores/table';

export const ID = raw('freshet_id');
export const RELEASE = raw('freshet_release');
export const OPERATION = raw('freshet_op');

/** The values of `OPERATION`. */
export const CHANGE_CODES = { insert: 'I', update: 'U', delete: 'D' } as const;

export const slotOf = ({ name, copyType }: StoreColumn): string =>
  `c${digest([name.toLowerCase(), copyType], 12)}`;

/** A target's column, and the column of the journal that holds its values. */
export interface JournalColumn extends TypedColumn {
  slot: string;
}
