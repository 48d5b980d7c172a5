import type { Json } from '../../support/json';
import { withProgress } from '../progress';
import { remoteServer, type RemoteFlags } from '../remote';
import { printReport } from '../run-text';
import type { Release } from './release';

export interface DecisionFlags extends RemoteFlags {
  note?: string;
  json?: boolean;
  key?: Json[];
  finding?: string;
  expect?: string;
}

/** Finds a run on the server that the flags name, or else in the project's own stores. */
export async function withRelease<T>(
  id: number,
  flags: RemoteFlags,
  work: (release: Release) => Promise<T>,
): Promise<T> {
  const server = remoteServer(flags);
  return server
    ? work(await (await import('./remote.js')).remoteRelease(server, id))
    : (await import('./local.js')).withLocalRelease(id, work);
}

/** Carries a decision out, prints how it ended, and gives the exit code. */
export async function carryOut(
  release: Release,
  type: 'approve' | 'discard' | 'undo',
  { note, json, key: keys, finding, expect }: DecisionFlags,
): Promise<number> {
  const report = await withProgress(release.run.job.name, (line) =>
    release.decide({ type, note, choice: { keys, finding, expect } }, line),
  );
  return printReport(report, json);
}
