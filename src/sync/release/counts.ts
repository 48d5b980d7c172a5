// A run's counts are net, a key at a time, and those of all its tables together. Rejections are judged
// for each table alone, so that many good children don't make up for bad parents, nor the other way.
import type { PassStats } from '../../data/job-state';
import { sql } from '../../data/sql';
import { countsAsFresh, noCounts, type RunCounts } from '../../protocol/outcome';
import { counted } from '../../support/words';
import { withRefused } from '../pass/rejections';
import { verdictOnRejections, type Verdict } from '../pass/verdict';
import { opIs, PLACE } from './plan/plan';
import type { Planned } from './plan/planned';
import { changesIn } from './publish/publish';
import { refusedRows, verdictOnStaying } from './publish/refusals';
import { stagesIn, type ChildStageRecord, type StageRecord, type TablePass } from './state';
import { allTables, mapTables, paired, type Tables } from './tables';

/** The database refused too many rows. Inside a publish, it rolls that back. */
export class TooManyRejected extends Error {
  constructor(
    readonly pass: TablePass,
    readonly verdicts: Verdict[],
  ) {
    super();
  }
}

/** A pass as one of its tables saw it. */
interface Share {
  stage?: StageRecord;
  stats: PassStats;
}

function shareOf({ stats }: TablePass, stage: StageRecord | ChildStageRecord | undefined): Share {
  if (stage && 'list' in stage) {
    const { items, rejected } = stage;
    const counts = { ...noCounts(), read: items, rejected };
    const own = { offered: items, accepted: items - rejected, invalid: rejected };
    return { stage, stats: { ...stats, ...own, counts } };
  }
  const theirs = (stage?.children ?? []).reduce((sum, { rejected }) => sum + rejected, 0);
  const counts = { ...stats.counts, rejected: stats.counts.rejected - theirs };
  return { stage, stats: { ...stats, counts, invalid: stats.invalid - theirs } };
}

/** With what the plan would do, or has done. */
function plannedShare(pass: TablePass, { offered, staged, tally, mode }: Planned): Share {
  const { stage, stats } = shareOf(pass, staged.record);
  const { insert, update, duplicate, rival, filtered, held } = tally;
  const { read, filtered: leftOut, rejected } = stats.counts;
  const { removals = 0, retried = 0, hasParents } = staged.record;
  const lost = tally.refused + (mode === 'mirror' ? rival : 0);
  const removed = Math.min(removals, tally.delete + tally.missed);
  const others = insert + update + duplicate + rival + filtered + held + tally.refused + removed;
  const counts = {
    ...noCounts(),
    ...changesIn(tally),
    // The items of a parent that doesn't stand are left out with it.
    read: hasParents ? offered + rejected : read + retried,
    unchanged: Math.max(offered - others, 0),
    duplicates: duplicate + (mode === 'mirror' ? 0 : rival),
    filtered: leftOut + filtered,
    rejected: rejected + lost,
  };
  const accepted = (stats.accepted ?? 0) + retried - filtered - lost;
  return { stage, stats: { ...stats, counts, accepted, invalid: stats.invalid + lost } };
}

function sharesOf(pass: TablePass, tables?: Tables<Planned>): Share[] {
  if (tables) return allTables(tables).map((planned) => plannedShare(pass, planned));
  const { stage } = pass.target;
  return (stage ? stagesIn(stage) : [undefined]).map((one) => shareOf(pass, one));
}

function together(pass: TablePass, shares: readonly Share[]): TablePass {
  if (shares.length === 1) return { ...pass, stats: shares[0]!.stats };
  const sum = (of: (stats: PassStats) => number | undefined): number =>
    shares.reduce((total, { stats }) => total + (of(stats) ?? 0), 0);
  const counts = noCounts();
  for (const name of Object.keys(counts) as (keyof RunCounts)[])
    counts[name] = sum((stats) => stats.counts[name]);
  const stats = {
    ...{ ...pass.stats, counts },
    offered: sum(({ offered }) => offered),
    accepted: sum(({ accepted }) => accepted),
    invalid: sum(({ invalid }) => invalid),
    excused: sum(({ excused }) => excused),
  };
  return { ...pass, stats };
}

