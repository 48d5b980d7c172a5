import { parseDuration, type Duration } from '../../../job/duration';
import { carriedColumnsOf, type SessionsTarget } from '../../../job/targets/sessions';
import type { LedgerFigures } from '../../../data/sessions/ledger';
import { FIRST_SLOT } from './events';
import type { RuleText } from './rule';
import type { StateUse } from './states';
import { noTotals } from '../../../data/sessions/totals';

/** All that is known of a table of sessions as a whole. It is saved with each change of it. */
export interface Ledger extends LedgerFigures {
  /** The names and types of the key. */
  key: string;
  rule: RuleText;
  /** The job that set the rule. */
  ruledBy: string;
  /** Under way: the keys after this one still stand as an earlier rule left them. */
  rebuild?: { earlierRule: RuleText; after: string };
  /** What each slot of an event holds. It only grows, so that kept events stay readable. */
  slots: string[];
  /** How each job that has fed the table reads an event. */
  readings: [job: string, reading: string][];
  /** How many events it has ever taken, less those that `exclude` took out. */
  events: number;
  states?: StateUse[];
  /** The newest event that was not in the future. */
  newest?: number;
  /** `newest` when a pass last ended: what `keepEvents` counts back from. */
  settled?: number;
  /** Events before this time may be gone. */
  pruned?: number;
}

export function newLedger(key: string, job: string): Ledger {
  const rule = { active: [], idle: [], ignore: [], carry: [] };
  return { key, rule, ruledBy: job, slots: [], readings: [], events: 0, totals: noTotals() };
}

/** The job's rule. A carried value that is new to the ledger gets a slot in it. */
export function ruleOf({ options }: SessionsTarget, { slots }: Ledger): RuleText {
  const states = (list: readonly unknown[] = []): string[] =>
    [...new Set(list.map((state) => String(state).trim()))].sort();
  const span = (duration?: Duration): number | undefined =>
    duration === undefined ? undefined : parseDuration(duration);
  return {
    active: states(options.active),
    idle: states(options.idle),
    ignore: states(options.ignore),
    maxDuration: span(options.maxDuration),
    maxGap: span(options.maxGap),
    exclude: options.exclude?.map(({ from, to }) => [Date.parse(from), to ? Date.parse(to) : null]),
    carry: carriedColumnsOf(options).map(({ name, take, from = name, ...read }) => {
      // A value that is read in another way is another value: the kept one must not outweigh it.
      const { type, format, timezone, decimal, nulls } = read;
      const inZone = (zone?: string): string =>
        JSON.stringify([[from].flat(), type, format, zone, decimal, nulls]);
      const content = timezone === 'UTC' && slots.includes(inZone()) ? inZone() : inZone(timezone);
      if (!slots.includes(content)) slots.push(content);
      return { name, take, slot: FIRST_SLOT + slots.indexOf(content) };
    }),
  };
}

export const sameRule = (a: RuleText, b: RuleText): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** Events before this time are not taken. */
export function horizonOf({ settled, pruned }: Ledger, keepEvents: Duration | undefined): number {
  const kept =
    keepEvents && settled !== undefined ? settled - parseDuration(keepEvents) : -Infinity;
  return Math.max(kept, pruned ?? -Infinity);
}
