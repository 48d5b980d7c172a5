import 'reflect-metadata';
import { join } from 'node:path';
import { every } from '../../src/freshness/limits';
import { limitOf, overdueAt, withGap } from '../../src/freshness/rhythm';
import { NO_RHYTHM } from '../../src/history/entities/job';
import { DAY, HOUR, MINUTE } from '../../src/job/duration';
import { regularStep } from '../../src/support/series';
import { newSqliteStore } from '../cluster/stores';
import { isFirstWorkingDay, isWorkingDay, QUIET_FEEDS, START, times } from './support/feeds';
import { readSources, score } from './support/scores';
import { simulate } from './support/year';

const limitAfter = (all: number[]) => overdueAt(all)! - all.at(-1)!;
/** The changes that came after their limit. No limit is under half an hour. */
const overdueIn = (all: number[]) =>
  all.filter(
    (time, at) => time - all[at - 1]! > 30 * MINUTE && time > (overdueAt(all.slice(0, at)) ?? time),
  );
const followedBy = (all: number[], step: number, days: number, waitMs = step) => [
  ...all,
  ...times(step, days, undefined, all.at(-1)! + waitMs),
];

test('it takes ten changes, and for two weeks no limit is under four days', () => {
  expect(overdueAt(times(DAY, 9))).toBeNull();
  expect(limitAfter(times(DAY, 10))).toBe(4 * DAY);
  expect(limitAfter(times(MINUTE, 13))).toBe(4 * DAY);
  expect(limitAfter(times(DAY, 15))).toBe(2.1 * DAY);
});

test('a source that has changed every minute for two weeks is overdue within the hour', () => {
  expect(limitAfter(times(MINUTE, 14)) / MINUTE).toBeCloseTo(39, 0);
});

test.each(Object.entries(QUIET_FEEDS))('quiet: %s', (_, all) => {
  expect(overdueIn(all)).toEqual([]);
  const longest = all.reduce((most, time, at) => Math.max(most, time - (all[at - 1] ?? time)), 0);
  expect(limitAfter(all)).toBeLessThan(3 * longest);
});

test('a month of silence neither stretches the limit nor makes it forget the nights', () => {
  const office = QUIET_FEEDS['every minute of office hours, through Easter']!;
  const holed = office.filter((time) => time < START + 28 * DAY || time >= START + 56 * DAY);
  expect(overdueIn(holed)).toEqual([START + 56 * DAY + 9 * HOUR]);
  expect(limitAfter(followedBy(times(DAY, 40), DAY, 1, 30 * DAY))).toBe(2.1 * DAY);
});

test('it follows a publisher that slows down, and one that speeds up', () => {
  expect(overdueIn(followedBy(times(DAY, 60), 7 * DAY, 140))).toHaveLength(2);
  expect(limitAfter(followedBy(times(7 * DAY, 210), HOUR, 29))).toBeLessThan(6 * HOUR);
});

test('the few gaps that a job keeps give the same limit as all of its times', () => {
  const all = [START];
  let { gaps } = NO_RHYTHM;
  for (let at = 1; at < 2000; at++) {
    const gap = Math.round(MINUTE / ((at * 0.754_877_666) % 1) ** 1.6);
    all.push(all.at(-1)! + gap);
    gaps = withGap(gaps, gap);
    if (at >= 9) expect(limitOf(gaps)).toBe(limitAfter(all));
    expect(gaps.recent.length).toBeLessThan(100);
  }
});

test('a gap is put in the words of the calendar', () => {
  const gaps = [MINUTE + 300, 90 * MINUTE, 23 * HOUR, 3 * DAY, 7 * DAY, 31 * DAY, 182 * DAY];
  expect(gaps.map(every).join(', ')).toBe(
    'every minute, every 90 minutes, every day, every 3 days, every week, every month, every 6 months',
  );
});

test('days, working days and months are regular, and a few or scattered dates are not', () => {
  expect(regularStep(times(DAY, 90, isWorkingDay).reverse())).toBe(DAY);
  expect(regularStep(times(DAY, 900, isFirstWorkingDay))! / DAY).toBeCloseTo(30, -1);
  expect(regularStep([...times(DAY, 4), ...times(DAY, 4)])).toBeUndefined();
  expect(regularStep([0, 1, 5, 7, 20, 23, 60].map((days) => days * DAY))).toBeUndefined();
});

const DATA = process.env.FRESHET_TEST_DATA;
(DATA ? test : test.skip)('on real sources it catches the outages, and is rarely wrong', () => {
  const found = score(overdueAt, readSources(join(DATA!, 'rhythms.csv')));
  expect(found.caught / found.outages).toBeGreaterThanOrEqual(0.95);
  expect(found.falseAlarms / found.ordinary).toBeLessThanOrEqual(0.002);
  expect(found.patience).toBeLessThan(2.2);
});

test('in four simulated weeks each fault raises one STALE and one RECOVERED, and nothing else does', async () => {
  const { faults, unexplained } = await simulate(await newSqliteStore(), 27);
  expect(unexplained).toEqual([]);
  expect(faults.map(({ job, stale, recovered }) => [job, stale?.downstream, !!recovered])).toEqual([
    ['report', [], true],
    ['shops', ['joined', 'export'], true],
    ['prices', ['index'], true],
  ]);
}, 120_000);
