// A shelf keeps changes from one run to the next. It is laid out as a journal is, so what waits is
// reviewed in the same way as what was published. A run recalls it into plans, for the table and the
// job as they are by then, and writes what is left to a new one.
import { hash } from 'node:crypto';
import { ID, RELEASE } from '../../../data/journal/journal';
import {
  Alias,
  and,
  anyHolds,
  ENTRY,
  FALSE,
  list,
  not,
  or,
  PLANNED,
  raw,
  sql,
  TRUE,
  type Sql,
} from '../../../data/sql';
import type {
  LayoutColumn,
  StoreColumn,
  TableLayout,
  TypedColumn,
} from '../../../data/stores/table';
import { findColumn } from '../../../data/table/fixed-columns';
import { JobTable, valueIn, type Field } from '../../../data/table/job-table';
import { shelvedTable, type Shelf, type ShelvedTable } from '../../../data/table/waiting';
import type { ColumnType } from '../../../job/targets/column';
import { CHANGE, OP, OPERATION, opIs, PLACE, Plan, SINCE } from '../plan/plan';
import type { PlannedTable } from '../plan/planned';
import { Journal } from '../publish/journal';
import { inspectStage } from '../stage';
import type { TableRequest } from '../state';
import { allTables, mapTables, type Tables } from '../tables';
import { Blame, type Changes } from './changes';

/** Beside a change's first `ENTRY`: its row after, if it has one. */
const AFTER = new Alias('a');

/** Outside a transaction: makes a shelf. Gives the work that fills it, for inside one. */
export async function openShelf(
  request: TableRequest,
  tables: Tables<Changes>,
): Promise<() => Promise<Tables<ShelvedTable>>> {
  const opened = await mapTables(tables, async (changes) => {
    const journal = await Journal.inWorkTable(request, changes.table);
    const kept = new Blame(request);
    if (changes.blame.name) await kept.create(false);
    return { changes, journal, kept };
  });
  return () =>
    mapTables(opened, async ({ changes, journal, kept }) => {
      const place = { release: PLANNED.dot(SINCE), after: 0 };
      await journal.copyBefore(changes.plan, place);
      await journal.copyPlanned(changes.plan, place);
      await kept.copy(changes, TRUE);
      const { table, isNew } = changes;
      const { name, columns } = journal;
      return { layout: table.layout, journal: name, columns, blame: kept.name, isNew };
    });
}

/** Why a shelf's rows are not for the job's table as it is now declared, if they aren't. */
export function whyUnfit({ parent: { layout } }: Shelf, now: TableLayout): string | undefined {
  if (layout.table !== now.table)
    return `they are for the table ${layout.table}, and the job now fills ${now.table}`;
  return isKeyedAlike(layout, now) ? undefined : "the job's key or scope has changed";
}

/** One of today's columns among those of a shelf, which may have it under its earlier name. */
const earlier = <Column extends TypedColumn>(
  columns: readonly Column[],
  { name, was = name }: LayoutColumn,
): Column | undefined => findColumn(columns, name) ?? findColumn(columns, was);

function isKeyedAlike(then: TableLayout, now: TableLayout): boolean {
  const isSame = (at: number, place: number): boolean => {
    const column = now.columns[at]!;
    const { type } = earlier([then.columns[then.key[place]!]!], column) ?? {};
    return type === column.type || type === 'integer';
  };
  const scopeOf = ({ scope }: TableLayout): string => JSON.stringify(scope);
  return (
    scopeOf(then) === scopeOf(now) && then.key.length === now.key.length && now.key.every(isSame)
  );
}

/** The shelf's columns, under the names that they have in the table. */
async function columnsOn(
  { store }: TableRequest,
  { journal, columns }: ShelvedTable,
): Promise<StoreColumn[]> {
  const shape = await inspectStage(store, journal);
  return columns.map(({ name, type, slot }) => ({
    ...findColumn(shape.columns, slot)!,
    name,
    type,
  }));
}

export interface Recalled extends Changes {
  /** The `PLANNED` row would delete or overwrite what the shelf doesn't show. */
  overwrites: Sql;
}

