import type { Job } from '../../history/entities/job';
import type { Run } from '../../history/entities/run';
import type { History } from '../../history/history';
import type { Transaction } from '../../history/transaction';
import { parseDuration } from '../../job/duration';
import { failure, finishRun, type Ending } from './finish';
import { takeLease } from './lease';
import { closeIfLost } from './lost';

/** What a job that runs elsewhere reports: that it started, or how it ended. */
export type Ping = 'start' | Ending;

/** Records a ping. Gives its run, or why the job takes none. */
export function recordPing(
  history: History,
  name: string,
  ping: Ping,
  sender: string,
): Promise<Run | 'unknown' | 'not external'> {
  return history.transaction(async (tx) => {
    const job = await tx.lockJob(name);
    if (!job || job.retiredAt !== null) return 'unknown';
    if (job.description.kind !== 'external') return 'not external';
    await closeIfLost(tx, job);
    const running = job.leaseRunId === null ? undefined : await tx.run(job.leaseRunId);

    if (ping === 'start') {
      const reason = 'The job started again without having reported an end.';
      if (running) await finishRun(tx, job, running, failure(reason));
      return start(tx, job, sender);
    }
    const run = running ?? (await start(tx, job, sender));
    await finishRun(tx, job, run, ping);
    return run;
  });
}

/** Nobody renews this lease, so it lapses when the job's time is up. */
async function start(tx: Transaction, job: Job, sender: string): Promise<Run> {
  const fields = { jobName: job.name, requestedBy: sender };
  const run = await tx.addRun({ ...fields, status: 'RUNNING', trigger: 'EXTERNAL' });
  takeLease(tx, job, run, {
    instance: 'external',
    leaseMs: parseDuration(job.description.timeout),
  });
  return run;
}
