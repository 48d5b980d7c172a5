// Turns the alert log into each channel's deliveries.
import { LockMode } from '@mikro-orm/core';
import { openAlerts } from '../../history/alerts';
import { lastPosition } from '../../history/counters';
import { Alert } from '../../history/entities/alert';
import { Channel } from '../../history/entities/channel';
import { Delivery } from '../../history/entities/delivery';
import { Job } from '../../history/entities/job';
import type { Transaction } from '../../history/transaction';
import type { ChannelConfig } from '../../job/channels';
import { Grouping, type Decision } from './grouping';
import { heardOf, hearsOf, routeOf, takes } from './route';

const ALERTS_AT_ONCE = 500;

export function lockChannel({ em }: Transaction, name: string): Promise<Channel | null> {
  return em.findOne(Channel, name, { lockMode: LockMode.PESSIMISTIC_WRITE });
}

/** Stores a channel as the config has it. It starts at the log's end, with what is stale now. */
export async function register(
  tx: Transaction,
  name: string,
  config: ChannelConfig,
): Promise<Channel> {
  const { em } = tx;
  const known = await lockChannel(tx, name);
  const takenId = known?.takenId ?? (await lastPosition(em, 'alert'));
  const route = routeOf(config);
  // The config may have been mended, so the wait after a failure is over.
  const fields = { name, type: config.type, route, takenId, seenAt: tx.now, retryAt: null };
  const channel = Object.assign(known ?? new Channel(), fields);
  const open = await openAlerts(em, takenId);
  const causes = new Set(open.flatMap((alert) => heardOf(route, alert)));
  channel.memory = channel.memory.filter(({ job }) => hearsOf(route, job) || causes.has(job));
  em.persist(channel);

  const had = await em.find(Delivery, { channel: name, alertId: open.map(({ id }) => id) });
  const heard = new Set([
    ...had.map(({ alertId }) => alertId),
    ...channel.memory.map(({ openId }) => openId),
  ]);
  const unheard = open.filter((alert) => !heard.has(alert.id));
  await admit(tx, channel, unheard);
  return channel;
}

/** Takes in the next page of the log, for a locked channel. */
export async function takeIn(tx: Transaction, channel: Channel): Promise<void> {
  const alerts = await tx.em.find(
    Alert,
    { id: { $gt: channel.takenId } },
    { orderBy: { id: 'asc' }, limit: ALERTS_AT_ONCE },
  );
  channel.seenAt = tx.now;
  channel.takenId = alerts.at(-1)?.id ?? channel.takenId;
  if (alerts.length > 0) await admit(tx, channel, alerts);
}

export function pendingOf({ em }: Transaction, { name }: Channel): Promise<Delivery[]> {
  return em.find(Delivery, { channel: name, state: 'PENDING' }, { orderBy: { alertId: 'asc' } });
}

export function firstDue(deliveries: Iterable<Delivery>): number | null {
  let first = Infinity;
  for (const { state, dueAt } of deliveries) {
    if (state === 'PENDING' && dueAt !== null) first = Math.min(first, dueAt);
  }
  return first === Infinity ? null : first;
}

async function admit(tx: Transaction, channel: Channel, alerts: Alert[]): Promise<void> {
  const { route } = channel;
  const pending = new Map((await pendingOf(tx, channel)).map((row) => [row.alertId, row]));
  const underWay = new Set(channel.message?.alerts.map(({ id }) => id));
  // Alertmanager must know each job's state as it is, and groups for itself.
  const groups = channel.type !== 'alertmanager';
  // A channel that takes no recoveries has no delivery for one that is held.
  const wantsRecoveries = route.kinds.includes('RECOVERED');
  const isTold = (id: number): boolean =>
    !groups || underWay.has(id) || (wantsRecoveries && !pending.has(id));
  const grouping = new Grouping(channel.memory, isTold);

  for (const alert of alerts) {
    const jobNames = await audibleJobs(tx, channel, alert);
    if (jobNames[0] === undefined) continue;
    const plain: Decision = { dueAt: alert.at };
    const judged = alert.kind === 'DIGEST' ? plain : grouping.judge(alert, jobNames[0]);
    const { dueAt, note = null, supersedes = [] } = groups ? judged : plain;

    if (alert.hold && !groups) grouping.keepOpen(alert, jobNames[0]);

    if (takes(route, alert)) {
      const fields = { channel: channel.name, alertId: alert.id, jobNames, dueAt, note };
      const delivery = Object.assign(new Delivery(), fields);
      tx.em.persist(delivery);
      pending.set(alert.id, delivery);
      channel.queuedId = alert.id;
    }
    for (const id of supersedes) {
      const delivery = pending.get(id);
      if (delivery) delivery.state = 'SUPERSEDED';
    }
    // A job that was stale because of this one may stay so, and must not wait for ever.
    if (alert.kind === 'RECOVERED') {
      for (const delivery of pending.values()) delivery.dueAt ??= dueAt;
    }
  }
  channel.memory = grouping.memory(alerts.at(-1)?.at ?? 0);
  channel.dueAt = firstDue(pending.values());
  await tx.em.flush();
}

async function audibleJobs(tx: Transaction, { route }: Channel, alert: Alert): Promise<string[]> {
  const names = heardOf(route, alert);
  if (alert.kind !== 'DIGEST' || names.length === 0) return names;
  const silenced = await tx.em.find(Job, { silencedUntil: { $gt: alert.at } });
  return names.filter((name) => !silenced.some((job) => job.name === name));
}