export interface RecallRules {
  /** For changes that don't say when they were held. */
  since?: number;
  /** Where a change left a value as it was, it takes the one that the table has now. */
  onlyWhatChanged?: boolean;
}

/** The shelf's changes that the tables still lack. Each keeps its number. */
export function recall(
  request: TableRequest,
  tables: Tables<PlannedTable>,
  shelf: Shelf,
  rules: RecallRules,
): Promise<Tables<Recalled>> {
  return mapTables(tables, async ({ table, isNew }) => {
    const plan = await Plan.create(request, table);
    const shelved = shelvedTable(shelf, table.layout.table);
    const changes = { plan, table, isNew, blame: new Blame(request, shelved?.blame) };
    if (!shelved || !isKeyedAlike(shelved.layout, table.layout))
      return { ...changes, overwrites: FALSE };
    const entries = new Entries(table, shelved, await columnsOn(request, shelved));
    await plan.add([SINCE, ...table.fields.map((field) => field.sql)], entries.planned(rules));
    await plan.filled();
    const isAsPlanned = and([table.hasKeyOf(PLANNED), not(table.differsFrom(PLANNED))]);
    await plan.drop(sql`${opIs('update')} AND ${table.has(isAsPlanned)}`);
    return { ...changes, overwrites: sql`${PLACE} IN (${entries.overwriting()})` };
  });
}

/** Queries on one table's shelved changes, each beside the `ROW` that the table has now. */
class Entries {
  private readonly number = sql`(${ENTRY.dot(ID)} - ${ENTRY.dot(ID)} % 2) / 2`;
  private readonly operation = ENTRY.dot(OPERATION);
  private readonly from: Sql;
  private readonly removes: Sql;
  /** The fields that the source gave. */
  private readonly given: Field[];

  constructor(
    private readonly table: JobTable,
    private readonly shelved: ShelvedTable,
    private readonly columns: readonly StoreColumn[],
  ) {
    const [journal, id] = [raw(shelved.journal), ENTRY.dot(ID)];
    this.from = sql`FROM ${journal} ${ENTRY}
      LEFT JOIN ${journal} ${AFTER} ON ${AFTER.dot(ID)} = ${id} - ${id} % 2 + 1
      LEFT JOIN ${table.from} ON ${table.hasKeyOf((field) => this.in(ENTRY, field))}
      WHERE (${id} % 2 = 0 OR ${this.operation} = ${OP.insert})`;
    this.given = table.fields.filter((field) => earlier(shelved.layout.columns, field));

    // A journal shows a row that is marked as missing as an update, which changes nothing else.
    const { missing } = shelved.layout;
    const isMarked = (row: Alias): Sql => {
      const marks = missing.map((mark) => {
        const column = findColumn(columns, mark.name);
        if (!column) return FALSE;
        const [value, { literal }] = [this.slot(row, column), table.store.syntax];
        return mark.value === null
          ? sql`${value} IS NULL`
          : sql`${value} = ${literal(mark.value, column)}`;
      });
      return sql`((${and(marks)}) IS TRUE)`;
    };
    const others = this.given.filter(({ name }) => !findColumn(missing, name));
    const marks = and([
      missing.length > 0 ? isMarked(AFTER) : FALSE,
      not(isMarked(ENTRY)),
      not(anyHolds(others.map((field) => this.changes(field)))),
    ]);
    this.removes = or([sql`${this.operation} = ${OP.delete}`, marks]);
  }

  /** For `Plan.add`. */
  planned({ since = 0, onlyWhatChanged }: RecallRules): Sql {
    const { table, removes } = this;
    const values = table.fields.map((field) => {
      if (table.key.includes(field)) return this.in(ENTRY, field);
      if (!this.given.includes(field)) return table.old(field);
      if (!onlyWhatChanged) return this.in(AFTER, field);
      return sql`CASE WHEN ${table.isAbsent()} OR ${this.operation} = ${OP.insert} OR ${this.changes(field)}
        THEN ${this.in(AFTER, field)} ELSE ${table.old(field)} END`;
    });
    return sql`SELECT ${this.number},
        CASE WHEN ${removes} THEN ${OP.delete} WHEN ${table.isAbsent()} THEN ${OP.insert} ELSE ${OP.update} END,
        '', coalesce(nullif(${ENTRY.dot(RELEASE)}, 0), ${since}), ${list(values)}
      ${this.from} AND NOT (${removes} AND (${table.isAbsent()} OR ${table.isMarked()}))`;
  }

