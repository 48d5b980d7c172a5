// What happens once a pass has been staged:
//
//   stage ──→ plan ──→ audit ──→ publish, with the journal
//                        └──→ hold
//
// An approval goes the same way with the held stage, and a preview stops short of publishing.
import { countsAsFresh, type RunOutcome } from '../../../protocol/outcome';
import type { RunStep } from '../../../protocol/messages';
import { messageOf } from '../../../support/errors';
import { counted } from '../../../support/words';
import { combined, verdictOnRejections, type Verdict } from '../../pass/verdict';
import { reported, withRefused } from '../../pass/rejections';
import type { TableShape } from '../../stores/table';
import type { Audit } from './audit/audit';
import { isPartial, saveEnding, type Releasing, type TableEnd } from './ending';
import { loadFirst } from './first-load';
import { columnsToAdd, makeFit } from './fit';
import { hold } from './hold';
import { JobTable } from './job-table';
import { pruneJournal } from './journal/prune';
import { changeCount } from './journal/registry';
import { StagedRows } from './plan/compare';
import { judgeEmptiness } from './plan/empty-source';
import { makePlan, type Planned } from './plan/make-plan';
import { NUMBER, opIs, type Tally } from './plan/plan';
import { newestThatStays } from './plan/source-time';
import { PlanView } from './plan/view';
import { foreseeRefusals } from './publish/apply';
import { catchUp, changesIn, openJournal, publishPlan } from './publish/publish';
import { refusedRows, verdictOnStaying } from './publish/refusals';
import { review } from './review';
import { whyStale } from './stage';
import { notesOn, type TablePass } from './state';

/** Updates come first, since one may free a unique value that a new row takes. */
const ORDER = ['update', 'insert', 'delete'] as const;
const UNPUBLISHED: Verdict = { status: 'SUCCESS', reason: 'Nothing was published.' };

type Judged = Pick<TableEnd, 'verdicts' | 'notes'>;

/** Rolls a publish back. */
class TooManyRefused extends Error {
  constructor(readonly pass: TablePass) {
    super();
  }
}

export async function release(releasing: Releasing): Promise<RunOutcome> {
  const { request, table } = releasing;
  const outcome = await decide(releasing).catch((error: unknown) => {
    if (error instanceof TooManyRefused) return endUnpublished(releasing, error.pass);
    throw error;
  });
  if (!request.job.isPreview && !request.context.signal.aborted) {
    await pruneJournal(request, table).catch((error: unknown) =>
      request.context.log.warn(`The journal could not be pruned: ${messageOf(error)}`),
    );
  }
  return outcome;
}

async function decide(releasing: Releasing): Promise<RunOutcome> {
  const { request, table, options, ended } = releasing;
  const { store, job, task } = request;
  const { pass, end } = ended;
  const partial = isPartial(options);
  const readEnough = countsAsFresh(verdictOnRejections(pass, ended.maxRejectedRatio));
  if (!readEnough || (end.incomplete !== undefined && !partial && !releasing.approves)) {
    return endUnpublished(releasing, pass);
  }
  const judged = await judgeSource(releasing);
  if (!pass.stage) return job.transaction(() => saveEnding(releasing, { ...judged, pass }));

  const broken = (end.parts ?? []).filter(({ incomplete }) => incomplete !== undefined);
  const skipped = partial || task.force ? [] : broken.map(({ name }) => name);
  if (skipped.length > 0) {
    const reason =
      'Each keeps its old rows. A run with force accepts what it gave, and deletes nothing of it.';
    judged.verdicts.push({ status: 'SUCCESS', reason });
  }
  const staged = new StagedRows(store, pass.stage, pass.stage.hasParts ? skipped : []);
  let shape = await store.inspect(table);
  const stale = await whyStale(store, pass.stage, shape);
  if (stale)
    throw new Error(
      `The rows can't be published: since they were read, ${stale}. Run the job again.`,
    );

  if (!shape) {
    if (broken.length > 0 && (await staged.count()) === 0) return endUnpublished(releasing, pass);
    report(releasing, 'PUBLISHING');
    // A pass that will go on needs its stage, so it is published as into an empty table.
    const goesOn = ended.brokeOff === true && pass.position !== undefined;
    const loaded = goesOn ? undefined : await loadFirst(releasing, staged, judged);
    if (loaded) return loaded;
    shape = await makeFit(pass.stage.layout, request);
  }
  return planAndPublish(releasing, staged, shape, judged);
}

