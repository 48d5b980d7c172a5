// What the audit can tell from a value's text alone. Files often have no declared types, so numbers
// and dates are recognised in text too.

// Words such as "none" and "unknown" are left out: they are often a status.
const BLANK = /^\s*(?:n\/?a|null|nan|undefined|-+|#[a-z/0]+[!?]?|\(blank\))?\s*$/i;

export const isBlank = (text: string): boolean => text.length <= 16 && BLANK.test(text);

// A leading zero marks a code, such as a postcode, and not a quantity.
const PLAIN_NUMBER = /^[+-]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED_BY_COMMAS = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;
const DECIMAL_COMMA = /^[+-]?\d+(?:\.\d{3})*,\d+$/;
const UNIT_SIGNS = /[\p{Sc}%\s]/gu;
const LETTER_FIRST = /^[a-z]/i;
const LONGEST_NUMBER = 80;

export function numberIn(text: string): number | undefined {
  if (text.length > LONGEST_NUMBER || LETTER_FIRST.test(text)) return undefined;
  let plain = text;
  if (!PLAIN_NUMBER.test(plain)) {
    plain = text.replace(UNIT_SIGNS, '');
    if (GROUPED_BY_COMMAS.test(plain)) plain = plain.replaceAll(',', '');
    else if (DECIMAL_COMMA.test(plain)) plain = plain.replaceAll('.', '').replace(',', '.');
    if (!PLAIN_NUMBER.test(plain)) return undefined;
  }
  const number = Number(plain);
  return Number.isFinite(number) ? number : undefined;
}

const YEAR_FIRST = /^\d{4}([-/.])\d\d\1\d\d(?!\d)/;
const OTHER_TIME =
  /^(?:\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}(?![\d.-])|\d\d?:\d\d|(?:\w{3,9},? )?(?:\d\d?[ -][a-z]{3,9}|[a-z]{3,9}\.? \d\d?,?)[ -]\d{4})/i;

export const isTime = (text: string): boolean => YEAR_FIRST.test(text) || OTHER_TIME.test(text);

/** A date or time that moved on. Only year-first spellings show a direction: others always pass. */
export function isLaterTime(before: string, after: string): boolean {
  if (YEAR_FIRST.test(before) && YEAR_FIRST.test(after)) return after > before;
  return OTHER_TIME.test(before) && OTHER_TIME.test(after);
}

// UTF-8 read as Windows-1252 or Latin-1: a lead byte, then as many continuation bytes as it needs.
const NEXT = '[\\u0080-\\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
// Good French has the like at the end of a quotation: « café ».
const NOT_A_QUOTE = '(?![\\u00a0…][\\u00a0»”])';
const MOJIBAKE = new RegExp(`\\ufffd|[Â-ÅÎ-ÑØÙ]${NEXT}|[à-ô]${NOT_A_QUOTE}${NEXT}{2}`);
const BEYOND_ASCII = /[\u0080-\uffff]/;
const BEYOND_LATIN = /[\u0370-\u1dff\u2e80-\ud7ff]/;
const RUN_OF_HIGH_BYTES = /[\u00a1-\u00ff]{3}/;

export const looksGarbled = (text: string): boolean => MOJIBAKE.test(text) || text.includes('???');

/** Good text that was written or read in the wrong encoding. */
export function wasGarbled(before: string, after: string): boolean {
  if (looksGarbled(after)) return !looksGarbled(before);
  if (!BEYOND_ASCII.test(before)) return false;
  if (after.includes('?') && !before.includes('?')) return !BEYOND_ASCII.test(after);
  return BEYOND_LATIN.test(before) && !BEYOND_LATIN.test(after) && RUN_OF_HIGH_BYTES.test(after);
}

/** Text that lost its end, or a code that lost its leading zeros. */
export function wasCut(before: string, after: string): boolean {
  const kept = after.replace(/(?:\.{3}|…)$/, '').trimEnd();
  if (kept.length >= before.trimEnd().length) return false;
  return before.startsWith(kept) || (/^0\d+$/.test(before) && before.replace(/^0+/, '') === after);
}

/** How many digits follow the point. */
export function decimalsOf(number: number): number {
  let decimals = 0;
  for (let scale = 1; decimals < 9 && Math.round(number * scale) / scale !== number; scale *= 10) {
    decimals++;
  }
  return decimals;
}

/** A change smaller than this share of a number only tidies it, as 0.30000000000000004 to 0.3. */
const NOISE = 1e-4;

/** A number that was cut or rounded to a whole one or by two digits, or shortened to 1.23457E+11. */
export function lostDigits(before: string, after: string, from: number, to: number): boolean {
  const loss = Math.abs(from - to);
  if (after.includes('E+') && !before.includes('E')) return loss < NOISE * Math.abs(from);
  if (to === 0 || loss < NOISE * Math.abs(from)) return false;
  const kept = decimalsOf(to);
  if (loss < 10 ** -kept) return decimalsOf(from) >= (kept === 0 ? 1 : kept + 2);
  return before.startsWith(after) && /[1-9]/.test(before.slice(after.length));
}
