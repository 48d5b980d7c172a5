import type { ServerAddress } from '../../support/database-url';

export const CONNECT_TIMEOUT_MS = 15_000;
export const KEEP_ALIVE_MS = 30_000;

export function unreachable({ label }: ServerAddress, cause: unknown): Error {
  return new Error(`Could not connect to ${label}`, { cause });
}
