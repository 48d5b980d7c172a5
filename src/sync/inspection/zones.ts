import type { SyncJob } from '../../job/define';
import { howToNameZone, localZoneOf } from '../../job/local-zone';
import type { Column } from '../../job/targets/column';
import { carriedColumnsOf, type SessionsTarget } from '../../job/targets/sessions';
import type { Warnings } from '../../protocol/inspection';
import type { TableShape } from '../../data/stores/table';
import { ColumnMap } from '../../data/table/column-map';

type Named = Column & { name: string };

/** Only a run can tell whether the source's times name their zone, so this is no fault yet. */
export function zoneWarnings(job: SyncJob, shape: TableShape | undefined): Warnings {
  const { target } = job;
  const zone = localZoneOf(job);
  if (!zone || !('kind' in target)) return [];
  const columns: Named[] =
    target.kind === 'sessions'
      ? columnsOfSessions(target)
      : new ColumnMap(target, shape).columns.map(({ name, options }) => ({ ...options, name }));
  return columns
    .filter(({ type, timezone }) => type === 'timestamp' && !timezone)
    .filter(({ format = '' }) => !/^[Xx]$|[Zz]/.test(format))
    .map(
      ({ name }) =>
        `A run fails if a time in ${name} names no zone, since ${zone.sign}. ${howToNameZone(zone)}`,
    );
}

function columnsOfSessions({ options }: SessionsTarget): Named[] {
  const time = typeof options.time === 'string' ? { from: options.time } : options.time;
  const name = [time.from].flat()[0]!;
  return [{ ...time, name, type: 'timestamp' }, ...carriedColumnsOf(options)];
}
