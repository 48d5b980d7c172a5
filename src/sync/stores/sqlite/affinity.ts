import type { ColumnType } from '../../../job/targets/column';
import { InvalidValue, type StoredValue } from '../../columns/value';
import type { Destination } from '../dialect';
import type { FittedRow, StoredRow } from '../table';

const NUMERAL = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;
const DIGITS_KEPT_IN_TEXT = 15;

type Test = (value: StoredValue) => boolean;

const losesSpelling: Test = (value) =>
  typeof value === 'string' && NUMERAL.test(value) && String(Number(value)) !== value;
const losesPrecision: Test = (value) =>
  typeof value === 'bigint' && BigInt(Number(value)) !== value;
const losesDigits: Test = (value) =>
  typeof value === 'number' && Number(value.toPrecision(DIGITS_KEPT_IN_TEXT)) !== value;

/** By SQLite's rules of affinity, in their order. Any unknown name, even STRING, means numbers. */
function testFor(type: ColumnType, declared: string): Test | undefined {
  if (!/INT/i.test(declared)) {
    if (/CHAR|CLOB|TEXT/i.test(declared)) return type === 'number' ? losesDigits : undefined;
    if (/BLOB|^$/i.test(declared)) return undefined;
    if (type === 'integer' && /REAL|FLOA|DOUB/i.test(declared)) return losesPrecision;
  }
  return type === 'text' || type === 'json' ? losesSpelling : undefined;
}

/** Finds the values that SQLite would change without a word, to suit a column's declared type. */
export function fitRows(into: Destination, rows: readonly StoredRow[]): readonly FittedRow[] {
  let fitted: readonly FittedRow[] = rows;
  into.columns.forEach(({ copyType }, at) => {
    const declared = copyType.replace(/ ?COLLATE .*/, '');
    const changes = testFor(into.declared[at]!, declared);
    if (!changes) return;
    const changed = new InvalidValue(`The column's type, ${declared}, would change the value.`);
    fitted = fitted.map((row) => (changes(row[at] as StoredValue) ? row.with(at, changed) : row));
  });
  return fitted;
}
