import { jobOf, range } from './jobs';

test('a row that breaks a deferred foreign key is rejected alone', async () => {
  let rows = [...range(1, 40), { id: 41, v: 'nowhere' }, { id: 42, v: null }];
  const { run, sql } = await jobOf(() => rows);
  await sql('CREATE TABLE kinds (name TEXT PRIMARY KEY)');
  await sql("INSERT INTO kinds VALUES ('a')");
  await sql(`CREATE TABLE items (id INTEGER PRIMARY KEY,
    v TEXT REFERENCES kinds DEFERRABLE INITIALLY DEFERRED)`);
  expect(await run()).toMatchObject({
    ...{ status: 'PARTIAL', counts: { inserted: 41, rejected: 1 } },
    reason: expect.stringMatching(/id=41.*kinds has no row with this v/),
  });
  rows = [{ id: 1, v: 'nowhere' }, ...range(2, 42)];
  expect((await run()).counts).toMatchObject({ inserted: 1, updated: 1, rejected: 1 });
});

test.each(['', 'DEFERRABLE INITIALLY DEFERRED'])(
  'a row that another table still needs stays, and the reason names that table (%s)',
  async (when) => {
    let rows = range(1, 40);
    const { run, sql, ids } = await jobOf(() => rows, { mode: 'mirror' });
    await sql('CREATE TABLE items (id INTEGER PRIMARY KEY, v TEXT)');
    await sql(`CREATE TABLE notes (item INTEGER REFERENCES items ${when})`);
    await run();
    await sql('INSERT INTO notes VALUES (1)');
    rows = range(2, 40);
    expect(await run()).toMatchObject({
      status: 'PARTIAL',
      reason: expect.stringMatching(/notes.*missing/),
    });
    expect(await ids()).toHaveLength(40);
  },
);

test('a column that only `missing` sets is explained when it is declared too', async () => {
  const columns = { id: {}, active: { type: 'boolean' } } as const;
  const options = { mode: 'mirror', columns, missing: { set: { active: false } } } as const;
  const { reason } = await (await jobOf(() => range(1, 2), options)).run();
  expect(reason).toContain('Leave one that only `missing` sets out of `columns`');
});

test.each([
  ['STRING', 'text', '010005', '10005'],
  ['REAL', 'integer', '9007199254740993', '9007199254740992'],
  ['TEXT', 'number', '0.12345678901234568', '0.125'],
] as const)(
  'a %s column that would change a %s value refuses it',
  async (declared, type, bad, good) => {
    const rows = [bad, good].map((v, id) => ({ id, v }));
    const { run, sql, ids } = await jobOf(
      () => rows,
      { columns: { id: {}, v: { type } } },
      { maxRejectedRatio: 0.5 },
    );
    await sql(`CREATE TABLE items (id INTEGER PRIMARY KEY, v ${declared})`);
    expect((await run()).reason).toContain(`${declared}, would change the value`);
    expect(await ids()).toEqual([1]);
  },
);
