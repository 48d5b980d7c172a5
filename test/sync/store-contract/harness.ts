import type { SyncJob } from '../../../src/job/define';
import type { RunTask } from '../../../src/protocol/messages';
import { NativeGate } from '../../../src/protocol/native-gate';
import { table, type TableOptions } from '../../../src/job/targets/table';
import { Redactor } from '../../../src/support/secrets';
import { runSync } from '../../../src/sync/pass/run-sync';
import * as sources from '../../../src/sync/sources/open';
import type { OpenSource, SourceEnd, SourceRequest } from '../../../src/sync/sources/source';
import { openStore } from '../../../src/sync/stores/open';
import type { DataStore } from '../../../src/sync/stores/store';

/** Gives the URL of an empty database. */
export type NewDatabase = () => string | Promise<string>;
export type Script = (request: SourceRequest) => OpenSource;
type Extra = Partial<SyncJob> & { task?: Partial<RunTask>; signal?: AbortSignal };

export const COLUMNS = { id: { type: 'integer' }, v: {} } as const;
export const range = (from: number, to: number, v = 'a') =>
  Array.from({ length: to - from + 1 }, (_, index) => ({ id: from + index, v }));

/** A source that gives these batches, and then this end. */
export function scripted(batches: { rows: any[]; part?: string }[], end: SourceEnd = {}): Script {
  async function* give() {
    for (const batch of batches) yield { ...batch, locate: (at: number) => `row ${at + 1}` };
    return end;
  }
  return () => ({ resumed: false, batches: give() });
}

let fence = 0;

/** Runs syncs into the table `items` of one database, in this thread. */
export async function bench(newDatabase: NewDatabase, base: Partial<TableOptions> = {}) {
  const url = await newDatabase();
  async function withStore<T>(use: (store: DataStore) => Promise<T>) {
    const store = await openStore(url, { gate: new NativeGate() });
    return use(store).finally(() => store.close());
  }
  const sql = (text: string) => withStore((store) => store.query(text));

  async function sync(
    rows: any[] | Script,
    options: Partial<TableOptions> = {},
    extra: Extra = {},
  ) {
    const { task, signal = new AbortController().signal, ...rest } = extra;
    const since = task?.since ? new Date(task.since) : null;
    const quiet = () => {};
    const log = Object.assign(() => {}, { debug: quiet, info: quiet, warn: quiet, error: quiet });
    const spy = jest.spyOn(sources, 'openSource');
    if (!Array.isArray(rows)) spy.mockImplementation(async (_, request) => rows(request));
    const target = table('items', { key: 'id', columns: COLUMNS, ...base, ...options });
    return runSync(
      { source: () => rows as any[], target, ...rest },
      {
        task: {
          ...{ job: { name: 'items', path: '/jobs/items.ts' }, fileHash: '', runId: '1' },
          ...{ fence: ++fence, dataUrl: url, leaseMs: 15_000, since: null, params: {} },
          ...{ full: false, force: false, continues: false, ...task },
        },
        context: {
          job: task?.job?.name ?? 'items',
          log,
          signal,
          progress: quiet,
          since,
          params: {},
        },
        fileHash: '',
        gate: new NativeGate(),
        redactor: new Redactor(),
        reportProgress: quiet,
      },
    ).finally(() => spy.mockRestore());
  }

  const rows = () =>
    withStore((store) =>
      store.query('SELECT id, v FROM items ORDER BY id', [], ['integer', 'text']),
    );
  return { sync, sql, rows, withStore, ids: async () => (await rows()).map(([id]) => id) };
}
