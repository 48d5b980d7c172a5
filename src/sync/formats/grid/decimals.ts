import { plainSpelling, provenMark, READS_BOTH_WAYS } from '../../../data/columns/numeral';
import type { Cells } from './cells';

/**
 * Whether `1.234` could mean 1234 in this file: yes where its first rows have decimal commas, and
 * in a file of the semicolons that go with them, until its rows show decimal points.
 */
export function pointMayGroup(sample: readonly Cells[], delimiter: string): boolean {
  const withPoints = new Set<number>();
  const inDoubt = new Set<number>();
  for (const cells of sample) {
    for (const [at, text] of Object.entries(cells)) {
      if (typeof text !== 'string') continue;
      const mark = provenMark(plainSpelling(text.trim()));
      // Where commas part the cells, "1,2" is as likely a list.
      if (mark === ',' && (delimiter !== ',' || /\d\.\d|,\d\d$/.test(text))) return true;
      if (mark === '.') withPoints.add(Number(at));
      if (READS_BOTH_WAYS.test(text.trim())) inDoubt.add(Number(at));
    }
  }
  if (delimiter !== ';') return false;
  return withPoints.size === 0 || [...inDoubt].some((at) => !withPoints.has(at));
}
