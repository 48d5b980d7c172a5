// A fingerprint says that a record is as it was. That it needs no work takes two more things: it would
// become the same row as then (the *basis*), and the table still has that row (the *checksum*).
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { and, list, PLANNED, ROW, sql, TRUE, where, type Sql } from '../../../data/sql';
import type { Aside } from '../../../data/stores/aside';
import { CHECKSUM_BITS } from '../../../data/stores/host';
import { hostOf } from '../../../data/stores/open';
import type { JobTable } from '../../../data/table/job-table';
import type { ColumnType } from '../../../job/targets/column';
import type { TableTarget } from '../../../job/targets/table';
import { canonical } from '../../pass/identity';
import { opIs, type Plan } from '../plan/plan';

/** The sum of the hashes of some rows, and how many they are. */
export interface Checksum {
  sum: bigint;
  rows: number;
}

export const NO_ROWS: Checksum = { sum: 0n, rows: 0 };

/** Another version of Freshet, or of the rules of time zones, may read a value otherwise. */
export function basisOf(target: TableTarget, { layout, fields, store }: JobTable): string {
  const manifest = readFileSync(require.resolve('freshet/package.json'), 'utf8');
  const { tz, unicode } = process.versions;
  const types = fields.map(({ column }) => column.copyType);
  const all = [manifest, tz, unicode, store.kind, target, layout, types];
  return hash('sha256', JSON.stringify(canonical(all, new Set())));
}

/** Whether a row that was published is sure to stay equal to its record, and to be told by its key. */
export async function isPlain({ store, shape, key }: JobTable): Promise<boolean> {
  const { catalog } = store.dialect;
  if (key.some(({ column }) => column.loose || column.foldsKeys)) return false;
  if (await catalog.hasTriggers(shape.name)) return false;
  const references = await catalog.foreignKeys(shape.name, 'child');
  return !references.some(({ toItself, cascades }) => toItself && cascades);
}

/** Of the job's columns, in all its rows or in some. */
export function checksumOf(table: JobTable, some = TRUE): Promise<Checksum> {
  return sumOver(table, rowsOf(table, some));
}

/** The same on another connection. Undefined if that fails, as when the server allows no more. */
export function checksumAside(
  table: JobTable,
  aside: Aside,
  some = TRUE,
): Promise<Checksum | undefined> {
  const { store } = table;
  const gate = store.options.gate.buffer;
  return sumOver(table, rowsOf(table, some), (query, resultTypes) =>
    aside.read({ gate, query: store.spell(query), resultTypes }),
  ).catch(() => undefined);
}

const rowsOf = (table: JobTable, some: Sql): Sql =>
  sql`${table.from} ${where(and([table.isLive(), some]))}`;

/** The same of the rows that a plan changes. They are the same keys before it is carried out and after. */
export function checksumOfChanged(table: JobTable, plan: Plan): Promise<Checksum> {
  const isChanged = opIs('insert', 'update', 'delete', 'refused', 'staying');
  return sumOver(
    table,
    sql`${plan.from} ${table.joinedTo(PLANNED)} WHERE ${and([isChanged, ...table.liveInScope()])}`,
  );
}

/** As it is stored. */
export const sumText = (sum: bigint): string => String(BigInt.asUintN(CHECKSUM_BITS, sum));

async function sumOver(
  { store, fields }: JobTable,
  rows: Sql,
  select = (query: Sql, types: ColumnType[]) => store.select(query, types),
): Promise<Checksum> {
  const checksum = (await hostOf(store)).checksum(fields.map(({ column }) => column));
  const values = list(fields.map((field) => ROW.dot(field.sql)));
  const [row] = await select(
    sql`SELECT ${checksum}, count(*) FROM (SELECT ${values} FROM ${rows}) r`,
    ['text', 'integer'],
  );
  return { sum: BigInt(row![0] ?? 0), rows: Number(row![1]) };
}
