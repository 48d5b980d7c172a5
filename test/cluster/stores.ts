import { join } from 'node:path';
import type { History } from '../../src/history/history';
import { openHistory, type HistorySettings } from '../../src/history/open';
import { JOB_DEFAULTS, type JobDescription } from '../../src/job/description';
import { registerJobs } from '../../src/scheduler/catalog/register';
import { temporaryFolder } from '../support/files';
import { whenDone } from '../support/until';

/** Gives the URL of an empty store. */
export type NewStore = () => Promise<string>;

export const newSqliteStore: NewStore = async () =>
  `sqlite:${join(temporaryFolder(), 'history.db')}`;

/** One instance's connection to the store, until the test ends. */
export async function open(databaseUrl: string, settings: Partial<HistorySettings> = {}) {
  const history = await openHistory({ databaseUrl, leaseMs: 15_000, ...settings });
  whenDone(() => history.close());
  return history;
}

export function addJob(history: History, name: string, options: Partial<JobDescription> = {}) {
  const description = { ...JOB_DEFAULTS, kind: 'run' as const, title: name, dataset: name };
  return registerJobs(history, [
    {
      name,
      path: '',
      fileHash: '',
      definitionHash: name,
      description: { ...description, ...options },
    },
  ]);
}

export function signal() {
  let give!: () => void;
  const given = new Promise<void>((resolve) => (give = resolve));
  return { give, given };
}
