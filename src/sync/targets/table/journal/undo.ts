// An undo puts a job's rows back as they were before one of its releases, and so undoes its later
// ones too. It is a release like any other: a plan, made from the journal, is published and journaled.
import type { TableTarget } from '../../../../job/targets/table';
import { noCounts, type RunOutcome } from '../../../../protocol/outcome';
import type { ReleaseRecord, RunRef } from '../../../../protocol/release';
import { counted, listed } from '../../../../support/words';
import { stamped } from '../../../pass/conclusion';
import { NEVER } from '../../../pass/job-state';
import { combined, type Verdict } from '../../../pass/verdict';
import type { JobTable } from '../job-table';
import { Plan, type Tally } from '../plan/plan';
import { PlanView } from '../plan/view';
import { foreseeRefusals } from '../publish/apply';
import { changesIn, openJournal, publishPlan } from '../publish/publish';
import { namedRows, refusedRows, verdictOnStaying } from '../publish/refusals';
import { notesOn, withoutHold, withReleases, type TableRequest, type TableState } from '../state';
import { changeCount, Registry, type Release, type ReleaseDetails } from './registry';
import { planUndo, tableToRestore } from './undo-plan';

/** Deletes come first, since a row that comes back may need the key or a value that they free. */
const ORDER = ['delete', 'update', 'insert'] as const;
const KEYS_NAMED = 5;
const MOST_RECORDS = 1000;

export async function undo(
  request: TableRequest,
  { name, options }: TableTarget,
  run: RunRef,
): Promise<RunOutcome> {
  const { store, job, task } = request;
  const registry = new Registry(store, name);
  const ofJob = registry.ofJob(task.job.name);
  const known = (await registry.record()) ? await registry.releases(ofJob) : [];
  const start = known.findIndex(({ run: own, heldRun }) =>
    [own.fence, heldRun?.fence].includes(run.fence),
  );
  const undone = start < 0 ? [] : known.slice(start);
  refuseIfOutOfReach(run, undone);
  const first = undone[0]!;
  const details = await detailsOf(registry, undone);
  const table = await tableToRestore(store, name, details.all);
  const plan = await Plan.create(request, table);
  const fill = (): Promise<void> => planUndo(plan, table, { registry, ofJob, first });

  if (job.isPreview) {
    await fill();
    await foreseeRefusals(plan, table, ORDER);
    const outcome = await outcomeOf(plan, table, await plan.tally(), undone, 'would be');
    return { ...outcome, changed: false, preview: await new PlanView(plan, table).preview() };
  }

  const journal = await openJournal(request, table, options);
  return job.turn(name, async () => {
    // Planned in the turn, so that what it leaves alone is what others have changed up to now.
    if (!(await registry.details(first.number))) refuseIfOutOfReach(run, []);
    await fill();
    const { tally, release } = await publishPlan(request, {
      ...{ plan, table, journal, options, order: ORDER, restores: true, mostRefused: Infinity },
      release: { undoes: first.number },
    });
    const outcome = await outcomeOf(plan, table, tally, undone, 'were');
    // An undo that found nothing to put back is no release, but what it names is still undone.
    const all = [...known, release ?? { ...first, number: Infinity, undoes: first.number }];
    const records = recordsAfter(all);
    const state = restored(request, name, details, release);
    await job.save({ state: withReleases(state, ...records), checkpoint: null });
    const readAt = state.clocks?.readAt ?? undefined;
    return { ...outcome, publication: release && 'PUBLISHED', readAt };
  });
}

function refuseIfOutOfReach(run: RunRef, undone: readonly Release[]): void {
  const mark = undone.find((release) => release.mark);
  if (undone.length > 0 && !mark) return;
  const why = !mark
    ? 'the journal holds no release of it. It changed nothing, or is older than keepChanges or the size of the journal allows'
    : mark.mark === 'first load'
      ? 'it was the first load, so there is no earlier table. To start over, drop the table'
      : `run ${mark.run.id} was published with keepChanges: false, so its changes are not on record`;
  throw new Error(`Run ${run.id} can't be undone: ${why}.`);
}

