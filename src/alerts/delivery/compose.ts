import { randomUUID } from 'node:crypto';
import { Alert } from '../../history/entities/alert';
import type { Channel, Message, Notice } from '../../history/entities/channel';
import { Lineage, watchedJobs } from '../../history/lineage';
import type { Transaction } from '../../history/transaction';
import { clipped, counted, listed } from '../../support/words';
import { pendingOf } from './intake';
import { hearsOf } from './route';

const MOST_ALERTS = 200;
const LONGEST_TEXT = 2000;
// Receivers often refuse a body past 100 KB, and a message that is refused is sent again as it is.
const MOST_BYTES = 64 * 1024;

export function newMessage(at: number, alerts: Notice[]): Message {
  return { id: `msg_${randomUUID()}`, at, alerts };
}

/** The next message of a locked channel. One for Alertmanager repeats all that still fires. */
export async function compose(tx: Transaction, channel: Channel): Promise<Message> {
  const pending = await pendingOf(tx, channel);
  const due = pending.filter(({ dueAt }) => (dueAt ?? 0) <= tx.now).slice(0, MOST_ALERTS);
  const deliveries = new Map(due.map((delivery) => [delivery.alertId, delivery]));
  const firing = channel.type === 'alertmanager' ? firingIds(channel) : [];
  const id = [...deliveries.keys(), ...firing];
  const alerts = await tx.em.find(Alert, { id }, { orderBy: { id: 'asc' } });
  const watched = await watchedJobs(tx.em);
  const lineage = new Lineage(watched);

  const notices = alerts.map((alert): Notice => {
    const { id, kind, at, runId, causedBy } = alert;
    const { jobNames: jobs, note } = deliveries.get(id) ?? { ...alert, note: null };
    const behind = kind === 'STALE' && causedBy === null ? lineage.downstreamOf(jobs[0]!) : [];
    const heard = behind
      .map(({ name }) => name)
      .filter((name) => hearsOf(channel.route, name) && !alert.downstream?.includes(name));
    const sentences = [
      kind === 'DIGEST' ? digestOf(alert, jobs) : clipped(alert.message, LONGEST_TEXT),
      heard.length > 0 && `Jobs that run after it, and may go stale with it: ${listed(heard)}.`,
      note,
    ];
    const message = sentences.filter(Boolean).join(' ');
    const hold = alert.hold && { held: watched.some(({ heldRunId }) => heldRunId === runId) };
    return { id, kind, at, jobs, message, runId, causedBy, ...hold };
  });
  return newMessage(tx.now, channel.type === 'alertmanager' ? notices : thatFit(notices));
}

function thatFit(notices: Notice[]): Notice[] {
  let bytes = 0;
  return notices.filter(
    (notice, at) => (bytes += Buffer.byteLength(JSON.stringify(notice))) <= MOST_BYTES || at === 0,
  );
}

export function firingIds({ memory }: Channel): number[] {
  return memory.flatMap(({ openId, openReleaseId }) => [openId ?? [], openReleaseId ?? []].flat());
}

/** A digest is a count, and then a line for each job, led by its name. */
function digestOf({ message, jobNames }: Alert, jobs: string[]): string {
  if (jobs.length === jobNames.length) return message;
  const lines = message.split('\n');
  return [
    lines[0]!.replace(/^.*? (is|are)/, counted(jobs.length, 'job is', 'jobs are')),
    ...jobs.map((name) => lines.find((line) => line.startsWith(`${name}: `)) ?? name),
  ].join('\n');
}
