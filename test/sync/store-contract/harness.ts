import type { SyncJob } from '../../../src/job/define';
import type { RunProgress, RunTask } from '../../../src/protocol/messages';
import { NativeGate } from '../../../src/protocol/native-gate';
import type { ReleaseAction, RunRef } from '../../../src/protocol/release';
import { table, type TableOptions } from '../../../src/job/targets/table';
import { Redactor } from '../../../src/support/secrets';
import { runSync } from '../../../src/sync/run-sync';
import * as sources from '../../../src/sync/sources/open';
import type { OpenSource, SourceEnd, SourceRequest } from '../../../src/sync/sources/source';
import { isSpare } from '../../../src/data/stores/work-tables';
import { openStore } from '../../../src/data/stores/open';
import type { DataStore } from '../../../src/data/stores/store';

/** Gives the URL of an empty database. */
export type NewDatabase = () => string | Promise<string>;
export type Script = (request: SourceRequest) => OpenSource;
type Extra = Partial<SyncJob> & {
  task?: Partial<RunTask>;
  signal?: AbortSignal;
  onProgress?: (progress: RunProgress) => void;
  /** Gets the run's log as it is written. */
  lines?: string[];
  /** Stands for the code in the job's file. */
  fileHash?: string;
};

export const NUMBERED = { prefix: 'row ', first: 1 };
export const COLUMNS = { id: { type: 'integer' }, v: {} } as const;
export const range = (from: number, to: number, v = 'a') =>
  Array.from({ length: to - from + 1 }, (_, index) => ({ id: from + index, v }));

/** A source that gives these batches, and then this end. */
export function scripted(batches: { rows: any[]; part?: string }[], end: SourceEnd = {}): Script {
  async function* give() {
    for (const batch of batches) yield { ...batch, places: NUMBERED };
    return end;
  }
  return () => ({ resumed: false, batches: give() });
}

/** A source that can go on from any batch, and that breaks before the row at `breakAt`. */
export function breaking(rows: any[], size: number, breakAt = Infinity): Script {
  return ({ position }) => ({
    resumed: position !== undefined,
    batches: (async function* () {
      for (let at = Number(position ?? 0); at < rows.length; at += size) {
        if (at >= breakAt) throw new Error('The line dropped');
        yield { rows: rows.slice(at, at + size), places: NUMBERED, position: at + size };
      }
      return {};
    })(),
  });
}

/** A source with a cursor: it gives the rows of `log` that it has not given yet. */
export function following(log: any[]): Script {
  return (request) => {
    const rows = log.slice(Number(request.memory ?? 0));
    return { ...scripted([{ rows }], { memory: log.length })(request), incremental: true };
  };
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
    const {
      task: given,
      signal = new AbortController().signal,
      onProgress,
      lines = [],
      fileHash = '',
      ...rest
    } = extra;
    const task: RunTask = {
      ...{ job: { name: 'items', path: '/jobs/items.ts' }, fileHash: '', runId: String(++fence) },
      ...{ fence, dataUrl: url, leaseMs: 15_000, now: Date.now(), since: null, params: {} },
      ...{ full: false, force: false, continues: false, backfill: false, ...given },
    };
    const note = (line: unknown) => void lines.push(String(line));
    const log = Object.assign(note.bind(null), {
      debug: note,
      info: note,
      warn: note,
      error: note,
    });
    const spy = jest.spyOn(sources, 'openSource');
    if (!Array.isArray(rows)) spy.mockImplementation(async (_, request) => rows(request));
    const target = table('items', { key: 'id', columns: COLUMNS, ...base, ...options });
    const outcome = await runSync(
      { source: () => rows as any[], target, ...rest },
      {
        task,
        context: {
          ...{ job: task.job.name, log, signal, progress() {}, params: task.params },
          since: task.since && !task.full ? new Date(task.since) : null,
          fetch: () => Promise.reject(new Error('These tests call no service.')),
        },
        fileHash,
        gate: new NativeGate(),
        redactor: new Redactor(),
        share() {},
        keepEveryDigit() {},
        now: () => task.now,
        stop: signal,
        reportProgress: onProgress ?? (() => {}),
      },
    ).finally(() => spy.mockRestore());
    return { ...outcome, run: { id: task.runId, fence: task.fence }, log: lines };
  }

  /** Approves, discards or undoes the release of an earlier run. */
  const act = (type: ReleaseAction['type'], { run }: { run: RunRef }, options = {}, task = {}) =>
    sync([], options, { task: { action: { type, run }, ...task } });
  /** Those in use. On MySQL a job keeps the others, empty. */
  const workTables = () =>
    withStore(async (store) => {
      const used: string[] = [];
      for (const table of await store.tablesStartingWith('freshet_work_'))
        if (!(await isSpare(store, table))) used.push(table);
      return used;
    });

  const rows = () =>
    withStore(async (store) =>
      (await store.inspect('items'))
        ? store.query('SELECT id, v FROM items ORDER BY id', [], ['integer', 'text'])
        : [],
    );
  return {
    url,
    sync,
    act,
    sql,
    rows,
    withStore,
    workTables,
    ids: async () => (await rows()).map(([id]) => id),
  };
}
