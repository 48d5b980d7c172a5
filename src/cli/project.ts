import { existsSync } from 'node:fs';
import { CONFIG_FILES } from '../config/files';
import { prepareFolders } from '../config/home';
import { dashboardUrlOf, settingsOf, type Settings } from '../config/settings';
import type { EntityManager } from '../history/dialects/dialect';
import type { History } from '../history/history';
import type { FreshetConfig } from '../job/config';
import type { ToRunWorker } from '../protocol/messages';
import { loadJobs, type LocalJob } from '../scheduler/catalog/catalog';
import { DataReader } from '../scheduler/threads/data-reader';
import { Threads, type Thread } from '../scheduler/threads/threads';
import { messageOf } from '../support/errors';
import { CommandError, EXIT } from './exit';
import { loadJob } from './job-names';
import { remark } from './output';

/** The config of the project in the working folder. A variable wins over the file. */
export async function readConfig(): Promise<FreshetConfig> {
  const hasVariables = Object.keys(process.env).some((name) => name.startsWith('FRESHET_'));
  // The validator is slow to load, and a project may have nothing for it to check.
  if (!hasVariables && !CONFIG_FILES.some((file) => existsSync(file))) return {};
  const { fromConfigFile, fromEnvironment } = await import('../config/layers.js');
  const variables = fromEnvironment(process.env);
  return { ...(await fromConfigFile(process.env)), ...variables };
}

export interface Project {
  settings: Settings;
  history: History;
  threads: Threads;
  jobs: LocalJob[];
  /** A thread for a run of the only job. */
  runThread?: Thread;
}

/** Opens the stores without a server, with every job loaded, or `only` one that is about to run. */
export async function withProject<T>(
  work: (project: Project) => Promise<T>,
  only?: string,
): Promise<T> {
  const settings = settingsOf(await readConfig());
  const threads = new Threads();
  const loading =
    only === undefined
      ? loadJobs(settings, threads)
      : loadJob(only, settings, threads).then((job) => [job]);
  // Threads load their code beside the main thread, which meanwhile opens the history.
  await Promise.race([loading, threads.anyStarted]);
  const runThread = only === undefined ? undefined : await threads.start('run');
  runThread?.worker.postMessage({ type: 'prepare' } satisfies ToRunWorker);
  try {
    prepareFolders(settings);
    const history = await (await import('../history/open.js')).openHistory(settings, remark);
    try {
      const jobs = await register(history, loading, only !== undefined);
      return await work({ settings, history, threads, jobs, runThread });
    } finally {
      await history.close();
    }
  } finally {
    await runThread?.terminate();
  }
}

async function register(
  history: History,
  loading: Promise<LocalJob[]>,
  willRun: boolean,
): Promise<LocalJob[]> {
  const { offeredDefinitions, unclaimed } = await import('../scheduler/catalog/instances.js');
  const { registerJobs } = await import('../scheduler/catalog/register.js');
  const jobs = await loading;
  // A server that is running keeps its own definitions, or it would stop claiming those jobs.
  const candidates = await unclaimed(history, jobs);
  // Only looking at its store must not give it a draft job to watch.
  const onlooker =
    !willRun && (await history.read((em) => offeredDefinitions(em, history.now()))).size > 0;
  if (!onlooker) await registerJobs(history, candidates);
  return jobs;
}

/**
 * Has the history follow the data store, as a server does every minute. Beside a running server it
 * is left to that: this command may have been given another data store.
 */
export async function lookAtDataStore({
  settings,
  history,
  threads,
  jobs,
}: Project): Promise<void> {
  const { isServed } = await import('../scheduler/catalog/instances.js');
  if (await history.read((em) => isServed(em, history.now()))) return;
  const { lookAtData } = await import('../scheduler/following/look.js');
  const { noticeWrites, refreshStatistics } = await import('../scheduler/runs/statistics.js');
  const urlOf = (job: string): string | undefined =>
    jobs.find(({ name }) => name === job)?.watchedUrl;
  const reader = new DataReader(threads, settings.dataUrl, urlOf);
  try {
    await lookAtData({
      ...settings,
      history,
      reader,
      dashboardUrl: () => dashboardUrlOf(settings),
    });
    await noticeWrites(history, reader);
    while (await refreshStatistics(history, reader, { served: false }));
  } catch (error) {
    const cause = settings.redactor.redact(messageOf(error));
    remark(`The data store can't be read, so this goes by the history alone. ${cause}`);
  } finally {
    await reader.close();
  }
}

/** Reads the history. Its failure has an exit code of its own, so that none takes it for an answer. */
export function askProject<T>(
  ask: (em: EntityManager, now: number) => Promise<T>,
  before?: (project: Project) => Promise<void>,
): Promise<T> {
  return withProject(async (project) => {
    await before?.(project);
    const { history } = project;
    return history.read((em) => ask(em, history.now()));
  }).catch((error: unknown) => {
    throw new CommandError(messageOf(error), EXIT.unreachable);
  });
}
