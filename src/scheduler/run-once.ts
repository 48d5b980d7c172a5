import { setTimeout as sleep } from 'node:timers/promises';
import { hasFutureTimes, rewindJob } from '../freshness/clock-setback';
import type { Job } from '../history/entities/job';
import type { Run } from '../history/entities/run';
import { ActiveRun, type RunServices } from './active-run';
import type { LocalJob } from './catalog/catalog';
import { refusalToRun } from './runs/controls';
import { newInstanceId } from './catalog/instances';
import { ordersOf, refusalToDecide } from './runs/decisions';
import { takeLease } from './runs/lease';
import { closeIfLost } from './runs/lost';
import type { RunRequest } from './runs/queue';

const LEASE_POLL_MS = 100;

/** One recorded run in this process, under the same lease as a server's. `signal` cancels it. */
export async function runOnce(
  local: LocalJob,
  request: Omit<RunRequest, 'trigger'> & { requestedBy: string },
  services: RunServices,
  signal: AbortSignal,
): Promise<Run> {
  const { run, job } = await startWhenFree(local.name, request, services, signal);
  const active = new ActiveRun(run, job, local, { ...services, final: true });
  const cancel = (): void => {
    active.cancel(request.requestedBy);
    active.abandon();
  };
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  const recorded = await active.recorded;
  if (!recorded) throw new Error(`Run ${run.id} could not be recorded. It will be closed as lost.`);
  return recorded;
}

async function startWhenFree(
  jobName: string,
  request: Omit<RunRequest, 'trigger'>,
  { history, leaseMs, logger }: RunServices,
  signal: AbortSignal,
): Promise<{ run: Run; job: Job }> {
  const holder = { instance: newInstanceId(), leaseMs };
  for (let waitingFor: number | null = null; ; await sleep(LEASE_POLL_MS, undefined, { signal })) {
    const { run, job } = await history.withJob(jobName, async (tx, job) => {
      if (hasFutureTimes(job, tx.now, leaseMs)) await rewindJob(tx, job, leaseMs);
      await closeIfLost(tx, job);
      const { action: type, actsOnRunId: runId, choice } = request;
      const decision = type && runId ? { type, runId, choice } : undefined;
      const refused = refusalToRun(job) ?? (decision && (await refusalToDecide(tx, job, decision)));
      if (refused) throw new Error(refused.refusal.message);
      if (job.leaseRunId !== null) return { job };
      const orders = decision && (await ordersOf(tx, job, decision));
      const run = await tx.addRun({
        ...request,
        ...orders,
        jobName,
        status: 'RUNNING',
        trigger: 'MANUAL',
      });
      takeLease(tx, job, run, holder);
      return { job, run };
    });
    if (run) return { run, job };
    if (waitingFor !== job.leaseRunId) logger.info(`Waiting for run ${job.leaseRunId} to end.`);
    waitingFor = job.leaseRunId;
  }
}
