import type { Finding } from '../../src/protocol/release';
import type { ReleaseView } from '../../src/sync/release/audit/release';
import { LIVELY_FEEDS } from './support/feeds';
import { MemoryTable, type Row, type TableOptions } from './support/memory-table';
import { seeded } from './support/random';

const shop = (id: number): Row => ({
  id,
  name: `Café ${id} du Marché`,
  korean: `도서관 ${id}호`,
  phone: `555-${1000 + id}`,
  zip: `0${1000 + id}`,
  state: id % 5 === 0 ? 'closed' : 'open',
  price: (10 + ((id * 37) % 101) + id / 1000).toFixed(3),
  lat: 37 + ((id * 53) % 97) / 100,
  lon: 126 + ((id * 29) % 89) / 100,
  edition: 'v0',
});
const shops = (count = 100, first = 0) =>
  Array.from({ length: count }, (_, at) => shop(first + at));

type Harm = (row: Row, id: number) => Row;
const harmed = (harm: Harm, count = Infinity, rows = shops()) =>
  rows.map((row, id) => (id < count ? { ...row, ...harm(row, id) } : row));
const named = (findings: Finding[]) =>
  findings.map(({ kind, column }) => `${kind} ${column ?? ''}`.trim());

/** A table after its first load, and after so many releases that change only its edition. */
async function tableAfter(releases: number, options?: TableOptions, rows = shops()) {
  const table = new MemoryTable(options);
  for (let left = releases; left >= 0; left--) {
    await table.publish(rows.map((row) => ({ ...row, edition: `v${left}` })));
  }
  return table;
}
const found = async (table: MemoryTable, rows: Row[], more?: Partial<ReleaseView>) =>
  named((await table.review(rows, more)).findings);

const misread = (text: unknown) => Buffer.from(String(text)).toString('latin1');
const priceTimes = (factor: number) => (row: Row) => ({
  price: String(Number(row.price) * factor),
});

describe('a fault', () => {
  const NEED_NO_HISTORY: [string, Harm, string[]][] = [
    ['no value', () => ({ phone: null }), ['EMPTIED phone']],
    ['N/A', () => ({ state: 'N/A' }), ['EMPTIED state']],
    ['one word', () => ({ name: 'TBD' }), ['EMPTIED name']],
    ['-999', () => ({ price: '-999' }), ['EMPTIED price']],
    ['the epoch', () => ({ phone: '1970-01-01' }), ['EMPTIED phone']],
    ['a thousandfold', priceTimes(1000), ['LEAPT price']],
    ['a hundredth', priceTimes(0.01), ['LEAPT price']],
    ['pounds', priceTimes(2.2046), ['LEAPT price']],
    ['a swap', ({ lat, lon }) => ({ lat: lon!, lon: lat! }), ['MISPLACED lat', 'MISPLACED lon']],
    ['a copy', ({ lon }) => ({ lat: lon! }), ['MISPLACED lat']],
    ['the next name', (_, id) => ({ name: shop(id + 1).name! }), ['MISPLACED name']],
    ['the next price', (_, id) => ({ price: shop(id + 1).price! }), ['MISPLACED price']],
    ['mojibake', ({ name }) => ({ name: misread(name) }), ['GARBLED name']],
    ['Korean mojibake', ({ korean }) => ({ korean: misread(korean) }), ['GARBLED korean']],
    ['CP949 as Latin-1', (_, id) => ({ korean: `µµ¼\u00ad°ü ${id}È£` }), ['GARBLED korean']],
    ['?', ({ name }) => ({ name: String(name).replaceAll('é', '?') }), ['GARBLED name']],
    ['a cut', ({ name }) => ({ name: String(name).slice(0, 10) }), ['GARBLED name']],
    ['lost zeros', ({ zip }) => ({ zip: String(Number(zip)) }), ['GARBLED zip']],
  ];
  test.each(NEED_NO_HISTORY)('of %s is found from the second run on', async (_, harm, kinds) => {
    for (const releases of [0, 4]) {
      const table = await tableAfter(releases);
      expect(await found(table, harmed(harm))).toEqual(kinds);
      expect(await found(table, harmed(harm, 33))).toEqual(kinds);
      expect(await found(table, harmed(harm, 9))).toEqual([]);
    }
  });

  const NEED_HISTORY: [string, Harm, string][] = [
    ['zeros', () => ({ price: '0.00' }), 'EMPTIED price'],
    ['miles', priceTimes(1.609), 'LEAPT price'],
    ['a third more', priceTimes(1.3), 'REPLACED price'],
    ['other text', (_, id) => ({ name: `Bar ${id}` }), 'REPLACED name'],
    ['one state for all', () => ({ state: 'closed' }), 'REPLACED state'],
  ];
  test.each(NEED_HISTORY)('of %s is found once the column is steady', async (_, harm, kind) => {
    expect(await found(await tableAfter(2), harmed(harm))).toEqual([]);
    expect(await found(await tableAfter(3), harmed(harm))).toEqual([kind]);
  });

  test.each([
    ['$1,234.50', '$1,234,500.00'],
    ['1.234,5', '1.234.500,0'],
    ['12 %', '12000 %'],
  ])('is found in numbers spelled as %s', async (before, after) => {
    const spelled = (text: string) =>
      harmed((_, id) => ({ price: text.replace('1', `${id + 1}`) }));
    const table = await tableAfter(0, {}, spelled(before));
    expect(await found(table, spelled(after))).toEqual(['LEAPT price']);
  });

  test.each<[Row, string]>([
    [{ phone: null }, 'EMPTIED phone'],
    [{ phone: 'TBD' }, 'EMPTIED phone'],
    [{ name: 'Caf\ufffd' }, 'GARBLED name'],
  ])('is found in new rows with %j', async (values, kind) => {
    const added = shops(30, 100).map((row) => ({ ...row, ...values }));
    expect(await found(await tableAfter(0, { mode: 'upsert' }), added)).toEqual([kind]);
  });
});

