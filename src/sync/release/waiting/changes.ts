// Changes that are moved about before anyone knows their fate. They move by *family*: a row of the
// job's table goes with its children, and a child with its parent and its siblings.
import { and, FALSE, list, parameter, PLANNED, raw, sql, STAGED, TRUE } from '../../../data/sql';
import type { Alias, Sql } from '../../../data/sql';
import { valueIn, type JobTable } from '../../../data/table/job-table';
import { BLAMED, FINDING } from '../../../data/table/waiting';
import { findingId, type ChangeCounts, type Finding } from '../../../protocol/release';
import { sumOf } from '../../../data/journal/registry';
import type { StagedPass } from '../../targets/target';
import { Link } from '../../../data/table/link';
import { CHANGE, OP, OPERATION, opIs, PLACE, Plan, SINCE } from '../plan/plan';
import type { Planned, PlannedTable } from '../plan/planned';
import { changesIn } from '../publish/publish';
import type { TableRequest } from '../state';
import { allTables, mapTables, paired, type Tables } from '../tables';

const [NAMED, NAMED_BY] = [raw(BLAMED), raw(FINDING)];

/** Which findings name which rows of a plan. Most plans have none, and so no table for it. */
export class Blame {
  constructor(
    private readonly request: TableRequest,
    public name?: string,
  ) {}

  /** Outside a transaction. A `scratch` one is of this run alone. */
  async create(scratch: boolean): Promise<string> {
    const { store, job } = this.request;
    const id = { name: FINDING, type: 'text' } as const;
    const key = [{ name: BLAMED, type: 'integer' } as const, id];
    const definitions = [
      `${BLAMED} BIGINT NOT NULL`,
      `${FINDING} ${store.dialect.schema.typeOf(id, key)} NOT NULL`,
      `PRIMARY KEY (${BLAMED}, ${FINDING})`,
    ];
    return (this.name = await job.work.create({ role: 'blame', definitions, scratch }));
  }

  /** It may name some of them already, as when an approval runs a check again. */
  async addNumbers(id: string, numbers: readonly number[]): Promise<void> {
    if (numbers.length === 0) return;
    if (this.name) {
      await this.request.store.run(
        sql`DELETE FROM ${raw(this.name)} WHERE ${NAMED_BY} = ${parameter(id)} AND ${NAMED} IN (${list(numbers)})`,
      );
    }
    await this.insert(
      sql`VALUES ${list(numbers.map((number) => sql`(${number}, ${parameter(id)})`))}`,
    );
  }

  addRows(id: string, plan: Plan, rows: Sql): Promise<void> {
    return this.insert(sql`SELECT ${PLACE}, ${parameter(id)} FROM ${plan.from} WHERE ${rows}`);
  }

  async copy(from: Pick<Changes, 'plan' | 'blame'>, rows: Sql, offset = 0): Promise<void> {
    if (!from.blame.name) return;
    await this.insert(
      sql`SELECT ${PLACE} + ${offset}, b.${NAMED_BY} FROM ${raw(from.blame.name)} b
        JOIN ${from.plan.from} ON ${PLACE} = b.${NAMED} WHERE ${rows}`,
    );
  }

  /** One of these findings, or else any, names the `PLANNED` row. */
  names(ids?: readonly string[]): Sql {
    if (!this.name || ids?.length === 0) return FALSE;
    const wanted = ids ? sql`${NAMED_BY} IN (${list(ids.map((id) => parameter(id)))})` : TRUE;
    return sql`${PLACE} IN (SELECT b.${NAMED} FROM ${raw(this.name)} b WHERE ${wanted})`;
  }

  /** For each finding that has ever named a row here, how many of those the plan still has. */
  async counts(plan: Plan): Promise<[id: string, rows: number][]> {
    if (!this.name) return [];
    const query = sql`SELECT b.${NAMED_BY}, count(DISTINCT ${PLACE}) FROM ${raw(this.name)} b
      LEFT JOIN ${plan.from} ON ${PLACE} = b.${NAMED} GROUP BY b.${NAMED_BY}`;
    return (await plan.store.select(query, ['text', 'integer'])) as [string, number][];
  }

  private async insert(rows: Sql): Promise<void> {
    const name = this.name ?? (await this.create(true));
    await this.request.store.run(sql`INSERT INTO ${raw(name)} (${NAMED}, ${NAMED_BY}) ${rows}`);
  }
}

/** Changes to one table. */
export interface Changes extends PlannedTable {
  plan: Plan;
  blame: Blame;
}

export function noChangesTo(
  request: TableRequest,
  tables: Tables<PlannedTable>,
): Promise<Tables<Changes>> {
  return mapTables(tables, async ({ table, isNew }) => ({
    ...{ table, isNew, blame: new Blame(request) },
    plan: await Plan.create(request, table),
  }));
}