/** The pass with the items of its lists counted too, and with what its plans would do. */
export function withCounts(pass: TablePass, tables?: Tables<Planned>): TablePass {
  return together(pass, sharesOf(pass, tables));
}

/** Undefined if there are few enough. A verdict names the table, where the pass as a whole has few. */
export function tooManyRejected(
  pass: TablePass,
  ratio: number,
  tables?: Tables<Planned>,
): Verdict[] | undefined {
  const rivals = tables ? allTables(tables).flatMap(({ rivals }) => rivals?.verdict ?? []) : [];
  return judgeShares(pass, sharesOf(pass, tables), ratio)?.concat(rivals);
}

function judgeShares(pass: TablePass, shares: Share[], ratio: number): Verdict[] | undefined {
  if (!countsAsFresh(verdictOnRejections(together(pass, shares).stats, ratio))) return [];
  for (const { stage, stats } of shares) {
    const { status, reason } = verdictOnRejections({ ...stats, rejectedRows: [] }, ratio);
    if (!countsAsFresh({ status }))
      return [{ status, reason: `In ${stage!.layout.table}, ${reason}` }];
  }
  return undefined;
}

/** The pass with its rivals among the rejected rows, where they count as such. */
export function withRivals(pass: TablePass, tables: Tables<Planned>): TablePass {
  let { stats } = pass;
  for (const { rivals, tally, mode } of allTables(tables)) {
    if (!rivals || mode !== 'mirror') continue;
    const cause = 'Another row has its key, and other values.';
    stats = { ...stats, ...withRefused(stats, rivals.rows, tally.rival, cause) };
  }
  return { ...pass, stats };
}

/** All that the run says of its plans, whatever becomes of them. */
export function verdictsOn(release: Tables<Planned> & { verdicts: Verdict[] }): Verdict[] {
  const ofTables = allTables(release).flatMap(({ verdicts, rivals }) =>
    verdicts.concat(rivals?.verdict ?? []),
  );
  return [...release.verdicts, ...ofTables];
}

/** What became of the rows of plans that were carried out. Throws if the database refused too many. */
export async function settle(
  release: Tables<Planned> & { pass: TablePass; verdicts: Verdict[] },
  maxRejectedRatio: number,
): Promise<{ pass: TablePass; verdicts: Verdict[] }> {
  const verdicts = verdictsOn(release);
  let { stats } = release.pass;
  const excused = await mapTables(release, async ({ plan, table, tally, staged }) => {
    let again = 0;
    if (tally.refused > 0) {
      const refused = await refusedRows(plan, table);
      const cause = 'The database refused the row.';
      stats = { ...stats, ...withRefused(stats, refused, tally.refused, cause) };
      // Rows of earlier passes must not keep this one's from being published.
      again = await plan.count(
        sql`${opIs('refused')} AND ${PLACE} <= ${staged.record.retried ?? 0}`,
      );
      if (again > 0) {
        const reason = `The database still refuses ${counted(again, 'row')} of an earlier run, which each run tries again: ${refused[0]!.location}. ${refused[0]!.reason}`;
        verdicts.push({ status: 'PARTIAL', reason });
      }
    }
    const advice = table.layout.inherited
      ? ''
      : 'To mark such rows instead, set missing: { set: { … } }.';
    verdicts.push(...(await verdictOnStaying(plan, table, tally.staying, advice)));
    return again;
  });
  const read = { ...release.pass, stats };
  const shares = paired(release, excused).map(([planned, again]) => {
    const share = plannedShare(read, planned);
    return { ...share, stats: { ...share.stats, excused: again } };
  });
  const pass = together(read, shares);
  const rejections = judgeShares(read, shares, maxRejectedRatio);
  if (rejections) throw new TooManyRejected(pass, rejections);
  return { pass, verdicts };
}