async function planAndPublish(
  releasing: Releasing,
  staged: StagedRows,
  shape: TableShape,
  judged: Judged,
): Promise<RunOutcome> {
  const { request, options, approves } = releasing;
  const { job, task } = request;
  const newColumns = columnsToAdd(staged.record.layout, shape).map(({ name }) => name);
  report(releasing, 'PLANNING');
  const planned = await makePlan(releasing, staged, shape);
  const { plan, table } = planned;
  planned.verdicts.unshift(...judged.verdicts);

  report(releasing, 'AUDITING');
  const size = await table.size();
  const audit = await review(releasing, planned, size);
  const findings = approves ? job.state!.held!.findings : audit.findings;
  const holds = findings.some(({ kind }) => kind === 'SHRANK' || options.audit !== 'warn');
  const isHeld = holds && !approves && !task.force;
  const pass = { ...releasing.ended.pass, sourceTime: await sourceTimeAfter(releasing, planned) };
  if (findings.length > 0 && !isHeld && !approves) {
    const reason = `Published in spite of the audit: ${findings.map(({ message }) => message).join(' ')}`;
    planned.verdicts.push({ status: 'SUCCESS', reason });
  }

  if (!job.isPreview) {
    if (isHeld) return hold(releasing, planned, withCounts(pass, planned, planned.tally), findings);
    report(releasing, 'PUBLISHING');
    const outcome = await publish(
      releasing,
      planned,
      pass,
      { ...audit, findings },
      { ...judged, size },
    );
    return { ...outcome, findings: approves ? undefined : findings };
  }
  await foreseeRefusals(
    plan,
    table,
    ORDER.filter((change) => planned.tally[change] > 0),
  );
  const end = await settle(releasing, planned, pass, await plan.tally());
  const outcome = isHeld
    ? await hold(releasing, planned, end.pass, findings)
    : await saveEnding(releasing, end);
  const preview = { ...(await new PlanView(plan, table).preview()), newColumns };
  return { ...outcome, findings, preview, publication: undefined };
}

async function publish(
  releasing: Releasing,
  planned: Planned,
  pass: TablePass,
  audit: Audit,
  judged: Judged & { size: number },
): Promise<RunOutcome> {
  const { request, options, ended, approves, counted: rowsCounted } = releasing;
  const { store, job, task } = request;
  const { plan, notes, mode, staged } = planned;
  const { layout } = planned.table;
  const grows = columnsToAdd(layout, planned.table.shape).length > 0;
  const table = grows
    ? await JobTable.of(store, layout, await makeFit(layout, request))
    : planned.table;
  const changes = changeCount(changesIn(planned.tally)) > 0;
  const journal = changes ? await openJournal(request, table, options) : undefined;
  const overruled = audit.findings.length > 0;

  return job.turn(layout.table, async () => {
    await catchUp(plan, table, mode !== 'update');
    const { tally, record } = await publishPlan(request, {
      ...{ plan, table, journal, options, order: ORDER, counted: rowsCounted },
      mostRefused:
        ended.maxRejectedRatio * (planned.offered + pass.counts.filtered + pass.counts.rejected),
      release: { heldRun: approves ? job.state?.held?.run : undefined },
      audit: overruled ? notesOn(layout.table, job.state).audit : undefined,
    });
    const end = await settle(releasing, { ...planned, table }, pass, tally);
    await notes.follow(plan);

    // A cursor moves past the refused rows, so the stage keeps them for the next pass.
    const owes = ended.incremental && tally.refused > 0 && !ended.brokeOff && !pass.backfill;
    if (owes) {
      await store.run(`DELETE FROM ${staged.record.name} WHERE ${store.dialect.syntax.order.name}
        NOT IN (SELECT p.${NUMBER} FROM ${plan.name} p WHERE ${opIs('refused')})`);
    }
    // An update may bring back a row that was marked as missing.
    const size =
      layout.missing.length > 0 ? await table.size() : judged.size + tally.insert - tally.delete;
    const learned = {
      ...judged.notes,
      audit: audit.remembered(overruled && (approves === true || task.force)),
      ...(planned.swept && { staying: tally.staying }),
      ...(!ended.brokeOff &&
        !pass.backfill && { owed: owes ? { ...staged.record, rows: tally.refused } : undefined }),
    };
    return saveEnding(releasing, { ...end, size, record, notes: learned });
  });
}

