// Makes a table fit its job. Freshet's own tables are created, and their columns added, renamed and
// widened. The application's are only checked.
import type { ColumnType } from '../../job/targets/column';
import { counted, listed } from '../../support/words';
import { definitionOf, keyedDefinitions } from '../../data/stores/create';
import { raw, sql } from '../../data/sql';
import { toBeAltered } from '../../data/table/job-table';
import { alterColumns, noteRenames } from './alter';
import type { LayoutColumn, TableLayout, TableShape, TypedColumn } from '../../data/stores/table';
import type { TargetRequest } from '../targets/target';
import { findColumn, wholeKeyOf } from '../../data/table/fixed-columns';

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
  const wanted: (TypedColumn & Partial<LayoutColumn>)[] = [
    ...layout.scope,
    ...layout.columns,
    ...layout.present,
  ];
  for (const column of wanted) {
    const { name, was = name, widens } = column;
    const existing =
      findColumn(shape.columns, name) ?? (shape.ours && findColumn(shape.columns, was));
    if (!existing) absent.push(column);
    else if (!widens || existing.type !== 'integer')
      checkType(layout.table, shape, column, existing.type);
  }
  if (shape.ours || absent.length === 0) return absent;
  throw new Error(
    `The table ${layout.table} lacks ${counted(absent.length, 'column')}: ${namesOf(absent)}. Freshet never alters a table that it didn't create, so add or rename them yourself, or change \`columns\`. It has ${namesOf(shape.columns)}.`,
  );
}

/** Whether the table needs no change for the layout. Throws if none would make it fit. */
export const isFit = (layout: TableLayout, shape: TableShape): boolean =>
  columnsToAdd(layout, shape).length === 0 &&
  !layout.columns.some((column) => toBeAltered(shape, column));

/** Creates the table or changes it, as the layout needs, and gives it as it then is. */
export async function makeFit(layout: TableLayout, request: TargetRequest): Promise<TableShape> {
  const { store, job } = request;
  const { table } = layout;
  const found = await store.inspect(table);
  if (found && isFit(layout, found)) return found;
  // A transaction of its own, since changing a table keeps even its readers out until it commits.
  await job.turn(table, async () => {
    const shape = await store.inspect(table);
    if (!shape)
      return store.dialect.schema.createTable({
        name: table,
        definitions: definitionsOf(layout, request),
      });
    const added = columnsToAdd(layout, shape);
    await alterColumns(request, layout, layout.columns, wholeKeyOf(layout));
    await addColumns(layout, added, request);
  });
  const shape = await store.inspect(table);
  if (!shape) throw new Error(`${table} is not a table. Give the target another name.`);
  return shape;
}

/**
 * As a run begins. Rows are found by their key and their mark, so those columns can't wait for the
 * release. True if the table has changed.
 */
export async function fitKey(
  layout: TableLayout,
  shape: TableShape,
  request: TargetRequest,
): Promise<boolean> {
  const { job } = request;
  const urgent = layout.columns.filter(
    (column, at) =>
      (layout.key.includes(at) || findColumn(layout.missing, column.name)) &&
      toBeAltered(shape, column),
  );
  if (urgent.length === 0) {
    await noteRenames(request, layout, shape);
    return false;
  }
  if (job.isPreview) {
    throw new Error(
      `A run would first rename or widen ${namesOf(urgent)} in ${layout.table}, by which its rows are found. A preview changes no table, so it can go no further.`,
    );
  }
  await job.turn(layout.table, () => alterColumns(request, layout, urgent, wholeKeyOf(layout)));
  return true;
}

/** An empty work table that stands in for one that is made only when the release is published. */
export async function standInFor(layout: TableLayout, request: TargetRequest): Promise<TableShape> {
  const { store, job } = request;
  const name = await job.work.create({
    role: 'empty',
    definitions: definitionsOf(layout, request),
  });
  return (await store.inspect(name))!;
}

function definitionsOf(layout: TableLayout, { store }: TargetRequest): string[] {
  const columns = [...layout.scope, ...layout.columns, ...layout.present];
  return keyedDefinitions(store.dialect, columns, wholeKeyOf(layout));
}

async function addColumns(
  { table, present }: TableLayout,
  added: readonly TypedColumn[],
  { store, context }: TargetRequest,
): Promise<void> {
  // Spelled first, so that a name that is refused leaves the table as it was.
  for (const definition of added.map((column) => definitionOf(store.dialect, column))) {
    await store.run(sql`ALTER TABLE ${store.name(table)} ADD COLUMN ${raw(definition)}`);
  }
  for (const mark of present.filter((column) => column.value !== null && added.includes(column))) {
    const value = store.syntax.literal(mark.value, mark);
    await store.run(sql`UPDATE ${store.name(table)} SET ${store.name(mark.name)} = ${value}`);
  }
  if (added.length > 0) context.log.info(`Added to ${table}: ${namesOf(added)}.`);
}

function checkKey(layout: TableLayout, shape: TableShape): void {
  const { table, key, columns, scope, inherited = 0 } = layout;
  const own = key.map((position) => {
    const column = columns[position]!;
    return (shape.ours && toBeAltered(shape, column)) || column;
  });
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
      ? `The column ${name} of ${table} holds ${held}, but the job declares ${type}. ${held === 'integer' ? `State its type: 'integer' keeps it, and 'number', 'decimal' or 'text' widens it.` : 'Only integers can be converted: declare a column of another name, or drop the column and it is filled again.'}`
      : `The column ${name} of ${table} holds ${held}, which could change a value of type ${type}. Declare it as '${held}'.`,
  );
}

function namesOf(columns: readonly TypedColumn[]): string {
  return listed(columns.map(({ name }) => name));
}
