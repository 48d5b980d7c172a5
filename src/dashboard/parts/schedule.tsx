import type { VNode } from 'preact';
import { t } from '../words';

const INTERVAL = /^[\d.]+ ?(ms|[wdhms])/;

interface Props {
  schedule: string;
  timezone: string;
}

/** An interval such as `10m` in words. Cron stays as it was written, with its zone. */
export function Schedule({ schedule, timezone }: Props): VNode {
  if (INTERVAL.test(schedule)) {
    return <>{t.job.every(schedule.replace(/ms|[wdhms]/g, (unit) => t.units[unit as 's']))}</>;
  }
  return (
    <>
      <code>{schedule}</code> {timezone}
    </>
  );
}
