// What observations do to a job's clocks and rhythm, and what follows for its freshness. No database.
import 'reflect-metadata';
import { observe, type Observation, type Report } from '../../src/freshness/clocks';
import { dataAsOf, dateOf } from '../../src/freshness/datasets';
import { successDeadlines } from '../../src/freshness/deadlines';
import { expectationOf, rewound } from '../../src/freshness/learning';
import { assess } from '../../src/freshness/rule';
import { Job } from '../../src/history/entities/job';
import { Lineage } from '../../src/history/lineage';
import type { JobDescription } from '../../src/job/description';
import { DAY, HOUR, MINUTE } from '../../src/job/duration';
import type { DataClocks } from '../../src/protocol/release';
import { START } from './support/feeds';

const day = (days: number) => START + days * DAY;
const NEVER: DataClocks = { readAt: null, since: null, changedAt: null, sourceTime: null };

/** A job with a table, whose data store is made up. */
function tableJob(name = 'feed', options: Partial<JobDescription> = {}) {
  const table = { kind: 'table', name, mode: 'mirror' };
  const description = { kind: 'sync', schedule: '1d', table, ...options };
  const job = Object.assign(new Job(), {
    name,
    firstSeenAt: START,
    definitionHash: 'first',
    descriptionText: JSON.stringify(description),
    cadence: { schedule: description.schedule ?? '1d', anchorAt: START, toleranceMs: HOUR },
  });
  const self = {
    job,
    see(observation: Observation) {
      Object.assign(job, observe(job, observation));
      Object.assign(job, successDeadlines(job));
    },
    /** A good run, in which the `source` changed rows, or something else changed `rows`, or nothing did. */
    run(
      at: number,
      change?: 'source' | 'rows',
      more: Partial<DataClocks> = {},
      waitingSince?: number,
    ) {
      const clocks = { ...(job.dataClocks ?? NEVER), readAt: at, since: at, ...more };
      if (change) clocks.changedAt = at;
      if (change === 'source') clocks.sourceChangedAt = at;
      const report = { startedAt: at, endedAt: at, readAt: at, changed: change !== undefined };
      self.see({ at, stored: { clocks, waitingSince }, cause: 'run', report });
    },
    daily(from: number, until: number, change?: 'source' | 'rows') {
      for (let at = from; at < until; at++) self.run(day(at), change);
      return self;
    },
    ping(at: number, report: Partial<Report>) {
      self.see({
        at,
        report: { startedAt: at, endedAt: at, readAt: at, changed: true, ...report },
      });
    },
    on: (days: number) => assess(job, day(days)),
  };
  return self;
}
/** Its last change was on day 19, 21 February. */
const learned = (options?: Partial<JobDescription>) =>
  tableJob('feed', options).daily(0, 20, 'source');

describe('the clocks', () => {
  test("a run's own work is dated at its end, and the same state again changes nothing", () => {
    const { job, see } = tableJob();
    const clocks = { readAt: 8, since: 1, changedAt: 9, sourceTime: -5, sourceChangedAt: 8 };
    const report = { startedAt: 1, endedAt: 10, readAt: 10, changed: true };
    see({ at: 10, stored: { clocks }, cause: 'run', report });
    expect(job).toMatchObject({ lastSuccessAt: 10, lastChangedAt: 10, sourceChangedAt: 10 });
    expect(job).toMatchObject({ lastSuccessStartedAt: 1, sourceTime: -5, rhythm: { changes: 1 } });
    expect(job).toMatchObject(observe(job, { at: 20, stored: { clocks } }));
  });

  test('a ping moves them too, but never to an older source time', () => {
    const { job, ping } = tableJob();
    ping(10, { since: 9, sourceTime: 5 });
    ping(20, { changed: false, sourceTime: 3 });
    expect(job).toMatchObject({ lastSuccessAt: 20, lastChangedAt: 10, sourceTime: 5 });
  });

  test('older data is lost data, unless a run left it so', () => {
    const { job } = learned();
    const stored = { clocks: { ...job.dataClocks!, readAt: day(3) } };
    const at = day(20);
    expect(observe(job, { at, stored })).toMatchObject({ lastSuccessAt: day(3), dataLostAt: at });
    expect(observe(job, { at, stored: null })).toMatchObject({
      lastSuccessAt: null,
      dataLostAt: at,
    });
    expect(observe(job, { at, stored, cause: 'run' })).toMatchObject({ dataLostAt: null });
  });

  test('a backfill moves none', () => {
    const { job } = learned();
    const clocks = { ...job.dataClocks!, changedAt: day(20), sourceTime: day(20) };
    expect(observe(job, { at: day(20), stored: { clocks }, cause: 'backfill' })).toMatchObject({
      lastChangedAt: day(19),
      sourceTime: null,
      rhythm: job.rhythm,
    });
  });
});

