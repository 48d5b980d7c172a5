// What happens once a pass has been staged:
//
//   stage ──→ plan ──→ audit ──→ publish, with the journal
//                        └──→ hold
//
// An approval goes the same way with the held stage, and a preview stops short of publishing. A release
// is over a list of tables, the job's own and then its child tables: each step is taken for all of them.
import type { RunStep } from '../../protocol/messages';
import type { RunOutcome } from '../../protocol/outcome';
import { reported } from '../../data/job-state';
import { combined, verdictOnRejections, type Verdict } from '../pass/verdict';
import { refuseIfTooManyRejected, TooManyRejected, withCounts, withItems } from './counts';
import { isPartial, saveEnding, type Releasing, type TableEnd } from './ending';
import { loadFirst } from './first-load';
import { hold } from './hold';
import { StagedRows } from './plan/compare';
import { judgeEmptiness } from './plan/empty-source';
import { makePlans } from './plan/make-plan';
import type { Planned } from './plan/planned';
import { newestThatStays } from './plan/source-time';
import { previewPass, publishPass } from './publish-pass';
import { review } from './review';
import { whyStale } from './stage';
import { notesOn, type TablePass } from './state';

const UNPUBLISHED: Verdict = { status: 'SUCCESS', reason: 'Nothing was published.' };

type Judged = Pick<TableEnd, 'verdicts' | 'notes'>;

export async function release(releasing: Releasing): Promise<RunOutcome> {
  return decide(releasing).catch((error: unknown) => {
    if (!(error instanceof TooManyRejected)) throw error;
    return endUnpublished(releasing, error.pass, error.verdicts);
  });
}

async function decide(releasing: Releasing): Promise<RunOutcome> {
  const { request, table, options, ended } = releasing;
  const { store, job, task } = request;
  const { pass, end } = ended;
  const partial = isPartial(options);
  refuseIfTooManyRejected(pass, ended.maxRejectedRatio);
  if (end.incomplete !== undefined && !partial && !releasing.approves)
    return endUnpublished(releasing, withItems(pass));
  const judged = await judgeSource(releasing);
  if (!pass.target.stage) return job.transaction(() => saveEnding(releasing, { ...judged, pass }));

  const broken = (end.parts ?? []).filter(({ incomplete }) => incomplete !== undefined);
  const skipped = partial || task.force ? [] : broken.map(({ name }) => name);
  if (skipped.length > 0) {
    const reason =
      'Each keeps its old rows. A run with force accepts what it gave, and deletes nothing of it.';
    judged.verdicts.push({ status: 'SUCCESS', reason });
  }
  const staged = new StagedRows(
    store,
    pass.target.stage,
    pass.target.stage.hasParts ? skipped : [],
  );
  const shape = await store.inspect(table);
  const stale = await whyStale(store, pass.target.stage, shape);
  if (stale)
    throw new Error(
      `The rows can't be published: since they were read, ${stale}. Run the job again.`,
    );

  if (!shape) {
    if (broken.length > 0 && (await staged.count()) === 0) return endUnpublished(releasing, pass);
    // A pass that will go on needs its stage, and not every database can rename several tables in one
    // transaction. Those loads are published as into empty tables.
    const goesOn = ended.brokeOff === true && job.checkpoint?.bookmark !== undefined;
    if (!goesOn && !pass.target.stage.children) {
      report(releasing, 'PUBLISHING');
      const loaded = await loadFirst(releasing, staged, judged);
      if (loaded) return loaded;
    }
  }
  return planAndPublish(releasing, staged, judged);
}

async function planAndPublish(
  releasing: Releasing,
  staged: StagedRows,
  { verdicts, notes }: Judged,
): Promise<RunOutcome> {
  const { request, approves } = releasing;
  const { job, task } = request;
  report(releasing, 'PLANNING');
  const planned = await makePlans(releasing, staged);
  planned[0].verdicts.unshift(...verdicts);

  report(releasing, 'AUDITING');
  const plans = await review(releasing, planned);
  const [own] = plans;
  const findings = approves
    ? job.state!.held!.findings
    : plans.flatMap(({ audit }) => audit.findings);
  const holds = plans.some(({ audit, options }) =>
    audit.findings.some(({ kind }) => kind === 'SHRANK' || options.audit !== 'warn'),
  );
  const isHeld = holds && !approves && !task.force;
  const read = releasing.ended.pass;
  const sourceTime = await sourceTimeAfter(releasing, own);
  const pass = { ...read, stats: { ...read.stats, sourceTime } };
  if (findings.length > 0 && !isHeld && !approves) {
    const reason = `Published in spite of the audit: ${findings.map(({ message }) => message).join(' ')}`;
    own.verdicts.push({ status: 'SUCCESS', reason });
  }

  const reviewed = { plans, pass, findings, notes };
  if (job.isPreview) return previewPass(releasing, reviewed, isHeld);
  if (isHeld) return hold(releasing, plans, withCounts(pass, plans), findings);
  report(releasing, 'PUBLISHING');
  return { ...(await publishPass(releasing, reviewed)), findings: approves ? undefined : findings };
}

async function judgeSource({ request, table, options, ended }: Releasing): Promise<Judged> {
  const { store, job, task } = request;
  // A mirror has guards of its own, and a pass that asks for less than all may get nothing.
  if (options.mode === 'mirror' || ended.incremental || ended.pass.hasParams)
    return { verdicts: [] };
  const accepts = task.force || options.maxShrink === 1;
  return judgeEmptiness(store, ended, notesOn(table, job.state), accepts);
}

/** The newest time that the table will have. */
async function sourceTimeAfter(
  { request, options, ended }: Releasing,
  planned: Planned,
): Promise<number | undefined> {
  const { timeColumn } = options;
  const { sourceTime, counts } = ended.pass.stats;
  const isWholeTable =
    planned.swept && !planned.shifted && counts.rejected === 0 && planned.verdicts.length === 0;
  if (timeColumn === undefined || isWholeTable) return sourceTime;
  const times = { known: request.job.state?.clocks?.sourceTime ?? undefined, now: request.now() };
  const stays = await newestThatStays(planned.plan, planned.table, timeColumn, times);
  return stays === undefined ? sourceTime : Math.max(stays, sourceTime ?? stays);
}

function endUnpublished(
  releasing: Releasing,
  read: TablePass,
  why: Verdict[] = [],
): Promise<RunOutcome> {
  const { job } = releasing.request;
  const verdicts = [...why, UNPUBLISHED];
  const counts = { ...read.stats.counts, inserted: 0, updated: 0, deleted: 0 };
  const pass = { ...read, stats: { ...read.stats, counts } };
  if (!releasing.approves) {
    return job.transaction(() => saveEnding(releasing, { pass, verdicts }));
  }
  // The release stays held.
  const verdict = combined([
    verdictOnRejections(pass.stats, releasing.ended.maxRejectedRatio),
    ...verdicts,
  ]);
  return Promise.resolve({
    ...verdict,
    counts,
    ...reported(pass.stats),
    changed: false,
  });
}

function report({ request, ended }: Releasing, step: RunStep): void {
  const { counts } = ended.pass.stats;
  request.reportProgress({ step, done: counts.read, total: counts.read, counts });
}
