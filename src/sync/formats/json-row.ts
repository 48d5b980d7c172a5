import { inspect } from 'node:util';
import { ExactNumber } from '../../data/columns/exact-number';
import type { Row } from '../../job/context';
import { isRecord } from '../../support/json';
import { Unreadable } from './contents';

export function jsonRow(value: unknown): Row | Unreadable {
  if (isRecord(value) && !(value instanceof ExactNumber)) return value;
  const text = inspect(value, { depth: 0, maxArrayLength: 10, breakLength: Infinity });
  return new Unreadable('Not an object, so not a row. Check `items`.', text);
}
