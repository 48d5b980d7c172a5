// A run's counts are net, a key at a time, and those of all its tables together. Rejections are judged
// for each table alone, so that many good children don't make up for bad parents, nor the other way.
import { countsAsFresh, noCounts, type RunCounts } from '../../protocol/outcome';
import { counted } from '../../support/words';
import type { PassStats } from '../../data/job-state';
import { withRefused } from '../pass/rejections';
import { verdictOnRejections, type Verdict } from '../pass/verdict';
import type { TableEnd } from './ending';
import { NUMBER, opIs } from './plan/plan';
import type { PerTable, Planned } from './plan/planned';
import { changesIn } from './publish/publish';
import { refusedRows, verdictOnStaying } from './publish/refusals';
import { stagesIn, type TablePass } from './state';

/** Nothing is published. Inside a publish, it rolls that back. */
export class TooManyRejected extends Error {
  constructor(
    readonly pass: TablePass,
    /** They name the table, where the pass as a whole has few enough. */
    readonly verdicts: Verdict[],
  ) {
    super();
  }
}

/** The pass as each of its tables saw it. */
function apart({ stats, target }: TablePass): PassStats[] {
  const children = target.stage?.children ?? [];
  const theirs = children.reduce((sum, { rejected }) => sum + rejected, 0);
  const counts = { ...stats.counts, rejected: stats.counts.rejected - theirs };
  return [
    { ...stats, counts, invalid: stats.invalid - theirs },
    ...children.map(({ items, rejected }) => ({
      ...{ ...stats, offered: items, accepted: items - rejected, invalid: rejected },
      counts: { ...noCounts(), read: items, rejected },
    })),
  ];
}

function together(pass: TablePass, passes: readonly PassStats[]): TablePass {
  const sum = (of: (stats: PassStats) => number | undefined): number =>
    passes.reduce((total, stats) => total + (of(stats) ?? 0), 0);
  const counts = noCounts();
  for (const name of Object.keys(counts) as (keyof RunCounts)[])
    counts[name] = sum((stats) => stats.counts[name]);
  const stats = {
    ...passes[0]!,
    counts,
    offered: sum(({ offered }) => offered),
    accepted: sum(({ accepted }) => accepted),
    invalid: sum(({ invalid }) => invalid),
    excused: sum(({ excused }) => excused),
  };
  return { ...pass, stats };
}

/** The pass with the items of its lists counted too. */
export function withItems(pass: TablePass): TablePass {
  return pass.target.stage?.children ? together(pass, apart(pass)) : pass;
}

/** Before anything is planned. */
export function refuseIfTooManyRejected(pass: TablePass, ratio: number): void {
  refuseIfAnyHasTooMany(apart(pass), withItems(pass), ratio);
}

function refuseIfAnyHasTooMany(passes: PassStats[], all: TablePass, ratio: number): void {
  if (!countsAsFresh(verdictOnRejections(all.stats, ratio))) throw new TooManyRejected(all, []);
  for (const [at, pass] of passes.entries()) {
    const { status, reason } = verdictOnRejections({ ...pass, rejectedRows: [] }, ratio);
    if (countsAsFresh({ status })) continue;
    const { table } = stagesIn(all.target.stage!)[at]!.layout;
    throw new TooManyRejected(all, [{ status, reason: `In ${table}, ${reason}` }]);
  }
}

/** The pass with what its plans would do. */
export function withCounts(pass: TablePass, plans: PerTable<Planned>): TablePass {
  return together(
    pass,
    apart(pass).map((own, at) => countedBy(own, plans[at]!)),
  );
}

function countedBy(stats: PassStats, { offered, staged, tally }: Planned): PassStats {
  const { insert, update, duplicate, filtered, refused } = tally;
  const { read, filtered: leftOut, rejected } = stats.counts;
  const { removals = 0, retried = 0, hasParents } = staged.record;
  const counts = {
    ...changesIn(tally),
    // The items of a parent that doesn't stand are left out with it.
    read: hasParents ? offered + rejected : read + retried,
    unchanged: Math.max(
      offered - insert - update - duplicate - filtered - refused - Math.min(removals, tally.delete),
      0,
    ),
    duplicates: duplicate,
    filtered: leftOut + filtered,
    rejected: rejected + refused,
  };
  const accepted = (stats.accepted ?? 0) + retried - filtered - refused;
  return { ...stats, counts, accepted, invalid: stats.invalid + refused };
}

/** What became of the rows of plans that were carried out. Throws if the database refused too many. */
export async function settle(
  read: TablePass,
  plans: PerTable<Planned>,
  maxRejectedRatio: number,
): Promise<TableEnd> {
  const passes = apart(read).map((own, at) => countedBy(own, plans[at]!));
  const verdicts = plans.flatMap((planned) => planned.verdicts);
  for (const [at, { plan, table, tally, staged }] of plans.entries()) {
    if (tally.refused > 0) {
      const refused = await refusedRows(plan, table);
      Object.assign(passes[0]!, withRefused(passes[0]!, refused, tally.refused));
      // Rows of earlier passes must not keep this one's from being published.
      const { retried = 0 } = staged.record;
      const again = await plan.count(`${opIs('refused')} AND p.${NUMBER} <= ${retried}`);
      passes[at]!.excused = again;
      if (again > 0) {
        const reason = `The database still refuses ${counted(again, 'row')} of an earlier run, which each run tries again: ${refused[0]!.location}. ${refused[0]!.reason}`;
        verdicts.push({ status: 'PARTIAL', reason });
      }
    }
    const advice = at > 0 ? '' : 'To mark such rows instead, set missing: { set: { … } }.';
    verdicts.push(...(await verdictOnStaying(plan, table, tally.staying, advice)));
  }
  const pass = together(read, passes);
  if (plans.some(({ tally }) => tally.refused > 0))
    refuseIfAnyHasTooMany(passes, pass, maxRejectedRatio);
  const [{ swept, shifted, mode }] = plans;
  // Another job may add rows at any time, which an unchanged source could then fill.
  return { pass, verdicts, swept, unsettled: shifted || mode === 'update' };
}
