// A table's `checks` are the user's own queries, which must give no rows. Each is asked of the table
// as a plan would leave it, in a transaction that can't write.
import { and, FALSE, list, NULL, PLANNED, raw, ROW, sql, type Sql } from '../../data/sql';
import type { Constant } from '../../data/stores/dialect';
import type { DataStore } from '../../data/stores/store';
import type { StoreColumn, StoredRow, TableLayout, TableShape } from '../../data/stores/table';
import { findColumn } from '../../data/table/fixed-columns';
import { valueIn } from '../../data/table/job-table';
import type { TableOptions } from '../../job/targets/table';
import { findingId, type Finding } from '../../protocol/release';
import { messageOf } from '../../support/errors';
import { clipped, counted } from '../../support/words';
import { shownRow } from '../targets/shown';
import { IS_CHANGE, opIs, PLACE } from './plan/plan';
import type { TableRequest } from './state';
import type { Changes } from './waiting/changes';

const EXAMPLES = 3;
const LONGEST_EXAMPLE = 200;
/** What a check is told to call the table. */
const CHECKED = 'freshet_checked';

/** A query for `columns` of the rows that fail a check. `table` defines what it is asked of. */
function failing(table: Sql, check: (table: string) => string, columns: Sql): Sql {
  const query = check(CHECKED).trim().replace(/;$/, '');
  return sql`WITH ${raw(CHECKED)} AS (${table}) SELECT ${columns} FROM (\n${raw(query)}\n) failing`;
}

const blameCheck =
  (name: string, { table }: TableLayout) =>
  (error: unknown): never => {
    throw new Error(`The check '${name}' of ${table} can't be run: ${messageOf(error)}`);
  };

/** Throws if the database can't run a check. It is asked of a table with these columns and no rows. */
export async function tryChecks(
  store: DataStore,
  { checks = {} }: TableOptions,
  layout: TableLayout,
  shape: TableShape | undefined,
): Promise<void> {
  const { schema, syntax } = store.dialect;
  const added = [...layout.scope, ...layout.columns, ...layout.present]
    .filter(({ name }) => !findColumn(shape?.columns, name))
    .map(
      (column) => sql`${syntax.nullOf(schema.typeOf(column, []))} AS ${store.name(column.name)}`,
    );
  const columns = shape ? [sql`${ROW}.*`, ...added] : added;
  const from = shape ? store.name(shape.name) : sql`(SELECT 1 AS one)`;
  const empty = sql`SELECT ${list(columns)} FROM ${from} ${ROW} WHERE ${FALSE}`;
  for (const [name, check] of Object.entries(checks)) {
    const query = sql`${failing(empty, check, raw('*'))} LIMIT 0`;
    await store.snapshot(() => store.select(query)).catch(blameCheck(name, layout));
  }
}