/** Copies some rows with their blame, each as the change that it stands for. */
export async function copyChanges(
  to: Changes,
  from: Changes,
  rows: Sql,
  { offset = 0, now = 0 } = {},
): Promise<void> {
  const { fields } = from.table;
  await to.plan.add(
    [SINCE, ...fields.map((field) => field.sql)],
    sql`SELECT ${PLACE} + ${offset}, coalesce(${PLANNED.dot(CHANGE)}, ${PLANNED.dot(OPERATION)}), '',
        coalesce(${PLANNED.dot(SINCE)}, ${now}), ${list(fields.map((field) => valueIn(PLANNED, field)))}
      FROM ${from.plan.from} WHERE ${rows}`,
  );
  await to.blame.copy(from, rows, offset);
  await to.plan.grown();
}

export async function countChanges(tables: Tables<Changes>): Promise<ChangeCounts> {
  return sumOf(
    allTables(await mapTables(tables, async ({ plan }) => changesIn(await plan.tally()))),
  );
}

/** The findings that still have rows, each with the count of those. One that names none is about all. */
export async function findingsOn(
  tables: Tables<Changes>,
  findings: readonly Finding[],
): Promise<Finding[]> {
  const counts = await mapTables(tables, ({ plan, blame }) => blame.counts(plan));
  const named = new Map(allTables(counts).flat());
  return findings
    .map((finding) => ({ ...finding, rows: named.get(findingId(finding)) ?? finding.rows }))
    .filter((finding) => named.get(findingId(finding)) !== 0);
}

/** The first of each that is the same finding. */
export const byId = (findings: readonly Finding[]): Finding[] =>
  findings.filter(
    (one, at) => findings.findIndex((other) => findingId(other) === findingId(one)) === at,
  );

/** The `PLANNED` row and another copy have one key. */
export const hasSameKey = ({ key }: JobTable, other: Alias): Sql =>
  and(key.map((field) => sql`${valueIn(other, field)} = ${valueIn(PLANNED, field)}`));

/** The `PLANNED` row of a table has the key of one of those that a FROM clause gives. */
export function hasKeyAmong({ key }: JobTable, rows: Sql): Sql {
  const values = list(key.map((field) => valueIn(PLANNED, field)));
  return sql`(${values}) IN (SELECT ${values} ${rows})`;
}

/** Some families, by the keys of their parents. */
export class Families {
  /** `parents` is a FROM clause, which gives them as `PLANNED`. */
  constructor(
    private readonly parent: JobTable,
    readonly parents: Sql,
  ) {}

  /** Those that have a chosen row in any table. Later changes to the plans don't change them. */
  static async of<Table extends Pick<Changes, 'plan' | 'table'>>(
    request: TableRequest,
    tables: Tables<Table>,
    chosen: (changes: Table) => Sql,
  ): Promise<Families> {
    const parent = tables.parent.table;
    const keys = await Plan.create(request, parent);
    let count = 0;
    for (const changes of allTables(tables)) {
      const key =
        changes === tables.parent
          ? parent.key.map((field) => valueIn(PLANNED, field))
          : new Link(parent, changes.table).keyOfChild(PLANNED);
      count += await keys.add(
        parent.key.map((field) => field.sql),
        sql`SELECT ${count} + row_number() OVER (), ${OP.note}, '', ${list(key)}
          FROM ${changes.plan.from} WHERE ${chosen(changes)}`,
      );
    }
    await keys.filled();
    return new Families(parent, sql`FROM ${keys.from}`);
  }

  /** The `PLANNED` row of this table belongs to one of them. */
  include(table: JobTable): Sql {
    return table.layout.inherited
      ? new Link(this.parent, table).hasParentAmong(this.parents)
      : hasKeyAmong(table, this.parents);
  }

  async dropFrom(tables: Tables<Changes>): Promise<void> {
    await mapTables(tables, ({ plan, table }) => plan.drop(this.include(table)));
  }
}

/** Drops the changes to the keys that a pass speaks for. A mirror's whole pass speaks for all. */
export async function forgetGiven(
  tables: Tables<Changes>,
  pass: Tables<Planned>,
  { end }: StagedPass,
): Promise<void> {
  const { staged, plan: planned, table: parent, sweep } = pass.parent;
  const givesAll = sweep && (end.parts ?? []).every(({ incomplete }) => incomplete === undefined);
  const key = list(parent.key.map((field) => valueIn(STAGED, field)));
  for (const [{ plan, table }, { givenFor }] of paired(tables, pass)) {
    const given = sql`FROM (SELECT ${key} FROM ${staged.from} WHERE ${and([staged.where, givenFor])}) ${PLANNED}`;
    const gone = sql`FROM ${planned.from} WHERE ${opIs('delete', 'missed')}`;
    if (givesAll) await plan.remove(TRUE);
    else
      for (const parents of [given, gone])
        await plan.drop(new Families(parent, parents).include(table));
  }
}
