// Ages are told by the server's clock: the reader's own may be wrong.
import { Observed, useObserved } from '../lib/observed';
import { SECOND } from '../lib/time';
import type { Instant } from './types';

let offset = 0;

export const now = (): number => Date.now() + offset;

/** Counts the seconds in which the page is in view. */
export const ticks = new Observed(0);
const tick = (): void => ticks.set(ticks.value + 1);
setInterval(() => document.hidden || tick(), SECOND);

export function setClock(serverTime: Instant): void {
  offset = Date.parse(serverTime) - Date.now();
  tick();
}

/** The time, with a redraw every second. */
export function useNow(): number {
  useObserved(ticks);
  return now();
}
