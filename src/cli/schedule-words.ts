import cronstrue from 'cronstrue';
import { DateTime } from 'luxon';
import { readCron } from '../freshness/cron';
import { intervalOf, slotsOf } from '../freshness/schedule';
import { runsAfterOf, type JobDescription } from '../job/description';
import { formatDuration } from '../job/duration';
import { listed } from '../support/words';

const SLOTS_SHOWN = 3;

export function scheduleInWords(job: JobDescription): string {
  const { schedule, timezone = 'UTC', except = [], kind } = job;
  const upstream = runsAfterOf(job);
  const ways = [
    ...(schedule === undefined ? [] : [cadenceInWords(schedule, timezone)]),
    ...(upstream.length === 0 ? [] : [`After each good run of ${upstream.join(' or ')}`]),
  ];
  if (ways.length === 0) return kind === 'external' ? 'Reports when it likes' : 'Only when asked';
  const words = ways.map((way, at) => (at > 0 ? `and a${way.slice(1)}` : way));
  if (except.length > 0) words.push(`except on ${listed(except, 3)}`);
  if (kind === 'external') words.push('run elsewhere');
  return words.join(', ');
}

function cadenceInWords(schedule: string, timezone: string): string {
  const interval = intervalOf(schedule);
  if (interval !== undefined) return `Every ${formatDuration(interval)}`;
  // A schedule that can't be put in words is shown as it was written.
  try {
    const { fields, needsBothDays } = readCron(schedule);
    const options = {
      use24HourTimeFormat: true,
      verbose: true,
      logicalAndDayFields: needsBothDays,
    };
    return `${cronstrue.toString(fields.join(' '), options)} (${timezone})`;
  } catch {
    return `${schedule} (${timezone})`;
  }
}

/** None for an interval, which counts from when a server first saw the job. */
export function nextSlots(job: JobDescription, now: number): DateTime[] {
  const { schedule, timezone: zone = 'UTC' } = job;
  if (schedule === undefined || intervalOf(schedule) !== undefined) return [];
  const next = slotsOf({ ...job, schedule, anchorAt: now });
  let slot = now;
  return Array.from({ length: SLOTS_SHOWN }, () =>
    DateTime.fromMillis((slot = next(slot)), { zone, locale: 'en-US' }),
  );
}
