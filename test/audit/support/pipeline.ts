// Mirrors CSV files through the real pipeline, in this thread, into SQLite. No option is set but the key.
import { join } from 'node:path';
import { csv, table } from '../../../src/index';
import type { RunTask } from '../../../src/protocol/messages';
import { NativeGate } from '../../../src/protocol/native-gate';
import type { Finding } from '../../../src/protocol/release';
import { Redactor } from '../../../src/support/secrets';
import { runSync } from '../../../src/sync/run-sync';
import type { History, LabelledRelease } from './histories';

export interface ReplayedRelease extends LabelledRelease {
  findings: Finding[];
}

const quiet = () => {};
const log = Object.assign(() => {}, { debug: quiet, info: quiet, warn: quiet, error: quiet });

/** Leaves a held incident held, and approves any other hold. */
export async function replay(
  { name, key, releases }: History,
  folder: string,
): Promise<ReplayedRelease[]> {
  const { signal } = new AbortController();
  let fence = 0;
  const run = (path: string, more: Partial<RunTask> = {}) =>
    runSync(
      { source: csv(path), target: table(name, { key, mode: 'mirror' }) },
      {
        task: {
          job: { name, path: join(folder, `${name}.ts`) },
          fileHash: '',
          runId: String(++fence),
          fence,
          dataUrl: `sqlite:${join(folder, `${name}.db`)}`,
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
        reportProgress: quiet,
      },
    );

  const replayed: ReplayedRelease[] = [];
  for (const release of releases) {
    const first = await run(release.path);
    const findings = first.findings ?? [];
    replayed.push({ ...release, findings });
    if (findings.length > 0 && release.label === 'incident') {
      if (first.status !== 'INCOMPLETE') throw new Error(`${release.path} was not held.`);
      continue;
    }
    // An earlier incident may still be the one under review, and `force` supersedes it.
    const last = findings.length > 0 ? await run(release.path, { force: true }) : first;
    if (last.status !== 'SUCCESS') throw new Error(`${release.path}: ${last.reason}`);
  }
  return replayed;
}
