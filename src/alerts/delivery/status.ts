// How channels and deliveries stand. All of it comes from the store, so every instance agrees.
import type { EntityManager } from '../../history/dialects/dialect';
import { Alert, type AlertKind } from '../../history/entities/alert';
import { Channel } from '../../history/entities/channel';
import { Delivery } from '../../history/entities/delivery';
import { MINUTE } from '../../job/duration';
import { NEVER } from './attempts';
import { isFor } from './route';

const UNSEEN_FOR = 5 * MINUTE;
const MOST_UNTAKEN = 1000;

export type ChannelState = 'OK' | 'DEGRADED' | 'FAILING' | 'REMOVED';
export type DeliveryState = Delivery['state'] | 'HELD' | 'FAILING';

export interface ChannelStatus {
  name: string;
  type: string;
  state: ChannelState;
  jobs: string[];
  kinds: AlertKind[];
  pending: number;
  error: string | null;
  failures: number;
  failingSince: number | null;
  retryAt: number | null;
  lastDeliveredAt: number | null;
}

export interface DeliveryStatus {
  channel: string;
  state: DeliveryState;
  deliveredAt: number | null;
  error: string | null;
}

/** `only` names every channel that a running instance has, if that is known. */
function stateOf(
  { name, seenAt, failures, error }: Channel,
  now: number,
  only?: string[],
): ChannelState {
  if (seenAt < now - UNSEEN_FOR || only?.includes(name) === false) return 'REMOVED';
  if (failures > 0) return 'FAILING';
  return error === null ? 'OK' : 'DEGRADED';
}

const allChannels = (em: EntityManager): Promise<Channel[]> =>
  em.find(Channel, {}, { orderBy: { name: 'asc' } });

/** A removed channel is listed only while it has alerts that it never got. */
export async function channelStatuses(
  em: EntityManager,
  now: number,
  only?: string[],
): Promise<ChannelStatus[]> {
  const statuses: ChannelStatus[] = [];
  for (const channel of await allChannels(em)) {
    const { name, type, route, takenId, error, failures, failingSince, lastDeliveredAt } = channel;
    const state = stateOf(channel, now, only);
    const alertId = { $lte: takenId };
    let pending = await em.count(Delivery, { channel: name, state: 'PENDING', alertId });
    if (state !== 'REMOVED') {
      const untaken = await em.find(Alert, { id: { $gt: takenId } }, { limit: MOST_UNTAKEN });
      pending += untaken.filter((alert) => isFor(route, alert)).length;
    } else if (pending === 0) continue;
    const retryAt = channel.retryAt === NEVER ? null : channel.retryAt;
    const trouble = { error, failures, failingSince, retryAt };
    statuses.push({ name, type, state, ...route, pending, ...trouble, lastDeliveredAt });
  }
  return statuses;
}

export async function deliveriesOf(
  em: EntityManager,
  alerts: readonly Alert[],
  now: number,
): Promise<DeliveryStatus[][]> {
  // In this order: an alert that is taken in between then has both, and never neither.
  const channels = await allChannels(em);
  const rows = await em.find(Delivery, { alertId: alerts.map(({ id }) => id) });
  const stored = new Map(rows.map((row) => [`${row.alertId} ${row.channel}`, row]));

  return alerts.map((alert) =>
    channels.flatMap((channel): DeliveryStatus[] => {
      const row = stored.get(`${alert.id} ${channel.name}`);
      const untaken = alert.id > channel.takenId && stateOf(channel, now) !== 'REMOVED';
      if (!row && !(untaken && isFor(channel.route, alert))) return [];
      const state = deliveryState(row, channel, now);
      const error = state === 'FAILING' ? channel.error : null;
      return [{ channel: channel.name, state, deliveredAt: row?.deliveredAt ?? null, error }];
    }),
  );
}

function deliveryState(row: Delivery | undefined, channel: Channel, now: number): DeliveryState {
  if (row && row.state !== 'PENDING') return row.state;
  if (channel.failures > 0) return 'FAILING';
  return row && (row.dueAt ?? Infinity) > now ? 'HELD' : 'PENDING';
}
