export type Value = string | number | null;

/**
 * One report of one key, as it is kept. Its time is in epoch milliseconds, and a sequence past 2^53
 * is a string of digits. The values that sessions carry follow, each in its slot.
 */
export type StatusEvent = [time: number, state: string, sequence?: Value, ...carried: Value[]];

export const FIRST_SLOT = 3;

/** Zero for two reports of the same event. */
export function compareEvents(a: StatusEvent, b: StatusEvent): number {
  return a[0] - b[0] || compare(sequenceOf(a), sequenceOf(b)) || compare(a[1], b[1]);
}

function sequenceOf(event: StatusEvent): number | bigint {
  const sequence = event[2] ?? -Infinity;
  return typeof sequence === 'string' ? BigInt(sequence) : sequence;
}

function compare<T>(a: T, b: T): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/**
 * Two reports of one event may differ in what they carry. The greater value stands, since "the
 * later one" would depend on the order of arrival. Gives `kept` itself if `repeat` adds nothing.
 */
function reconciled(kept: StatusEvent, repeat: StatusEvent): StatusEvent {
  let result = kept;
  for (let slot = FIRST_SLOT; slot < repeat.length; slot++) {
    const value = repeat[slot] ?? null;
    const held = kept[slot] ?? null;
    if (value === null || (held !== null && held >= value)) continue;
    if (result === kept) result = [...kept];
    result[slot] = value;
  }
  return result;
}

export interface Merged {
  events: StatusEvent[];
  added: StatusEvent[];
  /** The time of the first event that is new or has changed. Infinity if none. */
  changedAt: number;
}

/** Both lists are in order, and `kept` has no event twice. */
export function mergeEvents(kept: readonly StatusEvent[], news: readonly StatusEvent[]): Merged {
  const events: StatusEvent[] = [];
  const added: StatusEvent[] = [];
  let changedAt = Infinity;
  let next = 0;
  for (const event of news) {
    while (next < kept.length && compareEvents(kept[next]!, event) <= 0) events.push(kept[next++]!);
    const last = events.at(-1);
    if (last && compareEvents(last, event) === 0) {
      if ((events[events.length - 1] = reconciled(last, event)) === last) continue;
    } else {
      events.push(event);
      added.push(event);
    }
    changedAt = Math.min(changedAt, event[0]);
  }
  while (next < kept.length) events.push(kept[next++]!);
  return { events, added, changedAt };
}
