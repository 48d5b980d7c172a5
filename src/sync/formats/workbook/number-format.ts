// A sheet stores dates as numbers: only a cell's format tells them apart.
import { DAY } from '../../../job/duration';
import { CellError } from '../../../data/columns/value';

export type NumberStyle = (value: number) => unknown;

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, step) => from + step);

/** ECMA-376 part 1, 18.8.30. From 27 on they are East Asian and Thai. */
export const BUILT_IN_FORMATS = new Map<number, string>([
  ...[...range(14, 17), 22, ...range(27, 36), ...range(50, 58), ...range(71, 74), 77, 81].map(
    (id) => [id, 'yyyy-mm-dd'] as const,
  ),
  ...[...range(18, 21), 32, 33, 45, 47, 75, 76, 78, 80].map((id) => [id, 'h:mm:ss'] as const),
  ...[46, 79].map((id) => [id, '[h]:mm:ss'] as const),
]);

const LAST_DAY = Date.UTC(9999, 11, 31, 23, 59, 59, 999);

const WORD = /\p{Script=Latin}+/gu;
/** Such as `yyyy`, `ddThh` or `ggge`, but not `Standard`, which is German for `General`. */
const DATE_CODES = /^(?:[ymdhsegb]|a{3}|t(?=h)|z$)+$/i;
/** Places for digits, beside which letters are a unit, as in `0.0 m`. */
const DIGITS = /[#?]|^\W*0|(?<![s:0])0[.,]0/i;

/** The style of each of a workbook's cell formats, which name their format's code by an id. */
export function stylesOf(
  ids: number[],
  codes: Map<number, string>,
  from1904: boolean,
): (NumberStyle | undefined)[] {
  const styles = new Map([...codes].map(([id, code]) => [id, numberStyle(code, from1904)]));
  return ids.map((id) => styles.get(id));
}

/** How numbers of a format are given, or undefined where they stay numbers. */
function numberStyle(code: string, from1904: boolean): NumberStyle | undefined {
  const elapsed = /\[(h+|m+|s+)\]/i.test(code);
  const [bare = ''] = code.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]|am\/pm|a\/p/gi, ' ').split(';');
  const words = DIGITS.test(bare) ? [] : (bare.match(WORD) ?? []);
  const letters = words.filter((word) => DATE_CODES.test(word)).join('');
  if (elapsed) return clock;
  if (/[hs]/i.test(letters) && !/[yd]/i.test(letters)) {
    return (value) => (value < 1 ? clock(value) : calendar(value, from1904));
  }
  if (/[ymd]/i.test(letters)) return (value) => calendar(value, from1904);

  // Postal codes, ids and phone numbers, such as 00000 or 000-0000.
  const [mask = ''] = code.replace(/\[[^\]]*\]|["\\]/g, '').split(';');
  return /^0[0 -]*0$/.test(mask) ? (value) => padded(value, mask) : undefined;
}

function calendar(serial: number, from1904: boolean): string | CellError {
  // The 1900 system counts a 29 February 1900 that never was.
  const dayZero = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial < 60 ? 31 : 30);
  const time = dayZero + Math.round(serial * DAY);
  const neverWas = !from1904 && (serial < 1 || Math.floor(serial) === 60);
  if (serial < 0 || neverWas || time > LAST_DAY) return new CellError(`#DATE(${serial})`);
  return new Date(time).toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, '');
}

export function clock(days: number): string {
  const milliseconds = Math.round(Math.abs(days) * DAY);
  const hours = String(Math.floor(milliseconds / (DAY / 24))).padStart(2, '0');
  const rest = new Date(milliseconds % DAY).toISOString().slice(13, 23).replace('.000', '');
  return `${days < 0 ? '-' : ''}${hours}${rest}`;
}

function padded(value: number, mask: string): string | undefined {
  if (!Number.isSafeInteger(value) || value < 0) return undefined;
  const width = mask.replace(/[^0]/g, '').length;
  const digits = String(value).padStart(width, '0');
  let at = digits.length - width;
  return digits.slice(0, at) + mask.replace(/0/g, () => digits.charAt(at++));
}
