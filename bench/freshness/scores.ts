// `npm run bench:freshness`: scores the rhythm on real sources and made-up ones, and simulates a year.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { overdueAt } from '../../src/freshness/rhythm';
import { DAY } from '../../src/job/duration';
import { QUIET_FEEDS } from '../../test/freshness/support/feeds';
import { median, readSources, score, type Rule } from '../../test/freshness/support/scores';
import { simulate } from '../../test/freshness/support/year';

const gapsOf = (times: number[]) => times.slice(1).map((time, at) => time - times[at]!);

const BUCKETS = 14;

/**
 * After Elementary's freshness test. A day's figure is the longest gap that ended in it, or the age
 * at its end. It fires when that has a z-score over 3 among the last 14 days, itself included.
 */
const zScore: Rule = (times) => {
  const today = Math.floor(times.at(-1)! / DAY);
  const first = Math.max(today - BUCKETS + 1, Math.floor(times[0]! / DAY));
  let at = Math.max(
    0,
    times.findLastIndex((time) => time < first * DAY),
  );
  const figures: number[] = [];
  // After 14 silent days the figures rise evenly, and none stands out.
  for (let day = first; day <= today + BUCKETS; day++) {
    const end = (day + 1) * DAY;
    let figure = 0;
    for (; times[at + 1]! < end; at++) figure = Math.max(figure, times[at + 1]! - times[at]!);
    figures.push(Math.max(figure, end - times[at]!));
    if (day <= today) continue;
    const recent = figures.slice(-BUCKETS);
    const mean = recent.reduce((a, b) => a + b) / recent.length;
    const variance = recent.reduce((sum, one) => sum + (one - mean) ** 2, 0) / (recent.length - 1);
    if (recent.at(-1)! - mean > 3 * Math.sqrt(variance)) return end;
  }
  return null;
};

const RULES: Record<string, Rule> = {
  Freshet: overdueAt,
  'Three times the median gap': (times) => times.at(-1)! + 3 * median(gapsOf(times.slice(-31))),
  'A z-score of 3 over 14 days': zScore,
};

function scoreRealSources(): boolean {
  const folder = process.env.FRESHET_TEST_DATA;
  if (!folder)
    throw new Error(
      'Set FRESHET_TEST_DATA to the folder with rhythms.csv, or ask for made-up and year.',
    );
  const sources = readSources(join(folder, 'rhythms.csv'));
  const half = (which: number) => sources.filter((_, at) => at % 2 === which);
  const scores = Object.entries(RULES).map(([name, rule]) => [name, score(rule, sources)] as const);
  const halves = [0, 1].map((which) => [
    `Freshet, half ${which + 1}`,
    score(overdueAt, half(which)),
  ]);
  console.table(Object.fromEntries([...scores, ...halves]));
  const { caught, outages, falseAlarms, ordinary, patience } = scores[0]![1];
  return caught >= 0.95 * outages && falseAlarms <= 0.002 * ordinary && patience <= 2.5;
}

function scoreMadeUpFeeds(): boolean {
  const scores = Object.entries(QUIET_FEEDS).map(([name, times]) => {
    const { ordinary, falseAlarms } = score(overdueAt, [
      { times, labels: times.map(() => 'ordinary') },
    ]);
    return [name, { gaps: ordinary, falseAlarms }] as const;
  });
  console.table(Object.fromEntries(scores));
  return scores.every(([, { falseAlarms }]) => falseAlarms === 0);
}

async function simulateYear(): Promise<boolean> {
  const folder = mkdtempSync(join(tmpdir(), 'freshet-year-'));
  const year = simulate(`sqlite:${join(folder, 'history.db')}`, 365);
  const { runs, restarts, faults, unexplained } = await year.finally(() =>
    rmSync(folder, { recursive: true }),
  );
  const date = (time?: number) => (time ? new Date(time).toISOString().slice(0, 16) : 'none');
  console.table(
    faults.map(({ stale, recovered, ...fault }) => ({
      ...fault,
      STALE: date(stale?.at),
      RECOVERED: date(recovered?.at),
    })),
  );
  console.log(
    `${runs} runs, ${restarts} restarts, ${unexplained.length} other alerts.`,
    ...unexplained,
  );
  return unexplained.length === 0 && faults.every(({ stale, recovered }) => stale && recovered);
}

async function main(): Promise<void> {
  const parts = { real: scoreRealSources, 'made-up': scoreMadeUpFeeds, year: simulateYear };
  const asked = process.argv.slice(2);
  for (const [name, meetsTargets] of Object.entries(parts)) {
    if ((asked.length > 0 && !asked.includes(name)) || (await meetsTargets())) continue;
    console.log(`${name}: a target was missed.`);
    process.exitCode = 1;
  }
}

void main();
