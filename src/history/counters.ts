import { LockMode } from '@mikro-orm/core';
import type { EntityManager } from './dialects/dialect';
import { DAY } from '../job/duration';
import { Counter, type DutyName, type LogName } from './entities/counter';
import type { Transaction } from './transaction';

/** The next position in a log. The counter stays locked until the commit, so positions rise in commit order. */
export async function nextPosition(tx: Transaction, log: LogName): Promise<number> {
  // A transaction may write to both logs, in either order. The locks are always taken in this one.
  if (log === 'published') await lockedCounter(tx, 'alert');
  return ++(await lockedCounter(tx, log)).value;
}

async function lockedCounter({ em }: Transaction, name: LogName): Promise<Counter> {
  // Locked once: after that, the entity in hand is ahead of the store.
  return (
    em.getUnitOfWork().getById<Counter>(Counter.name, name) ??
    em.findOneOrFail(Counter, name, { lockMode: LockMode.PESSIMISTIC_WRITE })
  );
}

/** Asked often, so plain SQL. */
export async function lastPosition(em: EntityManager, log: LogName): Promise<number> {
  const [{ value }] = await em.execute<[{ value: number | string }]>(
    'select value from freshet_counters where name = ?',
    [log],
  );
  return Number(value);
}

/**
 * Takes a duty's turn for the whole cluster. Gives the turn before it (0 if there was none), or
 * undefined if another instance has taken this one.
 */
export async function takeTurn(
  { em, now }: Transaction,
  duty: DutyName,
  turn: number,
): Promise<number | undefined> {
  const counter = await em.findOneOrFail(Counter, duty, { lockMode: LockMode.PESSIMISTIC_WRITE });
  const previous = counter.value;
  // A turn far ahead was taken by a wrong clock, and must not put the duty off until then.
  if (previous >= turn && previous <= now + DAY) return undefined;
  counter.value = turn;
  return previous;
}
