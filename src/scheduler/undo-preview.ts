import { Run } from '../history/entities/run';
import type { History } from '../history/history';
import type { ChangeOp } from '../protocol/changes';
import { countsAsFresh } from '../protocol/outcome';
import type { Preview, ShownRow } from '../protocol/preview';
import type { ChangeCounts } from '../protocol/release';
import type { Redactor } from '../support/secrets';
import type { LocalJob } from './catalog/catalog';
import { refOf, refusalToDecide, undoVersionOf, unknownRun } from './runs/decisions';
import type { Threads } from './threads/threads';
import { runUnrecorded } from './threads/unrecorded';

const MOST_LATER_RUNS = 100;

export interface ChangeExample {
  op: ChangeOp;
  /** The child table that it is in. Absent for the job's own. */
  table?: string;
  key: ShownRow | null;
  before: ShownRow | null;
  after: ShownRow | null;
}

/** What undoing a run would do. */
export interface UndoPreview extends ChangeCounts {
  possible: boolean;
  /** Why it isn't possible, or what it would leave alone. */
  reason: string | null;
  examples: ChangeExample[];
  /** The job's later publishes, which would be undone with it. Newest first. */
  laterRuns: Run[];
  /** For the undo's `expect`. Null if it isn't possible. */
  version: string | null;
}

export interface PreviewServices {
  history: History;
  threads: Threads;
  redactor: Redactor;
  dataUrl: string;
  findLocal: (jobName: string) => LocalJob | undefined;
  signal?: AbortSignal;
}

const impossible = (reason: string): UndoPreview => ({
  possible: false,
  reason,
  inserted: 0,
  updated: 0,
  deleted: 0,
  examples: [],
  laterRuns: [],
  version: null,
});

function examplesOf({ inserted, updated, deleted, children = [] }: Preview): ChangeExample[] {
  return [
    ...updated.map((row) => ({ op: 'UPDATE' as const, ...row })),
    ...inserted.map((after) => ({ op: 'INSERT' as const, key: null, before: null, after })),
    ...deleted.map((before) => ({ op: 'DELETE' as const, key: null, before, after: null })),
    ...children.flatMap((child) =>
      examplesOf(child).map((one) => ({ ...one, table: child.table })),
    ),
  ];
}

/** A dry run of an undo. It takes no lease and no fence, and leaves no record. */
export async function previewUndo(
  runId: number,
  { history, threads, redactor, dataUrl, findLocal, signal }: PreviewServices,
): Promise<UndoPreview> {
  const run = await history.read((em) => em.findOne(Run, runId));
  if (!run) return impossible(unknownRun(runId).refusal.message);
  const { jobName, fence } = run;
  const refused = await history.withJob(jobName, (tx, job) =>
    refusalToDecide(tx, job, { type: 'undo', runId }),
  );
  if (refused) return impossible(refused.refusal.message);
  const local = findLocal(jobName);
  if (!local?.description) {
    return impossible(local?.problem ?? `This instance doesn't have the file of ${jobName}.`);
  }

  // Before the dry run, so that a run which publishes during it makes this preview an old one.
  const version = await history.read((em) => undoVersionOf(em, jobName));
  const action = { type: 'undo', run: refOf(run) } as const;
  const task = { dataUrl, now: history.now(), action, preview: true };
  const ending = await runUnrecorded(local, task, threads, { signal });
  const reason = ending.reason ? redactor.redact(ending.reason) : null;
  if (!countsAsFresh(ending)) return impossible(reason ?? 'The dry run failed.');
  const laterRuns = await history.read((em) =>
    em.find(
      Run,
      { jobName, fence: { $gt: fence }, publication: 'PUBLISHED', publishedAt: { $ne: null } },
      { orderBy: { fence: 'desc' }, limit: MOST_LATER_RUNS },
    ),
  );
  const { inserted, updated, deleted } = ending.counts;
  return {
    possible: true,
    version,
    reason,
    inserted,
    updated,
    deleted,
    examples: ending.preview ? examplesOf(ending.preview) : [],
    laterRuns: laterRuns.filter(
      ({ actsOnRunId, action }) => !(action === 'approve' && actsOnRunId === runId),
    ),
  };
}
