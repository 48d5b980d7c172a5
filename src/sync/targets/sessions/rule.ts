import type { Take } from '../../../job/targets/sessions';
import { looseName } from '../../../data/columns/names';

const MOST_REMEMBERED_STATES = 10_000;

export type Role = 'active' | 'idle' | 'ignore' | 'other';

/** All that decides which sessions a set of events makes, as plain data. */
export interface RuleText {
  active: string[];
  idle: string[];
  ignore: string[];
  /** In milliseconds. */
  maxDuration?: number;
  maxGap?: number;
  /** Spans of time whose events are not kept. Null for no end. */
  exclude?: [from: number, to: number | null][];
  /** `slot` is the value's place in an event. */
  carry: { name: string; slot: number; take: Take }[];
}

export class Rule {
  private readonly roles = new Map<string, Role>();
  private readonly looseRoles = new Map<string, Role>();

  constructor(readonly text: RuleText) {
    for (const role of ['active', 'idle', 'ignore'] as const) {
      for (const state of text[role]) {
        const loose = looseName(state);
        this.roles.set(state, role);
        this.looseRoles.set(loose, (this.looseRoles.get(loose) ?? role) === role ? role : 'other');
      }
    }
  }

  excludes(time: number): boolean {
    return (
      this.text.exclude?.some(([from, to]) => time >= from && time < (to ?? Infinity)) ?? false
    );
  }

  /** A state that the rule doesn't name exactly may differ from one in letter case or spacing. */
  roleOf(state: string): Role {
    let role = this.roles.get(state);
    if (role) return role;
    role = this.looseRoles.get(looseName(state)) ?? 'other';
    if (this.roles.size < MOST_REMEMBERED_STATES) this.roles.set(state, role);
    return role;
  }
}
