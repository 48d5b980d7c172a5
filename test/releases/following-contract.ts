import { groupsOf, readDatasets } from '../../src/freshness/datasets';
import { reviewJob } from '../../src/freshness/review';
import { newestAlerts } from '../../src/history/alerts';
import type { AlertKind } from '../../src/history/entities/alert';
import { Run } from '../../src/history/entities/run';
import { pruneHistory } from '../../src/history/prune';
import { newestRuns } from '../../src/history/runs';
import { DAY, HOUR } from '../../src/job/duration';
import type { DataState } from '../../src/protocol/release';
import { noCounts } from '../../src/protocol/outcome';
import { PublishedFeed } from '../../src/scheduler/published-feed';
import { cancelRun, pauseJob, resumeJob, silenceJob } from '../../src/scheduler/runs/controls';
import { failure } from '../../src/scheduler/runs/finish';
import { claimSlots } from '../../src/scheduler/runs/slots';
import { wakeups } from '../../src/support/wakeups';
import type { NewStore } from '../cluster/stores';
import { stillClock } from '../support/service';
import { whenDone } from '../support/until';
import { changes, finding, followingHarness, now, type Harness } from './harness';

/** How the history follows what workers say of the data store, on every kind of history store. */
export function followingContract(newStore: NewStore) {
  const clock = stillClock();
  let history: Harness['history'];
  let other: Harness['other'];
  let states: Harness['states'];
  let look: Harness['look'];
  let reread: Harness['reread'];
  let tableJob: Harness['tableJob'];
  beforeAll(async () => {
    const harness = await followingHarness(await newStore(), clock);
    ({ history, other, states, look, reread, tableJob } = harness);
  }, 120_000);

  test('a hold raises one alert, is not retried, outlasts pruning, and is approved once', async () => {
    const [shops, index] = [
      await tableJob('shops'),
      await tableJob('index', { runAfter: 'shops' }),
    ];
    await shops.publish();
    await index.finish((await index.startQueued())!, {});
    const held = await shops.hold();
    await shops.hold();
    expect(await shops.alerts()).toMatchObject([
      { hold: true, runId: held.id, message: expect.stringContaining(finding.message) },
    ]);
    expect((await shops.alerts())[0]!.message).toContain(`freshet.example/#/runs/${held.id} `);
    expect([await shops.queued(), await index.queued()]).toEqual([null, null]);
    clock.advance('2d');
    await pruneHistory(history, DAY);
    expect(await shops.alerts()).toHaveLength(1);

    const answers = await Promise.all(
      [history, other].map((one) => shops.decide('approve', held, one)),
    );
    expect(answers.map(({ refusal }) => refusal?.code).sort()).toEqual([
      'ALREADY_QUEUED',
      undefined,
    ]);
    const approval = (await shops.startQueued())!;
    await shops.published(
      approval,
      shops.commit(approval, held.startedAt!, now(held, 'PUBLISHED')),
    );
    expect(await reread(held)).toMatchObject({
      publication: 'PUBLISHED',
      decidedByRunId: approval.id,
    });
    expect(await shops.job()).toMatchObject({ heldRunId: null, lastSuccessAt: held.startedAt });
    expect(await shops.queued()).toBeNull();
    expect(await index.queued()).toMatchObject({ trigger: 'UPSTREAM' });
    expect((await shops.decide('discard', held)).refusal).toEqual({
      code: 'NOT_HELD',
      message: `Run ${held.id} was already approved by ann, in run ${approval.id}.`,
    });
  });

  test('a hold is told though the run before it failed, and again if a silence hid it', async () => {
    const job = await tableJob('quiet', { retries: 0 });
    await job.finish(await job.start(), failure('Down.'));
    await silenceJob(history, 'quiet', clock.now() + HOUR, { actor: 'ann' });
    const held = await job.hold();
    clock.advance('2h');
    await job.hold();
    await job.hold();
    expect((await job.alerts()).slice(1)).toMatchObject([
      { hold: true, runId: held.id, silenced: true },
      { hold: true, runId: held.id, silenced: false },
    ]);
  });

  test('a discard is no good run, a failed decision is not retried, and a slot waits for one', async () => {
    const job = await tableJob('dropped', { schedule: '1h' });
    const good = await job.publish();
    const held = await job.hold();
    await job.decide('discard', held);
    await job.finish((await job.startQueued())!, failure('The store is away.'));
    expect(await job.queued()).toBeNull();
    expect((await job.job()).lastRunId).toBe(held.id);
    expect((await job.alerts()).at(-1)!.message).toContain(`was to discard run ${held.id}`);

    await job.decide('discard', held);
    const discard = (await job.startQueued())!;
    clock.advance('1h');
    await history.withJob('dropped', claimSlots);
    await job.finish(discard, {
      data: job.save(discard, { held: undefined }, now(held, 'DISCARDED')),
    });
    expect(await job.job()).toMatchObject({ heldRunId: null, lastSuccessAt: good.finishedAt });
    expect(await reread(held)).toMatchObject({
      publication: 'DISCARDED',
      decidedByRunId: discard.id,
    });
    expect(await job.queued()).toMatchObject({ scheduledFor: expect.any(Number) });
  });

  test('an approval is dropped if the run that it waited for has superseded the hold', async () => {
    const job = await tableJob('corrected');
    const held = await job.hold();
    const correction = await job.start();
    const approval = (await job.decide('approve', held)).run!;
    await job.published(correction, job.commit(correction, clock.now(), now(held, 'SUPERSEDED')));
    expect(await job.startQueued()).toBeUndefined();
    expect([await reread(approval), await reread(held)]).toMatchObject([
      { status: 'SKIPPED' },
      { publication: 'SUPERSEDED', decidedByRunId: correction.id },
    ]);
  });

  test('an undo takes the clocks back, and that is no loss of data', async () => {
    const job = await tableJob('undone');
    const first = await job.publish();
    const before = states.get('undone')!.clocks!;
    const second = await job.publish();
    expect((await job.decide('approve', second)).refusal?.code).toBe('NOT_HELD');
    await job.decide('undo', second);
    const undo = (await job.startQueued())!;
    await job.published(undo, job.commit(undo, before.readAt!, now(second, 'UNDONE')));
    expect(await job.job()).toMatchObject({
      lastSuccessAt: first.startedAt,
      lastSuccessStartedAt: before.since,
      sourceTime: before.sourceTime,
      dataLostAt: null,
    });
    expect((await job.decide('undo', second)).refusal?.code).toBe('NOT_PUBLISHED');
  });

  test('a publish of a run that was lost is found, once, by whichever instance looks', async () => {
    const job = await tableJob('killed', { retries: 0 });
    const follower = await tableJob('after-killed', { runAfter: 'killed' });
    const run = await job.start({ counts: { ...noCounts(), read: 9, inserted: 7 } });
    const data = job.commit(run);
    await job.lose();
    expect((await reread(run)).counts).toMatchObject({ read: 9, inserted: 0 });

    await Promise.all([look(), look(undefined, other)]);
    const found = await reread(run);
    expect(found).toMatchObject({ status: 'FAILED', publication: 'PUBLISHED', counts: changes });
    expect((await job.job()).lastSuccessAt).toBe(data.clocks!.readAt);
    expect(await follower.queued()).toMatchObject({ trigger: 'UPSTREAM' });
    // Its own report comes after all.
    expect((await job.published(run, data)).publishedPosition).toBe(found.publishedPosition);
  });

  test('a hold that only the data store knows of gets a run, by which it can be approved', async () => {
    const job = await tableJob('inherited');
    const run = { id: '900', fence: 5 };
    const held = { run, findings: [finding], changes, version: 'a', incremental: false };
    states.set('inherited', { fence: 5, held, releases: [{ run, publication: 'HELD', changes }] });
    await look();
    const id = (await job.job()).heldRunId!;
    expect(await reread({ id } as Run)).toMatchObject({
      fence: 5,
      release: { ...changes, dataId: '900' },
    });
    expect(await job.alerts()).toMatchObject([{ hold: true, runId: id }]);
  });

  test.each([
    ['emptied', () => undefined, /no longer has the rows/],
    ['restored', (older: DataState) => older, /as if it had been restored/],
  ])(
    'a store that was %s is not vouched for, until the right one is back',
    async (name, found, words) => {
      const job = await tableJob(name);
      await job.publish();
      const older = states.get(name)!;
      await job.publish();
      const right = states.get(name)!;

      states.set(name, found(older)!);
      await look();
      await look();
      expect(await job.freshness()).toMatchObject({
        stale: true,
        reason: expect.stringMatching(words),
      });
      expect((await job.job()).lastSuccessAt).toBe(found(older)?.clocks!.readAt ?? null);
      states.set(name, right);
      await look();
      expect((await job.alerts()).map(({ kind }) => kind)).toEqual(['STALE', 'RECOVERED']);
      expect((await job.job()).lastSuccessAt).toBe(right.clocks!.readAt);
    },
  );

  test('some rows in a table that was lost are not enough, but a good run is', async () => {
    const job = await tableJob('refilled', { retries: 0 });
    await job.publish();
    const { clocks } = states.get('refilled')!;
    states.delete('refilled');
    await look();
    const run = await job.start();
    const data = job.save(run, { clocks: { ...clocks!, changedAt: clock.now() } });
    await job.finish(run, { status: 'INCOMPLETE', changed: true, data });
    await look();
    expect((await job.freshness()).stale).toBe(true);
    await job.publish();
    expect((await job.freshness()).state).toBe('FRESH');
  });

  test('no answer, an answer that a run has overtaken, and a store without clocks change nothing', async () => {
    const job = await tableJob('steady');
    const { finishedAt } = await job.finish(await job.start(), {});
    states.set('steady', { fence: 0, releases: [] });
    await look();
    await expect(look(() => Promise.reject(new Error('Refused.')))).rejects.toThrow('Refused.');
    expect(await job.job()).toMatchObject({ lastSuccessAt: finishedAt, dataLostAt: null });

    await look(async (name) =>
      name === 'steady' ? (await job.publish(), null) : (states.get(name) ?? null),
    );
    expect(await job.freshness()).toMatchObject({ state: 'FRESH' });
  });

  test('a backfill moves no clock and closes no alert, but its publish is told', async () => {
    const job = await tableJob('yearly', { schedule: '1h' });
    await job.publish();
    const { lastSuccessAt, lastChangedAt, sourceTime } = await job.job();
    const { clocks } = states.get('yearly')!;
    clock.advance('1d');
    const run = await job.start({ params: { year: 2019 } });
    const record = { ...now(run, 'PUBLISHED'), publishedAt: clock.now() };
    const data = job.save(run, { clocks: { ...clocks!, changedAt: clock.now() } }, record);
    expect((await job.published(run, data)).publishedPosition).not.toBeNull();
    await look();
    expect(await job.job()).toMatchObject({ lastSuccessAt, lastChangedAt, sourceTime });
    expect((await job.alerts()).map(({ kind }) => kind)).toEqual(['STALE']);
  });

  test('a parked pass waits for its quota in silence, also if a run comes too early', async () => {
    const job = await tableJob('parked', { retries: 0 });
    const parked = { done: 200, total: 900, until: clock.now() + 5 * HOUR };
    await job.finish(await job.start({ full: true }), {
      status: 'INCOMPLETE',
      parked,
      final: true,
    });
    expect(await job.queued()).toMatchObject({ trigger: 'RETRY', full: true });
    await job.finish(await job.start(), failure('The quota has run out.'));
    await job.finish(await job.start(), { status: 'FAILED', parked: { done: 200, total: 900 } });
    expect(await job.job()).toMatchObject({ parked, queuedUntil: parked.until });
    expect([await job.startQueued(), await job.alerts()]).toEqual([undefined, []]);

    clock.advance('5h');
    await job.finish((await job.startQueued())!, failure('The quota has run out.'));
    expect(await job.job()).toMatchObject({ parked: null, queuedRunId: null });
    expect(await job.alerts()).toMatchObject([{ kind: 'RUN_PROBLEM' }]);
  });

  test('a parked pass whose continuation is cancelled goes on at the next run', async () => {
    const job = await tableJob('called-off');
    const parked = { done: 1, until: clock.now() + HOUR };
    await job.finish(await job.start(), { status: 'INCOMPLETE', parked });
    await cancelRun(history, (await job.queued())!.id, 'ann');
    expect((await job.job()).parked).toEqual({ done: 1 });
  });

  test('a subscriber goes on after the last run that it got, though a lower id publishes later', async () => {
    const [slow, quick] = [await tableJob('slow'), await tableJob('quick')];
    const early = await slow.start();
    const got = await quick.publish();
    await slow.published(early);
    const last = await quick.publish();

    const feed = new PublishedFeed(other, { error: () => {} } as any);
    feed.start();
    whenDone(() => feed.stop());
    const reader = feed.readerAfter(await feed.positionAfter(got.id), (runs) => runs);
    const runs = wakeups.subscribe('published', reader);
    expect([(await runs.next()).value.id, (await runs.next()).value.id]).toEqual([
      early.id,
      last.id,
    ]);
    await runs.return!();
    expect(await feed.positionAfter(1e9)).toBe(0);
  });

  test('each finding that holds nothing has one alert, for as long as it stands', async () => {
    const job = await tableJob('stalling');
    const stalled = { ...finding, kind: 'STALLED', holds: 'nothing', message: 'Stalled.' } as const;
    const gap = { ...stalled, kind: 'GAP', message: 'A gap.' } as const;
    // Between releases comes a run that changed nothing, and so found nothing.
    for (const findings of [[stalled], undefined, [stalled], [stalled, gap], [], [stalled]]) {
      const run = await job.start();
      await job.finish(run, findings ? { findings, changed: true, data: job.commit(run) } : {});
    }
    const told = (await job.alerts()).map(({ message }) => message.split('\n').slice(1));
    expect(told).toEqual([['STALLED: Stalled.'], ['GAP: A gap.'], ['STALLED: Stalled.']]);
  });

  test('a group that has stalled is stale, until the data store says otherwise', async () => {
    const job = await tableJob('regions');
    const statistics = {
      rowCount: 3,
      groups: {
        region: [
          { value: 'north', count: 2 },
          { value: null, count: 1 },
        ],
      },
    };
    async function groupsAfter(groups: DataState['groups']) {
      const run = await job.start();
      await job.finish(run, { changed: true, statistics, data: { ...job.commit(run), groups } });
      return groupsOf(
        await history.read((em) => readDatasets(em, clock.now(), 'regions')),
        'region',
      );
    }
    expect(
      await groupsAfter([{ column: 'region', value: 'north', changedAt: 5, stalled: true }]),
    ).toEqual([
      { value: 'north', count: 2, changedAt: 5, stale: true },
      { value: null, count: 1, changedAt: clock.now(), stale: false },
    ]);
    expect(await groupsAfter(undefined)).toMatchObject([{ stale: false }, { stale: false }]);
  });

  test('a job runs after any of several, and is judged by the most frequent', async () => {
    const weekly = await tableJob('weekly', { schedule: '0 3 * * TUE' });
    const office = await tableJob('office', { schedule: '0 9-17 * * MON-FRI' });
    await tableJob('daily', { schedule: '1d' });
    const all = await tableJob('all', { runAfter: ['weekly', 'office', 'daily'] });
    expect((await all.job()).cadence).toMatchObject({ schedule: '0 9-17 * * MON-FRI' });
    for (const upstream of [weekly, office]) {
      await upstream.publish();
      const run = await all.finish((await all.startQueued())!, {});
      expect(run.requestedBy).toBe((await upstream.job()).name);
    }
  });

  test('a job that has no rhythm learns it from the runs that changed rows unasked', async () => {
    const job = await tableJob('upgraded', { schedule: '1d' });
    const counts = { ...noCounts(), updated: 1 };
    for (const params of [{}, {}, { year: 2019 }, {}]) {
      clock.advance('1d');
      await job.finish(await job.start({ params }), { counts, changed: true });
    }
    await history.withJob('upgraded', (_, row) => void (row.rhythm = null));
    await look();
    expect((await job.job()).rhythm).toMatchObject({ changes: 3 });
  });

  test('after a pause, a job has until its next run before it is told as stale', async () => {
    const [works, stuck] = [
      await tableJob('works', { schedule: '1d' }),
      await tableJob('stuck', { schedule: '1d' }),
    ];
    const control = (act: typeof pauseJob) =>
      Promise.all(['works', 'stuck'].map((name) => act(history, name, { actor: 'ann' })));
    for (const job of [works, stuck]) await job.publish();
    await control(pauseJob);
    clock.advance('30d');
    await control(resumeJob);
    expect([(await stuck.freshness()).stale, await stuck.alerts()]).toEqual([true, []]);
    await works.publish();
    clock.advance('25h');
    expect((await stuck.job()).checkAt).toBeLessThanOrEqual(clock.now());
    for (const name of ['works', 'stuck']) await history.withJob(name, reviewJob);
    expect([await works.alerts(), await stuck.alerts()]).toMatchObject([[], [{ kind: 'STALE' }]]);
  });

  test('runs and alerts are found by several statuses and kinds', async () => {
    const job = await tableJob('mixed', { retries: 0 });
    for (const status of ['FAILED', 'SUCCESS', 'INCOMPLETE'] as const) {
      await job.finish(await job.start(), { status });
    }
    const runs = await history.read((em) =>
      newestRuns(em, { jobName: 'mixed', statuses: ['FAILED', 'INCOMPLETE'] }, 9),
    );
    expect(runs.map(({ status }) => status)).toEqual(['INCOMPLETE', 'FAILED']);
    const alerts = (kinds: AlertKind[]) =>
      history.read((em) => newestAlerts(em, { jobName: 'mixed', kinds }, 9));
    expect(await alerts(['STALE', 'RUN_PROBLEM'])).toHaveLength(2);
    expect(await alerts(['STALE', 'RECOVERED'])).toEqual([]);
  });

  test('alerts are found by the exact name of a job', async () => {
    const job = await tableJob('a_b');
    for (const twin of [job, await tableJob('A_b'), await tableJob('axb')]) await twin.hold();
    expect(await job.alerts()).toMatchObject([{ jobNames: ['a_b'] }]);
    const later = { jobName: 'a_b', since: clock.now() };
    expect(await history.read((em) => newestAlerts(em, later, 9))).toEqual([]);
  });
}