test('a table may grow many times over with a few more blanks than it had', async () => {
  const sparse = (rows: Row[], every: number) =>
    harmed((row, id) => ({ phone: id % every === 0 ? null : row.phone! }), Infinity, rows);
  const table = await tableAfter(0, { mode: 'upsert' }, sparse(shops(), 5));
  expect(await found(table, sparse(shops(1000, 100), 4))).toEqual([]);
});

test('a table of under ten rows sets no standard for new rows', async () => {
  const table = await tableAfter(0, { mode: 'upsert' }, shops(1));
  const added = shops(29, 1).map((row) => ({ ...row, phone: null }));
  expect(await found(table, added)).toEqual([]);
});

test('French quotations are not mojibake', async () => {
  const rows = harmed((_, id) => ({ name: `Le «\u00a0Café\u00a0» ${id}` }));
  expect(await found(await tableAfter(0), rows)).toEqual([]);
});

test('a finding says what happened, how often, what is usual, and how to quiet it', async () => {
  const table = await tableAfter(1);
  await table.publish(harmed(() => ({ phone: null }), 2));
  expect((await table.review(harmed(() => ({ phone: null }), 42))).findings).toEqual([
    {
      kind: 'EMPTIED',
      column: 'phone',
      holds: 'release',
      rows: 40,
      share: 0.4,
      earlierShares: [0, 0.02],
      examples: [2, 3, 4].map((id) => ({
        key: { id: `${id}` },
        before: `555-100${id}`,
        after: null,
      })),
      message:
        'Column "phone" has lost its value in 40 of 100 rows, far more than the usual 0 to 2: ' +
        '"555-1002" → nothing, "555-1003" → nothing, "555-1004" → nothing. If that is how it ' +
        'behaves, approve the release and the audit learns it, or set audit: false on the column.',
    },
  ]);
});

test('a count of blanks says when it is a balance', async () => {
  const table = await tableAfter(
    0,
    {},
    harmed(() => ({ phone: null }), 5),
  );
  const rows = shops(120).map((row, id) => (id < 70 ? row : { ...row, phone: null }));
  expect((await table.review(rows)).findings[0]!.message).toContain(
    'has lost its value (with the extra blanks of new rows, less the rows that gained one) in 44 of 100 rows',
  );
});

test('values in a message are clipped, and cannot act on a terminal', async () => {
  const hostile = `\u001b[2J\n\u009b\u202e"${'x'.repeat(10_000)}`;
  const { findings } = await (await tableAfter(0)).review(harmed(() => ({ name: hostile })));
  expect(findings[0]!.message).toContain('"\\u001b[2J\\n\\u009b\\u202e\\"xxx');
  expect(JSON.stringify(findings).length).toBeLessThan(2000);
});

describe('what is usual', () => {
  const renamed = (round: number, count: number) =>
    harmed((_, id) => ({ name: `Bar ${id} of round ${round}` }), count);
  const quietly = async (table: MemoryTable, rows: Row[], releases: number) => {
    for (let n = 0; n < releases; n++) {
      await table.publish(rows.map((row) => ({ ...row, edition: `w${n}` })));
    }
  };

  test('is learned from an approved release, up to twice its share', async () => {
    const table = await tableAfter(3);
    expect(named(await table.publish(renamed(1, 30)))).toEqual(['REPLACED name']);
    expect(await found(table, renamed(2, 60))).toEqual([]);
    expect(await found(table, renamed(2, 61))).toEqual(['REPLACED name']);
  });

  test('is forgotten after thirty releases, unless it recurs', async () => {
    const table = await tableAfter(3);
    const holds = [];
    for (const round of [1, 2, 3, 4]) {
      holds.push((await table.publish(renamed(round, 100))).length);
      await quietly(table, renamed(round, 100), 31);
    }
    expect(holds).toEqual([1, 1, 0, 0]);
  });

  test('is not learned from runs that change nothing', async () => {
    const table = await tableAfter(0);
    for (let run = 0; run < 5; run++) await table.publish(shops());
    expect(await found(table, renamed(1, 100))).toEqual([]);
  });

  test('is kept in a memory that holds no value and stops growing', async () => {
    const table = await tableAfter(0);
    for (let round = 0; round < 100; round++) await table.publish(renamed(round, 100));
    expect(JSON.stringify(table.memory)).not.toMatch(/Bar|Café/);
    expect(JSON.stringify(table.memory).length).toBeLessThan(2000);
  });
});

