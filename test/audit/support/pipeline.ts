// Mirrors CSV files through the real pipeline, in this thread, by default into SQLite. No option is set but the key.
import { join } from 'node:path';
import { list, sql } from '../../../src/data/sql';
import { openStore } from '../../../src/data/stores/open';
import { csv, table } from '../../../src/index';
import type { RunProgress, RunTask } from '../../../src/protocol/messages';
import { NativeGate } from '../../../src/protocol/native-gate';
import type { Finding } from '../../../src/protocol/release';
import { Redactor } from '../../../src/support/secrets';
import { runSync } from '../../../src/sync/run-sync';
import { type History, isFault, type LabelledRelease, rowsIn } from './histories';

export interface ReplayedRelease extends LabelledRelease {
  findings: Finding[];
  heldKeys: string[];
}

const quiet = () => {};
const log = Object.assign(() => {}, { debug: quiet, info: quiet, warn: quiet, error: quiet });

type Listener = (progress: RunProgress) => void;

/** Gives a function that runs the job on one file. */
export function mirror(name: string, key: string | string[], url: string) {
  const { signal } = new AbortController();
  let fence = 0;
  return (path: string, more: Partial<RunTask> = {}, reportProgress: Listener = quiet) =>
    runSync(
      { source: csv(path), target: table(name, { key, mode: 'mirror' }) },
      {
        task: {
          job: { name, path: `/jobs/${name}.ts` },
          fileHash: '',
          runId: String(++fence),
          fence,
          dataUrl: url,
          leaseMs: 60_000,
          now: Date.now(),
          since: null,
          params: {},
          backfill: false,
          full: false,
          force: false,
          continues: false,
          ...more,
        },
        context: {
          job: name,
          log,
          signal,
          progress: quiet,
          fetch: () => Promise.reject(new Error('A replay reads only files.')),
          since: null,
          params: {},
        },
        fileHash: '',
        gate: new NativeGate(),
        redactor: new Redactor(),
        share: quiet,
        now: Date.now,
        stop: signal,
        reportProgress,
      },
    );
}

/** Leaves a held fault held, and approves any other hold. */
export async function replay(
  { name, key, releases }: History,
  folder: string,
  url = `sqlite:${join(folder, `${name}.db`)}`,
): Promise<ReplayedRelease[]> {
  const run = mirror(name, key, url);
  const replayed: ReplayedRelease[] = [];
  for (const release of releases) {
    const outcome = await run(release.path);
    const findings = outcome.findings ?? [];
    const held = outcome.data?.held;
    replayed.push({ ...release, findings, heldKeys: held ? await heldKeys(release) : [] });
    if (held && isFault(release)) continue;
    const last = held
      ? await run(release.path, { action: { type: 'approve', run: held.run } })
      : outcome;
    if (last.status !== 'SUCCESS') throw new Error(`${release.path}: ${last.reason}`);
  }
  return replayed;

  /** The rows of a slip's release that the table doesn't have as the file does. */
  async function heldKeys({ label, path }: LabelledRelease): Promise<string[]> {
    if (label !== 'slip') return [];
    const rows = rowsIn(path);
    const store = await openStore(url, { gate: new NativeGate() });
    const columns = list(Object.keys(rows[0]!).map((column) => store.name(column)));
    const stored = await store
      .select(sql`SELECT ${columns} FROM ${store.name(name)}`)
      .finally(() => store.close());
    const lines = new Set(stored.map((values) => JSON.stringify(values)));
    return rows
      .filter((row) => !lines.has(JSON.stringify(Object.values(row))))
      .map((row) => String(row[key]));
  }
}
