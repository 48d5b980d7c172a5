// The findings that are about a few rows, or about none.
import { type AuditMemory, taught } from '../../src/sync/release/audit/audit';
import { MemoryTable, type Row, type TableOptions } from './support/memory-table';
import { found, harmed, named, shops, tableAfter } from './support/shops';

const times = <Item>(count: number, make: (at: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));
const dayAt = (at: number) => new Date(Date.UTC(2025, 0, 1 + at)).toISOString().slice(0, 10);
const changing = (rows: Row[], changes: Record<number, Row>) =>
  rows.map((row, at) => ({ ...row, ...changes[at] }));

async function after(runs: number, rowsOf: (run: number) => Row[], options?: TableOptions) {
  const table = new MemoryTable(options);
  for (let run = 0; run < runs; run++) expect(await table.publish(rowsOf(run))).toEqual([]);
  return table;
}
async function held(table: MemoryTable, rows: Row[]) {
  const { findings, keysOf } = await table.review(rows);
  return findings.map((finding) => [finding.kind, finding.holds, ...keysOf(finding)]);
}

/** Running totals, which grow by a twentieth a run. */
const totals = (run: number) =>
  times(50, (id) => ({ id, total: Math.round((1000 + 137 * id) * 1.05 ** run) }));

describe('STRAYED', () => {
  test.each([0, 54_312, 130])('is a total that turns to %d', async (total) => {
    const table = await after(5, totals);
    expect(await held(table, changing(totals(5), { 7: { total } }))).toEqual([
      ['STRAYED', 'rows', 7],
    ]);
  });

  test('says which row, and is found alike for as long as it waits', async () => {
    const table = await after(5, totals);
    const slipped = (run: number) => changing(totals(run), { 7: { total: 0 } });
    for (const run of [5, 5, 5, 6]) {
      const { findings, publish } = await table.review(slipped(run));
      expect(findings.map(({ message }) => message)).toEqual([
        'Column "total" has moved further than its numbers ever do in 1 of 50 rows: "2381" → "0" in row "7". ' +
          'If that is how it behaves, approve the rows and the audit learns it, or set audit: false on the column.',
      ]);
      publish([]);
    }
    // The polls that brought only the held row were no releases.
    expect(table.memory!.releases).toBe(6);
    expect(await found(table, totals(7))).toEqual([]);
  });

  test.each([0, 30_000])('is learned from an approved %d, now or later', async (total) => {
    for (const isLater of [false, true]) {
      const table = await after(5, totals);
      const { findings, publish } = await table.review(changing(totals(5), { 7: { total } }));
      publish(isLater ? [] : findings);
      if (isLater) table.memory = taught(table.memory, findings);
      const again = changing(totals(6), { 7: table.rows.get(7)!, 9: { total } });
      expect(await found(table, again)).toEqual([]);
    }
  });

  test('is still a number that jumps alone, where whole rows have jumped', async () => {
    const shares = (run: number) => totals(run).map((row) => ({ ...row, high: row.total + 7 }));
    const split = (run: number, ids: number[]) =>
      shares(run).map((row) =>
        ids.includes(row.id) ? { ...row, total: row.total * 10, high: row.high * 10 } : row,
      );
    const table = await after(5, shares);
    expect(named(await table.publish(split(5, [3])))).toEqual(['STRAYED total', 'STRAYED high']);
    expect(await found(table, split(6, [3, 4]))).toEqual([]);
    expect(await found(table, changing(split(6, [3]), { 4: { total: 20_000 } }))).toEqual([
      'STRAYED total',
    ]);
  });

  test('is not a small count, nor a number in a column that jumps', async () => {
    const small = (run: number) =>
      changing(totals(run), { 0: { total: [2, 3, 2, 3, 2, 15, 0][run]! } });
    await after(7, small);
    await after(20, (run) => times(50, (id) => ({ id, rain: ((id + 1) * (run + 3) ** 3) % 97 })));
  });

  test('is a number far outside the column, from the second run on and in a new row', async () => {
    const table = await tableAfter(0);
    const swapped = ({ lat, lon }: Row) => ({ lat: lon!, lon: lat! });
    expect(await found(table, harmed(swapped, 1))).toEqual(['STRAYED lat', 'STRAYED lon']);
    expect(await held(table, changing(shops(101), { 100: { lat: 0 } }))).toEqual([
      ['STRAYED', 'rows', 100],
    ]);
  });

  test('is not a serial number or a Unix time that moves on', async () => {
    const events = (count: number) =>
      times(count, (id) => ({
        id,
        serial: id + 1,
        at: 1_700_000_000 + (id < 30 ? id : 9000 * id),
      }));
    await after(3, (run) => events([30, 32, 400][run]!));
  });
});

