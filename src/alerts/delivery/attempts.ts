// The two transactions around an attempt. The attempt itself is in neither.
import type { Channel, Message } from '../../history/entities/channel';
import type { Transaction } from '../../history/transaction';
import { MINUTE, SECOND } from '../../job/duration';
import type { Outcome } from '../channels';
import { SEND_TIMEOUT_MS } from '../channels/transport';
import { compose, firingIds } from './compose';
import { firstDue, pendingOf } from './intake';

export const LEASE_MS = SEND_TIMEOUT_MS + 5 * SECOND;
export const RENEW_EVERY_MS = LEASE_MS / 4;
const FIRST_BACK_OFF = 2 * SECOND;
const LONGEST_BACK_OFF = 5 * MINUTE;
const BURST = 5;
const PACE = MINUTE;

/** As `retryAt`: not before an instance starts again. */
export const NEVER = Number.MAX_SAFE_INTEGER;

export interface Attempt {
  message: Message;
  fence: number;
}

/** When the next attempt may start. `resendMs` is for a channel that repeats what fires. */
export function nextAttemptAt(channel: Channel, resendMs?: number): number {
  const { message, dueAt, leaseUntil, retryAt, pacedUntil, lastDeliveredAt } = channel;
  const repeats = resendMs !== undefined && firingIds(channel).length > 0;
  const wantedAt = Math.min(
    Math.max(dueAt ?? Infinity, pacedUntil - (BURST - 1) * PACE),
    repeats ? (lastDeliveredAt ?? 0) + resendMs : Infinity,
  );
  return Math.max(message ? 0 : wantedAt, leaseUntil ?? 0, retryAt ?? 0);
}

/** Leases a locked channel for one attempt, if one is due. */
export async function claim(
  tx: Transaction,
  channel: Channel,
  resendMs?: number,
): Promise<Attempt | undefined> {
  if (nextAttemptAt(channel, resendMs) > tx.now) return undefined;
  // Alertmanager is told how things stand now: an old message would fire what has recovered.
  if (channel.message === null || resendMs !== undefined) {
    channel.message = await compose(tx, channel);
  }
  channel.leaseUntil = tx.now + LEASE_MS;
  return { message: channel.message, fence: ++channel.fence };
}

/** Keeps the lease for an attempt that is still under way, as one to a slow mail server may be. */
export function renew(tx: Transaction, channel: Channel, { fence }: Attempt): void {
  if (channel.fence === fence && channel.leaseUntil !== null)
    channel.leaseUntil = tx.now + LEASE_MS;
}

/** Records an attempt's end. Without an outcome it was called off, and counts for nothing. */
export async function settle(
  tx: Transaction,
  channel: Channel,
  { message, fence }: Attempt,
  outcome: Outcome | undefined,
  resendMs?: number,
): Promise<void> {
  // The lease lapsed, and the message is now another attempt's to finish.
  if (channel.fence !== fence || channel.leaseUntil === null) return;
  channel.leaseUntil = null;
  if (!outcome) return;

  if (!outcome.sent) {
    const longest = Math.min(LONGEST_BACK_OFF, resendMs ?? Infinity);
    const backOff = Math.min(FIRST_BACK_OFF * 2 ** channel.failures++, longest);
    const wait = Math.max(backOff * (0.75 + Math.random() / 4), outcome.waitMs ?? 0);
    channel.retryAt = Math.min(Math.round(tx.now + wait), NEVER);
    channel.failingSince ??= tx.now;
    channel.error = outcome.error;
    if (outcome.reached) channel.message = { ...message, reached: outcome.reached };
    return;
  }

  const told = new Set(message.alerts.map(({ id }) => id));
  const pending = await pendingOf(tx, channel);
  for (const delivery of pending.filter(({ alertId }) => told.has(alertId))) {
    delivery.state = 'DELIVERED';
    delivery.deliveredAt = tx.now;
  }
  const decided = message.alerts.filter(({ held }) => held === false).map(({ id }) => id);
  channel.memory = channel.memory.map((job) =>
    decided.includes(job.openReleaseId ?? 0) ? { ...job, openReleaseId: undefined } : job,
  );
  channel.dueAt = firstDue(pending);
  channel.message = channel.retryAt = channel.failingSince = null;
  channel.failures = 0;
  channel.error = outcome.warning ?? null;
  channel.lastDeliveredAt = tx.now;
  if (resendMs === undefined) channel.pacedUntil = Math.max(channel.pacedUntil, tx.now) + PACE;
}