describe('SHRANK', () => {
  test('is more than maxShrink gone, whatever is new and whatever else is off', async () => {
    const table = await tableAfter(0, { checks: false });
    expect(
      await found(
        table,
        harmed(() => ({ phone: null }), 90, shops(90)),
      ),
    ).toEqual([]);
    expect(await found(table, shops(100, 11))).toEqual(['SHRANK']);
    expect((await table.review([])).findings[0]!.message).toMatch(
      /^The source gave no rows\. 100 of 100 rows \(100%\) are gone .*: "0", "1", "2"\./,
    );
    expect(await found(await tableAfter(0, { maxShrink: 1 }), [])).toEqual([]);
  });

  test('is twice that bit by bit, counted from the last approval', async () => {
    const table = await tableAfter(0);
    const held = [];
    for (const size of [93, 86, 80, 79, 73, 67, 62]) {
      if ((await table.publish(shops(size))).length > 0) held.push(size);
    }
    expect(held).toEqual([79, 62]);
  });

  test('leaves out the rows that someone else deleted', async () => {
    const table = await tableAfter(1);
    expect(await found(table, shops(99), { size: 50 })).toEqual([]);
  });
});

test('REWOUND is a mirror whose newest time goes back a day in more than one row', async () => {
  const back = (hours: number) => ({
    newest: { column: 'at', before: hours * 3_600_000, after: 0 },
  });
  const table = await tableAfter(0);
  expect(await found(table, shops(98), back(24))).toEqual(['REWOUND at']);
  expect(await found(table, shops(98), back(23))).toEqual([]);
  expect(await found(table, shops(99), back(1000))).toEqual([]);
  expect(await found(table, shops(98), { ...back(24), mode: 'upsert' })).toEqual([]);
});

test('REPEATED is most of what was undone', async () => {
  const table = await tableAfter(0);
  expect(await found(table, shops(101), { undone: { rows: 4, repeated: 3 } })).toEqual([
    'REPEATED',
  ]);
  expect(await found(table, shops(101), { undone: { rows: 4, repeated: 2 } })).toEqual([]);
});

test('a column that is not audited has no findings', async () => {
  const table = await tableAfter(0, { columns: { phone: { audited: false } } });
  expect(
    await found(
      table,
      harmed(() => ({ phone: null })),
    ),
  ).toEqual([]);
});

describe('the cost', () => {
  const unread = () => {
    throw new Error('It was read.');
  };

  test('of a first load, or with the audit off, is no row', async () => {
    const view = { rows: unread, sampleOfTable: unread };
    expect(await found(new MemoryTable(), shops(), view)).toEqual([]);
    expect(await found(await tableAfter(0, { checks: false }), shops(200), view)).toEqual([]);
  });

  test('of a small increment is no look at the table', async () => {
    const added = shops(50, 100).map((row) => ({ ...row, phone: null }));
    const table = await tableAfter(0, { mode: 'upsert' });
    expect(await found(table, added, { size: 1000, sampleOfTable: unread })).toEqual([]);
  });

  test('of a large release is a sample, whose count is close and says so', async () => {
    const table = await tableAfter(0);
    const names = Object.keys(shop(0));
    const random = seeded(1);
    let read = 0;
    async function* rows(every: number) {
      for (let place = 0; place < 1e6; place += every * 101) {
        read += 101;
        yield shops(101, place).map((row, at) => {
          const before = names.map((name) => row[name]!);
          const after = before.with(names.indexOf('phone'), random() < 0.3 ? null : `${at}-1`);
          return { place: place + at, before, after };
        });
      }
    }
    const [finding] = (await table.review(shops(), { size: 1e6, updated: 1e6, rows })).findings;
    expect(read).toBeLessThan(25_000);
    expect(finding!.share).toBeCloseTo(0.3, 1);
    expect(finding!.message).toMatch(/in about [\d,]+ of 1,000,000 rows/);
  });
});

test.each(Object.entries(LIVELY_FEEDS))('%s: no release is held', async (_, feed) => {
  for (const seed of [1, 2, 3]) {
    const [table, rowsOf] = [new MemoryTable(), feed(seeded(seed))];
    for (let run = 0; run < 30; run++) expect(await table.publish(rowsOf(run))).toEqual([]);
  }
});
