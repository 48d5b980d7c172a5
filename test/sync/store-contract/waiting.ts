import { describeTable } from '../../../src/job/targets/describe';
import { table, type TableOptions } from '../../../src/job/targets/table';
import type { ChangesRequest } from '../../../src/protocol/changes';
import type { RunOutcome } from '../../../src/protocol/outcome';
import type { Finding } from '../../../src/protocol/release';
import { tableChanges } from '../../../src/reading/journal/changes';
import * as audits from '../../../src/sync/release/audit/audit';
import { family, item } from './family';
import { bench, COLUMNS, following, range, scripted, type NewDatabase } from './harness';
import { blanked, named } from './holding';

const realAudit = audits.audit;

/** The real audit, and one rule more: a value that starts with `odd` holds its row. */
const withOddValues: typeof audits.audit = async (release, ...rest) => {
  const result = await realAudit(release, ...rest);
  const odd = new Map<string, number[]>();
  for await (const page of release.rows())
    for (const { place, after, before } of page)
      for (const [at, { name }] of release.columns.entries())
        if (String(after[at]).startsWith('odd') && before?.[at] !== after[at])
          odd.set(name, [...(odd.get(name) ?? []), place]);
  const findings: Finding[] = [];
  for (const [column, places] of odd) {
    await release.blame({ kind: 'STRAYED', column }, places);
    findings.push({
      ...{
        kind: 'STRAYED',
        column,
        holds: 'rows',
        rows: places.length,
        message: `${column} is odd.`,
      },
      ...{ examples: [], share: 0, earlierShares: [] },
    });
  }
  return { ...result, findings: [...result.findings, ...findings] };
};

const THREE = { columns: { ...COLUMNS, w: {} } };
/** Five rows, and some of them with other values. */
const five = (values: Record<number, string> = {}) =>
  range(1, 5).map(({ id, v }) => ({ id, v: values[id] ?? v }));
const heldRun = ({ data }: RunOutcome) => ({ run: data!.held!.run });