export async function failedChecks(
  { store }: TableRequest,
  changes: Changes & { options: TableOptions },
): Promise<Finding[]> {
  const { plan, table, blame, options } = changes;
  const findings: Finding[] = [];
  for (const [name, check] of Object.entries(options.checks ?? {})) {
    const query = (columns: Sql): Sql => failing(wouldBe(changes), check, columns);
    const [rows, first] = await store
      .snapshot(async () => {
        const count = await store.number(query(raw('count(*)')));
        const limited = sql`${query(raw('*'))} LIMIT ${EXAMPLES}`;
        return [count, count > 0 ? await store.select(limited) : []] as const;
      })
      .catch(blameCheck(name, table.layout));
    if (rows === 0) continue;

    const shown = first.map((row) => `(${clipped(row.map(String).join(', '), LONGEST_EXAMPLE)})`);
    const child = table.layout.inherited ? table.layout.table : undefined;
    const finding: Finding = {
      ...{ kind: 'FAILED_CHECK', table: child, check: name, rows, examples: [], earlierShares: [] },
      // A release that changes nothing has nothing to hold, and the table breaks the check already.
      holds: (await plan.count(IS_CHANGE)) > 0 ? 'release' : 'nothing',
      share: Math.min(rows / Math.max(await table.size(), 1), 1),
      message: `${child ? `In the table ${child}: ` : ''}The check '${name}' fails, with ${counted(rows, 'row')}: ${shown.join(', ')}.`,
    };
    findings.push(finding);

    // A check need not give the key. One that does names its rows.
    const key = list(table.key.map((field) => sql`failing.${field.sql}`));
    const own = list(table.key.map((field) => table.restored(field, PLANNED)));
    const types = table.key.map(({ type }) => type);
    const keys = await attempt(store, sql`${query(key)} LIMIT ${EXAMPLES}`, types);
    finding.examples = keys.map((row) => ({
      key: shownRow(table.key, row),
      before: null,
      after: null,
    }));
    if (keys.length === 0) continue;
    const named = sql`SELECT ${PLACE} FROM ${plan.from} WHERE ${IS_CHANGE} AND (${own}) IN (${query(key)})`;
    const numbers = (await attempt(store, named, ['integer'])).map(([number]) => Number(number));
    await blame.addNumbers(findingId(finding), numbers);
  }
  return findings;
}

const attempt = (
  store: DataStore,
  ...query: Parameters<DataStore['select']>
): Promise<StoredRow[]> => store.snapshot(() => store.select(...query)).catch(() => []);

/** A query for all the table's rows as the plan would leave them, whoever's they are. */
function wouldBe({ plan, table }: Changes): Sql {
  const { store, fields, shape, constants } = table;
  const columns = [
    ...shape.columns.filter((column) => !fields.some(({ unaltered }) => unaltered === column)),
    ...fields.map(({ column }) => column).filter((column) => !shape.columns.includes(column)),
  ];
  const fixed = (among: Constant[], column: StoreColumn): Sql | undefined => {
    const constant = among.find((other) => other.column === column);
    return constant && table.literal(constant);
  };
  const old = (column: StoreColumn): Sql => {
    if (shape.columns.includes(column)) return ROW.dot(store.name(column.name));
    const field = findColumn(fields, column.name)!;
    // Where no row is planned, that is a null of the right type.
    return field.inTable ? table.old(field) : valueIn(PLANNED, field);
  };
  const given = (column: StoreColumn, isInsert: boolean): Sql | undefined => {
    const field = findColumn(fields, column.name);
    return field && (isInsert || field.updated) ? table.restored(field, PLANNED) : undefined;
  };
  const select = (value: (column: StoreColumn) => Sql, rows: Sql): Sql =>
    sql`SELECT ${list(columns.map((column) => sql`${value(column)} AS ${store.name(column.name)}`))} ${rows}`;
  const planned = (condition: Sql): Sql =>
    sql`FROM ${plan.from} ${table.joinedTo(PLANNED)} WHERE ${condition}`;
  const unmarked = (column: StoreColumn): Sql => {
    const value = fixed(constants.present, column);
    return value
      ? sql`CASE WHEN ${table.isMarked()} THEN ${value} ELSE ${old(column)} END`
      : old(column);
  };
  return list(
    [
      select(
        old,
        sql`FROM ${table.from} LEFT JOIN ${plan.from}
          ON ${and([table.hasKeyOf(PLANNED), opIs('update', 'delete')])} WHERE ${PLACE} IS NULL`,
      ),
      select((column) => given(column, false) ?? unmarked(column), planned(opIs('update'))),
      select(
        (column) => fixed(constants.missing, column) ?? old(column),
        planned(constants.missing.length > 0 ? opIs('delete') : FALSE),
      ),
      select(
        (column) =>
          given(column, true) ?? fixed([...constants.scope, ...constants.present], column) ?? NULL,
        sql`FROM ${plan.from} WHERE ${opIs('insert')}`,
      ),
    ],
    ' UNION ALL ',
  );
}