describe('the rhythm', () => {
  test('a source is overdue only once a good run after the limit has found no change', () => {
    const feed = learned().daily(20, 22);
    expect(feed.on(21.9).state).toBe('FRESH');
    expect(feed.daily(22, 23).on(22)).toMatchObject({
      stale: true,
      staleAt: day(21.1),
      reason: 'It usually changes every day, and has not since 21 February.',
      advice: expect.stringContaining('unchangedAfter: false'),
    });
    expect(feed.daily(23, 24, 'source').on(23).state).toBe('FRESH');
  });

  test.each<[string, Partial<JobDescription>]>([
    ['is switched off', { freshness: { unchangedAfter: false } }],
    ['has a longer limit', { freshness: { unchangedAfter: '30d' } }],
    ['has no schedule', { schedule: undefined }],
    ['follows a table', { follows: 'other' }],
  ])('it makes no job stale that %s', (_, options) => {
    expect(learned(options).daily(20, 40).on(39).state).toBe('FRESH');
  });

  test('a job that has never been seen to change is not stale for that', () => {
    expect(tableJob().daily(0, 1, 'source').daily(1, 400).on(399).state).toBe('FRESH');
  });

  test.each([undefined, '2d'])(
    'a stamp is no change, with unchangedAfter: %s',
    (unchangedAfter) => {
      expect(learned({ freshness: { unchangedAfter } }).daily(20, 23, 'rows').on(22).stale).toBe(
        true,
      );
    },
  );

  test('an edit is no change, unless it ends a break in which one may have come', () => {
    const [running, broken] = [learned().daily(20, 21), learned()];
    for (const { job } of [running, broken]) job.definitionHash = 'second';
    expect(running.daily(21, 22, 'rows').daily(22, 23).on(22).stale).toBe(true);
    expect(broken.daily(30, 31, 'rows').daily(31, 32).on(31).stale).toBe(false);
    expect(broken.job.rhythm!.changes).toBe(20);
  });

  test('time in which the job did not run teaches nothing, however often', () => {
    const feed = learned();
    for (const from of [50, 85, 120, 155]) feed.daily(from, from + 3, 'source');
    expect(expectationOf(feed.job)).toMatchObject({ changes: 32, overdueAt: day(157 + 2.1) });
  });

  test('a job that always runs less often than its schedule says still learns', () => {
    expect(expectationOf(learned({ schedule: '1h' }).job)?.usualGapMs).toBe(DAY);
  });

  test('a feed of minutes that stops is stale within the hour', () => {
    const feed = tableJob('feed', { schedule: '1m' });
    for (let at = START; at <= day(14); at += MINUTE) feed.run(at, 'source');
    feed.run(day(14) + 40 * MINUTE);
    expect(assess(feed.job, day(14) + 40 * MINUTE).reason).toBe(
      'It usually changes every minute, and has not since 16 February at 00:00 UTC.',
    );
  });

  test('an approved release counts from when it was read, and rows that wait are no silence', () => {
    const feed = learned();
    for (const at of [20, 21, 22]) feed.run(day(at), undefined, {}, day(20));
    expect(feed.on(22).stale).toBe(false);
    const clocks = { ...feed.job.dataClocks!, changedAt: day(22.5), sourceChangedAt: day(20) };
    feed.see({ at: day(22.5), stored: { clocks }, cause: 'run' });
    expect(feed.job.rhythm!.changedAt.at(-1)).toBe(day(20));
  });

  test('neither an undo counts, nor the same rows coming again after it', () => {
    const feed = tableJob().daily(0, 19, 'source');
    const before = feed.job.dataClocks!;
    feed.daily(19, 20, 'source');
    feed.see({
      at: day(19.5),
      stored: { clocks: { ...before, changedAt: day(19.5) } },
      cause: 'run',
    });
    expect(dataAsOf(feed.job)).toBe(day(18));
    expect(feed.daily(20, 21, 'source').job.rhythm!.changes).toBe(20);
    expect(feed.daily(21, 23, 'source').job.rhythm!.changes).toBe(22);
  });

  test('a job without a table learns only if it says whether data changed', () => {
    const [says, silent] = [tableJob(), tableJob()];
    for (let at = 0; at < 24; at++) {
      says.ping(day(at), { changed: at < 20, sourceChanged: at < 20 });
      silent.ping(day(at), { sourceChanged: 'assumed' });
    }
    expect([says.on(23).stale, silent.on(23).stale]).toEqual([true, false]);
    expect(silent.job.rhythm!.changes).toBe(0);
  });

  test('a change that a wrong clock dated in the future hides none that follow', () => {
    const feed = learned().daily(400, 401, 'source');
    Object.assign(feed.job, { lastSuccessAt: day(19), sourceChangedAt: day(19), dataClocks: null });
    feed.job.rhythm = rewound(feed.job.rhythm!, day(20));
    expect(feed.daily(21, 25, 'source').daily(25, 28).on(27).reason).toContain('not since 26 Feb');
  });
});

