import { DAY, HOUR, MINUTE } from '../../../job/duration';
import type { ShownRow } from '../../../protocol/preview';
import type { Finding } from '../../../protocol/release';
import { printable } from '../../../support/printable';
import { clipped, counted } from '../../../support/words';
import type { Texts } from './change';
import { shortened } from './counters';
import type { AuditedColumn } from './release';

export const EXAMPLES = 3;
const LONGEST_QUOTE = 40;

export type Example = Finding['examples'][number];

/** A value from a row, safe to show on one line. */
export function quoted(text: string | null): string {
  return text === null ? 'nothing' : printable(JSON.stringify(clipped(text, LONGEST_QUOTE)));
}

/** `1,093 of 1,373 rows`. */
export function rowsOf(rows: number, all: number): string {
  return `${rows.toLocaleString('en-US')} of ${counted(Math.max(rows, all), 'row')}`;
}

export function keyOf(columns: readonly AuditedColumn[], row: Texts): ShownRow {
  return Object.fromEntries(
    columns.flatMap(({ name, isKey }, at) => (isKey ? [[name, shortened(row[at]!)]] : [])),
  );
}

export const rowNamed = (key: ShownRow): string => quoted(Object.values(key).join(', '));

const UNITS = { year: 365 * DAY, month: 28 * DAY, day: 23 * HOUR, hour: HOUR, minute: MINUTE };

export function gapFinding(
  column: string,
  step: number,
  { rows, examples }: Pick<Finding, 'rows' | 'examples'>,
  size: number,
): Finding {
  const [unit, length] = Object.entries(UNITS).find(([, ms]) => step >= ms) ?? ['second', 1000];
  const exact = { month: 30.4 * DAY, day: DAY }[unit] ?? length;
  const usual = counted(Math.max(Math.round(step / exact), 1), unit).replace(/^1 /, '');
  const skips = examples.map(
    ({ key, before, after }) =>
      `${quoted(before)} is followed by ${Object.keys(key).length > 1 ? rowNamed(key) : quoted(after)}`,
  );
  return {
    ...{ kind: 'GAP', holds: 'nothing', column, rows, examples },
    message: `Column ${quoted(column)} has had a row every ${usual}, and now has ${counted(rows, 'gap')}: ${skips.join(', ')}. If the source has the missing rows, a run with full brings them.`,
    share: Math.min(rows / size, 1),
    earlierShares: [],
  };
}
