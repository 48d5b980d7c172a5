// Decides which of the rows that a mirror's pass did not meet may go, and takes the others out of
// the plan. Whether the table as a whole shrinks too far is left to the audit.
import { not, PLANNED, raw, sql, TRUE, where, type Sql } from '../../../data/sql';
import type { Finding } from '../../../protocol/release';
import { counted, listed } from '../../../support/words';
import type { Verdict } from '../../pass/verdict';
import { KEYS_CAME_TWICE, type SourceEnd } from '../../sources/source';
import { PART } from '../stage';
import { partList, type Comparison } from './compare';
import { opIs } from './plan';

const PARTS_NAMED = 3;
/** A small part may lose a large share of its rows by chance. */
const FEWEST_LOSSES = 10;
const PLANNED_PART = PLANNED.dot(raw(PART));

export interface GuardRules {
  maxShrink: number;
  force: boolean;
  shifted: boolean;
  /** Rejected rows whose key is not known. */
  keyless: number;
}

export interface Sweep {
  /** Rows may have shifted between pages. */
  shifted: boolean;
  /** No row may go, though some did not come. */
  blocked: boolean;
  /** The parts that lose too much. All their changes wait for a decision. */
  shrunken?: { finding: Finding; rows: Sql };
}

export async function guardRemovals(
  comparison: Comparison,
  end: SourceEnd,
  rules: GuardRules,
): Promise<{ sweep: Sweep; gone: number; verdicts: Verdict[] }> {
  const { plan, table } = comparison;
  const verb = table.layout.missing.length > 0 ? 'marked as missing' : 'deleted';
  const { parts = [] } = end;
  const keep = (rows: Sql): Promise<number> =>
    plan.drop(sql`${opIs('delete', 'missed')} AND ${rows}`);

  // A row of no part that was asked for may belong to one of the broken ones.
  const whole = parts.filter(({ incomplete }) => incomplete === undefined).map(({ name }) => name);
  if (whole.length < parts.length) await keep(not(isOfParts(whole)));

  const verdicts: Verdict[] = [];
  const sweep: Sweep = { shifted: rules.shifted, blocked: false };
  if (end.parts && !rules.force && rules.maxShrink < 1) {
    const losses = await partsThatShrink(comparison, rules.maxShrink);
    if (losses.length > 0) {
      const rows = isOfParts(losses.map(({ part }) => part));
      sweep.shrunken = { finding: onShrunkenParts(losses, rules.maxShrink), rows };
    }
    // Rows that were there before the job read in parts may be those of a part that gave nothing.
    const empty = parts.filter((part) => part.empty).map(({ name }) => name);
    const unknown = empty.length > 0 ? await keep(sql`${PLANNED_PART} = ''`) : 0;
    if (unknown > 0) {
      const reason = `${listed(empty)} gave no rows, so ${counted(unknown, 'row')} of no known part that did not come were kept. If they are really gone, run once with force.`;
      verdicts.push({ status: 'INCOMPLETE', reason });
    }
  }

  const { delete: doomed, missed } = await plan.tally();
  if (rules.keyless > 0 && doomed + missed > 0) {
    await keep(TRUE);
    const reason = `Nothing was ${verb}, though ${counted(doomed + missed, 'row')} did not come: the key of ${counted(rules.keyless, 'rejected row')} could not be read, so it may be any of them.`;
    verdicts.push({ status: 'PARTIAL', reason });
    // A file that is cut within a line ends in such a row, and must not pass for whole.
    const gone = Math.max(doomed + missed - rules.keyless, 0);
    return { sweep: { ...sweep, blocked: true }, gone, verdicts };
  }
  if (rules.shifted && (missed > 0 || end.shifted === undefined)) {
    const cause = end.shifted === undefined ? `${KEYS_CAME_TWICE} ` : '';
    const effect =
      missed > 0
        ? `${counted(missed, 'row')} that did not come will be ${verb} only if the next pass misses them too.`
        : `Only rows that two passes in a row miss are ${verb}.`;
    verdicts.push({ status: 'SUCCESS', reason: cause + effect });
  }
  return { sweep, gone: doomed, verdicts };
}

const isOfParts = (parts: readonly string[]): Sql => sql`${PLANNED_PART} IN (${partList(parts)})`;

interface Loss {
  part: string;
  had: number;
  loses: number;
  isEmpty: boolean;
}

async function partsThatShrink(
  { plan, table, notes, staged }: Comparison,
  maxShrink: number,
): Promise<Loss[]> {
  const byPart = async (part: Sql, from: Sql): Promise<Map<string, number>> => {
    const query = sql`SELECT ${part}, count(*) FROM ${from} GROUP BY 1`;
    return new Map((await plan.store.select(query, ['text', 'integer'])) as [string, number][]);
  };
  const doomed = await byPart(PLANNED_PART, sql`${plan.from} WHERE ${opIs('delete')}`);
  doomed.delete('');
  if (doomed.size === 0) return [];
  const sizes = await byPart(
    notes.part,
    sql`${table.from} ${notes.joinedTo((field) => table.old(field))} ${where(table.isLive())}`,
  );
  const given = await byPart(staged.part, staged.from);
  return [...doomed]
    .map(([text, loses]) => {
      const part = JSON.parse(text) as string;
      const isEmpty = !given.has(text) && !staged.record.passedOverByPart?.[text];
      return { part, loses, had: sizes.get(text) ?? loses, isEmpty };
    })
    .filter(
      ({ had, loses, isEmpty }) => isEmpty || (loses >= FEWEST_LOSSES && loses / had > maxShrink),
    )
    .sort((a, b) => (a.part < b.part ? -1 : 1));
}

function onShrunkenParts(losses: readonly Loss[], maxShrink: number): Finding {
  const described = losses.map(({ part, had, loses, isEmpty }) =>
    isEmpty
      ? `${part} gave no rows, and had ${had.toLocaleString('en-US')}`
      : `${part} would lose ${loses.toLocaleString('en-US')} of its ${counted(had, 'row')}`,
  );
  const sum = (figure: 'had' | 'loses'): number =>
    losses.reduce((total, loss) => total + loss[figure], 0);
  return {
    kind: 'SHRANK',
    holds: 'rows',
    rows: sum('loses'),
    message: `${listed(described, PARTS_NAMED)}: more than maxShrink (${maxShrink}) allows. ${losses.length === 1 ? 'That part keeps its' : 'Those parts keep their'} old rows. If the source really shrank, approve them or run once with force.`,
    examples: [],
    share: sum('loses') / sum('had'),
    earlierShares: [],
  };
}
