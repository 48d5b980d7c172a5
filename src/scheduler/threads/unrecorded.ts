import { runsByItself } from '../../job/description';
import { parseDuration, SECOND } from '../../job/duration';
import type { RunTask } from '../../protocol/messages';
import { messageOf } from '../../support/errors';
import { after } from '../../support/timers';
import type { LocalJob } from '../catalog/catalog';
import { Execution, type ExecutionListener } from './execution';
import type { Ending } from '../runs/finish';
import type { Threads } from './threads';

type Task = Pick<RunTask, 'dataUrl'> & Partial<RunTask>;

let lastFence = 0;

/** A run with no lease and no record, for a store that nothing else writes: a preview or a test. */
export async function runUnrecorded(
  { name, path, fileHash, description, problem }: LocalJob,
  task: Task,
  threads: Threads,
  { signal, ...listener }: Partial<ExecutionListener> & { signal?: AbortSignal },
): Promise<Ending> {
  if (!description) throw new Error(problem);
  const whole: RunTask = {
    job: { name, path },
    fileHash,
    runId: '0',
    fence: (lastFence = Math.max(lastFence + 1, Date.now())),
    leaseMs: 15 * SECOND,
    now: Date.now(),
    backfill: Object.keys(task.params ?? {}).length > 0 && runsByItself(description),
    since: null,
    params: {},
    full: false,
    force: false,
    continues: false,
    ...task,
  };
  const thread = await threads.start('run');
  const ignore = (): void => undefined;
  let execution: Execution;
  try {
    const heard = { onLog: ignore, onProgress: ignore, onEdited: ignore, ...listener };
    execution = new Execution(thread, whole, description.kind === 'sync', heard);
  } catch (error) {
    await thread.terminate();
    throw new Error(`Rows and params must be plain data: ${messageOf(error)}`);
  }
  const cancel = (): void =>
    execution.stop({ status: 'CANCELLED', reason: 'Interrupted.', graceMs: SECOND });
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  const reason = `The run timed out after ${description.timeout}.`;
  const callOff = after(parseDuration(description.timeout), () =>
    execution.stop({ status: 'FAILED', reason, graceMs: SECOND }),
  );
  return execution.ending.finally(callOff);
}
