// A shown column as it stands in a statement: how it is selected, sorted and compared.
import type { ColumnType } from '../job/targets/column';
import type { StoredValue } from '../data/columns/value';
import { and, anyHolds, FALSE, list, or, parameter, raw, sql, type Sql } from '../data/sql';
import type { Querying } from '../data/stores/querying';
import type { StoreColumn } from '../data/stores/table';
import { inFull, type ShownColumn } from './shown';

/** Text is sorted by this many characters, so that a cursor is short and any value fits an index. */
export const SORTED_CHARACTERS = 255;

const NUMBERS: ColumnType[] = ['integer', 'number', 'decimal'];
export const isNumber = (type: ColumnType): boolean => NUMBERS.includes(type);

type Value = NonNullable<StoredValue>;
const SIGNS = { lt: raw('<'), lte: raw('<='), gt: raw('>'), gte: raw('>=') };
export type Range = keyof typeof SIGNS;

/** An index can serve a few alternatives, and SQLite can't nest many. */
export const anyOf = (conditions: readonly Sql[]): Sql =>
  conditions.length > 100 ? anyHolds(conditions) : or(conditions);

export interface Standing {
  /** Freshet made the table. */
  ours: boolean;
  /** It is in the table's key. */
  inKey?: boolean;
  /** It is in one of the job's `indexes`. */
  indexed?: boolean;
}

export class Field {
  /** As the table has it, in the type that it is compared as. */
  readonly held: StoreColumn;
  /** Only its start is sorted by. */
  private readonly isCut: boolean;
  /** Its index holds its `sortKey`, so only a comparison of that can use the index. */
  private readonly byKey: boolean;

  constructor(
    private readonly querying: Querying,
    readonly shown: ShownColumn & { held: StoreColumn },
    readonly value: Sql,
    private readonly standing: Standing,
  ) {
    const { held, type } = shown;
    const isDigits = type === 'decimal' && held.type === 'text' && !('capacity' in held);
    this.held = isDigits ? { ...held, type } : held;
    this.isCut = this.held.type === 'text' && !standing.inKey;
    this.byKey = standing.ours && standing.indexed === true && querying.indexesSortKeys;
  }

  get selected(): Sql {
    return inFull(this.value, this.held);
  }

  get text(): Sql {
    return this.querying.text(this.value, this.held);
  }

  /** Whole, and in a form that sorts alike on every database. */
  get exact(): Sql {
    const { type } = this.held;
    return type === 'text' || type === 'json' ? this.text : this.keyOf(this.value);
  }

  get sortKey(): Sql {
    return this.isCut ? sql`substr(${this.text}, 1, ${SORTED_CHARACTERS})` : this.exact;
  }

  /** A value of the shown type as a parameter. Undefined if the column can't hold it. */
  parameter(value: Value): Sql | undefined {
    const { held, shown } = this;
    const type = isNumber(shown.type) && isNumber(held.type) ? shown.type : held.type;
    return this.querying.parameterFor(
      { type, value: type === 'text' ? String(value) : value },
      held,
    );
  }

  /** The same for a value that was read from the column. */
  storedParameter(value: Value): Sql | undefined {
    return this.querying.parameterFor({ type: this.held.type, value }, this.held);
  }

  /** A value that was read from the column, or from the `sortKey` of a text, as a bound for that. */
  bound(value: Value): Sql | undefined {
    const { held, querying } = this;
    if (held.type === 'text' || held.type === 'json') return parameter(String(value));
    const given = this.storedParameter(value);
    return given && querying.sortKey(given, held, true);
  }

  isAmong(values: readonly Value[]): Sql {
    const { querying, held, standing } = this;
    if (held.type === 'timestamp' && !standing.ours) {
      const each = values.map((value) =>
        and([this.compare('gte', value), this.compare('lte', value)]),
      );
      return anyOf(each);
    }
    let given = values.flatMap((value) => this.parameter(value) ?? []);
    if (given.length === 0) return FALSE;
    let forms = querying.equalForms(this.value, held, standing.ours);
    if (this.byKey && values.every((value) => this.isWithinKey(value))) {
      forms = [this.sortKey];
      if (held.type !== 'text') given = given.map((value) => this.keyOf(value));
    }
    const test = given.length === 1 ? sql`= ${given[0]!}` : sql`IN (${list(given)})`;
    return and(forms.map((form) => sql`${form} ${test}`));
  }

  compare(range: Range, value: Value): Sql {
    const { held } = this;
    if (held.type === 'text') {
      const form = this.byKey && this.isWithinKey(value) ? this.sortKey : this.text;
      return sql`${form} ${SIGNS[range]} ${parameter(String(value))}`;
    }
    // Times are shown to the millisecond, and the application's may be finer.
    if (held.type === 'timestamp' && !this.standing.ours && (range === 'lte' || range === 'gt'))
      value = this.querying.endOfMillisecond(String(value), held);
    const bound = this.querying.sortKey(this.parameter(value)!, held, true);
    return sql`${this.exact} ${SIGNS[range]} ${bound}`;
  }

  private keyOf(value: Sql): Sql {
    return this.querying.sortKey(value, this.held, this.standing.ours);
  }

  /** A shorter text compares with the start of another as it does with the whole. */
  private isWithinKey(value: Value): boolean {
    return !this.isCut || String(value).length < SORTED_CHARACTERS;
  }
}
