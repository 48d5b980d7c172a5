import type { ColumnType } from '../../../job/targets/column';
import { InvalidValue, type StoredValue } from '../../columns/value';
import type { Cell } from './dialect';
import { plainDecimal, sortedJson, utcInstant } from './spelling';

/** A cell in the form of one of Freshet's types. One that has no such form stays text. */
export function valueOf(cell: Cell, type: ColumnType | undefined): StoredValue {
  if (cell === null) return null;
  const text = String(cell);
  switch (type) {
    case 'boolean':
    case 'integer':
      return text === 't' ? 1 : text === 'f' ? 0 : integerOf(cell);
    case 'number':
      return Number.isFinite(Number(text)) ? Number(text) : text;
    case 'date':
      return utcInstant(text)?.slice(0, 10) ?? text;
    case 'timestamp':
      return utcInstant(text)?.replace(/(\.\d{3})\d+/, '$1') ?? text;
    case 'json': {
      const json = sortedJson(text);
      return json instanceof InvalidValue ? text : json;
    }
    default:
      return text;
  }
}

function integerOf(cell: NonNullable<Cell>): StoredValue {
  // MySQL's BIT comes as bytes.
  const text = Buffer.isBuffer(cell) ? String(BigInt(`0x0${cell.toString('hex')}`)) : String(cell);
  const plain = plainDecimal(text);
  if (plain === undefined) return text;
  const number = Number(plain);
  return plain.includes('.') || Number.isSafeInteger(number) ? number : BigInt(plain);
}
