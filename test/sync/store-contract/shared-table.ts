// The table of the model in life-model.ts, with all who write it. Three jobs share `items` with the
// application, and a fourth follows it into `copied`, which the application writes too.
import { changes, table, type TableOptions } from '../../../src';
import type { ReleaseAction, RunRef } from '../../../src/protocol/release';
import { NativeGate } from '../../../src/protocol/native-gate';
import { openStore } from '../../../src/data/stores/open';
import { QuotaError } from '../../../src/requests/errors';
import { tidy } from '../../../src/sync/tidy';
import { bench, scripted, type NewDatabase, type Script } from './harness';

/** By column, as text. `v` is under that name whatever the table calls it. */
export type Row = Record<string, string | null>;
/** By `shop id`. */
export type Rows = Map<string, Row>;

/** `main` reads its source whole, `feed` has a cursor, and `filler` adds a column to the rows of `main`. */
export const JOBS = ['main', 'feed', 'filler'] as const;
export type JobName = (typeof JOBS)[number];
export const SHOPS = { main: 'a', feed: 'b', filler: 'a' };

/** What the follower's transform keeps. */
export const isFollowed = ({ v }: Row) => !v?.startsWith('hidden');

export async function sharedTable(db: NewDatabase) {
  const { url, sync, sql, withStore } = await bench(db);
  /** What the job files say now. */
  const files = {
    mode: 'mirror' as 'mirror' | 'upsert',
    name: 'v',
    type: 'integer' as 'integer' | 'decimal' | 'text',
    hasW: false,
    /** The table's check turns down this value. */
    forbidden: 'nothing',
    version: 0,
  };
  let now = 0;
  const fences: Record<string, number> = {};

  const columnsOf = (job: JobName) =>
    job === 'filler' ? ['extra'] : ['v', 'n', ...(job === 'main' && files.hasW ? ['w'] : [])];
  const modeOf = (job: JobName) =>
    (({ main: files.mode, feed: 'upsert', filler: 'update' }) as const)[job];

  function optionsOf(job: JobName): Partial<TableOptions> {
    const { name, type, hasW, forbidden } = files;
    const v = { [name]: name === 'v' ? {} : { was: 'v' } };
    const own =
      job === 'filler'
        ? { extra: {} }
        : { ...v, n: { type }, ...(job === 'main' && hasW && { w: {} }) };
    const checked = Object.keys(own)[0]!;
    return {
      ...{
        mode: modeOf(job),
        scope: { shop: SHOPS[job] },
        columns: { id: { type: 'integer' }, ...own },
      },
      checks: { allowed: (rows) => `SELECT id FROM ${rows} WHERE ${checked} = '${forbidden}'` },
    };
  }

  async function carryOut(
    name: string,
    source: Script | [],
    options: object,
    task: object,
    rest = {},
  ) {
    const job = { name, path: `/jobs/${name}.ts` };
    const extra = { ...rest, fileHash: String(files.version), task: { job, now: ++now, ...task } };
    const outcome = await sync(source, options, extra);
    fences[name] = outcome.run.fence;
    return outcome;
  }

  /** Runs a job on a log of rows, of which `feed` reads on from its cursor. Also gives what was read. */
  async function run(job: JobName, log: Row[], force = false) {
    let given: Row[] = [];
    const source: Script = (request) => {
      given = log.slice(job === 'feed' ? Number(request.memory ?? 0) : 0);
      const rows = given.map((row) => ({ ...row }));
      const opened = scripted([{ rows }], job === 'feed' ? { memory: log.length } : {})(request);
      return { ...opened, incremental: job === 'feed' };
    };
    const outcome = await carryOut(job, source, optionsOf(job), { force });
    return { outcome, given };
  }

  const act = (job: JobName, type: ReleaseAction['type'], run: RunRef) =>
    carryOut(job, [], optionsOf(job), { action: { type, run } });

  /** After `calls` rows, its transform meets a quota or fails. */
  function follow(stop?: { calls: number; by: 'quota' | 'failure' }) {
    let calls = 0;
    function transform(change: any) {
      if (stop && calls++ >= stop.calls)
        throw stop.by === 'quota'
          ? new QuotaError('The quota is used up')
          : new Error('The lookup broke');
      if (change.op === 'DELETE') return change;
      const { shop, id, v, label = v } = change.after;
      return isFollowed({ v: label }) ? { shop, id, v: label } : null;
    }
    const target = table('copied', {
      ...{ key: ['shop', 'id'], columns: { shop: {}, id: { type: 'integer' }, v: {} } },
      ...{ audit: 'off', maxShrink: 1, publish: 'partial' },
    });
    return carryOut(
      'follower',
      [],
      {},
      {},
      { source: changes('items'), transform, target, chunkSize: 8 },
    );
  }

  /** What a server does for a job whose file has gone. */
  const retire = (name: string) =>
    withStore((reader) =>
      tidy(reader, { jobs: [{ name, fence: fences[name] ?? 0, retired: true }], now }, () =>
        openStore(url, { gate: new NativeGate() }),
      ),
    );

  const read = (name = 'items') =>
    withStore(async (store): Promise<Rows> => {
      const columns = (await store.inspect(name))?.columns;
      if (!columns) return new Map();
      const types = columns.map(({ type }) => type);
      const rows = (await store.query(`SELECT * FROM ${name}`, [], types)).map((values) =>
        Object.fromEntries(
          columns.flatMap(({ name }, at) =>
            values[at] === null ? [] : [[name === 'label' ? 'v' : name, String(values[at])]],
          ),
        ),
      );
      return new Map(rows.map((row) => [`${row.shop} ${row.id}`, row]));
    });

  /** The application's statement, with `v` as the table calls it now. */
  async function asApplication(statement: string) {
    const shape = await withStore((store) => store.inspect('items'));
    const isRenamed = shape!.columns.some(({ name }) => name === 'label');
    await sql(isRenamed ? statement.replace(/\bv\b/g, 'label') : statement);
  }

  return { files, columnsOf, modeOf, run, act, follow, retire, read, asApplication, sql };
}