describe('a series', () => {
  const SPELLINGS: Record<string, (day: string[]) => string | number> = {
    ISO: (day) => day.join('-'),
    digits: (day) => Number(day.join('')),
    'month first': ([y, m, d]) => `${Number(m)}/${Number(d)}/${y!.slice(2)}`,
    'day first': ([y, m, d]) => `${d}.${m}.${y}`,
    words: (day) => new Date(day.join('-')).toUTCString().slice(5, 16),
  };

  describe.each(Object.entries(SPELLINGS))('spelled in %s', (_, spell) => {
    const dated = (at: number) => spell(dayAt(at).split('-'));
    const days = (count: number) =>
      times(count, (at) =>
        [10, 5000].map((level) => ({ day: dated(at), level, flow: 20 * level + at })),
      ).flat();
    const options = { key: ['day', 'level'] };

    test("judges a new row by its own series' last one, from the second run on", async () => {
      const table = await after(1, () => days(40), options);
      expect(await found(table, days(43).toReversed())).toEqual([]);
      const slip = changing(days(43), { 82: { flow: 100_041 } });
      expect(await held(table, slip)).toEqual([['STRAYED', 'rows', `${dated(41)},10`]]);
    });

    test('holds each day in another unit, however far back the last good one lies', async () => {
      const table = await after(1, () => days(40), options);
      for (const count of [41, 42, 90]) {
        const rows = days(count).map((row, at) => (at === 80 ? { ...row, flow: 240_000 } : row));
        const { findings, publish } = await table.review(rows);
        expect(findings.map(({ kind, rows }) => [kind, rows])).toContainEqual(['STRAYED', 1]);
        publish([]);
      }
    });

    test('has a GAP when it skips a step, which is said once', async () => {
      const table = await after(2, (run) => days(40 + run), options);
      const without = (count: number) => days(count).filter(({ day }) => day !== dated(41));
      const [gap, ...others] = await table.publish(without(43));
      expect([gap, others]).toMatchObject([{ kind: 'GAP', holds: 'nothing', rows: 2 }, []]);
      expect(gap!.message).toContain(
        `has had a row every day, and now has 2 gaps: "${dated(40)}" is`,
      );
      expect(await table.publish(without(44))).toEqual([]);
    });

    test('is REWOUND when its last days go', async () => {
      const table = await after(1, () => days(40), options);
      expect(await held(table, days(38))).toEqual([['REWOUND', 'release']]);
    });
  });

  test('of months or years is regular, and one of working days is not', async () => {
    const months = (count: number) =>
      times(count, (at) => ({
        id: `01/${String((at % 12) + 1).padStart(2, '0')}/${2020 + Math.floor(at / 12)}`,
        v: 'a',
      }));
    const table = await after(8, (run) => months(20 + run));
    expect(await found(table, months(29).toSpliced(27, 1))).toEqual(['GAP id']);
    const years = (count: number) => times(count, (at) => ({ id: 2000 + at, v: 'a' }));
    expect(await found(await after(1, () => years(20)), years(22).toSpliced(20, 1))).toEqual([
      'GAP id',
    ]);
    const working = (count: number) =>
      times(count, (at) => ({ id: dayAt(at), v: 'a' })).filter((_, at) => at % 7 < 5 && at !== 45);
    await after(20, (run) => working(30 + run));
  });
});

describe('a counter', () => {
  const scaled = (factor: (id: number) => number) =>
    totals(6).map(({ id, total }) => ({ id, total: Math.round(total * factor(id)) }));

  test('is reset if most of it falls to about zero together', async () => {
    expect(
      await found(
        await after(7, totals),
        scaled((id) => (id % 5) / 50),
      ),
    ).toEqual([]);
  });

  test.each<[string, (id: number) => number]>([
    ['by 70%', (id) => 0.25 + (id % 10) / 100],
    ['to a thousandth', () => 0.001],
  ])('is not reset if it falls %s', async (_, factor) => {
    const table = await after(7, totals);
    expect((await held(table, scaled(factor)))[0]!.slice(0, 2)).toEqual(['LEAPT', 'release']);
  });

  test('that has grown fast is still held when it falls, but not twice', async () => {
    const fast = (run: number) => times(50, (id) => ({ id, total: (100 + id) * (run + 1) }));
    const fallen = (run: number) =>
      fast(run).map(({ id, total }) => ({
        id,
        total: Math.round(total * (0.25 + (id % 10) / 100)),
      }));
    const table = await after(5, fast);
    expect(named(await table.publish(fallen(4)))).toEqual(['LEAPT total']);
    for (const run of [2, 3, 4]) await table.publish(fast(run));
    expect(await found(table, fallen(4))).toEqual([]);
  });
});

