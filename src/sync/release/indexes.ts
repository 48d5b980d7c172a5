// Keeps a table's `indexes`. Each is named after its job and its definition, so one that is no longer
// listed, or whose column has changed its type, is told by its name and dropped.
import type { TableDescription } from '../../job/description';
import type { IndexPart } from '../../data/stores/querying';
import { digest } from '../../data/stores/sql';
import type { StoreColumn } from '../../data/stores/table';
import { findColumn } from '../../data/table/fixed-columns';
import { inspect } from '../../reading/inspection';
import { ShownTable } from '../../reading/shown-table';
import type { TargetRequest } from '../targets/target';

/** Only on a table that Freshet made. Call it outside a transaction. */
export async function keepIndexes(
  { store, job, task, context }: TargetRequest,
  description: TableDescription,
): Promise<void> {
  const { name: table, indexes = [] } = description;
  const view = { jobs: [{ name: task.job.name, table: description }] };
  const inspection = await inspect(store, view);
  if (!inspection?.shape.ours) return;
  const shown = new ShownTable(store, view, inspection);
  const { querying } = store.dialect;
  const partOf = (column: StoreColumn): IndexPart => ({
    column,
    sortKey: shown.keyField(column, store.name(column.name)).sortKey,
  });
  // SQLite's own index of a decimal key is in the order of its spelling, which no page follows.
  const needsKey = shown.identity.some(
    (column) =>
      column.type === 'decimal' &&
      store.spell(partOf(column).sortKey) !== store.spell(store.name(column.name)),
  );

  const prefix = `freshet_by_${digest([table, task.job.name], 12)}_`;
  const wanted = new Map<string, { parts: IndexPart[]; key: IndexPart[] }>();
  for (const names of needsKey ? [...indexes, []] : indexes) {
    const columns = [...new Set(names)].map((name) => findColumn(inspection.shape.columns, name));
    // A later release may bring the column.
    if (!columns.every((column) => column !== undefined)) continue;
    const parts = columns.map(partOf);
    const key = shown.identity.filter(({ name }) => !findColumn(columns, name)).map(partOf);
    const definition = [...parts, ...key].map(({ sortKey }) => store.spell(sortKey));
    wanted.set(prefix + digest(definition, 12), { parts, key });
  }

  const present = inspection.indexes
    .map(({ name }) => name)
    .filter((name) => name.startsWith(prefix));
  for (const name of present.filter((one) => !wanted.has(one)))
    await job.turn(table, () => querying.dropIndex(name, table));
  for (const [name, { parts, key }] of wanted) {
    if (present.includes(name)) continue;
    await job.turn(table, () => querying.createIndex(name, table, parts, key));
    const columns = (parts.length > 0 ? parts : key).map(({ column }) => column.name);
    context.log.info(`Indexed ${table} by ${columns.join(', ')}.`);
  }
}
