import type { ColumnType } from '../../../job/targets/column';
import { meantBy, plainDecimal, withoutTrailing } from '../../columns/decimal';
import { holdsAsSingle } from '../../columns/float';
import { InvalidValue, type StoredValue } from '../../columns/value';
import { printsADouble } from '../../columns/exact-number';
import type { Destination } from '../dialect';
import type { FittedRow, StoredRow } from '../table';
import type { Fitter, Of, ServerColumn } from './columns';
import { bytesFitter, setFitter, textFitter, uuidFitter } from './fit-text';
import { sortedJson, utcInstant, withJsonNumbers } from './spelling';

const BOOLEANS = new Map(Object.entries({ 1: 1, t: 1, true: 1, 0: 0, f: 0, false: 0 }));
const CLOCK = /^(-?\d{2,3}:\d\d:\d\d)(?:\.(\d{1,9}))?$/;

/** Fits each value of the rows. A row that fits as it is isn't copied. */
export function fitRows(
  { columns, declared }: Destination,
  rows: readonly StoredRow[],
): FittedRow[] {
  const fitters = columns.map((column, at) => fitterOf(column as ServerColumn, declared[at]));
  return rows.map((row) => {
    let copy: FittedRow | undefined;
    for (let index = 0; index < fitters.length; index++) {
      const value = row[index] as StoredValue;
      const kept = value === null ? null : fitters[index]!(value);
      if (kept !== value) (copy ??= [...row])[index] = kept;
    }
    return copy ?? row;
  });
}

/**
 * Gives a value as the column would keep it, in one spelling for each value. Servers round, cut and
 * guess without a word, so a value that they would change is invalid. `declared` is the type that
 * the job gave the values.
 */
function fitterOf({ capacity, typeName }: ServerColumn, declared?: ColumnType): Fitter {
  const rounded = new InvalidValue(`The column's type, ${typeName}, would round it.`);
  const not = (what: string): InvalidValue =>
    new InvalidValue(`Not ${what}, as the type ${typeName} needs.`);
  const within = (scale: number | undefined, digits = ''): boolean =>
    scale === undefined || withoutTrailing('0', digits).length <= Math.max(scale, 0);

  switch (capacity.kind) {
    case 'text':
      return textFitter(capacity);
    case 'integer':
      return integerFitter(capacity, not('a whole number'), typeName);
    case 'bytes':
      return bytesFitter(capacity, declared);
    case 'set':
      return setFitter(capacity);
    case 'uuid':
      return uuidFitter(not('a UUID'));
    case 'decimal': {
      const fits = (plain: string): boolean =>
        within(capacity.scale, plain.split('.')[1]) && !losesTens(plain, capacity);
      return (value) => {
        const plain = plainDecimal(String(value));
        if (plain === undefined) return not('a number');
        if (fits(plain)) return plain;
        const meant = meantBy(plain);
        return meant !== undefined && fits(meant) ? meant : rounded;
      };
    }
    case 'float':
      return (value) => {
        const plain = typeof value === 'number' || plainDecimal(String(value));
        if (plain === undefined) return not('a number');
        const number = Number(value) || 0;
        const scaled =
          capacity.scale === undefined || Number(number.toFixed(capacity.scale)) === number;
        const held = plain === true || holdsAsDouble(plain, declared === 'decimal');
        return scaled && held && (!capacity.single || holdsAsSingle(number)) ? number : rounded;
      };
    case 'boolean':
      return (value) =>
        value === 0 || value === 1
          ? value
          : (BOOLEANS.get(String(value).toLowerCase()) ?? not('true or false'));
    case 'date':
      if (declared === 'date') return (value) => value;
      return (value) => {
        const instant = utcInstant(String(value));
        if (instant === undefined) return not('a date spelled 2026-03-04');
        return instant.endsWith('T00:00:00.000Z') ? instant.slice(0, 10) : rounded;
      };
    case 'timestamp':
      if (declared === 'timestamp' && capacity.scale >= 3) return (value) => value;
      return (value) => {
        const instant = utcInstant(String(value));
        if (instant === undefined) return not('a time spelled 2026-03-04T05:06:07Z');
        return within(capacity.scale, instant.slice(20, -1)) ? instant : rounded;
      };
    case 'time':
      return (value) => {
        const [, clock, fraction = ''] = CLOCK.exec(String(value)) ?? [];
        if (clock === undefined) return not('a time of day spelled 05:06:07');
        const digits = withoutTrailing('0', fraction);
        return within(capacity.scale, digits) ? `${clock}${digits && '.'}${digits}` : rounded;
      };
    case 'json':
      return (value) => {
        const text = declared === 'json' ? String(value) : sortedJson(String(value));
        if (text instanceof InvalidValue) return text;
        let held = true;
        const plain = withJsonNumbers(text, (number) => {
          held &&= !capacity.roundsNumbers || holdsInJson(number);
          return plainDecimal(number) ?? number;
        });
        return held ? plain : rounded;
      };
    case 'other':
      return String;
  }
}

function integerFitter(range: Of<'integer'>, notWhole: InvalidValue, typeName: string): Fitter {
  const [least, greatest] = [Number(range.least), Number(range.greatest)];
  const outside = new InvalidValue(`Outside the range of the column's type, ${typeName}.`);
  return (value) => {
    if (typeof value === 'number' && Number.isSafeInteger(value)) {
      return value >= least && value <= greatest ? value : outside;
    }
    const plain = plainDecimal(String(value));
    if (plain === undefined || plain.includes('.')) return notWhole;
    const integer = BigInt(plain);
    if (integer < range.least || integer > range.greatest) return outside;
    return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
  };
}

/** PostgreSQL's scale may be negative: `numeric(5, -2)` rounds to hundreds. */
function losesTens(plain: string, { scale = 0 }: Of<'decimal'>): boolean {
  return scale < 0 && plain !== '0' && !plain.endsWith('0'.repeat(-scale));
}

/** `strictly`: it must read back with the very same digits. */
function holdsAsDouble(plain: string, strictly = false): boolean {
  if (plainDecimal(String(Number(plain))) === plain) return true;
  return !strictly && plain.includes('.') && printsADouble(plain);
}

/** MySQL's JSON has integers of 64 bits, and doubles. */
function holdsInJson(number: string): boolean {
  const isInteger = /^-?\d+$/.test(number) && BigInt.asIntN(64, BigInt(number)) === BigInt(number);
  return isInteger || holdsAsDouble(plainDecimal(number) ?? number);
}
