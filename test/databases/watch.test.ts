import { join } from 'node:path';
import { HOUR, MINUTE } from '../../src/job/duration';
import { jobProblems } from '../../src/job/validation/job';
import type { Look, WatchMemory } from '../../src/protocol/watch';
import { needsCount } from '../../src/scheduler/runs/statistics';
import { Database } from '../../src/support/sqlite';
import { groupClocks, shrank, stalled } from '../../src/sync/watch/compare';
import { temporaryFolder } from '../support/files';
import { watchContract } from './watch-contract';

const path = join(temporaryFolder(), 'app.db');
const sqlite = new Database(path);
afterAll(() => sqlite.close());

watchContract(async () => ({
  url: `sqlite:${path}`,
  readerUrl: `sqlite:${path}`,
  query: async (text) => sqlite.exec(text),
}));

const lookOf = (rows: number, checksums: Record<string, number> = {}): Look => ({
  ...{ rows, checksum: '', columns: [] },
  groups: Object.entries(checksums).map(([value, checksum]) => ({
    ...{ column: 'region', value, rows: 10, checksum: String(checksum) },
  })),
});
const after = (...sizes: number[]) => ({ sizes, look: lookOf(sizes.at(-1)!) }) as WatchMemory;

test('a watched table may lose a tenth at once, and a fifth bit by bit', () => {
  expect(shrank(after(100), 90)).toBeUndefined();
  expect(shrank(after(100), 89)?.rows).toBe(11);
  expect(shrank(after(100, 92, 85), 80)).toBeUndefined();
  expect(shrank(after(100, 92, 85), 79)?.rows).toBe(21);
  expect(shrank(after(100), 0, 1)).toBeUndefined();
});

test('a group that changed with the rest stalls once, and one that rarely changed never does', () => {
  let memory: WatchMemory | undefined;
  const found: string[] = [];
  for (let day = 0; day < 40; day++) {
    const look = lookOf(30, { live: day, stops: Math.min(day, 20), rare: Math.floor(day / 7) });
    const groups = groupClocks(memory, look, 'data', day);
    if (memory) found.push(...stalled(memory, groups, look).map(({ message }) => message));
    memory = { look, groups } as WatchMemory;
  }
  expect(found).toEqual([expect.stringContaining('The rows with "stops" in column "region"')]);
  expect(memory!.groups).toMatchObject([
    { stalled: false, changedAt: 39 },
    { stalled: true, changedAt: 20 },
    { stalled: false, changedAt: 35 },
  ]);
});

test('a large table is counted again soon if it was written, and rarely if it only may have been', () => {
  const writes = { certain: 'a', possible: 'a' };
  const entry = { writes, figures: { rowCount: 1e6, groups: {} }, computedAt: 0 };
  expect(needsCount(entry, writes, 100 * HOUR)).toBe(false);
  expect(needsCount(entry, { ...writes, certain: 'b' }, MINUTE)).toBe(true);
  expect(needsCount(entry, { ...writes, possible: 'b' }, 59 * MINUTE)).toBe(false);
  expect(needsCount(entry, { ...writes, possible: 'b' }, HOUR)).toBe(true);
});

test('a watch job names its wrong options', () => {
  expect(jobProblems({ watch: { table: 'shops', url: undefined } })).toEqual([
    expect.stringContaining('watch.url: is undefined'),
  ]);
  expect(jobProblems({ watch: { table: 'shops' }, source: () => [] })).toEqual([
    expect.stringContaining("unknown option 'source'"),
  ]);
});
