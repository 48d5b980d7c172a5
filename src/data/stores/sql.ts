import { hash } from 'node:crypto';
import { raw, sql, type Sql } from '../sql';
import { RefusedRow, type Dialect, type Session } from './dialect';
import type { Refusal, StoreColumn } from './table';

/** A value that compares as in the column's unique index. Otherwise the index can't be used. */
export const asKey = (value: Sql, { collation }: StoreColumn): Sql =>
  collation ? sql`${value} COLLATE ${raw(collation)}` : value;

/** Hex digits that stand for some names in another, whose length is limited. */
export function digest(names: readonly string[], length: number): string {
  return hash('sha256', JSON.stringify(names)).slice(0, length);
}

/** Fills each `?` that stands outside quotes, where it would be part of a name or a text. */
export function withParameters(sql: string, spell: (index: number) => string): string {
  let index = 0;
  return sql.replace(/'[^']*'|"[^"]*"|`[^`]*`|\?/g, (token) =>
    token === '?' ? spell(index++) : token,
  );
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

/** Inside a transaction: does all of the work, or none if the database refuses a row. */
export function allOrNone(
  dialect: Dialect,
  work: () => Promise<unknown>,
): Promise<Refusal | undefined> {
  return withSavepoint(dialect.session, work, (error) =>
    error instanceof RefusedRow ? { reason: error.message } : dialect.refusalOf(error),
  );
}

/** Inside a transaction: does the work and takes it back. Says if a row was refused. */
export async function rehearse(
  dialect: Dialect,
  work: () => Promise<unknown>,
): Promise<Refusal | undefined> {
  const done = new RefusedRow('It was only tried.');
  const refusal = await allOrNone(dialect, () => work().then(() => Promise.reject(done)));
  return refusal?.reason === done.message ? undefined : refusal;
}

/** Writes the items that the database takes, in order, and finds each of the others by halving. */
export async function writeAllowed<Item>(
  items: readonly Item[],
  write: (some: readonly Item[]) => Promise<Refusal | undefined>,
  refuse: (item: Item, refusal: Refusal) => void | Promise<void>,
): Promise<void> {
  const refusal = items.length > 0 ? await write(items) : undefined;
  if (!refusal) return;
  if (items.length === 1) return refuse(items[0]!, refusal);
  const half = items.length >> 1;
  await writeAllowed(items.slice(0, half), write, refuse);
  await writeAllowed(items.slice(half), write, refuse);
}
