// Shows a plan to the audit and to a preview, a page at a time.
import { noChanges, PREVIEW_SAMPLE_SIZE, type Preview } from '../../../protocol/preview';
import type { StoredValue } from '../../../data/columns/value';
import { Alias, and, list, PLANNED, raw, ROW, sql, TRUE, type Sql } from '../../../data/sql';
import { picked } from '../../../data/stores/rows';
import { asKey } from '../../../data/stores/sql';
import type { StoredRow } from '../../../data/stores/table';
import { valueIn, type Field, type JobTable } from '../../../data/table/job-table';
import { shownRow } from '../../targets/shown';
import type { GoneRow, PastWanted, PlannedRow, ValuesWanted } from '../audit/release';
import { NUMBER, opIs, PLACE, type Plan } from './plan';

const FIRST_PAGE_ROWS = 20;
const MOST_PAGE_ROWS = 5000;
const PAGE_CHARACTERS = 1_000_000;
const MOST_NUMBERED_ROWS = 100_000;
const STRETCHES = 5;

/** Some new rows of a series, and a row that may come before one. */
const ADDED = new Alias('a');
const EARLIER = new Alias('e');

/** See `ReleaseView` for what each method gives. */
export class PlanView {
  constructor(
    private readonly plan: Plan,
    private readonly table: JobTable,
  ) {}

  rows(): AsyncGenerator<PlannedRow[]> {
    return this.pages((after, size) => this.changed(and([opIs('insert', 'update'), after]), size));
  }

  goneRows(): AsyncGenerator<GoneRow[]> {
    return this.pages((after, size) => this.oldRows(and([opIs('delete'), after]), size));
  }

  /** Spread evenly over the keys. Numbering a large table's keys takes long, so it gives stretches. */
  async sampleOfTable(count: number, size: number): Promise<StoredRow[]> {
    const { table } = this;
    if (size > MOST_NUMBERED_ROWS) return this.stretchesOfTable(count, size);
    const order = table.key.map((field) =>
      table.store.syntax.exact(table.old(field), field.column),
    );
    const keys = sql`(SELECT ${table.oldKey()}, row_number() OVER (ORDER BY ${list(order)}) AS ${NUMBER}
      FROM ${table.from} WHERE ${table.isLive()}) ${PLANNED}`;
    const rows = await this.oldRows(sql`${PLACE} % ${Math.ceil(size / count)} = 0`, count, keys);
    return rows.map(({ before }) => before);
  }

  async valuesAfter(at: number, { most, among, greatest }: ValuesWanted): Promise<StoredValue[]> {
    const { plan, table } = this;
    const field = table.fields[at]!;
    const distinct = async (value: Sql, from: Sql, where: Sql): Promise<StoredValue[]> => {
      const wanted = among ? this.isAmong(value, field, among) : sql`${value} IS NOT NULL`;
      await plan.heedStop();
      const rows = await table.store.select(
        sql`SELECT v FROM (
          SELECT DISTINCT ${value} AS v, ${table.store.syntax.exact(value, field.column)} AS spelling
          FROM ${from} WHERE ${and([wanted, where])}
          ${raw(greatest ? 'ORDER BY 1 DESC' : '')} LIMIT ${most}) d`,
        [field.type],
      );
      return rows.map(([found]) => found!);
    };
    const isTouched = and([table.hasKeyLike(PLANNED), opIs('update', 'delete')]);
    const staying = await distinct(
      table.old(field),
      sql`${table.from} LEFT JOIN ${plan.from} ON ${isTouched}`,
      and([table.isLive(), sql`${valueIn(PLANNED, table.key[0]!)} IS NULL`]),
    );
    const planned = await distinct(valueIn(PLANNED, field), plan.from, opIs('insert', 'update'));
    return [...new Set([...staying, ...planned])];
  }

  /** Either statement follows the key's index, so neither reads more of the table than it gives. */
  async pastRows({ time, places, among, most, nearest }: PastWanted): Promise<StoredRow[]> {
    const { plan, table } = this;
    const date = table.fields[time]!;
    const rest = table.key.filter((field) => field !== date);
    const isListed = typeof places === 'number' ? TRUE : sql`${PLACE} IN (${list(places)})`;
    const added = sql`(SELECT ${list(table.key.map((field) => valueIn(PLANNED, field)))}
      FROM ${plan.from} WHERE ${and([opIs('insert'), isListed])}
      ORDER BY ${PLACE} LIMIT ${typeof places === 'number' ? places : places.length}) ${ADDED}`;
    const own = (field: Field, row = ROW): Sql => row.dot(field.sql);
    const ofAdded = (field: Field): Sql => asKey(table.restored(field, ADDED), field.column);
    const ofSeries = (row: Alias): Sql[] =>
      rest.map((field) => sql`${own(field, row)} = ${ofAdded(field)}`);
    const select = (from: Sql): Promise<StoredRow[]> =>
      table.store.select(sql`SELECT ${this.oldValues()} FROM ${from}`, this.types());

    await plan.heedStop();
    if (nearest && this.endsIndex(date)) {
      const isEarlier = sql`${own(date, EARLIER)} < ${ofAdded(date)}`;
      const latest = sql`SELECT ${own(date, EARLIER)} FROM ${table.sql} ${EARLIER}
        WHERE ${and([...ofSeries(EARLIER), isEarlier, table.isLive(EARLIER)])}
        ORDER BY ${own(date, EARLIER)} DESC LIMIT 1`;
      const isNearest = and([...ofSeries(ROW), sql`${own(date)} = (${latest})`, table.isLive()]);
      return select(sql`${added} ${table.store.syntax.orderedJoin} ${table.from} ON ${isNearest}`);
    }
    const where = and([
      among
        ? this.isAmong(own(date), date, among)
        : sql`${own(date)} < (SELECT max(${ofAdded(date)}) FROM ${added})`,
      rest.length === 0
        ? TRUE
        : sql`(${list(rest.map((field) => own(field)))}) IN (SELECT ${list(rest.map(ofAdded))} FROM ${added})`,
      table.isLive(),
    ]);
    return select(sql`${table.from} WHERE ${where} ORDER BY ${own(date)} DESC LIMIT ${most}`);
  }

