import { hash } from 'node:crypto';
import type { Refusal } from '../table';
import { RefusedRow, type Server, type Session } from './dialect';

/** Fills each `?` that stands outside quotes, where it would be part of a name or a text. */
export function withParameters(sql: string, spell: (index: number) => string): string {
  let index = 0;
  return sql.replace(/'[^']*'|"[^"]*"|`[^`]*`|\?/g, (token) =>
    token === '?' ? spell(index++) : token,
  );
}

export const allOf = (conditions: readonly string[]): string => conditions.join(' AND ') || '1 = 1';

/** Hex digits that stand for some names in another, whose length is limited. */
export function digest(names: readonly string[], length: number): string {
  return hash('sha256', JSON.stringify(names)).slice(0, length);
}

/** Does all of the work, or if it fails with an error that `failureOf` knows, none of it. */
export async function withSavepoint<Failure>(
  session: Session,
  work: () => Promise<unknown>,
  failureOf: (error: unknown) => Failure | undefined,
): Promise<Failure | undefined> {
  await session.run('SAVEPOINT freshet');
  let failure: Failure | undefined;
  try {
    await work();
  } catch (error) {
    failure = failureOf(error);
    if (failure === undefined) throw error;
    await session.run('ROLLBACK TO SAVEPOINT freshet');
  }
  await session.run('RELEASE SAVEPOINT freshet');
  return failure;
}

export function allOrNone(
  server: Server,
  work: () => Promise<unknown>,
): Promise<Refusal | undefined> {
  return withSavepoint(server.session, work, (error) =>
    error instanceof RefusedRow ? { reason: error.message } : server.refusalOf(error),
  );
}
