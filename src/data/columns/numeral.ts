import { InvalidValue } from './value';

export type DecimalMark = '.' | ',';

/** A number taken apart, with its grouping gone and no digit lost. */
export interface Numeral {
  sign: '' | '-';
  whole: string;
  fraction: string;
  exponent: number;
}

const LONGEST = 400;
// `(7.25)` and `7.25-`. Without a mark, `(1)` is as likely a footnote and `7-` an open range.
const LEDGER_NEGATIVE = /^\((\d+[.,][\d.,]+)\)$|^(\d+[.,][\d.,]+)-$/;
const SHAPE = /^([-+]?)([\d.,' ]+)(?:e([-+]?\d{1,4}))?$/i;
// Threes, or the Indian twos before the last three.
const GROUPED = /^[1-9]\d{0,2}([.,' ])(?:\d{3}\1)*\d{3}$|^[1-9]\d?(?:,\d\d)+,\d{3}$/;

/** `1,234` and `1.234`: a thousand and more, or one and a bit. */
export const READS_BOTH_WAYS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

export const NOT_A_NUMBER = new InvalidValue(
  'Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.',
);

const [MINUS, POINT, ZERO] = [45, 46, 48];
const EXACT_DIGITS = 15;

/**
 * The value of `-12` or `12.5`, in a fraction of the time that a pattern and `Number` take. Digits
 * and power of ten are both exact as doubles, so their quotient is rounded as `Number` would.
 */
export function shortNumber(text: string, takesPoint: boolean): number | undefined {
  const first = text.charCodeAt(0) === MINUS ? 1 : 0;
  if (text.length === first || text.length - first > EXACT_DIGITS) return undefined;
  let digits = 0;
  // 0 until the point is met.
  let divisor = 0;
  for (let at = first; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = digits * 10 + code - ZERO;
      divisor *= 10;
    } else if (code === POINT && takesPoint && divisor === 0 && at > first) divisor = 1;
    else return undefined;
  }
  if (divisor === 1) return undefined;
  const value = divisor === 0 ? digits : digits / divisor;
  return first === 1 && value !== 0 ? -value : value;
}

/** The same number in ASCII: typeset minus signs, spaces and apostrophes, full-width digits. */
export function plainSpelling(text: string): string {
  return text
    .replace(/[\uff0b-\uff19]/g, (wide) => wide.normalize('NFKC'))
    .replace(/^[\u2212\u2013]/, '-')
    .replace(/[\u00a0\u2009\u202f]/g, ' ')
    .replace(/\u2019/g, "'")
    .replace(LEDGER_NEGATIVE, '-$1$2');
}

export function splitNumeral(text: string, mark: DecimalMark): Numeral | undefined {
  const [, sign, digits, exponent] = (text.length <= LONGEST && SHAPE.exec(text)) || [];
  if (digits === undefined) return undefined;
  const [whole = '', fraction = '', ...more] = digits.split(mark);
  if (more.length > 0 || whole + fraction === '' || /\D/.test(fraction)) return undefined;
  if (/\D/.test(whole) && !GROUPED.test(whole)) return undefined;
  return {
    sign: sign === '-' ? '-' : '',
    whole: whole.replace(/\D/g, ''),
    fraction,
    exponent: Number(exponent ?? 0),
  };
}

/** The one decimal mark under which the text is a number, if there is just one. */
export function provenMark(text: string): DecimalMark | undefined {
  const withPoint = splitNumeral(text, '.') !== undefined;
  if (withPoint === (splitNumeral(text, ',') !== undefined)) return undefined;
  return withPoint ? '.' : ',';
}