export function waitingContract(db: NewDatabase) {
  let spy: jest.SpyInstance;
  beforeAll(() => void (spy = jest.spyOn(audits, 'audit').mockImplementation(withOddValues)));
  afterAll(() => spy.mockRestore());

  async function start(options: Partial<TableOptions> = {}) {
    const store = await bench(db, options);
    const decide = (type: 'approve' | 'discard', last: RunOutcome, choice = {}, edits = {}) =>
      store.sync([], edits, { task: { action: { type, ...heldRun(last), ...choice } } });
    const values = async () => (await store.rows()).map(([, v]) => v).join(' ');
    const jobs = [
      {
        name: 'items',
        table: describeTable(table('items', { key: 'id', columns: COLUMNS, ...options })),
      },
    ];
    const diff = async (last: RunOutcome, request: Partial<ChangesRequest> = {}) => {
      const run = { ...heldRun(last).run, job: 'items', held: true };
      const page = await store.withStore((reader) =>
        tableChanges(reader, { jobs, publicOnly: false, first: 1000, run, ...request }),
      );
      return page.changes
        .map(({ key, before, after }) => `${key.id}:${before?.v ?? '-'}>${after?.v ?? '-'}`)
        .sort();
    };
    return { ...store, decide, values, diff };
  }

  test('odd rows wait while the rest is published, until the source corrects them', async () => {
    const { sync, values, diff, workTables } = await start({ mode: 'mirror' });
    await sync(five());
    const wrong = [...five({ 1: 'b', 2: 'odd' }), { id: 6, v: 'odd' }];
    const first = await sync(wrong, {}, { task: { now: 2000 } });
    expect(first).toMatchObject({
      ...{ status: 'PARTIAL', publication: 'PUBLISHED', findings: [{ kind: 'STRAYED', rows: 2 }] },
      counts: { read: 6, inserted: 0, updated: 1, unchanged: 3, held: 2 },
      data: { clocks: { readAt: 2000 }, waitingSince: 2000 },
    });
    expect([await values(), await diff(first)]).toEqual(['b a a a a', ['2:a>odd', '6:->odd']]);

    const again = await sync(wrong.toReversed(), {}, { task: { now: 3000 } });
    expect([again.status, again.data!.held]).toEqual(['PARTIAL', first.data!.held]);
    // A key that is held with another value has still waited since it first was.
    const other = await sync(five({ 1: 'b', 2: 'odder' }), {}, { task: { now: 4000 } });
    expect(other.data).toMatchObject({ waitingSince: 2000, held: { run: first.run } });
    expect(other.data!.held!.version).not.toBe(first.data!.held!.version);
    expect(await diff(other)).toEqual(['2:a>odder']);

    const corrected = await sync(five({ 1: 'b', 2: 'c' }));
    expect([corrected.status, corrected.counts.held, corrected.data!.held]).toEqual([
      'SUCCESS',
      0,
      undefined,
    ]);
    expect([await values(), await workTables()]).toEqual(['b c a a a', []]);
  });

  test("a feed of today's rows loses no day, whatever comes between", async () => {
    const { sync, act, decide, ids, diff } = await start();
    await sync(named(1, 20));
    const second = await sync([...blanked(1, 20), ...named(21, 21)]);
    await sync([{ id: 22, v: 'odd' }]);
    const fourth = await sync(named(23, 23));
    expect([second.publication, fourth.status, fourth.counts.held]).toEqual([
      'HELD',
      'PARTIAL',
      22,
    ]);
    expect(fourth.findings!.map(({ kind }) => kind).sort()).toEqual(['EMPTIED', 'STRAYED']);

    await act('undo', fourth);
    await sync([{ id: 22, v: 'other' }], {}, { task: { params: { day: 1 } } });
    await sync([{ id: 1, v: 'odd' }], {}, { task: { force: true } });
    const last = await sync(named(24, 24), {}, { task: { now: Date.now() + 1000 } });
    expect([last.counts.held, await diff(last, { finding: 'STRAYED:v' })]).toEqual([
      21,
      ['22:other>odd'],
    ]);

    const approval = await decide('approve', last);
    expect(approval).toMatchObject({
      ...{ status: 'SUCCESS', counts: { inserted: 1, updated: 20, held: 0 } },
      data: { clocks: { readAt: last.data!.clocks!.readAt } },
    });
    expect((await ids()).slice(20)).toEqual([21, 22, 24]);
  });

  test('a day that is held is no gap in its series, and one that never came still is', async () => {
    const { sync, decide } = await start();
    const day = (n: number, v = 'a') => ({ id: 20260300 + n, v });
    const kinds = ({ findings = [] }: RunOutcome) => findings.map(({ kind }) => kind);
    await sync(range(1, 14).map(({ id }) => day(Number(id))));
    await sync([day(15)]);
    await sync([day(16, 'odd')]);
    const next = await sync([day(17)]);
    expect(kinds(next)).toEqual(['STRAYED']);
    await decide('approve', next);
    expect(kinds(await sync([day(19)]))).toEqual(['GAP']);
  });

  test('a cursor and validators move on past held rows, and each run still tells of them', async () => {
    const { sync, decide, values } = await start();
    const log = five();
    await sync(following(log));
    log.push({ id: 1, v: 'odd' });
    await sync(following(log));
    const idle = await sync(following(log));
    expect(idle).toMatchObject({ status: 'PARTIAL', counts: { read: 0, held: 1 } });

    const file = (request: any) => {
      const source = scripted([{ rows: [{ id: 2, v: 'odd' }] }], { memory: 'etag' })(request);
      return { ...source, notModified: request.memory === 'etag' };
    };
    await sync(file, {}, { task: { full: true } });
    const unmodified = await sync(file);
    expect(unmodified).toMatchObject({ status: 'PARTIAL', counts: { read: 0, held: 2 } });
    const forced = await sync(file, {}, { task: { force: true } });
    expect([forced.counts.held, await values()]).toEqual([1, 'a odd a a a']);
    await decide('approve', forced);
    expect(await values()).toBe('odd odd a a a');
  });

  test('rows are decided by key, and a discarded value stays out while the source repeats it', async () => {
    const { sync, decide, sql, workTables } = await start({ mode: 'mirror', ...THREE });
    const rows = (values: Record<number, string>, w = 'x') =>
      [...five(), { id: 6, v: 'a' }]
        .slice(0, values[6] ? 6 : 5)
        .map(({ id, v }) => ({ id, v: values[id] ?? v, w }));
    const all = async () =>
      (await sql('SELECT v, w FROM items ORDER BY id')).map((row) => row.join('')).join(' ');
    const wrong = { 1: 'odd', 2: 'odd', 6: 'odd' };
    await sync(rows({}));
    const held = await sync(rows(wrong));
    await expect(decide('approve', held, { keys: [3] })).rejects.toThrow(
      'No row with the key 3 waits',
    );
    await expect(decide('approve', held, { keys: [{ no: 1 }] })).rejects.toThrow(
      'needs a value for id',
    );
    expect((await decide('approve', held, { keys: [{ id: 1 }] })).counts).toMatchObject({
      updated: 1,
      held: 2,
    });
    await decide('discard', held, { keys: ['2'] });
    expect((await decide('discard', held)).data!.held).toBeUndefined();

    const repeated = await sync(rows(wrong));
    expect(repeated).toMatchObject({
      status: 'SUCCESS',
      changed: false,
      counts: { filtered: 2, held: 0 },
    });
    // The rest of the row goes on.
    const stamped = await sync(rows(wrong, 'y'), { audit: 'off' });
    expect([stamped.status, await all()]).toEqual(['SUCCESS', 'oddy ay ay ay ay']);
    await sync(rows({ 1: 'odd', 2: 'b', 6: 'c' }, 'y'));
    expect([await all(), await workTables()]).toEqual(['oddy by ay ay ay cy', []]);
    expect((await sync(rows({ ...wrong, 6: 'c' }, 'y'))).counts.held).toBe(1);
  });

  test('a whole release that was discarded makes nothing fresh, and its correction comes whole', async () => {
    const { sync, decide, rows } = await start({ mode: 'mirror' });
    await sync(named(1, 20), {}, { task: { now: 1000 } });
    const wrong = [...blanked(1, 20), ...named(21, 21)];
    await decide('discard', await sync(wrong));
    const again = await sync(wrong);
    expect(again).toMatchObject({
      status: 'INCOMPLETE',
      changed: false,
      data: { clocks: { readAt: 1000 } },
    });
    expect(again.data!.held).toBeUndefined();
    expect((await sync(named(1, 21))).status).toBe('SUCCESS');
    expect(await rows()).toHaveLength(21);
  });

  test('a family waits together, whichever of its rows is odd', async () => {
    const { sync, programs, rows } = await family(db);
    await sync([item(1, 'a', 'b'), item(2, 'a'), item(3, 'a')]);
    const wrong = [
      { ...item(1, 'odd'), v: 'b' },
      { ...item(2, 'c'), v: 'odd' },
      item(3, 'd'),
      item(4, 'odd', 'e'),
    ];
    const held = await sync(wrong);
    expect(held.counts).toMatchObject({ updated: 1, inserted: 0, deleted: 0, held: 8 });
    expect(held.findings).toMatchObject([
      { column: 'v' },
      { table: 'programs', column: 'w', rows: 2 },
    ]);
    expect(await programs()).toEqual(['1.1=a', '1.2=b', '2.1=a', '3.1=d']);

    const decide = (type: 'approve' | 'discard', choice = {}) =>
      sync([], {}, { task: { action: { type, run: held.run, ...choice } } });
    await decide('approve', { keys: [{ item_id: 1, no: 1 }] });
    await decide('discard', { finding: 'programs/STRAYED:w' });
    await decide('discard');
    expect((await sync(wrong)).status).toBe('SUCCESS');
    expect([await rows(), await programs()]).toEqual([
      [
        [1, 'b'],
        [2, 'a'],
        [3, 'a'],
      ],
      ['1.1=odd', '2.1=a', '3.1=d'],
    ]);
    await sync([wrong[0], item(2, 'c'), item(3, 'd'), item(4, 'f', 'e')]);
    expect(await programs()).toEqual(['1.1=odd', '2.1=c', '3.1=d', '4.1=f', '4.2=e']);
  });

  test('an approval does what was shown, whatever the application has done since', async () => {
    const { sync, decide, sql, rows, diff } = await start({ mode: 'mirror' });
    await sync(named(1, 20));
    const held = await sync([...blanked(1, 15), ...named(16, 20)]);
    const { version } = held.data!.held!;
    await sql("INSERT INTO items (id, v) VALUES (99, 'own')");
    await sql("UPDATE items SET v = 'own' WHERE id IN (1, 20)");

    const refused = await decide('approve', held);
    expect(refused).toMatchObject({
      status: 'INCOMPLETE',
      changed: false,
      reason: expect.stringContaining('in 1 row'),
    });
    expect(await diff(refused)).toContain('1:own>-');
    for (const type of ['approve', 'discard'] as const)
      expect((await decide(type, held, { expect: version })).reason).toContain(
        'no longer what was shown',
      );
    const approval = await decide('approve', held, { expect: refused.data!.held!.version });
    expect(approval.counts).toMatchObject({ updated: 15, deleted: 0 });
    expect((await rows()).slice(-2)).toEqual([
      [20, 'own'],
      [99, 'own'],
    ]);
  });

  test('an approval follows the job as it now is, and never deletes what was to be marked', async () => {
    const missing = { missing: { set: { gone: true } } };
    const shrunk = async (options = {}) => {
      const store = await start({ mode: 'mirror', ...options });
      await store.sync(named(1, 40));
      return { ...store, held: await store.sync([...named(1, 10), ...named(41, 41)]) };
    };
    const upsert = await shrunk();
    await upsert.decide('approve', upsert.held, {}, { mode: 'upsert' });
    expect(await upsert.ids()).toHaveLength(41);

    const marking = await shrunk();
    const marked = await marking.decide('approve', marking.held, {}, missing);
    expect([marked.counts.deleted, (await marking.ids()).length]).toEqual([30, 41]);

    const { decide, held, ids } = await shrunk(missing);
    await expect(decide('approve', held, {}, { key: 'v' })).rejects.toThrow(
      'key or scope has changed',
    );
    expect((await decide('approve', held, {}, { missing: undefined })).status).toBe('INCOMPLETE');
    expect(await ids()).toHaveLength(40);
  });

  test('rows wait through the rename and the widening of a column', async () => {
    const { sync, decide, sql } = await start({ columns: { ...COLUMNS, n: { type: 'integer' } } });
    await sync([{ id: 1, v: 'a', n: 1 }]);
    const held = await sync([
      { id: 1, v: 'odd', n: 2 },
      { id: 2, v: 'odd', n: 3 },
    ]);
    const edited = {
      columns: { id: COLUMNS.id, name: { was: 'v' }, n: { type: 'text' } },
    } as const;
    await decide('approve', held, { keys: [1] }, edited);
    await decide('approve', await sync([{ id: 3, name: 'b', n: 'x' }], edited), {}, edited);
    expect(await sql('SELECT name, n FROM items ORDER BY id')).toEqual([
      ['odd', '2'],
      ['odd', '3'],
      ['b', 'x'],
    ]);
  });

  test('an approved row that the database refuses waits on', async () => {
    const { sync, decide, sql, values } = await start();
    await sql("CREATE TABLE items (id INT PRIMARY KEY, v VARCHAR(9) CHECK (v <> 'oddest'))");
    await sync(five());
    const approval = await decide('approve', await sync(five({ 1: 'odd', 2: 'oddest' })));
    expect(approval).toMatchObject({
      status: 'PARTIAL',
      counts: { updated: 1, rejected: 1, held: 1 },
    });
    expect(await values()).toBe('odd a a a a');
  });

  test('restoring what the job published, over an edit by hand, is no finding and no news', async () => {
    const { sync, sql, values } = await start({ mode: 'mirror' });
    await sync(five());
    await sync(five({ 1: 'odd' }), {}, { task: { force: true, now: 2000 } });
    await sql("UPDATE items SET v = 'own' WHERE id = 1");
    const mended = await sync(five({ 1: 'odd' }));
    expect(mended).toMatchObject({
      status: 'SUCCESS',
      data: { clocks: { sourceChangedAt: 2000 } },
    });
    await sql('DELETE FROM items WHERE id = 1');
    expect((await sync(five({ 1: 'odd', 2: 'odd' }))).counts).toMatchObject({
      inserted: 1,
      held: 1,
    });
    expect(await values()).toBe('odd a a a a');
  });

  test.each(['DROP TABLE', 'DELETE FROM'])(
    'after %s, a short source is held against the size it had',
    async (loss) => {
      const { sync, decide, sql, ids, diff } = await start({ mode: 'mirror' });
      await sync(named(1, 30));
      await sql(`${loss} items`);
      const held = await sync(named(1, 5));
      expect(held).toMatchObject({ publication: 'HELD', findings: [{ kind: 'SHRANK', rows: 25 }] });
      expect([held.data!.clocks, await ids(), (await diff(held)).length]).toEqual([
        undefined,
        [],
        5,
      ]);
      expect((await decide('approve', held)).data!.clocks!.readAt).not.toBeNull();
      await sql(`${loss} items`);
      expect((await sync(named(1, 5))).status).toBe('SUCCESS');
    },
  );

  test('files that each lose half wait for review, and the others are published', async () => {
    const { sync, decide, ids, diff } = await start({ mode: 'mirror' });
    const files = (parts: Record<string, any[]>) =>
      scripted(
        Object.entries(parts).map(([part, rows]) => ({ part, rows })),
        { parts: Object.keys(parts).map((name) => ({ name })) },
      );
    await sync(
      files({ a: named(1, 20), b: named(21, 40), c: named(41, 41) }),
      {},
      { task: { now: 1000 } },
    );
    const halved = files({ a: named(1, 10), b: named(21, 30), c: named(41, 42) });
    const held = await sync(halved, {}, { task: { now: 2000 } });
    expect(held).toMatchObject({
      status: 'INCOMPLETE',
      counts: { inserted: 1, held: 20 },
      data: { clocks: { readAt: 1000 } },
    });
    expect(await diff(held, { finding: 'SHRANK' })).toHaveLength(20);
    expect((await decide('approve', held)).data!.clocks!.readAt).toBe(2000);
    expect([(await ids()).length, (await sync(halved)).status]).toEqual([22, 'SUCCESS']);
  });

  test('a check holds a release, a first load too, and sees the table without the held rows', async () => {
    const checks = {
      'v is unique': (t: string) =>
        `SELECT a.id FROM ${t} a JOIN ${t} b ON a.v = b.v AND a.id > b.id;`,
    };
    const { sync, decide, values, diff } = await start({ mode: 'mirror', maxShrink: 1, checks });
    const first = await sync([...named(1, 2), { id: 3, v: 'name 1' }], { audit: 'off' });
    expect(first).toMatchObject({
      publication: 'HELD',
      findings: [{ kind: 'FAILED_CHECK', check: 'v is unique', examples: [{ key: { id: '3' } }] }],
    });
    expect([await values(), await diff(first, { finding: 'FAILED_CHECK:v is unique' })]).toEqual([
      '',
      ['3:->name 1'],
    ]);
    await sync(named(1, 3));
    // Row 1 goes, so its value is free.
    const held = await sync([
      { id: 2, v: 'odd' },
      { id: 3, v: 'odd' },
      { id: 4, v: 'name 1' },
    ]);
    expect([held.status, await values()]).toEqual(['PARTIAL', 'name 2 name 3 name 1']);
    expect((await decide('approve', held)).reason).toContain("The check 'v is unique' fails");
    await decide('approve', held);
    expect(await values()).toBe('odd odd name 1');

    const wrong = { checks: { typo: (t: string) => `SELECT nope FROM ${t}` } };
    await expect(sync(named(1, 3), wrong)).resolves.toMatchObject({
      status: 'FAILED',
      reason: expect.stringContaining("The check 'typo'"),
    });
  });

  test("a check can't write", async () => {
    const { sync, sql, url, ids } = await start();
    await sync(five());
    if (url.startsWith('postgres'))
      await sql(
        'CREATE FUNCTION wipe() RETURNS int AS $$ DELETE FROM items RETURNING 1 $$ LANGUAGE sql',
      );
    const query = url.startsWith('postgres') ? 'SELECT wipe()' : 'DELETE FROM items';
    const outcome = await sync(range(6, 6), { checks: { wipes: () => query } });
    expect([outcome.status, (await ids()).length]).toEqual(['FAILED', 5]);
  });

  test('two different rows with one key are shown, unless something says which is right', async () => {
    const { sync, values } = await start();
    const rows = [...range(1, 30), ...range(1, 1), ...range(2, 2, 'b')];
    const upsert = await sync(rows);
    expect(upsert).toMatchObject({
      status: 'PARTIAL',
      counts: { inserted: 30, duplicates: 2, rejected: 0 },
    });
    expect(upsert.reason).toContain('At key id=2, v is "a". Another row with this key has "b"');
    expect(await sync(rows, { mode: 'mirror' })).toMatchObject({
      ...{ status: 'PARTIAL', counts: { updated: 1, duplicates: 1, rejected: 1 } },
      rejectedRows: [{ location: 'key id=2', column: 'v', value: 'b' }],
    });
    expect((await sync(following(rows))).status).toBe('SUCCESS');
    expect((await sync(rows, { duplicates: 'first' })).status).toBe('SUCCESS');
    expect((await values()).slice(0, 3)).toBe('a a');
    expect((await sync(rows, { mode: 'mirror', duplicates: 'last' })).status).toBe('SUCCESS');
    expect((await values()).slice(0, 3)).toBe('a b');
  });

  test('without a key, a mirror keeps equal rows, and changes only those that differ', async () => {
    const lists = {
      children: { tags: table('tags', { key: false, maxShrink: 1, columns: { tag: {} } }) },
    };
    const { sync, act, sql } = await start({ key: false, mode: 'mirror', columns: undefined });
    const sales = (text: string) => [...text].map((v) => ({ v, n: 1 }));
    const all = async () => (await sql('SELECT v FROM items ORDER BY v')).join('');
    expect((await sync(sales('abaac'))).counts).toMatchObject({ inserted: 5, duplicates: 0 });
    expect((await sync(sales('caaba'))).counts).toMatchObject({
      unchanged: 5,
      inserted: 0,
      deleted: 0,
    });
    const changed = await sync(sales('abbcd'));
    expect([changed.status, changed.counts.inserted, changed.counts.deleted, await all()]).toEqual([
      'SUCCESS',
      2,
      2,
      'abbcd',
    ]);
    expect((await sync(sales('a'))).findings).toMatchObject([{ kind: 'SHRANK' }]);
    await act('undo', changed);
    expect(await all()).toBe('aaabc');

    const parents = await start(lists);
    const tagged = (...texts: string[]) =>
      texts.map((text, id) => ({ id, v: 'a', tags: [...text].map((tag) => ({ tag })) }));
    await parents.sync(tagged('xxy', 'x'));
    expect((await parents.sync(tagged('xy', 'xx'))).counts).toMatchObject({
      inserted: 1,
      deleted: 1,
    });
  });

  test('a preview shows the rows that would wait, and keeps nothing', async () => {
    const { sync, workTables } = await start({ mode: 'mirror' });
    await sync(five());
    expect(await sync(five({ 1: 'b', 2: 'odd' }), {}, { task: { preview: true } })).toMatchObject({
      ...{ status: 'PARTIAL', counts: { updated: 1, held: 1 } },
      preview: { updated: [{ key: { id: '1' } }], held: { updated: [{ after: { v: 'odd' } }] } },
    });
    expect(await workTables()).toEqual([]);
  });

  test('an undo takes back no run that was published after it was shown', async () => {
    const { sync, values } = await start();
    await sync(five());
    const shown = await sync(five({ 1: 'b' }));
    await sync(five({ 1: 'b', 2: 'c' }));
    const action = { type: 'undo', run: shown.run, expect: String(shown.run.fence) } as const;
    await expect(sync([], {}, { task: { action } })).rejects.toThrow('has published meanwhile');
    expect(await values()).toBe('b c a a a');
  });
}