test.each<[string, (lat: number) => string]>([
  ['cut to whole degrees', (lat) => String(Math.floor(lat))],
  ['rounded to a tenth', (lat) => lat.toFixed(1)],
  ['padded after a cut', (lat) => Math.floor(lat).toFixed(5)],
])('coordinates that are %s are GARBLED', async (_, cut) => {
  const places = times(100, (id) => ({ id, lat: (37.01234 + id / 137).toFixed(5) }));
  const table = await after(1, () => places);
  const rows = places.map(({ id, lat }) => ({ id, lat: cut(Number(lat)) }));
  expect(await found(table, rows)).toEqual(['GARBLED lat']);
});

describe('VANISHED', () => {
  const stores = times(300, (id) => ({ id, city: `City ${id % 20}`, opened: dayAt(id % 20) }));
  const without = (...cities: number[]) => stores.filter(({ id }) => !cities.includes(id % 20));

  test('is all the rows of one value, until that has been approved', async () => {
    const table = await after(1, () => stores);
    const { findings, keysOf, publish } = await table.review(without(3).slice(1));
    expect(findings).toMatchObject([{ kind: 'VANISHED', column: 'city', holds: 'rows', rows: 15 }]);
    expect(keysOf(findings[0]!)).toEqual(times(15, (at) => 3 + 20 * at));
    expect(findings[0]!.message).toContain('All 15 rows whose "city" is "City 3" are gone');
    publish([]);
    table.memory = taught(table.memory, findings);
    expect(await found(table, without(4).slice(1))).toEqual([]);
  });

  test('is not scattered rows, most of a value, or a day', async () => {
    const table = await after(1, () => stores);
    expect(await found(table, stores.slice(25))).toEqual([]);
    expect(await found(table, [stores[3]!, ...without(3)])).toEqual([]);
    const days = (rows: Row[]) => rows.map(({ id, opened }) => ({ id: id!, opened: opened! }));
    expect(await found(await after(1, () => days(stores)), days(without(0)))).toEqual([]);
  });
});

describe('REWOUND, with no timeColumn,', () => {
  const stamped = (spell: (day: string) => string) => (run: number) =>
    totals(run).map((row) => ({ ...row, exported: spell(dayAt(10 + run)) }));

  test.each([(day: string) => day, (day: string) => day.split('-').reverse().join('/')])(
    'is a stamp that goes back',
    async (spell) => {
      const table = await after(5, stamped(spell));
      expect(await found(table, stamped(spell)(3))).toEqual(['REWOUND exported']);
      await table.publish(stamped(spell)(3));
      await table.publish(stamped(spell)(4));
      expect(await found(table, stamped(spell)(3))).toEqual([]);
    },
  );

  test("is a register's last edits taken back, but not one that is mended", async () => {
    const edited = (run: number) =>
      times(100, (id) => ({ id, edited: dayAt(id < 2 * run ? 50 + id : id % 40) }));
    const table = await after(5, edited);
    expect(await found(table, edited(3))).toEqual(['REWOUND edited']);
    expect(
      await found(table, changing(edited(4), { 7: { edited: dayAt(1) }, 30: { edited: null } })),
    ).toEqual([]);
  });
});

test('rows stay held when too few are left to make a finding, and hold no others', async () => {
  const table = await tableAfter(4);
  const blank = (...ids: number[]) =>
    harmed((row, id) => (ids.includes(id) ? { phone: null } : row));
  (await table.review(blank(...times(12, Number)))).publish([]);
  const { findings, keysOf, publish } = await table.review(blank(2, 5, 50));
  expect([named(findings), keysOf(findings[0]!)]).toEqual([['EMPTIED phone'], [2, 5]]);
  publish([]);
  expect(await held(table, blank(5, 50))).toEqual([['EMPTIED', 'rows', 5]]);
  expect(await table.publish(blank(50, 51))).toEqual([]);
  expect(await found(table, blank(5, 50, 51))).toEqual([]);
});

test('a series that ends is no old file, though it had the newest dates', async () => {
  const days = (site: number, count: number) => times(count, (at) => ({ site, day: dayAt(at) }));
  const others = times(9, (site) => days(site, 7)).flat();
  const table = await after(1, () => [...others, ...days(9, 9)], {
    key: ['site', 'day'],
    maxShrink: 0.2,
  });
  expect(await found(table, others)).toEqual([]);
});

