import { LIVELY_FEEDS, shopPrices, WILD_FEEDS } from './support/feeds';
import { holding, MemoryTable } from './support/memory-table';
import { seeded } from './support/random';

// `npm run bench:audit` runs them longer, from more seeds, and with all 100,000 prices.
test.each(Object.entries(LIVELY_FEEDS))('%s: nothing is found', async (_, feed) => {
  for (const seed of [1, 2, 3]) {
    const [table, rowsOf] = [new MemoryTable(), feed(seeded(seed))];
    for (let run = 0; run < 30; run++) expect(await table.publish(rowsOf(run))).toEqual([]);
  }
});

const [, ...others] = Object.entries(WILD_FEEDS);
test.each([['prices with sales and rare jumps', shopPrices(2000)] as const, ...others])(
  '%s: nothing is held once it has been learned',
  async (_, feed) => {
    const [table, rowsOf] = [new MemoryTable(), feed(seeded(1))];
    for (let run = 0; run <= 10; run++) await table.publish(rowsOf(run));
    for (let run = 11; run < 25; run++)
      expect(holding(await table.publish(rowsOf(run)))).toEqual([]);
  },
);
