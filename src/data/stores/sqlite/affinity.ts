import type { ColumnType } from '../../../job/targets/column';
import { meantBy, plainDecimal } from '../../columns/decimal';
import { InvalidValue, type StoredValue } from '../../columns/value';
import type { Destination } from '../dialect';
import type { FittedRow, StoredRow } from '../table';

const NUMERAL = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;
const DIGITS_KEPT_IN_TEXT = 15;

type Test = (value: StoredValue) => boolean;
type Fitter = (value: StoredValue) => StoredValue | undefined;

const unless =
  (changes: Test): Fitter =>
  (value) =>
    changes(value) ? undefined : value;

const losesSpelling: Test = (value) =>
  typeof value === 'string' && NUMERAL.test(value) && String(Number(value)) !== value;
const losesPrecision: Test = (value) =>
  typeof value === 'bigint' && BigInt(Number(value)) !== value;
const losesDigits: Test = (value) =>
  typeof value === 'number' && Number(value.toPrecision(DIGITS_KEPT_IN_TEXT)) !== value;

/** By SQLite's rules of affinity, in their order. Any unknown name, even STRING, means numbers. */
function affinityOf(declared: string): 'text' | 'none' | 'real' | 'numeric' {
  if (/INT/i.test(declared)) return 'numeric';
  if (/CHAR|CLOB|TEXT/i.test(declared)) return 'text';
  if (/BLOB|^$/i.test(declared)) return 'none';
  return /REAL|FLOA|DOUB/i.test(declared) ? 'real' : 'numeric';
}

/** The integer or double that has this decimal's value, if one has. */
function asNumber(plain: string, takesIntegers: boolean): number | bigint | undefined {
  const integer = takesIntegers && !plain.includes('.') ? BigInt(plain) : undefined;
  if (integer !== undefined && BigInt.asIntN(64, integer) === integer) return integer;
  const number = Number(plain);
  return plainDecimal(String(number)) === (meantBy(plain) ?? plain) ? number : undefined;
}

/** Gives a value as the column would keep it, or undefined. There is none where all values fit. */
function fitterOf(type: ColumnType, declared: string): Fitter | undefined {
  const affinity = affinityOf(declared);
  if (affinity === 'none') return undefined;
  if (affinity === 'text') return type === 'number' ? unless(losesDigits) : undefined;
  if (type === 'decimal') return (value) => asNumber(String(value), affinity === 'numeric');
  if (type === 'integer' && affinity === 'real') return unless(losesPrecision);
  return type === 'text' || type === 'json' ? unless(losesSpelling) : undefined;
}

/** Finds the values that SQLite would change without a word, to suit a column's declared type. */
export function fitRows(into: Destination, rows: readonly StoredRow[]): readonly FittedRow[] {
  let fitted: readonly FittedRow[] = rows;
  into.columns.forEach(({ copyType }, at) => {
    const declared = copyType.replace(/ ?COLLATE .*/, '');
    const fit = fitterOf(into.declared[at]!, declared);
    if (!fit) return;
    const changed = new InvalidValue(`The column's type, ${declared}, would change the value.`);
    fitted = fitted.map((row) => {
      const value = row[at] as StoredValue;
      const kept = value === null ? null : (fit(value) ?? changed);
      return kept === value ? row : row.with(at, kept);
    });
  });
  return fitted;
}
