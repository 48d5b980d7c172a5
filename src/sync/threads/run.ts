// The entry of every run's thread. It may be started ahead of need, and waits for its one task.
import { getEventListeners } from 'node:events';
import type { RunContext } from '../../job/context';
import type { JobDefinition } from '../../job/define';
import type { FromRunWorker, RunProgress, RunTask, ToRunWorker } from '../../protocol/messages';
import { noCounts, type RunOutcome } from '../../protocol/outcome';
import type { KeptTokens } from '../../requests/oauth2';
import { messageOf } from '../../support/errors';
import { Redactor } from '../../support/secrets';
import { codeHash } from '../code-hash';
import type { Fetcher } from '../sources/fetch';
import type { SharedAccess } from '../sources/source';
import { execute, loadAhead } from './execute';
import { checkedDefinition, hashJobFile, importJob } from '../load-job';
import { connectToMainThread } from './main-thread';
import { capturePrinting } from './printing';
import { RunLogWriter } from './run-log';

const PROGRESS_EVERY_MS = 200;

const { port, gate } = connectToMainThread();
const redactor = new Redactor(process.env);
// The job's own code gets a signal of its own, so that its listeners can be told from Freshet's.
const stopping = new AbortController();
const stoppingJob = new AbortController();
const logWriter = new RunLogWriter(redactor, (line) => post({ type: 'log', line }));
const { log } = logWriter;
const printing = [process.stdout, process.stderr].map((stream) =>
  capturePrinting(stream, log.info),
);

function post(message: FromRunWorker): void {
  port.postMessage(message);
}

let progressDueAt = 0;
let lastProgress: NodeJS.Timeout | undefined;
/** Passes on a few reports a second, and always the last: a run that then hangs is recorded with it. */
function reportProgress(progress: RunProgress): void {
  clearTimeout(lastProgress);
  const wait = progressDueAt - performance.now();
  if (wait > 0 && progress.done !== progress.total) {
    lastProgress = setTimeout(() => reportProgress(progress), wait).unref();
    return;
  }
  progressDueAt = performance.now() + PROGRESS_EVERY_MS;
  post({ type: 'progress', progress });
}

async function loadDefinition(task: RunTask, fileHash: string): Promise<JobDefinition> {
  const exported = await importJob(task.job, redactor);
  if (fileHash === task.fileHash) return exported as JobDefinition;
  post({ type: 'edited' });
  return checkedDefinition(task.job, exported);
}

async function run(task: RunTask): Promise<RunOutcome> {
  const receivedAt = performance.now();
  const now = (): number => task.now + Math.round(performance.now() - receivedAt);
  redactor.addFromUrl(task.dataUrl);
  redactor.addFromData(task.params);
  const fileHash = codeHash(task.job.path);
  const textHash = codeHash(task.job.path, String);
  const definition = await loadDefinition(task, hashJobFile(task.job));
  const shared = new Map<string, SharedAccess>();
  const share = (access: SharedAccess): void => void shared.set(access.home.origin, access);
  const tokens: KeptTokens = {
    byClient: task.tokens,
    keep: (client, token) => post({ type: 'token', client, token }),
  };
  let everyDigit = false;
  let fetcher: Promise<Fetcher> | undefined;
  const context: RunContext = {
    job: task.job.name,
    log,
    signal: stoppingJob.signal,
    progress: (done: number, total?: number) => reportProgress({ done, total }),
    since: task.since === null || task.full ? null : new Date(task.since),
    params: task.params,
    async fetch(url, options) {
      // Loaded on first use, since every run pays for what its worker loads.
      fetcher ??= import('../sources/fetch.js').then(
        ({ Fetcher }) => new Fetcher({ context, redactor, tokens, everyDigit }, shared),
      );
      return (await fetcher).fetch(url, options);
    },
  };
  return execute(definition, {
    task,
    context,
    fileHash,
    textHash,
    gate,
    redactor,
    share,
    tokens,
    keepEveryDigit: () => void (everyDigit = true),
    now,
    stop: stopping.signal,
    reportProgress,
    reportCommitting: () => post({ type: 'committing' }),
    reportDone: (outcome) => post({ type: 'done', outcome: redactor.redactAll(outcome) }),
  });
}

function failure(error: unknown): RunOutcome {
  if (error instanceof Error && !stopping.signal.aborted) log.error(error.stack);
  return { status: 'FAILED', reason: messageOf(error), counts: noCounts(), changed: false };
}

function report(outcome: RunOutcome): void {
  printing.forEach((endLastLine) => endLastLine());
  logWriter.flush();
  // Statistics are the user's own data, which may look like anything.
  const { statistics, watched, ...words } = outcome;
  post({ type: 'report', outcome: { ...redactor.redactAll(words), statistics, watched } });
}

Object.assign(console, { ...log, log: log.info });
process.on('uncaughtException', (error) => report(failure(error)));

port.on('message', (message: ToRunWorker) => {
  if (message.type === 'prepare') return void loadAhead();
  if (message.type === 'stop') {
    const reason = new Error(message.reason);
    stoppingJob.abort(reason);
    return stopping.abort(reason);
  }
  // With the port let go, an empty event loop shows that nothing can ever wake the job.
  port.unref();
  void run(message.task).catch(failure).then(report);
});

process.on('beforeExit', () => {
  port.ref();
  if (getEventListeners(stoppingJob.signal, 'abort').length > 0) return;
  report(
    failure(
      'The job waits on a promise that can never settle, so it was ended ahead of its timeout.',
    ),
  );
});
