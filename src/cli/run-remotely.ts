import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../job/duration';
import type { RunProgress } from '../protocol/messages';
import type { Decision } from '../scheduler/runs/decisions';
import { messageOf } from '../support/errors';
import { CommandError, EXIT } from './exit';
import type { ProgressLine } from './progress';
import type { RemoteServer } from './remote';
import { RUN_FIELDS, type RunOptions, type RunReport } from './run-record';
import { onTermination } from './signals';

const SLOWEST_POLL_MS = 1000;
// A server that restarts in the middle of the run still has its record.
const LONGEST_SILENCE_MS = MINUTE;

type Watched = RunReport & { progress: RunProgress | null };

interface Payload {
  run: Watched;
  userErrors: { code: string; message: string }[];
}

const WATCHED = `${RUN_FIELDS} progress { step done total }
  rejectedRows { location column value reason } rejectionCauses { column reason count }`;
const PAYLOAD = `run { ${WATCHED} } userErrors { code message }`;
const TRIGGER = `mutation ($job: String!, $full: Boolean, $force: Boolean, $params: JSON) {
  triggerSync(job: $job, full: $full, force: $force, params: $params) { ${PAYLOAD} } }`;
const WATCH = `query ($id: ID!) { syncRun(id: $id) { ${WATCHED} } }`;
const CANCEL = 'mutation ($id: ID!) { cancelRun(id: $id) { userErrors { code } } }';

/** Has the server run a job. With a `line` to show it on, follows the run to its end. */
export async function runRemotely(
  server: RemoteServer,
  job: string,
  options: RunOptions,
  line: ProgressLine | false,
): Promise<RunReport> {
  const interrupted = onTermination();
  const { triggerSync } = await server.query<{ triggerSync: Payload }>(TRIGGER, {
    job,
    ...options,
  });
  const [refusal] = triggerSync.userErrors;
  if (refusal?.code === 'UNKNOWN_JOB') await server.confirmJob(job);
  if (refusal) throw new Error(refusal.message);
  return line ? follow(server, triggerSync.run, line, interrupted) : triggerSync.run;
}

/** Has the server approve, discard or undo a run, and follows the run that does it to its end. */
export async function decideRemotely(
  server: RemoteServer,
  { type, runId, note, choice }: Omit<Decision, 'actor'>,
  line: ProgressLine,
): Promise<RunReport> {
  const interrupted = onTermination();
  const declared = `$id: ID!, $note: String, $expect: String${type === 'undo' ? '' : ', $keys: [JSON!], $finding: String'}`;
  const passed = declared.replace(/\$(\w+): [^,]+/g, '$1: $$$1');
  const { decided } = await server.query<{ decided: Payload }>(
    `mutation (${declared}) { decided: ${type}Run(${passed}) { ${PAYLOAD} } }`,
    { id: runId, note, ...choice },
  );
  const [refusal] = decided.userErrors;
  if (refusal) throw new Error(refusal.message);
  return follow(server, decided.run, line, interrupted);
}

async function follow(
  server: RemoteServer,
  run: Watched,
  line: ProgressLine,
  interrupted: AbortSignal,
): Promise<RunReport> {
  const { id } = run;
  let cancelled = false;
  let heardAt = performance.now();
  for (let pause = 50; run.finishedAt === null; pause = Math.min(pause * 1.5, SLOWEST_POLL_MS)) {
    await sleep(pause);
    try {
      if (interrupted.aborted && !cancelled) await server.query(CANCEL, { id });
      cancelled = interrupted.aborted;
      run = (await server.query<{ syncRun: Watched }>(WATCH, { id })).syncRun;
      heardAt = performance.now();
    } catch (error) {
      if (!interrupted.aborted && performance.now() < heardAt + LONGEST_SILENCE_MS) continue;
      throw new CommandError(`Run ${id} may still be going. ${messageOf(error)}`, EXIT.unreachable);
    }
    if (run.progress) line.update(run.progress);
  }
  return run;
}