interface Details {
  /** Of the first release, and of each later one whose columns are not those of the one before. */
  all: ReleaseDetails[];
  audit?: ReleaseDetails['audit'];
}

async function detailsOf(registry: Registry, undone: readonly Release[]): Promise<Details> {
  const found: Details = { all: [] };
  const shapeOf = ({ layout, columns }: ReleaseDetails): string =>
    JSON.stringify([layout, columns]);
  for (const { number } of undone) {
    const details = (await registry.details(number))!;
    found.audit ??= details.audit;
    const last = found.all.at(-1);
    if (!last || shapeOf(last) !== shapeOf(details)) found.all.push(details);
  }
  return found;
}

/** The job's state with the progress of the data that now stands. */
function restored(
  request: TableRequest,
  table: string,
  { all, audit }: Details,
  release?: Release,
): TableState {
  const state = withoutHold(stamped(request.job.state ?? {}, request), 'DISCARDED');
  const { memory, caughtUp, epoch, clocks = NEVER } = all[0]!.before;
  const notes = notesOn(table, state);
  return {
    ...{ ...state, memory, caughtUp, epoch, swept: false },
    clocks: { ...clocks, changedAt: release?.publishedAt ?? state.clocks!.changedAt },
    // The audit forgets what a release taught it that was published in spite of it.
    notes: {
      ...notes,
      audit: audit ?? notes.audit,
      undo: release?.number,
      owed: undefined,
      expectsRows: false,
    },
  };
}

/** A release is undone if a later undo that still stands has taken it back. */
function recordsAfter(releases: readonly Release[]): ReleaseRecord[] {
  const records: ReleaseRecord[] = [];
  let undoneFrom = Infinity;
  let reach = releases.at(-1)!.undoes!;
  for (const [back, { number, run, heldRun, changes, publishedAt, undoes }] of releases
    .toReversed()
    .entries()) {
    if (number < reach || records.length >= MOST_RECORDS) break;
    reach = Math.min(reach, undoes ?? reach);
    const publication = back > 0 && number >= undoneFrom ? 'UNDONE' : 'PUBLISHED';
    if (publication === 'PUBLISHED' && undoes !== undefined) undoneFrom = undoes;
    if (number === Infinity) continue;
    records.push({ run, publication, changes, publishedAt });
    if (heldRun) records.push({ run: heldRun, publication, changes });
  }
  return records;
}

async function outcomeOf(
  plan: Plan,
  table: JobTable,
  tally: Tally,
  undone: readonly Release[],
  tense: 'were' | 'would be',
): Promise<RunOutcome> {
  const changes = changesIn(tally);
  const runs = listed([...new Set(undone.map(({ run }) => run.id))], KEYS_NAMED);
  const verdicts: Verdict[] = [
    {
      status: 'SUCCESS',
      reason: `The changes of ${undone.length === 1 ? 'run' : 'runs'} ${runs} ${tense} taken back.`,
    },
    ...(await verdictOnStaying(plan, table, tally.staying, '')),
  ];
  if (tally.conflict > 0) {
    const keys = (await namedRows(plan, table, 'conflict', KEYS_NAMED)).map(({ key }) => key);
    const more = tally.conflict > keys.length ? ' and others' : '';
    const reason = `Left alone, since someone else has changed ${tally.conflict === 1 ? 'it' : 'them'}: ${counted(tally.conflict, 'row')} (${keys.join('; ')}${more}).`;
    verdicts.push({ status: 'PARTIAL', reason });
  }
  const rejectedRows = await refusedRows(plan, table);
  if (rejectedRows[0]) {
    const reason = `${counted(tally.refused, 'row')} can't be put back. The first is at ${rejectedRows[0].location}: ${rejectedRows[0].reason}`;
    verdicts.push({ status: 'PARTIAL', reason });
  }
  const counts = { ...noCounts(), ...changes, rejected: tally.refused };
  return {
    ...combined(verdicts),
    counts,
    rejectedRows,
    changed: changeCount(changes) > 0,
    incremental: true,
  };
}
