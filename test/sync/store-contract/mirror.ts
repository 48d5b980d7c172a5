import { bench, COLUMNS, range, scripted, type NewDatabase } from './harness';

export function mirrorContract(db: NewDatabase) {
  async function filled(options = {}) {
    const mirror = await bench(db, { mode: 'mirror', ...options });
    await mirror.sync(range(1, 100));
    return mirror;
  }

  test('new keys never dilute the shrink guard, and force lifts it', async () => {
    const { sync } = await filled();
    for (let attempt = 0; attempt < 2; attempt++) {
      expect((await sync(range(12, 200))).reason).toMatch(/11 of .*100 rows/);
    }
    expect((await sync([])).findings).toMatchObject([{ kind: 'SHRANK', rows: 100 }]);
    expect((await sync(range(12, 200), {}, { task: { force: true } })).counts.deleted).toBe(11);
  });

  test('a pass that is not whole deletes nothing, however little it lacks', async () => {
    const { sync, ids } = await filled();
    const short = await sync(scripted([{ rows: range(1, 99) }], { incomplete: 'It broke off.' }));
    expect(short).toMatchObject({ status: 'INCOMPLETE', counts: { deleted: 0 } });
    expect(await ids()).toHaveLength(100);
  });

  test('a rejected row stays, and one without a key stops all deletes', async () => {
    const { sync, ids } = await filled({ columns: { ...COLUMNS, v: { required: true } } });
    const keyless = await sync([{ id: 'x', v: 'a' }, ...range(3, 100)]);
    expect(keyless).toMatchObject({ status: 'PARTIAL', counts: { deleted: 0 } });
    await sync([{ id: 1, v: '' }, ...range(3, 100)]);
    expect((await ids()).slice(0, 2)).toEqual([1, 3]);
  });

  test('a row that a key-changing transform rejects is not deleted', async () => {
    const { sync } = await filled();
    const transform = (row: any, { reject }: any) =>
      row.id === 150 ? reject('no') : { ...row, id: row.id - 100 };
    const outcome = await sync(range(101, 200), {}, { transform });
    expect(outcome).toMatchObject({ status: 'PARTIAL', counts: { rejected: 1, deleted: 0 } });
  });

  test('a shifted pass deletes only what the pass before it also missed', async () => {
    const { sync, ids } = await filled();
    await sync(scripted([{ rows: range(2, 100) }], { shifted: 'The total changed' }));
    expect(await ids()).toHaveLength(100);
    await sync(scripted([{ rows: range(3, 100) }, { rows: range(3, 3) }], { paged: true }));
    expect((await ids())[0]).toBe(2);
  });

  test('each part is guarded alone', async () => {
    const { sync, ids } = await bench(db, { mode: 'mirror' });
    const parts = [{ name: 'big' }, { name: 'small' }];
    const small = { part: 'small', rows: range(1, 2) };
    await sync(scripted([small, { part: 'big', rows: range(3, 100) }], { parts }));
    const outcome = await sync(scripted([{ part: 'big', rows: range(4, 100) }], { parts }));
    expect(outcome.status).toBe('INCOMPLETE');
    expect((await ids()).slice(0, 3)).toEqual([1, 2, 4]);
  });

  test('missing marks rows within the scope, and unmarks those that return', async () => {
    const options = { scope: { kind: 'a' }, missing: { set: { active: false } } };
    const { sync, ids } = await filled({ ...options, groupBy: ['active'] });
    await sync(range(1, 5), { scope: { kind: 'b' } }, { task: { job: { name: 'b', path: '/b' } } });
    const { statistics } = await sync(range(2, 100));
    expect(statistics).toEqual({
      rowCount: 99,
      groups: { active: [{ value: 'true', count: 99 }] },
    });
    expect(await ids()).toHaveLength(105);
    expect(await sync(range(2, 100))).toMatchObject({ changed: false });
    expect((await sync(range(1, 100))).counts).toMatchObject({ updated: 1, unchanged: 99 });
  });

  test('a delete that would cascade is refused, even with force', async () => {
    const { sync, sql } = await bench(db, { mode: 'mirror' });
    await sql('CREATE TABLE items (id INTEGER PRIMARY KEY, v TEXT)');
    await sql(
      'CREATE TABLE notes (i INTEGER, FOREIGN KEY (i) REFERENCES items (id) ON DELETE CASCADE)',
    );
    await sync(range(1, 2));
    await sql('INSERT INTO notes VALUES (2)');
    const outcome = await sync(range(1, 1), {}, { task: { force: true } });
    expect([outcome.counts.deleted, outcome.reason]).toEqual([0, expect.stringContaining('notes')]);
  });
}
