import { codeOf, messageOf } from '../../../support/errors';
import { SQLITE_FIXES } from '../../../support/sqlite-faults';

/** An error of the file or its disk, in words for an operator. Undefined for any other. */
export function explained(error: unknown, path: string): Error | undefined {
  const fix = SQLITE_FIXES.find(([code]) => code.test(codeOf(error) ?? ''))?.[1];
  return fix ? new Error(`The data store ${path} failed: ${messageOf(error)}. ${fix}`) : undefined;
}
