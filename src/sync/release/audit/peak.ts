// How the audit remembers what is rare. Time is counted in releases.

/** The release in which something last happened, and the most releases between two times. */
export interface Occurrence {
  at: number;
  interval: number;
}

/** The largest that something has been lately. */
export interface Peak extends Occurrence {
  value: number;
}

const RELEASES_RECALLED = 60;

export const rounded = (number: number): number => Number(number.toPrecision(3));

/** What recurs is remembered for twice its interval, if that is longer. */
export function isRecalled<Known extends Occurrence>(
  known: Known | undefined,
  release: number,
  releases = RELEASES_RECALLED,
): known is Known {
  return known !== undefined && release - known.at <= Math.max(releases, 2 * known.interval);
}

export function occurred(known: Occurrence | undefined, release: number): Occurrence {
  return { at: release, interval: known ? Math.max(known.interval, release - known.at) : 0 };
}

/** Its value, or 0 once it is forgotten. */
export const recalled = (peak: Peak | undefined, release: number): number =>
  isRecalled(peak, release) ? peak.value : 0;

export function raised(peak: Peak | undefined, value: number, release: number): Peak {
  return { ...occurred(peak, release), value: Math.max(value, recalled(peak, release)) };
}
