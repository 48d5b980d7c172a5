// Plants faults in releases spread over each history from its second on. Only releases that pass as
// they are get one, so a hold is the fault's doing.
import { type History, isFault, releaseReader } from '../../test/audit/support/histories';
import { holding, MemoryTable, type Row } from '../../test/audit/support/memory-table';
import { pick, type Random, seeded } from '../../test/audit/support/random';
import { FAULTS, suitable } from './faults';
import { outOf, percent } from './table';

const RELEASES_OF_EACH = 20;

interface Release {
  table: MemoryTable;
  key: string;
  rows: Row[];
  /** It is one to plant in. */
  isChosen: boolean;
}

/** Shows each release before it is published. */
async function* releasesOf({ key, releases }: History, count: number): AsyncGenerator<Release> {
  const [table, read] = [new MemoryTable({ key }), releaseReader()];
  const every = Math.ceil(releases.length / count);
  for (const [number, release] of releases.entries()) {
    if (isFault(release)) continue;
    const rows = read(release.path);
    const { findings, publish } = await table.review(rows);
    const passes = release.label === 'ordinary' && holding(findings).length === 0;
    yield { table, key, rows, isChosen: passes && number % every === 1 };
    publish();
  }
}

const isHeld = async (table: MemoryTable, rows: Row[]) =>
  holding((await table.review(rows)).findings).length > 0;

const stretch =
  (count: (rows: number) => number) =>
  ({ rows }: Release, random: Random) => {
    const length = count(rows.length);
    const first = Math.floor(random() * (rows.length - length));
    return (at: number) => at >= first && at < first + length;
  };

const EXTENTS = {
  'All rows': stretch((rows) => rows),
  'A third': stretch((rows) => Math.round(rows / 3)),
  'A tenth': stretch((rows) => Math.round(rows / 10)),
  'A hundredth': stretch((rows) => Math.round(rows / 100)),
  'One row': stretch(() => 1),
  'New rows':
    ({ table, key, rows }: Release) =>
    (at: number) =>
      !table.rows.has(rows[at]![key]!),
};

const newScore = () => ({ planted: 0, held: 0 });

export async function plantedFaults(
  histories: History[],
  releases = RELEASES_OF_EACH,
): Promise<string[][]> {
  const random = seeded(1);
  const extents = Object.values(EXTENTS);
  const scores = Object.entries(FAULTS).map(([name, fault]) => ({
    ...{ name, fault, byExtent: extents.map(newScore) },
  }));
  const all = extents.map(newScore);
  for (const history of histories) {
    for await (const release of releasesOf(history, releases)) {
      if (!release.isChosen) continue;
      const { table, key, rows } = release;
      const columns = suitable(rows, key);
      for (const { fault, byExtent } of scores) {
        for (const [index, extent] of extents.entries()) {
          const [harm, harms] = [fault(rows, columns, random), extent(release, random)];
          const faulty = rows.map((row, at) => (harm && harms(at) ? harm(at) : row));
          if (faulty.every((row, at) => row === rows[at])) continue;
          const held = await isHeld(
            table,
            faulty.filter((row) => row !== undefined),
          );
          for (const score of [byExtent[index]!, all[index]!]) {
            score.planted++;
            if (held) score.held++;
          }
        }
      }
    }
  }
  const shares = (some: typeof all) => some.map(({ held, planted }) => percent(held, planted));
  return [
    ['Fault', ...Object.keys(EXTENTS)],
    ...scores.map(({ name, byExtent }) => [name, ...shares(byExtent)]),
    ['**All**', ...shares(all)],
    ['Planted', ...all.map(({ planted }) => planted.toLocaleString('en-US'))],
  ];
}

const SMALLEST_NUMBER = 20;

/**
 * Which columns are calm: in the last 30 releases, 98% of their steps from 20 or more, and 20 such
 * steps at least, were within a quarter. A new row's step is from the row above.
 */
class Calmness {
  private readonly releases: Map<string, { steps: number; far: number }>[] = [];

  add({ table, key, rows }: Release): void {
    const counts = new Map<string, { steps: number; far: number }>();
    for (const [at, row] of table.rows.size > 0 ? rows.entries() : []) {
      const last = table.rows.get(row[key]!) ?? rows[at - 1] ?? row;
      for (const name of last === row ? [] : Object.keys(row)) {
        const [from, to] = [Number(last[name]), Number(row[name] ?? NaN)];
        if (name === key || !(from >= SMALLEST_NUMBER) || Number.isNaN(to) || from === to) continue;
        const { steps = 0, far = 0 } = counts.get(name) ?? {};
        counts.set(name, { steps: steps + 1, far: far + Number(Math.abs(to / from - 1) > 0.25) });
      }
    }
    if (this.releases.push(counts) > 30) this.releases.shift();
  }

  isCalm(name: string): boolean {
    const sum = (count: 'steps' | 'far') =>
      this.releases.reduce((all, counts) => all + (counts.get(name)?.[count] ?? 0), 0);
    return sum('steps') >= 20 && sum('far') <= 0.02 * sum('steps');
  }
}

/** In each calm column, one number of 20 or more is zeroed, and one is multiplied by ten. */
export async function plantedSlips(
  histories: History[],
  releases = RELEASES_OF_EACH,
): Promise<string[][]> {
  const random = seeded(2);
  const factors = [0, 10];
  const all = factors.map(newScore);
  const line = (name: string, scores: typeof all) => [
    name,
    ...scores.map(({ held, planted }) => outOf(held, planted)),
  ];
  const lines = [['History', 'Set to 0', 'Multiplied by 10']];
  for (const history of histories) {
    const [calmness, own] = [new Calmness(), factors.map(newScore)];
    for await (const release of releasesOf(history, releases)) {
      const { table, rows, isChosen } = release;
      const calm = isChosen ? Object.keys(rows[0]!).filter((name) => calmness.isCalm(name)) : [];
      for (const name of calm) {
        const places = [...rows.keys()].filter((at) => Number(rows[at]![name]) >= SMALLEST_NUMBER);
        for (const [index, factor] of factors.entries()) {
          const at = pick(random, places);
          const slip = { ...rows[at], [name]: String(Number(rows[at]![name]) * factor) };
          const held = await isHeld(table, rows.with(at, slip));
          for (const score of [own[index]!, all[index]!]) {
            score.planted++;
            if (held) score.held++;
          }
        }
      }
      calmness.add(release);
    }
    if (own[0]!.planted > 0) lines.push(line(history.name, own));
  }
  return [...lines, line('**All**', all)];
}
