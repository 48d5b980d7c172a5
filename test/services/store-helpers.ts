import type { ColumnType } from '../../src';
import { NativeGate } from '../../src/protocol/native-gate';
import { openStore } from '../../src/sync/stores/open';
import type { DataStore } from '../../src/sync/stores/store';
import type { StoredRow, TableLayout } from '../../src/sync/stores/table';

const opened: DataStore[] = [];
afterEach(() => Promise.all(opened.splice(0).map((store) => store.close())));

export async function storeAt(url: string, signal?: AbortSignal) {
  const store = await openStore(url, { gate: new NativeGate(), signal });
  opened.push(store);
  return store;
}

/** The first column is the key. */
export function layoutOf(table: string, types: Record<string, ColumnType>): TableLayout {
  const columns = Object.entries(types).map(([name, type], at) => ({
    name,
    type,
    compared: at > 0,
    updated: at > 0,
  }));
  return { table, columns, key: [0], scope: [], missing: [], present: [], tracksKeys: true };
}

/** Creates the table unless the test has. Each call of a writer's method is a transaction. */
export async function writerAt(url: string, layout: TableLayout, name = layout.table) {
  const store = await storeAt(url);
  const job = await store.claim({ job: name, fence: 1, leaseMs: 15_000 });
  if (!(await store.inspect(layout.table))) await job.createTable(layout);
  const writer = await job.writer(layout);
  return {
    store,
    job,
    writer,
    insert: (...rows: StoredRow[]) => job.transaction(() => writer.insert(rows)),
    update: (...rows: StoredRow[]) => job.transaction(() => writer.update(rows)),
    /** As in a new pass. */
    match: (...rows: StoredRow[]) =>
      job.transaction(async () => {
        await job.forgetSeenKeys();
        return writer.match(rows);
      }),
  };
}
