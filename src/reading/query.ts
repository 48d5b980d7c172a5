// The one builder of queries for a table's rows. Pages, counts, groups and downloads all start here.
import { InvalidQuery, type Near, type RowChoice } from '../protocol/rows';
import { and, FALSE, parameter, ROW, sql, TRUE, where, type Sql } from '../data/sql';
import { asKey, digest } from '../data/stores/sql';
import type { StoreColumn } from '../data/stores/table';
import { findColumn } from '../data/table/fixed-columns';
import { isNumber, type Field } from './field';
import { columnNamed, conditionOf, equalities, type Filterable } from './filters';
import { tableAt } from './journal/past';
import { Surroundings } from './near';
import { Order, type Term } from './order';
import { matches } from './search';
import { sessionFilters } from './session-filters';
import type { ShownColumn } from './shown';
import type { ShownTable } from './shown-table';

const MOST_TERMS = 8;

export class RowQuery {
  /** With `near`, once the table has the columns of its point. */
  readonly surroundings?: Surroundings;
  readonly order: Order;
  private readonly condition: Sql;

  private constructor(
    readonly table: ShownTable,
    readonly choice: RowChoice,
    private readonly source: Sql,
    special: Filterable['special'],
  ) {
    const { querying, shown } = table;
    const { where: values = {}, filter, search, near, includeMissing } = choice;
    this.surroundings = near && this.around(near);
    const filterable = { querying, shown, special, fieldOf: table.fieldOf.bind(table) };
    this.condition = and([
      table.rows(includeMissing),
      conditionOf({ and: [equalities('where', values), ...(filter ? [filter] : [])] }, filterable),
      search === undefined ? TRUE : matches(querying, this.searched(), search),
      near && !this.surroundings ? FALSE : TRUE,
    ]);
    this.order = this.ordered();
  }

  static async of(table: ShownTable, choice: RowChoice): Promise<RowQuery> {
    const { store, shape, owners } = table;
    const source =
      choice.at === undefined ? store.name(shape.name) : await tableAt(table, choice.at);
    const isFiltered = choice.where !== undefined || choice.filter !== undefined;
    const special =
      owners[0]!.kind === 'sessions' && isFiltered
        ? await sessionFilters(store, owners[0]!, shape)
        : undefined;
    return new RowQuery(table, choice, source, special);
  }

  /** FROM and WHERE for the chosen rows, or for those among them that meet a condition. */
  from(narrower: Sql = TRUE, withinMeters = this.surroundings?.withinMeters): Sql {
    const circle = this.surroundings?.within(withinMeters!) ?? TRUE;
    const condition = and([this.table.querying.stillWanted, narrower, circle, this.condition]);
    return sql`FROM ${this.source} ${ROW} ${where(condition)}`;
  }

  /** Those to give unless others are asked for. A mark says nothing while marked rows are left out. */
  get columns(): ShownColumn[] {
    return this.table.shown.filter(({ isMark }) => !isMark || this.choice.includeMissing);
  }

  count(): Promise<number> {
    // With no condition at all, a store can count without reading rows.
    const isAll = this.condition === TRUE && !this.surroundings && this.choice.at === undefined;
    return this.table.store.number(
      sql`SELECT count(*) ${isAll ? sql`FROM ${this.source}` : this.from()}`,
    );
  }

  private searched(): Sql[] {
    const { shown, tables } = this.table;
    const named = tables.flatMap(({ search }) => search ?? []).map((name) => ({ name }));
    return shown
      .filter(({ name, type, isMark }) =>
        named.length > 0 ? findColumn(named, name) : type === 'text' && !isMark,
      )
      .flatMap((column) => this.table.fieldOf(column)?.text ?? []);
  }

  private around(near: Near): Surroundings | undefined {
    const { table } = this;
    const point = table.tables.find((one) => one.point)?.point;
    if (!point) throw new InvalidQuery('near: the job gives its table no `point`.');
    const [lat, lon] = [point.lat, point.lon].map((name) =>
      table.fieldOf(columnNamed(table.shown, name, 'near')),
    );
    if (!lat || !lon) return undefined;
    if (!isNumber(lat.held.type) || !isNumber(lon.held.type))
      throw new InvalidQuery(`near: ${point.lat} and ${point.lon} must be columns of numbers.`);
    return new Surroundings(table.querying, { lat, lon }, near);
  }

  /** The key decides between equal rows, in the direction of the last term, as one index can give. */
  private ordered(): Order {
    const { table, surroundings } = this;
    const { orderBy = [], near } = this.choice;
    if (orderBy.length > MOST_TERMS)
      throw new InvalidQuery(`orderBy: may name up to ${MOST_TERMS} columns.`);
    const terms = new Map<string, Term>();
    const add = (name: string, term: Term): unknown => terms.has(name) || terms.set(name, term);
    for (const { column: name, descending } of orderBy) {
      const column = columnNamed(table.shown, name, 'orderBy');
      if (column.type === 'json')
        throw new InvalidQuery(`orderBy: ${name} is JSON, which has no order.`);
      const field = table.fieldOf(column);
      const inKey = field && findColumn(table.identity, field.held.name);
      // The application's index may sort its key by a collation, and a caller's order has none.
      if (inKey && (table.shape.ours || field.held.type !== 'text'))
        add(`key ${inKey.name}`, this.keyTerm(inKey, descending));
      else if (field) add(name, termOf(field, descending));
    }
    if (surroundings && orderBy.length === 0) {
      const { distance } = surroundings;
      const boundOf: Term['boundOf'] = (value) => parameter(value, 'number');
      add('', { sortKey: distance, selected: distance, type: 'number', boundOf, ...RISING });
    }
    const descending = orderBy.at(-1)?.descending ?? false;
    for (const column of table.identity)
      add(`key ${column.name}`, this.keyTerm(column, descending));
    if (table.identity.length === 0) {
      for (const field of table.shown.flatMap((column) => table.fieldOf(column) ?? []))
        add(field.shown.name, termOf(field, false));
    }
    const named = orderBy.length > 0 ? orderBy : near && [near.lat, near.lon];
    return new Order(
      table.querying,
      [...terms.values()],
      named && digest([JSON.stringify(named)], 8),
    );
  }

  /** In the order of the unique index. A decimal's may be that of its spelling, so it isn't used. */
  private keyTerm(column: StoreColumn, descending: boolean): Term {
    const field = this.table.keyField(column);
    const { held } = field;
    const term = { selected: field.selected, type: held.type, descending, nullable: false };
    if (held.type === 'decimal') return { ...termOf(field, descending), nullable: false };
    const boundOf: Term['boundOf'] = (value) => {
      const bound = field.storedParameter(value);
      return bound && asKey(bound, held);
    };
    return { ...term, sortKey: field.value, sortedAs: asKey(field.value, held), boundOf };
  }
}

const RISING = { descending: false, nullable: false };

function termOf(field: Field, descending: boolean): Term {
  const { held, sortKey } = field;
  const isText = held.type === 'text' || held.type === 'json';
  return {
    sortKey,
    // SQLite's key for a time is a time again, and that for a decimal is made from its digits.
    selected: isText || held.type === 'timestamp' ? sortKey : field.selected,
    type: isText ? 'text' : held.type,
    boundOf: (value) => field.bound(value),
    descending,
    nullable: !held.notNull,
  };
}
