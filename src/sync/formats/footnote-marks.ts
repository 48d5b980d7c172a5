// Workbooks and HTML set footnote marks as raised text. Run together with the rest, 402¹ is 4021.
// In the same way, a price of 350 that is struck out before 400 would be 350400.
import { looseName } from '../../data/columns/names';

/** `apart`: struck out, lowered, small or a link. */
export type Setting = 'plain' | 'raised' | 'apart';

/** A stretch of a cell's text. */
export interface TextRun {
  text: string;
  setting: Setting;
}

/** As `1`, `2,3`, `a)`, `*` or `[note 4]`. */
const MARK = /^(?:\[[^\]]{1,30}\]|\d+|\p{L}(?!\p{L})|[\s,;()*†‡§¶#]|\/(?!\d))+$/u;
/** What a raised 2, 3 or letter belongs to, as in km², R² and Nº. */
const SYMBOL = /(^|[^\p{L}])(\p{Script=Latin}|\p{Script=Greek}|[kcdhmnµμ]m|ft|in|mi|yd)$/u;
/** What raised digits may be a power or the cents of. */
const BASE = /(^|[^\d.,])10$|[$€£]\s?[\d,]+$/;
const LONGEST_MARK = 40;

export function addRun(runs: TextRun[], text: string, setting: Setting): void {
  const last = runs.at(-1);
  if (last?.setting === setting) last.text += text;
  else if (text !== '') runs.push({ text, setting });
}

/** The setting of text within elements. Raised text stays so, whatever is around or within it. */
export class NestedSetting {
  /** The depths from which on each holds. */
  private readonly from = { raised: Infinity, apart: Infinity };

  enter(depth: number, setting: Setting): void {
    if (setting !== 'plain') this.from[setting] = Math.min(this.from[setting], depth);
  }

  leave(depth: number): void {
    if (this.from.raised === depth) this.from.raised = Infinity;
    if (this.from.apart === depth) this.from.apart = Infinity;
  }

  get current(): Setting {
    if (this.from.raised < Infinity) return 'raised';
    return this.from.apart < Infinity ? 'apart' : 'plain';
  }
}

export type JoinRuns = (runs: readonly TextRun[]) => string;

/** Gives a cell's text without its marks. A name by which the job knows a column stays whole. */
export function markRemover(expectedColumns: string[][]): JoinRuns {
  const names = new Set(expectedColumns.flat().map(looseName));
  return (runs) => {
    if (runs.length < 2 && runs[0]?.setting !== 'raised') return runs[0]?.text ?? '';
    const whole = runs.map(({ text }) => text).join('');
    if (runs.every(({ setting }) => setting === 'plain') || names.has(looseName(whole)))
      return whole;
    const parts = runs.map(({ text, setting }, at) =>
      setting === 'raised'
        ? shown(text, runs[at - 1]?.text.slice(-20) ?? '', runs[at + 1]?.text ?? '')
        : text,
    );
    const text = /\p{L}/u.test(parts.join('')) ? parts.join('') : keptApart(parts, runs);
    return runs.some(({ setting }) => setting === 'raised') ? text.trim() : text;
  };
}

/** In a cell with no words, figures that are set apart don't become one number. */
function keptApart(parts: string[], runs: readonly TextRun[]): string {
  const joined: string[] = [];
  let last: { at: number; setting: Setting } | undefined;
  for (const [at, part] of parts.entries()) {
    const { setting } = runs[at]!;
    const meets = last && [last.setting, setting].includes('apart') && /^\s*\d/.test(part);
    if (meets) joined.splice(last!.at, Infinity, joined[last!.at]!.trimEnd(), '; ');
    joined.push(meets ? part.trimStart() : part);
    const end = part.trimEnd().at(-1);
    if (end) last = /\d/.test(end) ? { at: joined.length - 1, setting } : undefined;
  }
  return joined.join('');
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
