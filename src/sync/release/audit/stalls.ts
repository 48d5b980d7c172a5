// A column, or a group of `groupBy`, has stalled if it changed in nearly every release, and has
// stopped while the rest goes on.
import type { Finding, GroupClock, Pulse } from '../../../protocol/release';
import { counted, listed } from '../../../support/words';
import type { Texts } from './change';
import type { ReleaseView } from './release';
import { quoted } from './wording';

const FEWEST_CHANGES = 10;
const NEARLY_EVERY = 0.9;
const SHORTEST_STALL = 5;
/** A stall is also this many times the longest pause that has ended by itself. */
const BEYOND_PAUSES = 3;
/** As many as `statistics` counts. */
const MOST_GROUPS = 1000;

/** The pulse after one more release in which something changed. */
export function beat(pulse: Pulse | undefined, changed: boolean): Pulse | undefined {
  if (!changed) return pulse && { ...pulse, pause: pulse.pause + 1 };
  const { changes = 0, missed = 0, pause = 0, longestPause = 0 } = pulse ?? {};
  return {
    ...{ changes: changes + 1, missed: missed + pause },
    ...{ pause: 0, longestPause: Math.max(longestPause, pause) },
  };
}

export function isStalled(pulse: Pulse | undefined): boolean {
  if (!pulse) return false;
  const { changes, missed, pause, longestPause } = pulse;
  const wasSteady = changes >= FEWEST_CHANGES && changes >= NEARLY_EVERY * (changes + missed);
  return wasSteady && pause >= Math.max(SHORTEST_STALL, BEYOND_PAUSES * longestPause);
}

export interface GroupMemory extends GroupClock {
  pulse?: Pulse;
}

/** A group's clock after one more release in which something changed. */
export function ticked(group: GroupMemory, changed: boolean, now: number): GroupMemory {
  const pulse = beat(group.pulse, changed);
  return { ...group, changedAt: changed ? now : group.changedAt, pulse, stalled: isStalled(pulse) };
}

/** Stands for a row that comes or goes, among the positions of columns that change. */
const WHOLE_ROW = -1;

/** Collects which groups of one column a release changes, and in which columns. */
export class GroupWatch {
  private readonly changes = new Map<string | null, Set<number>>();

  constructor(
    private readonly release: ReleaseView,
    private readonly at: number,
  ) {}

  add(before: Texts | null, after: Texts | null, changed: readonly number[]): void {
    const columns = before && after ? changed : [WHOLE_ROW];
    for (const row of [before, after]) {
      if (!row) continue;
      const value = row[this.at]!;
      if (!this.changes.has(value)) {
        if (this.changes.size === MOST_GROUPS) continue;
        this.changes.set(value, new Set());
      }
      for (const column of columns) this.changes.get(value)!.add(column);
    }
  }

  /** The groups after a release that changed more than these stamps. `since` dates those that are new to it. */
  async after(
    earlier: readonly GroupMemory[],
    stamps: ReadonlySet<number>,
    { now, since }: { now: number; since: number },
  ): Promise<GroupMemory[]> {
    const { name: column, type } = this.release.columns[this.at]!;
    const label = (value: string | null): string | null =>
      type === 'boolean' && value !== null ? String(value !== '0') : value;
    const groups = new Map(earlier.flatMap((g) => (g.column === column ? [[g.value, g]] : [])));
    const meet = (value: string | null): void => {
      if (!groups.has(value))
        groups.set(value, { column, value, changedAt: since, stalled: false });
    };
    const inTable = async (): Promise<(string | null)[]> =>
      (await this.release.valuesAfter(this.at, { most: MOST_GROUPS })).map((v) => label(String(v)));
    if (groups.size === 0) (await inTable()).forEach(meet);

    const changed = new Set<string | null>();
    for (const [value, columns] of this.changes) {
      meet(label(value));
      if ([...columns].some((at) => !stamps.has(at))) changed.add(label(value));
    }
    let next = [...groups.values()].map((group) => ticked(group, changed.has(group.value), now));
    // A group that has no rows left has not stalled.
    const isDoubtful = ({ value, stalled }: GroupMemory): boolean =>
      stalled && !groups.get(value)!.stalled;
    if (
      next.some(isDoubtful) ||
      (this.release.gone > 0 && earlier.some(({ stalled }) => stalled))
    ) {
      const present = new Set(await inTable());
      next = next.filter(({ value }) => value === null || present.has(value));
    }
    return next.sort((a, b) => b.changedAt - a.changedAt).slice(0, MOST_GROUPS);
  }
}

/** One finding for all that stopped in the same release. */
export function stallFindings({
  columns,
  groups = [],
}: {
  columns: readonly { name: string; pulse?: Pulse }[];
  groups?: readonly GroupMemory[];
}): Finding[] {
  const stalls = [
    ...columns.map(({ name, pulse }) => ({ column: name, value: undefined, pulse })),
    ...groups,
  ].filter(({ pulse }) => isStalled(pulse));
  const together = new Map<string, typeof stalls>();
  for (const stall of stalls) {
    const id = JSON.stringify([stall.pulse!.pause, stall.value === undefined || stall.column]);
    together.set(id, [...(together.get(id) ?? []), stall]);
  }
  return [...together.values()].map((all) => {
    const { column, value, pulse } = all[0]!;
    const plural = all.length > 1 ? 's' : '';
    const subject =
      value === undefined
        ? `Column${plural} ${listed(
            all.map((each) => quoted(each.column)),
            5,
          )}`
        : `The rows whose ${quoted(column)} is ${listed(
            all.map((each) => quoted(each.value!)),
            5,
          )}`;
    const advice =
      value === undefined
        ? 'If that is as it should be, set audit: false on the column.'
        : 'Ask the publisher whether that part has ended.';
    return {
      ...{ kind: 'STALLED', holds: 'nothing', column, group: value },
      ...(value === undefined && plural && { columns: all.map((each) => each.column) }),
      message:
        `${subject} changed in ${pulse!.changes} of ${counted(pulse!.changes + pulse!.missed, 'release')}, ` +
        `but in none of the last ${pulse!.pause}, while the rest of the table did. ${advice}`,
      ...{ rows: 0, examples: [], share: 0, earlierShares: [] },
    };
  });
}
