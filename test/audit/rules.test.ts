import { MemoryTable, type Row } from './support/memory-table';
import { found, type Harm, harmed, named, shop, shops, tableAfter } from './support/shops';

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
    }
  });

  test.each(NEED_NO_HISTORY)(
    'of %s holds its rows if they are under a fifth',
    async (fault, harm, kinds) => {
      for (const releases of [0, 4]) {
        const table = await tableAfter(releases);
        const { findings, keysOf } = await table.review(harmed(harm, 12));
        expect(named(findings)).toEqual(kinds);
        for (const finding of findings) {
          expect(finding.holds).toBe('rows');
          // The last of the rows that moved up has the value of one that didn't change.
          const rows = releases === 0 && fault.startsWith('the next') ? 11 : 12;
          expect(keysOf(finding)).toEqual([...Array(rows).keys()]);
        }
        expect((await table.review(harmed(harm, 33))).findings[0]!.holds).toBe('release');
      }
    },
  );

  test.each(NEED_NO_HISTORY)(
    'of %s in under ten rows needs history, or a stray',
    async (_, harm) => {
      const kinds = await found(await tableAfter(0), harmed(harm, 9));
      expect(kinds.filter((kind) => !kind.startsWith('STRAYED'))).toEqual([]);
    },
  );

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
      lessons: [{ column: 'phone', sign: 'emptied', share: 0.4 }],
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

test('blanks that others make up for are no loss, and those of new rows count', async () => {
  const blankFrom = (first: number, last: number, count = 100) =>
    shops(count).map((row, id) => (id >= first && id < last ? { ...row, phone: null } : row));
  expect(await found(await tableAfter(0, {}, blankFrom(0, 30)), blankFrom(30, 60))).toEqual([]);
  const { findings } = await (
    await tableAfter(0, {}, blankFrom(0, 5))
  ).review(blankFrom(70, 120, 120));
  expect(findings[0]!.message).toContain('has lost its value in 50 of 100 rows');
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

  test('is kept in a memory that holds no text and stops growing', async () => {
    const table = await tableAfter(0);
    for (let round = 0; round < 100; round++) await table.publish(renamed(round, 100));
    expect(JSON.stringify(table.memory)).not.toMatch(/Bar|Café/);
    expect(JSON.stringify(table.memory).length).toBeLessThan(3000);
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
    const added = shops(50, 100).map(({ id, name, phone }) => ({
      id: `new ${id}`,
      name: name!,
      phone: phone!,
    }));
    const rows = shops().map(({ id, name, phone }) => ({
      id: `old ${id}`,
      name: name!,
      phone: phone!,
    }));
    const table = new MemoryTable({ mode: 'upsert' });
    await table.publish(rows);
    const blank = added.map((row) => ({ ...row, phone: null }));
    expect(await found(table, blank, { size: 100_000, sampleOfTable: unread })).toEqual([]);
  });

  test('of new numbers is one look at the table, which is remembered', async () => {
    const table = await tableAfter(0, { mode: 'upsert' });
    await table.publish(shops(10, 100));
    const view = { sampleOfTable: unread, valuesAfter: unread, pastRows: unread };
    expect(await found(table, shops(10, 110), view)).toEqual([]);
  });

  test('of a large release is every row', async () => {
    const rows = Array.from({ length: 30_000 }, (_, id) => ({ id, count: 1000 + id }));
    const table = new MemoryTable();
    for (const more of [0, 1, 2, 3])
      await table.publish(
        rows.map(({ id, count }) => ({ id, count: id < 50 ? count + more : count })),
      );
    const next = rows.map(({ id, count }) => ({ id, count: id === 23_456 ? 0 : count + 4 }));
    const { findings, keysOf } = await table.review(next);
    expect(findings.map(keysOf)).toEqual([[23_456]]);
  });
});
