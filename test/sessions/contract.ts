import type { SessionsOptions } from '../../src';
import type { NewDatabase } from '../sync/store-contract/harness';
import { charges, events, minute } from './harness';

/** Fifty sessions of a minute, the first from minute 1: enough for several blocks. */
const MANY = Array.from({ length: 101 }, (_, n) => `${n % 2 ? 'on' : 'off'}@${n}`).join(' ');
const asJob = (name: string, force = false) => ({ task: { job: { name, path: '/j.ts' }, force } });

/** What holds on every store. */
export function sessionsContract(newDatabase: NewDatabase) {
  const open = (base?: Partial<SessionsOptions>) => charges(newDatabase, base);

  test.each([
    ['splits', 'off@0 on@1 on@9 off@15', 'off@3', ['1-3', '9-15'], [1, 1, 0]],
    ['moves the start of', 'off@0 on@5 off@9', 'on@3', ['3-9'], [1, 0, 1]],
    ['re-tags', 'on@5 off@9', 'off@1', ['5-9'], [0, 1, 0]],
    ['interrupts', 'off@0 on@1 off@9', 'fault@4', ['1-4 interrupted'], [0, 1, 0]],
    ['leaves alone', 'off@0 on@1 off@9', 'off@12', ['1-9'], [0, 0, 0]],
  ])('a late event %s a session, and the counts show it', async (_, first, late, spans, wrote) => {
    const table = await open({ maxDuration: '10m' });
    await table.feed(events(first));
    const { counts } = await table.feed(events(late));
    expect(await table.spans()).toEqual(spans);
    expect([counts.inserted, counts.updated, counts.deleted]).toEqual(wrote);
  });

  test('a feed that repeats itself changes nothing, and its newest past event is the source time', async () => {
    const { feed } = await open();
    const soon = new Date(Date.now() + 3_600_000).toISOString();
    const poll = [...events('off@0 on@1'), { id: 'b', at: soon, s: 'off' }];
    expect(await feed(poll)).toMatchObject({ changed: true, sourceTime: Date.parse(minute(1)) });
    expect(await feed(poll)).toMatchObject({
      changed: false,
      counts: { read: 3, duplicates: 3, inserted: 0, updated: 0 },
    });
  });

  test('an event far in the future is rejected, and leaves no session', async () => {
    const { feed, spans } = await open();
    await feed(events('off@0 on@1 off@2'));
    const run = await feed([{ id: 'a', at: '2999-01-01T00:00:00Z', s: 'on' }]);
    expect([run.status, run.counts.rejected, await spans()]).toEqual(['INCOMPLETE', 1, ['1-2']]);
    expect(run.reason).toContain('more than a day in the future');
  });

  test('`exclude` takes a span of events out, and without it the corrected ones come in', async () => {
    const { feed, spans } = await open();
    const wrong = [...events(MANY), ...events('on@50', 'b')];
    await feed(wrong);
    const exclude = [{ from: minute(4), to: minute(98) }, { from: minute(100) }];
    const run = await feed(wrong, { exclude });
    expect(await spans()).toEqual(['1-2', '3-98', '99-']);
    expect(run).toMatchObject({ status: 'SUCCESS', counts: { filtered: 96, deleted: 48 } });
    expect(run.statistics!.rowCount).toBe(3);
    await feed([...events('off@40 off@120'), ...events('off@1 on@2', 'b')]);
    expect(await spans()).toEqual(['1-2', '3-40', '99-120', '2-']);
  });

  test('a session that is open past maxDuration is found and counted, and gets no tag', async () => {
    const { feed, rows } = await open({ maxDuration: '1h' });
    const young = { id: 'young', at: new Date().toISOString(), s: 'on' };
    const all = [...events('off@0 on@1', 'stuck'), ...events('off@0 on@1 off@99', 'long'), young];
    expect((await feed(all)).statistics!.details).toMatchObject({ open: 2, overdue: 1 });
    expect(await rows({ overdue: true })).toMatchObject([{ id: 'stuck', tags: [] }]);
    expect(await rows({ overdue: false })).toMatchObject([{ id: 'long' }, { id: 'young' }]);
    expect(await rows({ tags: ['too_long'] })).toMatchObject([{ id: 'long' }]);
  });

  test('a changed rule rebuilds from the kept events, by event time, and may join sessions', async () => {
    const { feed, spans } = await open();
    await feed(events('off@0 on@1 unknown@2 on@3 off@90'));
    expect(await spans()).toEqual(['1-2 interrupted', '3-90']);
    const run = await feed([], { ignore: ['unknown'], maxDuration: '1h', maxGap: '30m' });
    expect(await spans()).toEqual(['1-90 gap too_long']);
    expect(run).toMatchObject({ changed: true, counts: { read: 0, updated: 1, deleted: 1 } });
  });

  test('a rebuild that broke off is finished before the next rule takes over', async () => {
    const { feed, spans, sql } = await open();
    const ids = Array.from({ length: 700 }, (_, n) => `k${n}`);
    await feed(ids.flatMap((id) => events('off@0 on@1 unknown@2 on@3 off@9', id)));
    const [[body]] = (await sql(
      "SELECT body FROM freshet_events_charges WHERE stream = 'k99'",
    )) as [[string]];
    const setBody = (text: string) =>
      sql(`UPDATE freshet_events_charges SET body = '${text}' WHERE stream = 'k99'`);
    await setBody('unreadable');
    const broken = await feed([], { ignore: ['unknown'] });
    expect(broken).toMatchObject({ status: 'FAILED', counts: { deleted: 500 } });
    await setBody(body);
    const run = await feed([], { ignore: ['unknown'], maxDuration: '5m' });
    expect(await spans()).toEqual(ids.map(() => '1-9 too_long'));
    expect(run.statistics!.groups.tags).toEqual([{ value: 'too_long', count: 700 }]);
  });

  test('a table that was dropped is filled again, and one that was edited by a full run', async () => {
    const { feed, spans, sql } = await open();
    await feed(events(MANY));
    const whole = await spans();
    await sql('DROP TABLE charges');
    expect((await feed([])).counts.inserted).toBe(50);
    await sql("DELETE FROM charges WHERE started_at < '2020-01-01T00:04'");
    const { counts, statistics } = await feed([], {}, { task: { full: true } });
    expect([counts.inserted, counts.updated, statistics!.rowCount]).toEqual([2, 0, 50]);
    expect(await spans()).toEqual(whole);
  });

  test('keepEvents drops old events but no session, and rejects one that comes too late', async () => {
    const { feed, spans, sql } = await open({ keepEvents: '10m' });
    const quiet = events('off@-500', 'quiet');
    const first = await feed([...events(MANY).reverse(), ...quiet], {}, { chunkSize: 30 });
    expect(first.status).toBe('SUCCESS');
    const kept = await sql("SELECT body FROM freshet_events_charges WHERE stream = 'a'");
    expect(kept.join()).not.toContain(String(Date.parse(minute(20))));

    const run = await feed([...events('fault@21.5 fault@91.5'), ...quiet]);
    expect(run.counts).toMatchObject({ rejected: 1, duplicates: 1, updated: 1 });
    expect(run.rejectedRows![0]!.reason).toMatch(/keepEvents reaches back to 2020-01-01 01:30:00/);
    const rebuilt = await feed(events('fault@21.5'), { keepEvents: undefined, maxDuration: '40s' });
    expect(rebuilt).toMatchObject({ counts: { rejected: 1 }, statistics: { rowCount: 50 } });
    const all = await spans();
    expect([all[0], all[45], all[49]]).toEqual(['1-2', '91-91.5 interrupted', '99-100 too_long']);
  });

  test('it carries values, and a column that is added later fills as the source repeats', async () => {
    const key = { site: { from: 'id' }, plug: { type: 'integer' } } as const;
    const { feed, rows } = await open({ key });
    const meters = [1000.1, 1000.1, null, 1000.3];
    const source = events('off@0 on@1 on@2 off@3').map((event, n) => ({
      ...event,
      ...{ plug: '9007199254740993', meter: meters[n], name: `서울 '${n}' \\` },
    }));
    await feed(source);
    const carry = { kwh: { from: 'meter', take: 'delta' }, name: { take: 'first' } } as const;
    await feed(source, { carry });
    expect(await rows({ plug: '9007199254740993' })).toMatchObject([
      { site: 'a', plug: '9007199254740993', events: 3, kwh: 0.2, name: "서울 '1' \\" },
    ]);
  });

  test('an event with no key, state or readable time is rejected, with the reason', async () => {
    const { feed, spans } = await open();
    const [good] = events('on@3');
    const bad = [{ id: ' ' }, { s: '' }, { at: null }, { at: 'soon' }, { id: 'a\0' }];
    const source = [...bad, { id: 'x'.repeat(501) }].map((fault) => ({ ...good, ...fault }));
    const idle = events(Array.from({ length: 200 }, (_, n) => `off@${n}`).join(' '));
    const run = await feed([...source, ...idle, ...events('on@1', '😀'.repeat(250))]);
    expect(run.status).toBe('PARTIAL');
    expect(run.reason).toMatch(/^6 of 207 rows rejected/);
    expect(run.rejectedRows!.map(({ column, reason }) => `${column}: ${reason}`)).toEqual([
      'id: The key has no value.',
      's: A value is required.',
      'at: A value is required.',
      expect.stringMatching(/^at: .*(date|time)/),
      expect.stringMatching(/^id: It holds a control character/),
      expect.stringMatching(/^id: Longer than the 500/),
    ]);
    expect(await spans()).toEqual(['1- start_unknown']);
  });

  test('rows filter by key, time range and tag, and page through sessions of one instant', async () => {
    const { feed, rows, spans } = await open({ sequence: 'n' });
    const source = [
      ...events('on@1 off@5 on@10 fault@20 on@30'),
      ...events('off@7 on@7 off@7 on@7 off@7', 'b'),
    ];
    await feed(source.map((event, n) => ({ ...event, n: 9007199254740990n + BigInt(n) })));
    expect(await spans({ id: 'b' })).toEqual(['7-7', '7-7']);
    expect(await rows({}, 1)).toHaveLength(5);
    expect(await spans({ tag: 'interrupted' })).toEqual(['10-20 interrupted']);
    expect(await spans({ id: 'a', tag: null })).toEqual(['30-']);
    expect(await spans({ from: minute(15), to: minute(30) })).toEqual(['10-20 interrupted']);
    expect(await spans({ from: minute(99) })).toEqual(['30-']);
    await expect(rows({ tag: 'long' })).rejects.toThrow('must be one of gap, interrupted');
    await expect(rows({ from: 'then' })).rejects.toThrow('is not a time');
  });

  test('two jobs feed one table at once, but not by different rules', async () => {
    const { feed, spans } = await open();
    await feed(events('off@0'));
    const half = (odd: number) => events(MANY).filter((_, n) => n % 2 === odd);
    await Promise.all([0, 1].map((n) => feed(half(n), {}, { ...asJob(`job${n}`), chunkSize: 5 })));
    expect(await spans({ tag: null })).toHaveLength(50);
    await expect(feed([], { maxGap: '1s' }, asJob('job0'))).rejects.toThrow('by another rule');
    expect((await feed([], { maxGap: '1s' }, asJob('job0', true))).counts.updated).toBe(50);
  });

  test('a run whose fence was passed commits neither events nor sessions', async () => {
    const { feed, spans } = await open();
    async function* overtaken() {
      yield* events('off@0 on@1');
      await feed(events('off@9'));
      yield* events('fault@4 on@5');
    }
    const run = await feed([], {}, { source: overtaken, chunkSize: 2 });
    expect(run.reason).toMatch(/A later run/);
    await feed([], {}, { task: { full: true } });
    expect(await spans()).toEqual(['1-9']);
  });
}
