import { keyColumnsOf, type SessionsTarget } from '../../../job/targets/sessions';
import type { TargetRequest } from '../target';
import { eventsTableOf } from '../../../data/sessions/ledger';
import { ruleOf, sameRule, type Ledger } from './ledger';

export function keyTextOf({ options }: SessionsTarget): string {
  return keyColumnsOf(options)
    .map(({ name, type }) => `${name} ${type}`)
    .join(', ');
}

function readingOf({ options }: SessionsTarget): string {
  const time = typeof options.time === 'string' ? { from: options.time } : options.time;
  const { from, format, timezone } = time;
  const { state, sequence } = options;
  return JSON.stringify({ time: from, format, timezone, state, sequence });
}

/** Naming UTC changes nothing in how an event is read. */
const zoneless = (reading: string): string => reading.replace('"timezone":"UTC",', '');

/** Throws unless the job can go on with the events that are kept. */
export function checkAgainst(
  ledger: Ledger,
  target: SessionsTarget,
  { context: { job }, task: { force } }: TargetRequest,
): void {
  const { name } = target;
  const startOver = `To start over from the source, drop the tables ${name} and ${eventsTableOf(name)}.`;
  if (ledger.key !== keyTextOf(target)) {
    throw new Error(
      `The events of ${name} are kept by (${ledger.key}), but the job's key is (${keyTextOf(target)}). ${startOver}`,
    );
  }
  if (force || ledger.events === 0) return;
  const [, reading] = ledger.readings.find(([reader]) => reader === job) ?? [];
  if (reading !== undefined && zoneless(reading) !== zoneless(readingOf(target))) {
    throw new Error(
      `The events of ${name} were read with ${reading}, and the job now has ${readingOf(target)}, so one event could be kept twice. ${startOver} If the kept events are right as they are, run once with force.`,
    );
  }
  if (ledger.ruledBy !== job && !sameRule(ledger.rule, ruleOf(target, structuredClone(ledger)))) {
    throw new Error(
      `The job ${ledger.ruledBy} fills ${name} by another rule. Give both jobs the same and run ${ledger.ruledBy} first, or run this one with force to rebuild the sessions by its own.`,
    );
  }
}

/** Makes the job's rule the table's, and orders a rebuild if it is another or `repair` is set. */
export function adopt(ledger: Ledger, target: SessionsTarget, job: string, repair: boolean): void {
  const rule = ruleOf(target, ledger);
  const differs = !sameRule(ledger.rule, rule);
  if ((differs || repair) && ledger.events > 0) {
    ledger.rebuild = { earlierRule: ledger.rule, after: '' };
  }
  if (differs) Object.assign(ledger, { rule, ruledBy: job });
  const others = ledger.readings.filter(([reader]) => reader !== job);
  ledger.readings = [...others, [job, readingOf(target)]];
}
