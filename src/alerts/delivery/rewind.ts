import { Channel } from '../../history/entities/channel';
import type { History } from '../../history/history';
import { DAY } from '../../job/duration';
import { LEASE_MS, NEVER } from './attempts';
import { firstDue, lockChannel, pendingOf } from './intake';

/** After the store's clock was set back: ends the channels' waits that began while it was ahead. */
export async function rewindChannels(history: History, slackMs: number): Promise<void> {
  const ahead = { $gt: history.now() + slackMs };
  // No wait is this long.
  const farAhead = { $gt: history.now() + DAY, $lt: NEVER };
  const affected = await history.read((em) =>
    em.find(Channel, {
      $or: [
        { seenAt: ahead },
        { lastDeliveredAt: ahead },
        { failingSince: ahead },
        { leaseUntil: ahead },
        { dueAt: farAhead },
      ],
    }),
  );
  for (const { name } of affected) {
    await history.transaction(async (tx) => {
      const channel = await lockChannel(tx, name);
      if (!channel) return;
      const atMost = (time: number | null, limit = tx.now): number | null =>
        time === null ? null : Math.min(time, limit);
      const pending = await pendingOf(tx, channel);
      for (const delivery of pending) delivery.dueAt = atMost(delivery.dueAt);
      channel.dueAt = firstDue(pending);
      channel.seenAt = tx.now;
      channel.pacedUntil = 0;
      channel.leaseUntil = atMost(channel.leaseUntil, tx.now + LEASE_MS);
      channel.lastDeliveredAt = atMost(channel.lastDeliveredAt);
      channel.failingSince = atMost(channel.failingSince);
      if (channel.retryAt !== NEVER) channel.retryAt = null;
      // Of what it knows of each job, only the open alert holds no time.
      channel.memory = channel.memory.map(({ job, openId }) => ({
        job,
        openId,
        staleTimes: [],
        problemTimes: [],
      }));
    });
  }
}