/** What became of the plan's rows. Throws if the database refused too many. */
async function settle(
  { ended }: Releasing,
  planned: Planned,
  read: TablePass,
  tally: Tally,
): Promise<TableEnd> {
  const { plan, table, mode, shifted, swept } = planned;
  const { retried = 0 } = planned.staged.record;
  const pass = withCounts(read, planned, tally);
  const verdicts = [...planned.verdicts];
  if (tally.refused > 0) {
    const refused = await refusedRows(plan, table);
    Object.assign(pass, withRefused(pass, refused, tally.refused));
    // Rows of earlier passes must not keep this one's from being published.
    const again = await plan.count(`${opIs('refused')} AND p.${NUMBER} <= ${retried}`);
    pass.excused = again;
    if (again > 0) {
      const reason = `The database still refuses ${counted(again, 'row')} of an earlier run, which each run tries again: ${refused[0]!.location}. ${refused[0]!.reason}`;
      verdicts.push({ status: 'PARTIAL', reason });
    }
    if (!countsAsFresh(verdictOnRejections(pass, ended.maxRejectedRatio)))
      throw new TooManyRefused(pass);
  }
  const advice = 'To mark such rows instead, set missing: { set: { … } }.';
  verdicts.push(...(await verdictOnStaying(plan, table, tally.staying, advice)));
  // Another job may add rows at any time, which an unchanged source could then fill.
  return { pass, verdicts, swept, owesMore: shifted || mode === 'update' };
}

/** Counts are net, a key at a time. */
function withCounts(pass: TablePass, { offered, staged }: Planned, tally: Tally): TablePass {
  const { insert, update, duplicate, filtered, refused } = tally;
  const { read, filtered: leftOut, rejected } = pass.counts;
  const removals = staged.record.removals ?? 0;
  const counts = {
    ...changesIn(tally),
    read: read + (staged.record.retried ?? 0),
    unchanged: Math.max(
      offered - insert - update - duplicate - filtered - refused - Math.min(removals, tally.delete),
      0,
    ),
    duplicates: duplicate,
    filtered: leftOut + filtered,
    rejected: rejected + refused,
  };
  const accepted = (pass.accepted ?? 0) + (staged.record.retried ?? 0) - filtered - refused;
  return {
    ...pass,
    counts: { ...pass.counts, ...counts },
    accepted,
    invalid: pass.invalid + refused,
  };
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
  const { sourceTime, counts } = ended.pass;
  const isWholeTable =
    planned.swept && !planned.shifted && counts.rejected === 0 && planned.verdicts.length === 0;
  if (timeColumn === undefined || isWholeTable) return sourceTime;
  const times = { known: request.job.state?.clocks?.sourceTime ?? undefined, now: request.now() };
  const stays = await newestThatStays(planned.plan, planned.table, timeColumn, times);
  return stays === undefined ? sourceTime : Math.max(stays, sourceTime ?? stays);
}

function endUnpublished(releasing: Releasing, read: TablePass): Promise<RunOutcome> {
  const { job } = releasing.request;
  const pass = { ...read, counts: { ...read.counts, inserted: 0, updated: 0, deleted: 0 } };
  if (!releasing.approves) {
    return job.transaction(() => saveEnding(releasing, { pass, verdicts: [UNPUBLISHED] }));
  }
  // The release stays held.
  const verdict = combined([
    verdictOnRejections(pass, releasing.ended.maxRejectedRatio),
    UNPUBLISHED,
  ]);
  return Promise.resolve({
    ...verdict,
    counts: pass.counts,
    ...reported(pass),
    changed: false,
  });
}

function report({ request, ended }: Releasing, step: RunStep): void {
  const { counts } = ended.pass;
  request.reportProgress({ step, done: counts.read, total: counts.read, counts });
}
