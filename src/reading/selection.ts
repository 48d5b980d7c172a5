// The list of a SELECT. Each method adds what it needs, and gives the function that takes that out
// of a row of the result.
import { RESERVED_NAME } from '../job/targets/table';
import type { Json, JsonObject } from '../support/json';
import type { StoredValue } from '../data/columns/value';
import { raw } from '../data/sql';
import { findColumn } from '../data/table/fixed-columns';
import type { Field } from './field';
import type { Order } from './order';
import type { Selected } from './page-size';
import type { RowQuery } from './query';
import { asJson, type ShownColumn } from './shown';
import type { ShownTable } from './shown-table';

type Taking<Value> = (row: readonly StoredValue[]) => Value;

export class Selection {
  private readonly selected: Selected[] = [];
  private readonly places = new Map<string, number>();

  constructor(private readonly table: ShownTable) {}

  /** A SELECT needs one value, whatever is asked for. */
  get all(): Selected[] {
    return this.selected.length > 0 ? this.selected : [{ value: raw('1'), type: 'integer' }];
  }

  /** As the API shows them. */
  values(columns: readonly ShownColumn[]): Taking<Json[]> {
    const places = columns.map((column) => this.placeOf(this.table.fieldOf(column)));
    return (row) => columns.map((column, at) => asJson(row[places[at]!] ?? null, column));
  }

  object(columns: readonly ShownColumn[]): Taking<JsonObject> {
    const valuesOf = this.values(columns);
    return (row) =>
      Object.fromEntries(valuesOf(row).map((value, at) => [columns[at]!.name, value]));
  }

  /** What finds the row again, in `where`: its scope and key, or all its columns if it has no key. */
  key(): Taking<JsonObject> {
    const { identity, shown, owners } = this.table;
    const scope = owners.flatMap(({ scope = {} }) => Object.keys(scope));
    const own = identity.map((column) => this.table.keyField(column).shown);
    const fixed = scope.flatMap((name) => (findColumn(own, name) ? [] : findColumn(shown, name)!));
    const isKeyless =
      owners[0]!.kind !== 'sessions' && own.some(({ name }) => RESERVED_NAME.test(name));
    return this.object(isKeyless || own.length === 0 ? shown : [...fixed, ...own]);
  }

  /** As the table holds them. */
  stored(names: readonly string[]): Taking<StoredValue[]> {
    const { table } = this;
    const places = names.map((name) => this.placeOf(table.fieldOf(findColumn(table.shown, name)!)));
    return (row) => places.map((at) => row[at] ?? null);
  }

  /** Where the row stands in an order. */
  place({ terms, types }: Order): Taking<StoredValue[]> {
    const start = this.selected.length;
    this.selected.push(...terms.map(({ selected }, at) => ({ value: selected, type: types[at]! })));
    return (row) => row.slice(start, start + terms.length);
  }

  distance({ surroundings }: RowQuery, name?: string): Taking<JsonObject> | undefined {
    if (!surroundings || name === undefined) return undefined;
    const at = this.selected.push({ value: surroundings.distance, type: 'number' }) - 1;
    return (row) => ({ [name]: Number(row[at]) / 1000 });
  }

  /** A column that the table doesn't have yet is at no place. */
  private placeOf(field: Field | undefined): number {
    if (!field) return -1;
    const { held } = field.shown;
    if (!this.places.has(held.name)) {
      const at = this.selected.push({ value: field.selected, type: held.type, held }) - 1;
      this.places.set(held.name, at);
    }
    return this.places.get(held.name)!;
  }
}
