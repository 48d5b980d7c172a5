// What has become of each run's release. Runs are matched by fence, as a new history uses ids again.
import { nextPosition } from '../../history/counters';
import type { Job } from '../../history/entities/job';
import { Run } from '../../history/entities/run';
import type { Transaction } from '../../history/transaction';
import type { DataState, HeldRelease, ReleaseRecord } from '../../protocol/release';

export interface ReleaseNews {
  /** The runs that changed the table, of which the history did not know that. Oldest first. */
  published: Run[];
  newlyHeld?: Run;
}

/** Brings the runs of a locked job in line with the data store's record of their releases. */
export async function followReleases(
  tx: Transaction,
  job: Job,
  state: DataState | null,
): Promise<ReleaseNews> {
  const { releases = [], held, fence: newest = 0 } = state ?? {};
  const fences = [...releases.map(({ run }) => run.fence), held?.run.fence ?? 0, newest];
  const known = await tx.em.find(Run, { jobName: job.name, fence: fences });
  const runs = new Map(known.map((run) => [run.fence, run]));
  const heldRun = held && (runs.get(held.run.fence) ?? (await addHeldRun(tx, job, held)));
  if (heldRun) runs.set(heldRun.fence, heldRun);

  const published: Run[] = [];
  const decided: Run[] = [];
  for (const record of releases) {
    const run = runs.get(record.run.fence);
    if (!run) continue;
    if (record.undoneBy || run.publication === 'UNDONE') await followUndo(tx, run, record);
    else if (run.publication !== null && run.publication !== record.publication) decided.push(run);
    takeRecord(run, record);
    if (record.publishedAt === undefined || run.publishedAt !== null) continue;
    // A run that was lost could not tell what it changed.
    const { inserted, updated, deleted } = run.counts;
    if (inserted + updated + deleted === 0) run.counts = { ...run.counts, ...record.changes };
    logPublish(tx, run, record.publishedAt);
    published.push(run);
  }

  const heldBefore = job.heldRunId === null ? undefined : await tx.run(job.heldRunId);
  if (heldBefore && heldBefore !== heldRun && heldBefore.publication === 'HELD') {
    // The store has no trace of it, as after a restore. There is nothing left to approve.
    heldBefore.publication = 'DISCARDED';
  }
  if (heldBefore?.release && heldBefore !== heldRun)
    heldBefore.release = { ...heldBefore.release, waiting: undefined };
  if (held && heldRun) takeHold(heldRun, held);
  job.heldRunId = heldRun?.id ?? null;

  for (const run of decided) {
    const superseded = run.publication === 'SUPERSEDED';
    const decider = published.find(({ action }) => (action === null) === superseded);
    run.decidedByRunId = run === heldRun ? null : ((decider ?? runs.get(newest))?.id ?? null);
  }
  for (const run of published) await markOlderUndone(tx, run, Math.min(...fences.filter(Boolean)));
  return { published, newlyHeld: heldRun === heldBefore ? undefined : heldRun };
}

/** An undone run names the undo that stands. If that is undone in turn, it is as it was before. */
async function followUndo(
  tx: Transaction,
  run: Run,
  { undoneBy, publication }: ReleaseRecord,
): Promise<void> {
  if (!undoneBy && publication === 'UNDONE') return;
  const { jobName, id } = run;
  const decider = await tx.em.findOne(
    Run,
    undoneBy
      ? { jobName, fence: undoneBy.fence }
      : { jobName, actsOnRunId: id, action: 'approve', publishedAt: { $ne: null } },
  );
  run.decidedByRunId = decider?.id ?? null;
}

function takeRecord(run: Run, { run: ref, publication, changes, leftAlone }: ReleaseRecord): void {
  // Once approved, a run that was held has the counts of what it brought.
  if (run.publication === 'HELD' && publication === 'PUBLISHED')
    run.counts = { ...run.counts, ...changes, held: 0 };
  run.publication = publication;
  run.release = { ...changes, dataId: ref.id, discardMovesCursor: false, leftAlone };
}

/** A run that held only some rows has published the others, and keeps that release as its own. */
function takeHold(
  run: Run,
  { run: ref, findings, incremental, changes, version }: HeldRelease,
): void {
  const own = run.publishedAt === null ? undefined : run.release;
  if (!own) run.publication = 'HELD';
  const news = run.findings?.filter(({ holds }) => holds === 'nothing') ?? [];
  run.findings = [...findings, ...news];
  run.release = {
    ...(own ?? { ...changes, dataId: ref.id }),
    discardMovesCursor: incremental,
    waiting: { ...changes, version },
  };
}

/** Tells subscribers that a run changed its table. */
export function logPublish(tx: Transaction, run: Run, publishedAt: number): void {
  run.publishedAt = publishedAt;
  tx.beforeCommit(async () => {
    run.publishedPosition = await nextPosition(tx, 'published');
  });
  tx.announce('published');
}

/** The data store lists only a job's latest releases, and an undo may reach further back. */
async function markOlderUndone(tx: Transaction, undo: Run, oldestListed: number): Promise<void> {
  if (undo.action !== 'undo' || undo.actsOnRunId === null) return;
  const subject = await tx.em.findOne(Run, undo.actsOnRunId);
  if (!subject?.fence || subject.fence >= oldestListed) return;
  await tx.em.nativeUpdate(
    Run,
    {
      jobName: undo.jobName,
      fence: { $gte: subject.fence, $lt: oldestListed },
      publication: 'PUBLISHED',
    },
    { publication: 'UNDONE', decidedByRunId: undo.id },
  );
}

/** A hold that an earlier history store knew of needs a run in this one, or nobody could decide it. */
function addHeldRun(tx: Transaction, job: Job, { run }: HeldRelease): Promise<Run> {
  return tx.addRun({
    jobName: job.name,
    status: 'INCOMPLETE',
    trigger: 'SCHEDULE',
    fence: run.fence,
    finishedAt: tx.now,
    reason: `The data store has a held release that this history had no record of. It was run ${run.id} then.`,
  });
}
