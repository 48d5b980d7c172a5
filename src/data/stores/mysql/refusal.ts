import { isRecord } from '../../../support/json';
import type { Refusal } from '../table';

// Bad data, a broken constraint, and a trigger's SIGNAL.
const STATES = /^(22|23|45)/;
// Of those with a general state: a row too large, data cut short, no default, a failed CHECK, no
// partition, and text that the column's character set lacks.
const WRONG_CHARACTERS = [1267, 1270, 1271, 1366, 3854, 3988];
const ERRORS = [1118, 1265, 1364, 3819, 1526, ...WRONG_CHARACTERS];

export function refusalOf(error: unknown): Refusal | undefined {
  if (!isRecord(error) || typeof error.sqlMessage !== 'string') return undefined;
  if (!STATES.test(String(error.sqlState)) && !ERRORS.includes(Number(error.errno)))
    return undefined;
  // The row's number in a statement means nothing to the user.
  const reason = error.sqlMessage.replace(/ at row \d+$/, '');
  const column = /(?:[Cc]olumn|Field) (?:`.+`\.)?['`]([^'`]+)['`]/.exec(error.sqlMessage)?.[1];
  return column ? { reason, column } : { reason };
}
