// Reads a journal across releases, between which columns may have been added, renamed or widened.
import { FALSE, list, NULL, raw, sql, TRUE, type Alias, type Sql } from '../sql';
import type { StoreReader } from '../stores/store';
import type { StoreColumn, TableShape } from '../stores/table';
import { findColumn } from '../table/fixed-columns';
import { RELEASE } from './journal';
import type { Era } from './registry';

export class Eras {
  /** `all` is what `Registry.eras` gives for the releases that will be read. */
  constructor(
    private readonly store: StoreReader,
    private readonly journal: TableShape,
    readonly all: readonly Era[],
  ) {}

  /** An entry's value, as a copy of today's column would hold it. Null if it had no such column. */
  valueIn(entry: Alias, column: StoreColumn): Sql {
    return this.choose(
      entry,
      (era) => findColumn(era.columns, column.name)?.slot,
      (slot) => {
        const held = slot && findColumn(this.journal.columns, slot);
        if (!held) return NULL;
        const value = entry.dot(raw(slot));
        return held.copyType === column.copyType
          ? value
          : this.store.syntax.retyped(value, held, column);
      },
    );
  }

  /** A condition: the entry is of an era that passes the test. `TRUE` or `FALSE` if all agree. */
  within(entry: Alias, test: (era: Era) => boolean): Sql {
    const flag = this.choose(entry, test, (passes) => (passes ? TRUE : FALSE));
    return flag === TRUE || flag === FALSE ? flag : sql`(${flag})`;
  }

  private choose<Key>(entry: Alias, keyOf: (era: Era) => Key, spell: (key: Key) => Sql): Sql {
    const keys = this.all.map(keyOf);
    const earlier = keys
      .slice(0, -1)
      .flatMap((key, at) =>
        key === keys[at + 1]
          ? []
          : sql`WHEN ${entry.dot(RELEASE)} < ${this.all[at + 1]!.from} THEN ${spell(key)}`,
      );
    const last = spell(keys.at(-1)!);
    return earlier.length === 0 ? last : sql`CASE ${list(earlier, ' ')} ELSE ${last} END`;
  }
}
