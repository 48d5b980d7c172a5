import type { LocalZone } from '../../../../job/local-zone';
import { valueReader } from '../../../../data/columns/reader';
import type { StoredValue } from '../../../../data/columns/value';
import type { PassStats } from '../../../../data/job-state';
import type { StoredRow } from '../../../../data/stores/table';
import { findColumn } from '../../../../data/table/fixed-columns';
import type { ColumnMap } from '../../../../data/table/column-map';

/** Moves a pass's `sourceTime` to the newest value of `timeColumn` that is not in the future. */
export function sourceTimeKeeper(
  map: ColumnMap,
  localZone?: LocalZone,
): (rows: StoredRow[], stats: PassStats) => void {
  const { timeColumn } = map.options;
  const column = timeColumn === undefined ? undefined : findColumn(map.columns, timeColumn);
  if (!column) return () => {};
  const position = map.columns.indexOf(column);
  // A job that declares no columns stores text, which has no `timezone` but the job's.
  const readers = ['date', 'timestamp'].includes(column.type)
    ? [(value: StoredValue) => value]
    : [
        valueReader({ type: 'timestamp', timezone: localZone?.name }),
        valueReader({ type: 'date' }),
      ];

  return (rows, stats) => {
    // Stored times are in UTC and of one length, so they compare as text.
    const now = new Date().toISOString();
    let newest = '';
    for (const row of rows) {
      for (const read of readers) {
        const time = read(row[position] as StoredValue);
        if (typeof time !== 'string') continue;
        if (time > newest && time <= now) newest = time;
        break;
      }
    }
    if (newest) stats.sourceTime = Math.max(Date.parse(newest), stats.sourceTime ?? -Infinity);
  };
}