  async preview(): Promise<Preview> {
    const { fields, key, layout } = this.table;
    const inserts = await this.changed(opIs('insert'), PREVIEW_SAMPLE_SIZE);
    const updates = await this.changed(opIs('update'), PREVIEW_SAMPLE_SIZE);
    const deletes = await this.oldRows(opIs('delete'), PREVIEW_SAMPLE_SIZE);
    return {
      ...noChanges(),
      inserted: inserts.map(({ after }) => shownRow(fields, after)),
      updated: updates.map(({ before, after }) => {
        const changed = [...fields.keys()].filter(
          (at) => fields[at]!.updated && before![at] !== after[at],
        );
        const columns = changed.map((at) => fields[at]!);
        return {
          key: shownRow(key, picked(after, layout.key)),
          before: shownRow(columns, picked(before!, changed)),
          after: shownRow(columns, picked(after, changed)),
        };
      }),
      deleted: deletes.map(({ before }) => shownRow(fields, before)),
    };
  }

  /** From its first rows to its last, in the order in which the database keeps them. */
  private async stretchesOfTable(count: number, size: number): Promise<StoredRow[]> {
    const { plan, table } = this;
    const length = Math.floor(count / STRETCHES);
    const rows: StoredRow[] = [];
    for (let stretch = 0; stretch < STRETCHES; stretch++) {
      await plan.heedStop();
      const offset = Math.floor(((size - length) * stretch) / (STRETCHES - 1));
      const query = sql`SELECT ${this.oldValues()} FROM ${table.from} WHERE ${table.isLive()}
        LIMIT ${length} OFFSET ${offset}`;
      rows.push(...(await table.store.select(query, this.types())));
    }
    return rows;
  }

  /** Each page is sized by the length of the rows before it. */
  private async *pages<Row extends PlannedRow | GoneRow>(
    read: (after: Sql, size: number) => Promise<Row[]>,
  ): AsyncGenerator<Row[]> {
    for (let after = 0, size = FIRST_PAGE_ROWS; ;) {
      await this.plan.heedStop();
      const page = await read(sql`${PLACE} > ${after}`, size);
      if (page.length > 0) yield page;
      if (page.length < size) return;
      after = page.at(-1)!.place;
      const length = page.reduce(
        (sum, row) => sum + lengthOf(row.before) + ('after' in row ? lengthOf(row.after) : 0),
        0,
      );
      size = Math.max(
        1,
        Math.min(MOST_PAGE_ROWS, 8 * size, Math.floor((PAGE_CHARACTERS * size) / length)),
      );
    }
  }

  private async changed(where: Sql, size: number): Promise<PlannedRow[]> {
    const { plan, table } = this;
    const values = table.fields.map((field) => valueIn(PLANNED, field));
    const rows = await plan.store.select(
      sql`SELECT ${list(values)}, ${PLACE} FROM ${plan.from} WHERE ${where} ORDER BY ${PLACE} LIMIT ${size}`,
      [...this.types(), 'integer'],
    );
    if (rows.length === 0) return [];
    // A query of its own, since a row of both would pass PostgreSQL's limit on columns.
    const inPage = sql`${PLACE} <= ${Number(rows.at(-1)!.at(-1))}`;
    const olds = await this.oldRows(and([where, opIs('update'), inPage]), size);
    let next = 0;
    return rows.map((after) => {
      const place = Number(after.pop());
      return { place, before: olds[next]?.place === place ? olds[next++]!.before : null, after };
    });
  }

  private async oldRows(where: Sql, count: number, keys = this.plan.from): Promise<GoneRow[]> {
    const { table } = this;
    const rows = await table.store.select(
      sql`SELECT ${this.oldValues()}, ${PLACE} FROM ${keys} ${table.joinedTo(PLANNED)}
        WHERE ${where} ORDER BY ${PLACE} LIMIT ${count}`,
      [...this.types(), 'integer'],
    );
    return rows.map((before) => ({ place: Number(before.pop()), before }));
  }

  private oldValues(): Sql {
    return list(this.table.fields.map((field) => this.table.old(field)));
  }

  private types(): Field['type'][] {
    return this.table.fields.map(({ type }) => type);
  }

  private isAmong(value: Sql, { column }: Field, values: readonly StoredValue[]): Sql {
    const { literal } = this.table.store.syntax;
    return sql`${value} IN (${list(values.map((each) => literal(each, column)))})`;
  }

  /** Whether the key's index has the field last, so that each series' rows lie together in it. */
  private endsIndex({ column }: Field): boolean {
    const { shape, key } = this.table;
    return shape.uniqueKeys.some(
      (names) => names.at(-1) === column.name && key.every((f) => names.includes(f.column.name)),
    );
  }
}

function lengthOf(row: StoredRow | null): number {
  let length = 0;
  for (const value of row ?? []) length += typeof value === 'string' ? value.length + 16 : 8;
  return length;
}
