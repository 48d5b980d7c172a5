import { ExactNumber } from './exact-number';
import { plainDecimal } from './decimal';
import {
  NOT_A_NUMBER,
  plainSpelling,
  provenMark,
  READS_BOTH_WAYS,
  shortNumber,
  splitNumeral,
  type DecimalMark,
  type Numeral,
} from './numeral';
import { InvalidValue, type SourceHints, type ValueReader } from './value';

const PLAIN_DECIMAL = /^-?\d{1,15}\.\d+$/;

const SET_DECIMAL = "Set the column's `decimal` to '.' or ','.";
const AMBIGUOUS = new InvalidValue(
  `The mark could group thousands or start decimals. ${SET_DECIMAL}`,
);
const MIXED = new InvalidValue(
  `This has a decimal comma, but an earlier value such as 1.234 was read with a decimal point. ${SET_DECIMAL}`,
);
const NOT_WHOLE = new InvalidValue("Not a whole number. Use type 'number' or 'decimal'.");
const PAST_64_BITS = new InvalidValue(
  "Too large for a 64-bit integer. Use type 'decimal' or 'text'.",
);
const TOO_MANY_DIGITS = new InvalidValue("Too many digits for type 'decimal'. Use type 'text'.");
const OUT_OF_RANGE = new InvalidValue("Too large or too small for type 'number'. Use type 'text'.");
const WOULD_ROUND = new InvalidValue(
  "Type 'number' would round it. Use type 'integer', 'decimal' or 'text'.",
);
const SHORTENED = new InvalidValue(
  "Its last digits are missing, as when a spreadsheet shortens a long number. Export it in full, or use type 'number'.",
);
export const ALREADY_ROUNDED = new InvalidValue(
  'A JavaScript number past 2^53 may already be rounded. Give it as a string or a bigint.',
);

export function integerReader(decimal: DecimalMark | undefined, hints: SourceHints): ValueReader {
  // `1.000` is no likelier to be one than a thousand.
  const read = numeralReader(decimal, { ...hints, pointMayGroup: true });
  return (value) => {
    const short = typeof value === 'string' ? shortNumber(value, false) : undefined;
    if (short !== undefined) return short;
    if (typeof value === 'number') {
      if (Number.isSafeInteger(value)) return value || 0;
      return Number.isInteger(value) ? ALREADY_ROUNDED : NOT_WHOLE;
    }
    const numeral = read(value);
    return numeral instanceof InvalidValue ? numeral : integerOf(numeral);
  };
}

export function numberReader(decimal: DecimalMark | undefined, hints: SourceHints): ValueReader {
  const read = numeralReader(decimal, hints);
  return (value) => {
    if (typeof value === 'string') {
      const inDoubt = !decimal && value[value.length - 4] === '.' && READS_BOTH_WAYS.test(value);
      const takesPoint = decimal !== ',' && !inDoubt;
      const short = shortNumber(value, takesPoint);
      if (short !== undefined) return short;
      if (takesPoint && PLAIN_DECIMAL.test(value)) return Number(value) || 0;
    }
    if (typeof value === 'number') return Number.isFinite(value) ? value || 0 : NOT_A_NUMBER;
    const numeral = read(value);
    return numeral instanceof InvalidValue ? numeral : numberOf(numeral);
  };
}

export function decimalReader(decimal: DecimalMark | undefined, hints: SourceHints): ValueReader {
  const read = numeralReader(decimal, hints);
  return (value) => {
    if (typeof value === 'number') {
      // Past 2^53 it can be trusted only if it is as short as 1e21.
      const isLarge = Math.abs(value) > Number.MAX_SAFE_INTEGER && Number.isFinite(value);
      if (isLarge && Number(value.toPrecision(15)) !== value) return ALREADY_ROUNDED;
      return plainDecimal(String(value)) ?? NOT_A_NUMBER;
    }
    const numeral = read(value);
    if (numeral instanceof InvalidValue) return numeral;
    const { sign, whole, fraction, exponent } = numeral;
    return plainDecimal(`${sign}${whole}.${fraction}e${exponent}`) ?? TOO_MANY_DIGITS;
  };
}

function numeralReader(
  decimal: DecimalMark | undefined,
  { pointMayGroup = false, onContext }: SourceHints,
): (value: unknown) => Numeral | InvalidValue {
  const otherMark = new InvalidValue(`Not a number with \`decimal\` set to '${decimal}'.`);
  let assumedPoint = false;
  return (value) => {
    if (typeof value === 'bigint' || value instanceof ExactNumber) {
      return splitNumeral(value.toString(), '.') ?? OUT_OF_RANGE;
    }
    if (typeof value !== 'string') return NOT_A_NUMBER;
    const text = plainSpelling(value);
    if (decimal) {
      return splitNumeral(text, decimal) ?? (provenMark(text) ? otherMark : NOT_A_NUMBER);
    }
    if (READS_BOTH_WAYS.test(text)) {
      if (pointMayGroup || text.includes(',')) return AMBIGUOUS;
      assumedPoint = true;
      onContext?.();
    }
    const withPoint = splitNumeral(text, '.');
    if (withPoint) return withPoint;
    const withComma = splitNumeral(text, ',');
    if (!withComma) return NOT_A_NUMBER;
    pointMayGroup = true;
    onContext?.();
    return assumedPoint ? MIXED : withComma;
  };
}

function integerOf({ sign, whole, fraction, exponent }: Numeral): number | bigint | InvalidValue {
  const digits = whole + fraction;
  const point = Math.max(whole.length + exponent, 0);
  if (/[1-9]/.test(digits.slice(point))) return NOT_WHOLE;
  if (point > digits.length && fraction !== '') return SHORTENED;
  const integer = BigInt(`${sign}0${digits.slice(0, point).padEnd(point, '0')}`);
  if (BigInt.asIntN(64, integer) !== integer) return PAST_64_BITS;
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
}

function numberOf({ sign, whole, fraction, exponent }: Numeral): number | InvalidValue {
  const value = Number(`${sign}0${whole}.${fraction}e${exponent}`);
  if (!Number.isFinite(value)) return OUT_OF_RANGE;
  if (value === 0) return /[1-9]/.test(whole + fraction) ? OUT_OF_RANGE : 0;
  const isInteger = fraction === '' && exponent === 0;
  return isInteger && BigInt(value) !== BigInt(sign + whole) ? WOULD_ROUND : value;
}