  /** The numbers of the changes whose rows someone has edited, or that would now delete and not mark. */
  overwriting(): Sql {
    const { table, removes, operation } = this;
    const edits = this.given
      .filter(({ compared, inTable }) => compared && inTable)
      .map((field) => {
        const differsFrom = (row: Alias): Sql =>
          table.differ(field, table.old(field), this.in(row, field));
        return sql`${differsFrom(ENTRY)} AND (${removes} OR ${differsFrom(AFTER)})`;
      });
    const unmarks = sql`(${removes} AND ${operation} = ${OP.update})`;
    return sql`SELECT ${this.number} ${this.from} AND NOT (${table.isAbsent()}) AND ${or([
      sql`${operation} = ${OP.insert}`,
      anyHolds(edits),
      table.layout.missing.length === 0 ? unmarks : FALSE,
    ])}`;
  }

  private changes(field: Field): Sql {
    return this.table.differ(field, this.in(ENTRY, field), this.in(AFTER, field));
  }

  private slot(row: Alias, { name }: StoreColumn): Sql {
    return row.dot(raw(findColumn(this.shelved.columns, name)!.slot));
  }

  /** The field's value, in the type that it has now. */
  private in(row: Alias, field: Field): Sql {
    const column = earlier(this.columns, field)!;
    const [value, { retyped }] = [this.slot(row, column), this.table.store.syntax];
    return column.copyType === field.column.copyType ? value : retyped(value, column, field.column);
  }
}

/**
 * Inside a transaction: a short text that is the same for the same changes, in whatever order, to
 * rows that have the same values now.
 */
export async function versionOf(tables: Tables<Changes>, rows: Sql): Promise<string> {
  let sum = 0n;
  for (const { plan, table } of allTables(tables)) {
    const fields = table.fields.filter((field) => field.compared || table.key.includes(field));
    const types: ColumnType[] = ['text', ...fields.map(({ type }) => type)];
    const add = (values: Sql[], from: Sql): Promise<void> =>
      plan.store.each(sql`SELECT ${list(values)} FROM ${from} WHERE ${rows}`, types, (row) => {
        const text = JSON.stringify([table.layout.table, ...row.map((value) => value?.toString())]);
        sum += hash('sha1', text, 'buffer').readBigUInt64BE();
      });
    const change = sql`coalesce(${PLANNED.dot(CHANGE)}, ${PLANNED.dot(OPERATION)})`;
    await add([change, ...fields.map((field) => valueIn(PLANNED, field))], plan.from);
    await add(
      [raw("'before'"), ...fields.map((field) => table.old(field))],
      sql`${plan.from} ${table.joinedTo(PLANNED)}`,
    );
  }
  return BigInt.asUintN(64, sum).toString(36);
}

/** The tables, with the columns too that only the shelf's rows have brought. */
export function withColumnsOf(
  request: TableRequest,
  tables: Tables<PlannedTable & { options: { columns?: object } }>,
  shelf: Shelf,
): Promise<Tables<PlannedTable>> {
  return mapTables(tables, async ({ table, isNew, options }) => {
    const { layout, shape, fields } = table;
    const shelved = options.columns ? undefined : shelvedTable(shelf, layout.table);
    const more = shelved?.layout.columns.filter(({ name }) => !findColumn(fields, name)) ?? [];
    if (more.length === 0) return { table, isNew };
    const known = [...fields.map(({ column }) => column), ...(await columnsOn(request, shelved!))];
    const wider = { ...layout, columns: [...layout.columns, ...more] };
    return { table: await JobTable.of(request.store, wider, shape, known), isNew };
  });
}
