import { DatabaseError } from 'pg';
import type { Refusal } from '../table';

// Bad data, a broken constraint, a key too long for its index, and a trigger's RAISE.
const ABOUT_A_ROW = /^(22|23|54000|P0001)/;

export function refusalOf(error: unknown): Refusal | undefined {
  if (!(error instanceof DatabaseError) || !ABOUT_A_ROW.test(error.code ?? '')) return undefined;
  const reason = error.message;
  return error.column ? { reason, column: error.column } : { reason };
}