test('a shift of many columns is one finding', async () => {
  const names = times(29, (at) => `c${at}`);
  const rowsOf = (shift: number) =>
    times(100, (id) => ({
      id,
      ...Object.fromEntries(
        names.map((name, at) => [name, at < shift ? null : `${id} of ${at - shift}`]),
      ),
    }));
  const { findings, keysOf } = await (await after(1, () => rowsOf(0))).review(rowsOf(1));
  expect(findings).toMatchObject([{ kind: 'MISPLACED', holds: 'release', rows: 100 }]);
  expect(findings[0]!.message).toMatch(/^29 columns look wrong together: .* has what "c0" had/);
  expect(keysOf(findings[0]!)).toHaveLength(100);
});

describe('STALLED', () => {
  const readings = (run: number, frozen: (row: Row, name: string) => boolean) =>
    times(30, (id) => {
      const row = { id, region: `R${id % 3}`, exported: dayAt(run) };
      const value = (name: string) => 1000 + id + (frozen(row, name) ? Math.min(run, 12) : run);
      return { ...row, level: value('level'), flow: 2 * value('flow') + 500 };
    });
  const options = { columns: { region: { groups: true } } };

  test('is a column that has stopped for five releases, until it goes on', async () => {
    const rowsOf = (run: number) => readings(run, (_, name) => name === 'flow' && run < 19);
    const table = await after(17, rowsOf);
    const [finding, ...others] = await table.publish(rowsOf(17));
    expect([finding, others]).toMatchObject([
      { kind: 'STALLED', column: 'flow', holds: 'nothing' },
      [],
    ]);
    expect(finding!.message).toContain('changed in 12 of 12 releases, but in none of the last 5');
    expect(named(await table.publish(rowsOf(18)))).toEqual(['STALLED flow']);
    expect(await table.publish(rowsOf(19))).toEqual([]);
  });

  test('is a group in which only the stamp still moves', async () => {
    const rowsOf = (run: number) => readings(run, ({ region }) => region === 'R1');
    const table = await after(17, rowsOf, options);
    expect(await table.publish(rowsOf(17))).toMatchObject([
      { kind: 'STALLED', column: 'region', group: 'R1' },
    ]);
    const clocks = table.memory!.groups!.map(({ value, changedAt, stalled }) => [
      value,
      changedAt,
      stalled,
    ]);
    expect(clocks.sort()).toEqual([
      ['R0', 17, false],
      ['R1', 12, true],
      ['R2', 17, false],
    ]);
  });

  test('is not a group that has gone, nor a table that has stopped as a whole', async () => {
    const lost = (run: number) =>
      readings(run, () => false).filter(({ id }) => run < 13 || id % 3 > 0);
    await after(20, lost, { ...options, maxShrink: 1 });
    await after(20, (run) => readings(run, () => true), options);
  });
});

test('a release moves only a stamp if all rows get one date or version', async () => {
  const moved = async (before: Row[], rows: Row[]) =>
    (await (await after(1, () => before)).review(rows)).moved;
  const all = (row: Row) => harmed(() => row);
  expect(await moved(shops(), shops())).toBe('nothing');
  expect(await moved(shops(), all({ edition: 'v1' }))).toBe('stamp');
  expect(await moved(shops(), changing(all({ edition: 'v1' }), { 3: { phone: '1' } }))).toBe(
    'data',
  );
  expect(
    await moved(
      shops(),
      harmed(() => ({ edition: 'v1' }), 5),
    ),
  ).toBe('data');
  const rate = (day: number, value: number) => [{ id: 1, day: dayAt(day), value }];
  expect(await moved(rate(1, 1.08), rate(2, 1.08))).toBe('stamp');
  expect(await moved(rate(1, 1.08), rate(1, 1.09))).toBe('data');
});

test('a memory from before columns had profiles is still of use', async () => {
  const table = await after(1, () => shops());
  const tracks = { emptied: { shares: [0.05], burst: { at: 20, share: 0.4, interval: 35 } } };
  const columns = ['name', 'phone', 'price'].map((name) => ({
    ...{ name, releases: 60, tracks: name === 'phone' ? tracks : {}, steps: [], climb: 0 },
  }));
  table.memory = { sizes: [100], losses: [0], columns } as unknown as AuditMemory;
  expect(
    await found(
      table,
      harmed(() => ({ phone: null }), 70),
    ),
  ).toEqual([]);
  expect(
    await found(
      table,
      harmed((_, id) => ({ name: `Bar ${id}` })),
    ),
  ).toEqual(['REPLACED name']);
  // How far its numbers move was not kept, so that is learned anew.
  expect(await found(table, changing(shops(), { 0: { price: '99' } }))).toEqual([]);
  await table.publish(shops(101));
  expect(table.memory.releases).toBe(1);
});
