// If a publisher renames a state, its events still come and no session is found in them. So the ledger
// notes when each state was reported, and the rule is doubted once a state that it doesn't name has
// taken the place of one that it does.
import { counted, moment } from '../../../support/words';
import type { Verdict } from '../../pass/verdict';
import type { StatusEvent } from './events';
import type { Rule } from './rule';

/** A column with more values than this holds no states that could be listed. */
const MOST_STATES = 200;
const FEWEST_EVENTS = 10;
const COMMON_SHARE = 0.05;

export interface StateUse {
  state: string;
  count: number;
  /** The times of its earliest and latest event. */
  first: number;
  last: number;
  /** How many events had come before its first. */
  after: number;
  /** A run with `force` has accepted it. */
  accepted?: boolean;
}

/** Keeps a ledger's list up to date, an event at a time. */
export class StateTally {
  private readonly byState: Map<string, StateUse>;
  private total: number;

  constructor(private readonly uses: StateUse[]) {
    this.byState = new Map(uses.map((use) => [use.state, use]));
    this.total = totalOf(uses);
  }

  add([time, state]: StatusEvent): void {
    let use = this.byState.get(state);
    if (!use) {
      if (this.uses.length >= MOST_STATES) return;
      use = { state, count: 0, first: time, last: time, after: this.total };
      this.byState.set(state, use);
      this.uses.push(use);
    }
    use.count++;
    this.total++;
    if (time < use.first) use.first = time;
    if (time > use.last) use.last = time;
  }

  remove([, state]: StatusEvent): void {
    const use = this.byState.get(state);
    if (use?.count) use.count--;
  }
}

/** Each state that is new and common, with a state of the rule that has gone since it came. */
export function replacements(uses: StateUse[], rule: Rule): [added: StateUse, gone: StateUse][] {
  const total = totalOf(uses);
  const isCommon = ({ count }: StateUse, among: number): boolean =>
    count >= FEWEST_EVENTS && count >= COMMON_SHARE * among;
  // Halfway through each, since devices don't all change over at one instant.
  const middle = ({ first, last }: StateUse): number => (first + last) / 2;
  return uses.flatMap((added) => {
    const isUnnamed = rule.roleOf(added.state) === 'other' && !added.accepted;
    if (!isUnnamed || !isCommon(added, total - added.after)) return [];
    const gone = uses.find(
      (known) =>
        ['active', 'idle'].includes(rule.roleOf(known.state)) &&
        isCommon(known, Math.min(added.after || total, total)) &&
        known.last < middle(added) &&
        middle(known) < added.first,
    );
    return gone ? [[added, gone]] : [];
  });
}

export function verdictOnStates([added, gone]: [StateUse, StateUse], rule: Rule): Verdict {
  const [now, was] = [added, gone].map(({ state }) => JSON.stringify(state));
  const reason = `The state ${was} has not come since ${moment(gone.last)}, and ${now}, which the job doesn't name, has come in ${counted(added.count, 'event')}. If it was renamed, add ${now} to \`${rule.roleOf(gone.state)}\`, and the sessions are found in the kept events. If it is another state, run once with force.`;
  return { status: 'INCOMPLETE', reason };
}

const totalOf = (uses: readonly StateUse[]): number =>
  uses.reduce((sum, use) => sum + use.count, 0);