describe('other limits that nobody sets', () => {
  test.each([
    [DAY, 364, false],
    [DAY, 366, true],
    [365 * DAY, 1000, false],
    [365 * DAY, 1100, true],
    [null, 4000, false],
  ])(
    'a series with a step of %s ms, %i days old, is stale at once: %s',
    (timeStepMs, age, stale) => {
      const feed = tableJob();
      feed.job.timeStepMs = timeStepMs;
      feed.run(START, 'source', { sourceTime: day(-age) });
      expect(feed.on(0).stale).toBe(stale);
    },
  );

  test.each([
    ['waitingSince', /rows have been held since 2026-02-03/],
    ['undeletedSince', /not been able to delete/],
  ])('three days after %s', (clock, reason) => {
    const feed = tableJob().daily(0, 4);
    Object.assign(feed.job, { [clock]: day(1) });
    expect(feed.on(3.99)).toMatchObject({ stale: false, staleAt: day(4) });
    expect(feed.on(4).reason).toMatch(reason);
  });
});

describe('downstream', () => {
  const after = (name: string, options: Partial<JobDescription>, until = 23) =>
    tableJob(name, { schedule: undefined, ...options }).daily(0, until, 'source').job;
  const frozen = learned().daily(20, 23).job;
  const lively = tableJob('lively').daily(0, 23, 'source').job;
  const judged = (...jobs: Job[]) =>
    assess(jobs.at(-1)!, day(22), new Lineage([frozen, lively, ...jobs]));

  test('a job is stale while any job upstream is, and its dates are no newer', () => {
    const last = judged(
      after('both', { runAfter: ['lively', 'feed'] }),
      after('last', { follows: 'both' }),
    );
    expect(last).toMatchObject({
      state: 'STALE',
      causedBy: 'feed',
      staleAt: day(21.1),
      advice: null,
    });
    expect(last.waitsFor.map(({ job }) => job.name)).toEqual(['both']);
    expect([dataAsOf(last.job), dateOf(last, dataAsOf)]).toEqual([day(22), day(19)]);
  });

  test('not without a target, nor after a retired job', () => {
    expect(judged(after('mail', { kind: 'run', runAfter: 'feed' })).stale).toBe(false);
    const retired = Object.assign(new Job(), frozen, { name: 'old', retiredAt: day(22) });
    expect(judged(retired, after('copy', { runAfter: 'old' })).stale).toBe(false);
  });

  test('runs that have stopped are its own fault, while the job upstream still runs', () => {
    expect(judged(after('copy', { runAfter: 'feed' }, 10))).toMatchObject({
      causedBy: null,
      reason: expect.stringContaining('two slots'),
    });
  });

  test('jobs that follow each other are judged to an end', () => {
    const circle = [after('a', { follows: 'b', runAfter: 'feed' }), after('b', { follows: 'a' })];
    expect(judged(...circle).causedBy).toBe('feed');
  });
});
