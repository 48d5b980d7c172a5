import {
  countsAsFresh,
  judgeRejections,
  type RejectedRow,
  type RejectionCause,
  type RunOutcome,
} from '../../protocol/outcome';
import { clipped, counted, listed } from '../../support/words';
import type { PassStats } from '../../data/job-state';
import type { SourceEnd } from '../sources/source';

export type Verdict = Pick<RunOutcome, 'status' | 'reason'>;

const SEVERITY = ['SUCCESS', 'PARTIAL', 'INCOMPLETE', 'FAILED'];
const PARTS_NAMED = 3;
const CAUSES_NAMED = 2;
const LONGEST_QUOTE = 200;

/** The worst status, with every reason: those of the worst first. */
export function combined(verdicts: readonly Verdict[]): Verdict {
  const ranked = verdicts.toSorted(
    (a, b) => SEVERITY.indexOf(b.status) - SEVERITY.indexOf(a.status),
  );
  const reasons = ranked.flatMap(({ reason }) => (reason ? [sentence(reason)] : []));
  return { status: ranked[0]?.status ?? 'SUCCESS', reason: reasons.join(' ') || undefined };
}

export function withRemark(outcome: RunOutcome, reason: string | undefined): RunOutcome {
  return reason ? { ...outcome, ...combined([outcome, { status: 'SUCCESS', reason }]) } : outcome;
}

export function verdictOnRejections(stats: PassStats, maxRatio: number): Verdict {
  const { counts, rejectedRows, rejectionCauses = [], accepted, excused = 0 } = stats;
  // A transform that fans rows out makes more than were read.
  const { inserted, updated, unchanged, filtered, duplicates } = counts;
  const rejected = counts.rejected - excused;
  const total = (accepted ?? inserted + updated + unchanged + duplicates) + filtered + rejected;
  const ofAll = judgeRejections(rejected, total, maxRatio);
  // Rows that a transform leaves out must not make up for those that the target can't take.
  const ofOffered = judgeRejections(stats.invalid - excused, stats.offered, maxRatio);
  const verdict = countsAsFresh(ofAll) && !countsAsFresh(ofOffered) ? ofOffered : ofAll;
  const [first] = rejectedRows;
  return first && rejected > 0
    ? { ...verdict, reason: `${verdict.reason} ${quoted(first)}${otherCauses(rejectionCauses)}` }
    : verdict;
}

export function verdictOnSource({ incomplete, shifted, remark, parts = [] }: SourceEnd): Verdict {
  const broken = parts.filter((part) => part.incomplete !== undefined);
  const verdicts: Verdict[] = [{ status: 'SUCCESS', reason: shifted ?? remark }];
  if (incomplete !== undefined) verdicts.push({ status: 'INCOMPLETE', reason: incomplete });
  if (broken.length > 0) {
    const names = listed(broken.map(({ name }) => name));
    const causes = broken
      .slice(0, PARTS_NAMED)
      .map((part) => sentence(`${part.name}: ${part.incomplete}`));
    const reason = `${broken.length} of ${counted(parts.length, 'part')} not read whole (${names}). ${causes.join(' ')}`;
    verdicts.push({ status: 'INCOMPLETE', reason });
  }
  return combined(verdicts);
}

/** Undefined if any row reached the target. A filter on a renamed column lets none through. */
export function whyNoRows({ counts }: PassStats): string | undefined {
  const { read, filtered, inserted, updated, unchanged } = counts;
  if (read === 0) return 'The source gave no rows.';
  if (filtered === 0 || inserted + updated + unchanged > 0) return undefined;
  return `All that the source gave was filtered out: ${counted(read, 'row')}.`;
}

function quoted({ location, column, value, reason }: RejectedRow): string {
  const place = [location, column && `column ${column}`].filter(Boolean).join(', ');
  const shown = value && value.length <= LONGEST_QUOTE ? ` (${JSON.stringify(value)})` : '';
  return `The first is at ${place}${shown}: ${sentence(clipped(reason, 2 * LONGEST_QUOTE))}`;
}

/** The commonest causes beside that of the first rejected row. */
function otherCauses([, ...others]: RejectionCause[]): string {
  const commonest = others.toSorted((a, b) => b.count - a.count).slice(0, CAUSES_NAMED);
  const sentences = commonest.map(({ count, column, reason, examples }) => {
    const place = [examples[0]?.location, column && `column ${column}`].filter(Boolean).join(', ');
    return ` Also ${counted(count, 'row')} from ${place}: ${sentence(clipped(reason, LONGEST_QUOTE))}`;
  });
  return sentences.join('');
}

function sentence(text: string): string {
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
