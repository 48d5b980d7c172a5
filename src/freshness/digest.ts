import { raiseAlert } from '../alerts/raise';
import { takeTurn } from '../history/counters';
import type { History } from '../history/history';
import { DAY } from '../job/duration';
import { counted } from '../support/words';
import { dueSlots } from './due-slots';
import { freshnessOfAll } from './report';
import type { Freshness } from './rule';
import { slotsOf } from './schedule';

export interface DigestTime {
  /** `11:00`. */
  at: string;
  timezone: string;
}

function lineOf({ job, stale, reason }: Freshness): string {
  const rows = counted(job.heldRows, 'row is', 'rows are');
  const held = job.heldRunId !== null && `${rows} held: see run ${job.heldRunId}.`;
  return [`${job.name}:`, stale && reason, held].filter(Boolean).join(' ');
}

/** Raises the latest digest, unless some instance has. Gives the time of the next. */
export function raiseDueDigest(history: History, { at, timezone }: DigestTime): Promise<number> {
  const [hour, minute] = at.split(':').map(Number);
  const daily = { schedule: `${minute} ${hour} * * *`, timezone, anchorAt: 0 };
  return history.transaction(async (tx) => {
    const { latest, next } = dueSlots(daily, slotsOf(daily)(tx.now - 2 * DAY), tx.now);
    const previous = await takeTurn(tx, 'digest', latest);
    // A new store owes no digest for the time before it existed.
    if (!previous) return next;

    const listed = (await freshnessOfAll(tx.em, tx.now)).filter(
      ({ stale, job }) => stale || job.heldRunId !== null,
    );
    if (listed.length > 0) {
      const states = new Set(
        listed.map(({ stale }) => (stale ? 'stale' : 'waiting for a decision')),
      );
      const heading = `${counted(listed.length, 'job is', 'jobs are')} ${[...states].sort().join(' or ')}.`;
      raiseAlert(tx, {
        kind: 'DIGEST',
        jobNames: listed.map(({ job }) => job.name),
        message: [heading, ...listed.map(lineOf)].join('\n'),
        silenced: listed.every(({ job }) => job.isSilenced(tx.now)),
      });
    }
    return next;
  });
}
