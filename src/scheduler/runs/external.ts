import type { Job } from '../../history/entities/job';
import { Run } from '../../history/entities/run';
import type { History } from '../../history/history';
import type { Transaction } from '../../history/transaction';
import { parseDuration } from '../../job/duration';
import { finishRun, type Ending } from './finish';
import { takeLease } from './lease';
import { closeIfLost, unheardEnding } from './lost';

/** What a job that runs elsewhere reports: that it started, or how it ended. */
export type Ping = 'start' | Ending;

export interface Sender {
  name: string;
  /** The same in all pings of one run, so that one which comes twice or late finds its run. */
  runKey?: string;
}

// How far back a run is looked for by its key.
const RECENT_RUNS = 100;

const instanceOf = ({ runKey }: Sender): string => (runKey ? `external:${runKey}` : 'external');

/** Records a ping. Gives its run, or why the job takes none. */
export function recordPing(
  history: History,
  name: string,
  ping: Ping,
  sender: Sender,
): Promise<Run | 'unknown' | 'not external'> {
  return history.transaction(async (tx) => {
    const job = await tx.lockJob(name);
    if (!job || job.retiredAt !== null) return 'unknown';
    if (job.description.kind !== 'external') return 'not external';
    await closeIfLost(tx, job);
    const running = job.leaseRunId === null ? undefined : await tx.run(job.leaseRunId);
    // Without a key, an end belongs to whatever is running, and a start is always a new run.
    let run = sender.runKey
      ? await keyedRun(tx, job, sender)
      : ping === 'start'
        ? undefined
        : running;

    if (!run) {
      const reason = 'The job started again without having reported an end.';
      if (running) await finishRun(tx, job, running, unheardEnding(running, reason));
      run = await start(tx, job, sender);
    }
    if (ping !== 'start') await finishRun(tx, job, run, ping);
    return run;
  });
}

async function keyedRun(tx: Transaction, job: Job, sender: Sender): Promise<Run | undefined> {
  const recent = await tx.em.find(
    Run,
    { jobName: job.name },
    { fields: ['instance'], orderBy: { id: 'desc' }, limit: RECENT_RUNS, disableIdentityMap: true },
  );
  const found = recent.find(({ instance }) => instance === instanceOf(sender));
  return found && tx.run(found.id);
}

/** Nobody renews this lease, so it lapses when the job's time is up. */
async function start(tx: Transaction, job: Job, sender: Sender): Promise<Run> {
  const fields = { jobName: job.name, requestedBy: sender.name };
  const run = await tx.addRun({ ...fields, status: 'RUNNING', trigger: 'EXTERNAL' });
  takeLease(tx, job, run, {
    instance: instanceOf(sender),
    leaseMs: parseDuration(job.description.timeout),
  });
  return run;
}
