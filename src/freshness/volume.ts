import type { Finding } from '../protocol/release';
import { farFromUsual } from '../support/usual';
import { counted } from '../support/words';

const REMEMBERED_RUNS = 20;
const FEWEST_RUNS = 5;
const FACTOR = 2;
// From 3 rows to 7 is more than double, and no news.
const SMALLEST_DIFFERENCE = 10;

export function rememberRead(recentReads: readonly number[], read: number): number[] {
  return [...recentReads, read].slice(-REMEMBERED_RUNS);
}

/**
 * Words for a run that read under half, or over twice, what is usual. Usual is the range of recent
 * runs without the lowest and the highest, so one odd run doesn't excuse the next.
 */
export function volumeWarning(recentReads: readonly number[], read: number): string | null {
  if (recentReads.length < FEWEST_RUNS) return null;
  const usual = recentReads.toSorted((a, b) => a - b).slice(1, -1);
  const [low, high] = [Math.min(...usual), Math.max(...usual)];
  const fewer = read * FACTOR < low && low - read >= SMALLEST_DIFFERENCE;
  const more = read > high * FACTOR && read - high >= SMALLEST_DIFFERENCE;
  if (!fewer && !more) return null;
  return `Read ${counted(read, 'row')}, ${farFromUsual(read, low, high)}.`;
}

export function unusualCount(recentReads: readonly number[], read: number): Finding | undefined {
  const message = volumeWarning(recentReads, read);
  if (message === null) return undefined;
  const sizes = { rows: read, share: 1, earlierShares: [], examples: [] };
  return { kind: 'UNUSUAL_COUNT', holds: 'nothing', message, ...sizes };
}
