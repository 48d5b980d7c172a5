// Decides which of the rows that a mirror's pass did not meet may go, and takes the others out of
// the plan. Whether the table as a whole shrinks too far is left to the audit.
import { counted, listed } from '../../../support/words';
import type { StagedPass } from '../../targets/target';
import type { Verdict } from '../../pass/verdict';
import { KEYS_CAME_TWICE } from '../../sources/source';
import { textLiteral } from '../../../data/stores/sql';
import { PART, partText } from '../stage';
import type { Comparison } from './compare';
import { OP, OPERATION, opIs } from './plan';

const PARTS_NAMED = 3;
/** A small part may lose a large share of its rows by chance. */
const FEWEST_LOSSES = 10;
const GONE = `${OPERATION} IN (${OP.delete}, ${OP.missed})`;

export interface GuardRules {
  maxShrink: number;
  force: boolean;
  shifted: boolean;
  /** Rejected rows whose key is not known. */
  keyless: number;
}

export interface Guarded {
  verdicts: Verdict[];
  /** The rows that the source seems to have lost, whether or not they may go yet. */
  gone: number;
  /** The parts that keep their old rows. Their new ones are out of the plan. */
  refusedParts: string[];
  /** Whether the rows that it missed are noted. */
  swept: boolean;
}

export async function guardRemovals(
  comparison: Comparison,
  { end }: StagedPass,
  rules: GuardRules,
): Promise<Guarded> {
  const { plan, table } = comparison;
  const verb = table.layout.missing.length > 0 ? 'marked as missing' : 'deleted';
  const { parts = [] } = end;
  const keep = (where: string): Promise<number> => plan.remove(`${GONE} AND ${where}`);
  const among = (names: readonly string[]): string =>
    `${PART} IN (${names.map((name) => textLiteral(plan.store.dialect, partText(name))).join(', ') || "'-'"})`;

  // A row of no part that was asked for may belong to one of the broken ones.
  const whole = parts.filter(({ incomplete }) => incomplete === undefined).map(({ name }) => name);
  if (whole.length < parts.length) await keep(`NOT ${among(whole)}`);

  const verdicts: Verdict[] = [];
  const refusedParts: string[] = [];
  if (end.parts && !rules.force && rules.maxShrink < 1) {
    const losses = await partsThatShrink(comparison, rules.maxShrink);
    refusedParts.push(...losses.map(({ part }) => part));
    if (losses.length > 0) {
      await plan.remove(among(refusedParts));
      verdicts.push(onShrunkenParts(losses, rules.maxShrink));
    }
    // Rows that were there before the job read in parts may be those of a part that gave nothing.
    const empty = parts.filter((part) => part.empty).map(({ name }) => name);
    const unknown = empty.length > 0 ? await keep(`${PART} = ''`) : 0;
    if (unknown > 0) {
      const reason = `${listed(empty)} gave no rows, so ${counted(unknown, 'row')} of no known part that did not come were kept. If they are really gone, run once with force.`;
      verdicts.push({ status: 'INCOMPLETE', reason });
    }
  }

  const { delete: doomed, missed } = await plan.tally();
  if (rules.keyless > 0 && doomed + missed > 0) {
    await keep('1 = 1');
    const reason = `Nothing was ${verb}, though ${counted(doomed + missed, 'row')} did not come: the key of ${counted(rules.keyless, 'rejected row')} could not be read, so it may be any of them.`;
    // A file that is cut within a line ends in such a row, and must not pass for whole.
    const gone = Math.max(doomed + missed - rules.keyless, 0);
    return {
      verdicts: [...verdicts, { status: 'PARTIAL', reason }],
      gone,
      refusedParts,
      swept: false,
    };
  }
  if (rules.shifted && (missed > 0 || end.shifted === undefined)) {
    const cause = end.shifted === undefined ? `${KEYS_CAME_TWICE} ` : '';
    const effect =
      missed > 0
        ? `${counted(missed, 'row')} that did not come will be ${verb} only if the next pass misses them too.`
        : `Only rows that two passes in a row miss are ${verb}.`;
    verdicts.push({ status: 'SUCCESS', reason: cause + effect });
  }
  return { verdicts, gone: doomed, refusedParts, swept: true };
}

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
  const byPart = async (part: string, from: string): Promise<Map<string, number>> => {
    const sql = `SELECT ${part}, count(*) FROM ${from} GROUP BY 1`;
    return new Map((await plan.store.query(sql, [], ['text', 'integer'])) as [string, number][]);
  };
  const doomed = await byPart(`p.${PART}`, `${plan.name} p WHERE ${opIs('delete')}`);
  doomed.delete('');
  if (doomed.size === 0) return [];
  const key = table.key.map((field) => String(table.old(field)));
  const sizes = await byPart(
    notes.part,
    `${table.sql} t ${notes.joinedTo(key)} WHERE ${table.isLive()}`,
  );
  const given = await byPart(staged.part, `${staged.record.name} s`);
  return [...doomed]
    .map(([text, loses]) => {
      const part = JSON.parse(text) as string;
      return { part, loses, had: sizes.get(text) ?? loses, isEmpty: !given.has(text) };
    })
    .filter(
      ({ had, loses, isEmpty }) => isEmpty || (loses >= FEWEST_LOSSES && loses / had > maxShrink),
    )
    .sort((a, b) => (a.part < b.part ? -1 : 1));
}

function onShrunkenParts(losses: readonly Loss[], maxShrink: number): Verdict {
  const described = losses.map(({ part, had, loses, isEmpty }) =>
    isEmpty
      ? `${part} gave no rows, and had ${had.toLocaleString('en-US')}`
      : `${part} would lose ${loses.toLocaleString('en-US')} of its ${counted(had, 'row')}`,
  );
  const reason = `${listed(described, PARTS_NAMED)}: more than maxShrink (${maxShrink}) allows. ${losses.length === 1 ? 'That part keeps its' : 'Those parts keep their'} old rows. If the source really shrank, run once with force, which accepts it.`;
  return { status: 'INCOMPLETE', reason };
}
