import type { Job } from '../history/entities/job';
import type { Run, RunStatus } from '../history/entities/run';
import type { Transaction } from '../history/transaction';
import { raiseAlert } from './raise';

const LEVELS = { SUCCESS: 0, PARTIAL: 1, INCOMPLETE: 3, FAILED: 4 } as const;
// A source that shrank, or a finding that was only warned of, is worse news than a few rejected rows.
const SUSPECT = 2;

const levelOf = (status: RunStatus): number | undefined =>
  (LEVELS as Partial<Record<RunStatus, number>>)[status];

/** Raises `RUN_PROBLEM` if the run went worse than the one before it, or outlasts a silence. */
export async function alertOnRunProblem(
  tx: Transaction,
  job: Job,
  run: Run,
  dashboardUrl: string,
): Promise<void> {
  const ofStatus = levelOf(run.status);
  if (ofStatus === undefined) return;
  const suspect = run.warning !== null || (run.findings !== null && !run.force && !run.action);
  const level = Math.max(ofStatus, suspect ? SUSPECT : 0);
  const silenced = job.isSilenced(tx.now);
  const unheard = job.problemSilenced && !silenced && level > 0;

  if (job.heldRunId !== null && run.findings !== null && run.publication !== 'PUBLISHED') {
    // The hold has had its alert. It gets another only if a silence kept that from everyone.
    if (unheard) alertOnHold(tx, job, await tx.run(job.heldRunId), dashboardUrl);
  } else if (level > job.problemLevel || unheard) {
    job.problemSilenced = silenced;
    alertOnRun(tx, job, run);
  }
  job.problemLevel = level;
}

/** Tells how a run ended, however the runs before it went. */
export function alertOnRun(tx: Transaction, job: Job, run: Run): void {
  const purpose = run.action ? `, which was to ${run.action} run ${run.actsOnRunId},` : '';
  raiseAlert(tx, {
    kind: 'RUN_PROBLEM',
    jobNames: [job.name],
    runId: run.id,
    silenced: job.isSilenced(tx.now),
    message: `${job.name}: run ${run.id}${purpose} ended ${run.status}. ${run.reason ?? ''}`.trim(),
  });
}

/** Tells of a held release. What to do comes first, as channels cut long texts. */
export function alertOnHold(tx: Transaction, job: Job, held: Run, dashboardUrl: string): void {
  const { id, findings } = held;
  const silenced = job.isSilenced(tx.now);
  const lines = [
    `${job.name}: run ${id} is held, as its release looks wrong. The table is unchanged. Review it at ${dashboardUrl}/#/runs/${id} or with \`freshet diff ${id}\`, then approve or discard it.`,
    ...(findings ?? []).map(({ kind, message }) => `${kind}: ${message}`),
  ];
  Object.assign(job, { problemSilenced: silenced, problemLevel: LEVELS.INCOMPLETE });
  const about = { jobNames: [job.name], runId: id, silenced, hold: true };
  raiseAlert(tx, { ...about, kind: 'RUN_PROBLEM', message: lines.join('\n') });
}
