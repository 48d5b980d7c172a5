// What becomes of a table's columns when its job is edited: they are renamed, widened or left.
import { namesIn, Registry, type TableRecord } from '../../data/journal/registry';
import { ROW, sql } from '../../data/sql';
import type {
  LayoutColumn,
  StoreColumn,
  TableLayout,
  TableShape,
  TypedColumn,
} from '../../data/stores/table';
import { findColumn } from '../../data/table/fixed-columns';
import { toBeAltered, type JobTable } from '../../data/table/job-table';
import { messageOf } from '../../support/errors';
import { listed } from '../../support/words';
import type { Verdict } from '../pass/verdict';
import type { TargetRequest } from '../targets/target';

/** A table's columns as the job declares them. */
interface Names {
  table: string;
  columns: readonly Pick<LayoutColumn, 'name' | 'was'>[];
}

const among = (names: readonly string[] = [], name: string): boolean =>
  names.some((other) => other.toLowerCase() === name.toLowerCase());

/** In the table's turn: renames and widens those of the columns that need it. No value changes. */
export async function alterColumns(
  request: TargetRequest,
  layout: TableLayout,
  columns: readonly LayoutColumn[],
  key: readonly TypedColumn[],
): Promise<void> {
  const { store, context } = request;
  const { table } = layout;
  const shape = (await store.inspect(table))!;
  const changes = columns.flatMap((column) => {
    const held = toBeAltered(shape, column);
    return held ? { column, held, widens: column.widens && held.type === 'integer' } : [];
  });
  if (changes.length === 0) return;
  for (const { column, held, widens } of changes)
    if (widens) await refuseUnlessWider(request, table, held, column);

  for (const { column, held } of changes.filter(
    ({ column }) => !findColumn(shape.columns, column.name),
  )) {
    await store.run(
      sql`ALTER TABLE ${store.name(table)} RENAME COLUMN ${store.name(held.name)} TO ${store.name(column.name)}`,
    );
    context.log.info(`Renamed ${held.name} of ${table} to ${column.name}.`);
  }
  await recordRenames(request, layout, (await store.inspect(table))!);

  const { schema, querying, transactions } = store.dialect;
  for (const { column } of changes.filter(({ widens }) => widens)) {
    // Those of `indexes` depend on the type, and are made again after the run.
    for (const { name } of await querying.indexesOf(table))
      if (name.startsWith('freshet_by_')) await querying.dropIndex(name, table);
    await schema.widenColumn(table, column, key).catch((error: unknown) => {
      if (transactions.gaveWay(error)) throw error;
      throw new Error(
        `The column ${column.name} of ${table} can't be widened to ${column.type}: ${messageOf(error)}. Take away what depends on it for one run, or change its type yourself.`,
      );
    });
    context.log.info(`Widened ${column.name} of ${table} to ${column.type}.`);
  }
}

async function refuseUnlessWider(
  { store, task }: TargetRequest,
  table: string,
  held: StoreColumn,
  { type }: LayoutColumn,
): Promise<void> {
  const { columns = {} } = (await new Registry(store, table).record()) ?? {};
  const writers = Object.keys(columns).filter((job) => among(columns[job], held.name));
  if (writers.length > 0 && !writers.includes(task.job.name)) {
    throw new Error(
      `The column ${held.name} of ${table} holds the integers of ${listed(writers)}, but this job declares ${type}. Declare it as 'integer', or widen it in that job first.`,
    );
  }
  if (type !== 'number') return;
  const value = ROW.dot(store.name(held.name));
  const [large] = await store.select(
    sql`SELECT ${value} FROM ${store.name(table)} ${ROW}
      WHERE ${value} NOT BETWEEN ${Number.MIN_SAFE_INTEGER} AND ${Number.MAX_SAFE_INTEGER} LIMIT 1`,
    ['integer'],
  );
  if (!large) return;
  throw new Error(
    `The column ${held.name} of ${table} holds ${large[0]}, which the type 'number' would round. Declare it as 'decimal'.`,
  );
}

/** Outside a transaction. In its own table, it is the application that renames a column. */
export async function noteRenames(
  request: TargetRequest,
  layout: Names,
  shape: TableShape,
): Promise<void> {
  const { job } = request;
  if (job.isPreview || !(await withRenames(request, layout, shape))) return;
  await job.turn(layout.table, () => recordRenames(request, layout, shape));
}

async function recordRenames(
  request: TargetRequest,
  layout: Names,
  shape: TableShape,
): Promise<void> {
  const record = await withRenames(request, layout, shape);
  if (record) await new Registry(request.store, layout.table).save(record);
}

/** The table's record with the renames that it lacks, if any. They let the journal be read by today's names. */
async function withRenames(
  request: TargetRequest,
  { table, columns }: Names,
  shape: TableShape,
): Promise<TableRecord | undefined> {
  const done = columns.flatMap(({ name, was }) =>
    was && findColumn(shape.columns, name) && !findColumn(shape.columns, was)
      ? { from: was, to: name }
      : [],
  );
  if (done.length === 0) return undefined;
  const { record, written } = await writtenBefore(request, table);
  const renames = done.filter(({ from }) => among(written, from));
  if (!record || renames.length === 0) return undefined;
  const names = written.map((name) => renames.find(({ from }) => among([from], name))?.to ?? name);
  return {
    ...record,
    columns: { ...record.columns, [request.task.job.name]: names },
    renames: [
      ...(record.renames ?? []),
      ...renames.map((one) => ({ ...one, upTo: record.lastRelease })),
    ],
  };
}

/** Says which columns the job wrote in its last release, and now leaves to nobody. */
export async function verdictOnLeftColumns(
  request: TargetRequest,
  { layout, shape, fields }: JobTable,
): Promise<Verdict[]> {
  const { record, written } = await writtenBefore(request, layout.table);
  const kept = [
    ...namesIn(layout),
    ...fields.flatMap(({ unaltered }) => unaltered?.name ?? []),
    ...Object.entries(record?.columns ?? {}).flatMap(([job, names]) =>
      job === request.task.job.name ? [] : names,
    ),
  ];
  const left = written.filter((name) => !among(kept, name) && findColumn(shape.columns, name));
  if (left.length === 0) return [];
  const reason = `The job no longer writes ${listed(left)}. The old values stay in ${layout.table} until you drop the ${left.length === 1 ? 'column' : 'columns'}, and the API no longer shows them. To rename a column instead, give the new one was: '${left[0]}'.`;
  return [{ status: 'SUCCESS', reason }];
}

async function writtenBefore(
  { store, task }: TargetRequest,
  table: string,
): Promise<{ record?: TableRecord; written: string[] }> {
  const registry = new Registry(store, table);
  const record = await registry.record();
  const written = record?.columns?.[task.job.name];
  if (!record || written) return { record, written: written ?? [] };
  const last = (await registry.eras(registry.ofJob(task.job.name))).at(-1);
  return { record, written: last ? namesIn(last.layout) : [] };
}
