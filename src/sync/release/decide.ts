// What becomes of a release. Nothing here reads or writes: prepare.ts gathers the facts, and the
// caller acts on the decision.
import type { TableOptions } from '../../job/targets/table';
import type { Finding, FindingKind, Holding } from '../../protocol/release';
import type { Verdict } from '../pass/verdict';
import { allTables, type Tables } from './tables';

/** These hold whatever the table's `audit` says. */
const ALWAYS_HOLDING: FindingKind[] = ['SHRANK', 'FAILED_CHECK'];

export interface JudgedTable {
  options: Pick<TableOptions, 'audit'>;
  findings: Finding[];
}

export interface Facts extends Tables<JudgedTable> {
  force: boolean;
  /** Present if a table has too many rejected rows. It may be empty, as the counts say why. */
  rejections?: Verdict[];
  /** What it would hold is the very release that this run's discard turned down. */
  discardedBy?: string;
}

export interface Decision {
  /** `refuse` keeps nothing, and `hold` keeps all of it for a decision. */
  type: 'publish' | 'hold' | 'refuse';
  /** The findings whose rows wait. With `publish`, all other rows are published. */
  holding: Finding[];
  /** Those that would have held something, but for `force` or `audit: 'warn'`. */
  overruled: Finding[];
  /** Every finding, and what the run says of those that hold nothing. */
  findings: Finding[];
  verdicts: Verdict[];
}

export function holdingOf(
  { kind, holds }: Finding,
  { audit }: JudgedTable['options'],
  force: boolean,
): Holding {
  return force || (audit === 'warn' && !ALWAYS_HOLDING.includes(kind)) ? 'nothing' : holds;
}

/** The findings that hold so much. */
export function thatHold(holding: Holding, facts: Facts): Finding[] {
  return allTables(facts).flatMap(({ findings, options }) =>
    findings.filter((finding) => holdingOf(finding, options, facts.force) === holding),
  );
}

export const inWords = (findings: readonly Finding[]): string =>
  findings.map(({ message }) => message).join(' ');

export function decide(facts: Facts): Decision {
  const { rejections, discardedBy } = facts;
  const findings = allTables(facts).flatMap((table) => table.findings);
  const none = { holding: [], overruled: [], findings };
  if (rejections) return { ...none, type: 'refuse', findings: [], verdicts: rejections };

  const [whole, rows] = [thatHold('release', facts), thatHold('rows', facts)];
  const verdicts: Verdict[] = [];
  if (discardedBy !== undefined) {
    const reason = `The source still gives what was discarded in run ${discardedBy}. To publish it after all, run once with force.`;
    verdicts.push({ status: 'INCOMPLETE', reason });
    if (whole.length > 0) return { ...none, type: 'refuse', verdicts };
  }
  if (whole.length > 0) return { ...none, type: 'hold', holding: [...whole, ...rows], verdicts };

  const news = findings.filter(({ holds }) => holds === 'nothing');
  const overruled = thatHold('nothing', facts).filter((finding) => !news.includes(finding));
  if (overruled.length > 0) {
    const reason = `Published in spite of the audit: ${inWords(overruled)}`;
    verdicts.push({ status: 'SUCCESS', reason });
  }
  if (news.length > 0) verdicts.push({ status: 'SUCCESS', reason: inWords(news) });
  // A part that has shrunk was not read as it should be, so the job is not fresh without it.
  if (rows.some(({ kind }) => kind === 'SHRANK')) verdicts.push({ status: 'INCOMPLETE' });
  const holding = discardedBy === undefined ? rows : [];
  return { type: 'publish', holding, overruled, findings, verdicts };
}
