// Workbooks and HTML set footnote marks as raised text. Run together with the rest, 402¹ is 4021.
import { looseName } from '../../data/columns/names';

/** A stretch of a cell's text. */
export interface TextRun {
  text: string;
  raised: boolean;
}

/** As `1`, `2,3`, `a)`, `*` or `[note 4]`. */
const MARK = /^(?:\[[^\]]{1,30}\]|\d+|\p{L}(?!\p{L})|[\s,;()*†‡§¶#]|\/(?!\d))+$/u;
/** What a raised 2, 3 or letter belongs to, as in km², R² and Nº. */
const SYMBOL = /(^|[^\p{L}])(\p{Script=Latin}|\p{Script=Greek}|[kcdhmnµμ]m|ft|in|mi|yd)$/u;
/** What raised digits may be a power or the cents of. */
const BASE = /(^|[^\d.,])10$|[$€£]\s?[\d,]+$/;
const LONGEST_MARK = 40;

export function addRun(runs: TextRun[], text: string, raised: boolean): void {
  const last = runs.at(-1);
  if (last?.raised === raised) last.text += text;
  else if (text !== '') runs.push({ text, raised });
}

export type JoinRuns = (runs: readonly TextRun[]) => string;

/** Gives a cell's text without its marks. A name by which the job knows a column stays whole. */
export function markRemover(expectedColumns: string[][]): JoinRuns {
  const names = new Set(expectedColumns.flat().map(looseName));
  return (runs) => {
    if (runs.length < 2 && !runs[0]?.raised) return runs[0]?.text ?? '';
    const whole = runs.map(({ text }) => text).join('');
    if (!runs.some(({ raised }) => raised) || names.has(looseName(whole))) return whole;
    const parts = runs.map(({ text, raised }, at) =>
      raised ? shown(text, runs[at - 1]?.text.slice(-20) ?? '', runs[at + 1]?.text ?? '') : text,
    );
    return parts.join('').trim();
  };
}

function shown(raised: string, before: string, after: string): string {
  const mark = raised.trim();
  if (mark.length > LONGEST_MARK || !MARK.test(mark.replace(/\d+/g, '0'))) return raised;
  const isBare = /^(\d+|\p{L})$/u.test(mark);
  // Neither reading is sure, and with raised digits it is no number.
  if (/^\d+$/.test(mark) && mark !== '1' && BASE.test(before)) {
    return mark.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.charAt(Number(digit)));
  }
  const startsWords = before.trim() === '' && /^\s*\p{L}/u.test(after);
  const isInWords = /^\p{L}$/u.test(mark) && /^\s*\p{L}/u.test(after);
  const isPower = /^[23\p{L}]$/u.test(mark) && SYMBOL.test(before);
  const isFraction = isBare && /\d[.,]$/.test(before) && /^[^\p{L}]*$/u.test(before);
  if (startsWords || isInWords || isPower || isFraction) return raised;
  // Figures on both sides must not run together either.
  return /\d$/.test(before) && /^\d/.test(after) ? '; ' : '';
}
