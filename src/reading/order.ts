// An order of rows, and keyset paging in it: a cursor holds the values that the last row was sorted
// by, and the next page starts after those. Nulls come last, in either direction.
import type { ColumnType } from '../job/targets/column';
import { valueReader } from '../data/columns/reader';
import { InvalidValue, type StoredValue } from '../data/columns/value';
import { and, FALSE, list, or, sql, TRUE, type Sql } from '../data/sql';
import type { Querying } from '../data/stores/querying';
import { cursorOf, notACursor, valuesIn } from './cursor';

export interface Term {
  sortKey: Sql;
  /** What stands in ORDER BY, where that must name a collation. */
  sortedAs?: Sql;
  /** What to select for the cursor, and in what type. */
  selected: Sql;
  type: ColumnType;
  /** Makes such a value a bound for `sortKey`. Undefined if it can't be one. */
  boundOf: (value: NonNullable<StoredValue>) => Sql | undefined;
  descending: boolean;
  nullable: boolean;
}

/** Where a page starts: for each term its bound, or null. */
export type Bounds = (Sql | null)[];

/** Some rows that follow each other in the order. */
export interface Stretch {
  condition: Sql;
  orderBy: Sql;
}

export class Order {
  /** `name` tells the cursors of this order from another's. That of the key has none. */
  constructor(
    private readonly querying: Querying,
    readonly terms: readonly Term[],
    private readonly name?: string,
  ) {}

  /** A time is read as the database spells it, since it may be finer than the API shows. */
  get types(): ColumnType[] {
    return this.terms.map(({ type }) => (type === 'timestamp' ? 'text' : type));
  }

  cursorOf(values: readonly StoredValue[]): string {
    return cursorOf(this.name === undefined ? values : [this.name, ...values]);
  }

  valuesIn(cursor: string): StoredValue[] {
    const values = valuesIn(cursor);
    if (this.name !== undefined && values.shift() !== this.name) throw notACursor();
    if (values.length !== this.terms.length) throw notACursor();
    return this.terms.map(({ type, nullable }, at) => {
      const given = values[at];
      if (given === null && nullable) return null;
      const isText = ['text', 'date', 'timestamp', 'json'].includes(type);
      if (isText && typeof given === 'string' && given.isWellFormed()) return given;
      if (isText && typeof given === 'number') return given;
      const value = isText ? null : valueReader({ type }, { hasNulls: true })(given);
      if (value === null || value instanceof InvalidValue) throw notACursor();
      return value;
    });
  }

  boundsOf(values: readonly StoredValue[]): Bounds {
    return values.map((value, at) => {
      const bound = value === null ? null : this.terms[at]!.boundOf(value);
      if (bound === undefined) throw notACursor();
      return bound;
    });
  }

  /** All that follows the bounds. */
  whole(bounds?: Bounds): Stretch {
    return this.stretch(this.terms, bounds);
  }

  /**
   * The same for an index on the first term, which has its nulls at one end only, and on some
   * databases at the wrong one. So the rows with a value are read first, and then those without.
   */
  byIndex(bounds?: Bounds): Stretch[] {
    const [first, ...rest] = this.terms as [Term, ...Term[]];
    if (!first.nullable) return [this.whole(bounds)];
    const narrowed = (test: Sql, { condition, orderBy }: Stretch): Stretch => ({
      condition: and([sql`${first.sortKey} ${test}`, condition]),
      orderBy,
    });
    const isAmongNulls = bounds?.[0] === null;
    const nulls = this.stretch(rest, isAmongNulls ? bounds.slice(1) : undefined);
    // PostgreSQL doesn't see that the index is in order, unless its first column is named.
    if (this.querying.indexesSortKeys) {
      const named = { ...first, nullable: false, descending: rest[0]!.descending };
      nulls.orderBy = this.stretch([named, ...rest]).orderBy;
    }
    const values = isAmongNulls
      ? []
      : [this.stretch([{ ...first, nullable: false }, ...rest], bounds)];
    return [
      ...values.map((some) => narrowed(sql`IS NOT NULL`, some)),
      narrowed(sql`IS NULL`, nulls),
    ];
  }

  private stretch(terms: readonly Term[], bounds?: Bounds): Stretch {
    const sorted = terms.map(({ sortKey, sortedAs = sortKey, descending, nullable }) => {
      if (nullable) return this.querying.nullsLast(sortedAs, descending);
      return descending ? sql`${sortedAs} DESC` : sortedAs;
    });
    return { condition: bounds ? this.after(terms, bounds) : TRUE, orderBy: list(sorted) };
  }

  private after(terms: readonly Term[], bounds: Bounds): Sql {
    const [first, ...rest] = terms;
    if (!first) return FALSE;
    const { sortKey, descending, nullable } = first;
    if (terms.every((term) => !term.nullable && term.descending === descending)) {
      const keys = terms.map((term) => term.sortKey);
      return this.querying.after(keys, bounds as Sql[], descending);
    }
    const [bound, later] = [bounds[0], this.after(rest, bounds.slice(1))];
    if (!bound) return and([sql`${sortKey} IS NULL`, later]);
    const sign = descending ? sql`<` : sql`>`;
    // The first comparison is one that an index can seek by.
    const follows = and([
      sql`${sortKey} ${sign}= ${bound}`,
      or([sql`${sortKey} ${sign} ${bound}`, later]),
    ]);
    return nullable ? or([follows, sql`${sortKey} IS NULL`]) : follows;
  }
}
