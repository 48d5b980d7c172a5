import type { ColumnType } from '../../job/targets/column';
import { counted, listed } from '../../support/words';
import { createKeyedTable, definitionOf } from '../../data/stores/create';
import type { TableLayout, TableShape, TypedColumn } from '../../data/stores/table';
import type { TargetRequest } from '../targets/target';
import { findColumn } from '../../data/table/fixed-columns';

/**
 * The types of a user's columns that take each of ours, besides its own. A value that one would
 * change is rejected. A column of bytes takes any other type's text.
 */
const ALSO_FITS: Record<ColumnType, ColumnType[]> = {
  text: ['bytes'],
  integer: ['number', 'decimal', 'text', 'bytes'],
  number: ['decimal', 'text', 'bytes'],
  decimal: ['integer', 'number', 'text'],
  boolean: ['integer', 'number', 'decimal', 'text', 'bytes'],
  date: ['text', 'bytes'],
  timestamp: ['text', 'bytes'],
  json: ['text', 'bytes'],
  bytes: ['text'],
};

/** The columns that the table still needs. Throws if adding them would not make it fit. */
export function columnsToAdd(layout: TableLayout, shape: TableShape): TypedColumn[] {
  if (shape.unfit) throw new Error(`The table ${layout.table} ${shape.unfit}.`);
  checkKey(layout, shape);
  const absent: TypedColumn[] = [];
  for (const column of [...layout.scope, ...layout.columns, ...layout.present]) {
    const existing = findColumn(shape.columns, column.name);
    if (existing) checkType(layout.table, shape, column, existing.type);
    else absent.push(column);
  }
  if (shape.ours || absent.length === 0) return absent;
  throw new Error(
    `The table ${layout.table} lacks ${counted(absent.length, 'column')}: ${namesOf(absent)}. Freshet never alters a table that it didn't create, so add them yourself, or change \`columns\`. It has ${namesOf(shape.columns)}.`,
  );
}

/** The scope and the key, by which a table of Freshet's is unique. */
export function wholeKeyOf({ scope, key, columns }: TableLayout): TypedColumn[] {
  return [...scope, ...key.map((position) => columns[position]!)];
}

/** Creates the table or adds to it, as the layout needs, and gives it as it then is. */
export async function makeFit(layout: TableLayout, request: TargetRequest): Promise<TableShape> {
  const { store, job } = request;
  const { table } = layout;
  const found = await store.inspect(table);
  if (found && columnsToAdd(layout, found).length === 0) return found;
  // A transaction of its own, since changing a table keeps even its readers out until it commits.
  await job.turn(table, async () => {
    const shape = await store.inspect(table);
    if (shape) return addColumns(layout, columnsToAdd(layout, shape), request);
    await create(table, layout, request);
  });
  const shape = await store.inspect(table);
  if (!shape) throw new Error(`${table} is not a table. Give the target another name.`);
  return shape;
}

/** An empty work table that stands in for one that is made only when the release is published. */
export async function standInFor(layout: TableLayout, request: TargetRequest): Promise<TableShape> {
  const { store, job } = request;
  const name = job.workTable('empty');
  await job.transaction(() => create(name, layout, request));
  return (await store.inspect(name))!;
}

function create(name: string, layout: TableLayout, { store, job }: TargetRequest): Promise<void> {
  const columns = [...layout.scope, ...layout.columns, ...layout.present];
  const key = wholeKeyOf(layout);
  return createKeyedTable(store.dialect, { name, columns, key, scratch: job.isPreview });
}

async function addColumns(
  { table, present }: TableLayout,
  added: readonly TypedColumn[],
  { store, context }: TargetRequest,
): Promise<void> {
  // Spelled first, so that a name that is refused leaves the table as it was.
  for (const definition of added.map((column) => definitionOf(store.dialect, column))) {
    await store.run(`ALTER TABLE ${store.quote(table)} ADD COLUMN ${definition}`);
  }
  for (const mark of present.filter((column) => column.value !== null && added.includes(column))) {
    const value = store.dialect.syntax.literal(mark.value, mark);
    await store.run(`UPDATE ${store.quote(table)} SET ${store.quote(mark.name)} = ${value}`);
  }
  if (added.length > 0) context.log.info(`Added to ${table}: ${namesOf(added)}.`);
}

function checkKey(layout: TableLayout, shape: TableShape): void {
  const { table, key, columns, scope, inherited = 0 } = layout;
  const own = key.map((position) => columns[position]!);
  const whole = [...scope, ...own];
  // In the user's table a key may be unique across all scopes, and a child's across all parents.
  const needed = shape.ours ? whole : own.slice(inherited);
  const fits = shape.uniqueKeys.some((names) => {
    const index = names.map((name) => ({ name }));
    return (
      names.every((name) => findColumn(whole, name)) &&
      needed.every(({ name }) => findColumn(index, name))
    );
  });
  if (fits) return;
  const wanted = `(${namesOf(whole)})`;
  throw new Error(
    shape.ours
      ? `The table ${table} is keyed by (${listed(shape.uniqueKeys[0] ?? [])}), but the job's ${scope.length > 0 ? 'scope and key are' : 'key is'} ${wanted}. A table's key can't change: name a new table, or drop this one and it is filled again.`
      : `The table ${table} has no unique index on ${wanted}, so a key could match several rows. Create one, or change \`key\`.`,
  );
}

function checkType(table: string, shape: TableShape, column: TypedColumn, held: ColumnType): void {
  const { name, type } = column;
  if (type === held || (!shape.ours && ALSO_FITS[type].includes(held))) return;
  throw new Error(
    shape.ours
      ? `The column ${name} of ${table} holds ${held}, but the job declares ${type}. Freshet never converts stored values: declare a column of another name, or drop the column or the table and it is filled again.`
      : `The column ${name} of ${table} holds ${held}, which could change a value of type ${type}. Declare it as '${held}'.`,
  );
}

function namesOf(columns: readonly TypedColumn[]): string {
  return listed(columns.map(({ name }) => name));
}
