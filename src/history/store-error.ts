import { DriverException } from '@mikro-orm/core';
import { codeOf, messageOf } from '../support/errors';
import { SQLITE_FIXES } from '../support/sqlite-faults';

// The drivers give some of these no code, so each pattern is tried on code and words alike.
const DROPPED =
  /^(ECONNRESET|EPIPE|ETIMEDOUT|PROTOCOL_CONNECTION_LOST|ER_CONNECTION_KILLED|57P0[12]|25P03)$|Connection terminated|is not queryable|in closed state|query already complete|because of inactivity/;
const NO_CONNECTION = /Timeout acquiring a connection|^operation timed out/;
const UNFIT_VALUE =
  /^(22|54)\w{3}$|^ER_(DATA_TOO_LONG|NET_PACKET_TOO_LARGE|WARN_DATA_OUT_OF_RANGE|TRUNCATED_WRONG_VALUE)|^SQLITE_TOOBIG$/;

const IS_IT_UP = 'Check that the server is up, and FRESHET_DATABASE_URL.';
const LIKELY_FIXES: [sign: RegExp, fix: string][] = [
  ...SQLITE_FIXES,
  [/^(55P03|ER_LOCK_WAIT_TIMEOUT)$/, 'Another program holds a lock: end its transaction.'],
  [/^(ENOSPC|53100|ER_DISK_FULL|ER_RECORD_FILE_FULL)$/, 'Free some space on its disk.'],
  [/^(ECONN|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH)/, IS_IT_UP],
  [DROPPED, IS_IT_UP],
  [NO_CONNECTION, IS_IT_UP],
  [
    /^(28P01|28000|ER_(DB)?ACCESS_DENIED_ERROR)$/,
    'Check the user and password in FRESHET_DATABASE_URL.',
  ],
  [/certificate|SSL|secure connection/, 'Check sslmode and sslrootcert in FRESHET_DATABASE_URL.'],
  [/^(3D000|ER_BAD_DB_ERROR)$/, 'Create the database first.'],
  [/^(42501|ER_TABLEACCESS_DENIED_ERROR)$/, 'Let this user create and write tables there.'],
  [/^(25006|ER_OPTION_PREVENTS_STATEMENT)$/, 'It is a read-only replica: connect to the primary.'],
  [/^(53300|ER_CON_COUNT_ERROR)$/, "Raise the server's max_connections."],
];

/** The history store could not do what was asked. The message holds no SQL. */
export class StoreError extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

/** Knex puts the statement, values and all, in front of the driver's words. */
const wordsOf = (error: unknown): string => messageOf(error).split(' - ').at(-1) ?? '';

const shows = (error: unknown, sign: RegExp): boolean =>
  sign.test(codeOf(error) ?? '') || sign.test(wordsOf(error));

/** The connection ended under the work. The server may well take a new one. */
export const isDropped = (error: unknown): boolean => shows(error, DROPPED);

/** The store refused what it was given, and will do so every time. */
export const isUnfitValue = (error: unknown): boolean => UNFIT_VALUE.test(codeOf(error) ?? '');

/** A driver's error in words for an operator. Any other error stays as it is. */
export function explained(error: unknown): unknown {
  const code = codeOf(error);
  const fromDriver =
    error instanceof DriverException || code || isDropped(error) || shows(error, NO_CONNECTION);
  if (error instanceof StoreError || !fromDriver) return error;
  const fix = LIKELY_FIXES.find(([sign]) => shows(error, sign))?.[1] ?? '';
  const cause = shows(error, NO_CONNECTION)
    ? 'no connection could be had in time'
    : wordsOf(error).replace(/\.$/, '');
  return new StoreError(`The history store failed: ${cause}. ${fix}`.trim(), code);
}
