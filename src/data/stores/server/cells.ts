import { once, type EventEmitter } from 'node:events';
import type { ColumnType } from '../../../job/targets/column';
import { plainDecimal } from '../../columns/decimal';
import { InvalidValue, type StoredValue } from '../../columns/value';
import type { Cell } from './columns';
import { sortedJson, utcInstant } from './spelling';

const SHORT_INTEGER = /^(0|-?[1-9]\d{0,14})$/;

/** Turns the cells of a result into values, in place. */
export function valuesOf(rows: Cell[][], types: readonly ColumnType[] = []): StoredValue[][] {
  for (const row of rows as (Cell | StoredValue)[][]) {
    for (let at = 0; at < row.length; at++) row[at] = valueOf(row[at] as Cell, types[at]);
  }
  return rows as StoredValue[][];
}

/** Hands over the rows that a driver's query emits. If `take` throws, the rest are passed over. */
export async function takeRows(
  query: EventEmitter,
  event: string,
  types: readonly ColumnType[],
  take: (row: StoredValue[]) => void,
): Promise<void> {
  let failure: Error | undefined;
  query.on(event, (row: Cell[]) => {
    try {
      if (!failure) take(valuesOf([row], types)[0]!);
    } catch (error) {
      failure = error as Error;
    }
  });
  await once(query, 'end');
  if (failure) throw failure;
}

/** A cell in the form of one of Freshet's types. One that has no such form stays text. */
function valueOf(cell: Cell, type: ColumnType | undefined): StoredValue {
  if (cell === null) return null;
  // MySQL gives bytes as they are, and PostgreSQL as `\x` and their hex.
  if (type === 'bytes')
    return Buffer.isBuffer(cell) ? cell.toString('hex') : String(cell).replace(/^\\x/, '');
  const text = String(cell);
  switch (type) {
    case 'boolean':
    case 'integer':
      return text === 't' ? 1 : text === 'f' ? 0 : integerOf(cell);
    case 'number': {
      const number = Number(text);
      return Number.isFinite(number) ? number : text;
    }
    case 'decimal':
      return plainDecimal(text) ?? text;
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
  if (SHORT_INTEGER.test(text)) return Number(text);
  const plain = plainDecimal(text);
  if (plain === undefined) return text;
  const number = Number(plain);
  return plain.includes('.') || Number.isSafeInteger(number) ? number : BigInt(plain);
}
