import { DAY } from '../../../src/job/duration';
import { NativeGate } from '../../../src/protocol/native-gate';
import { openStore } from '../../../src/data/stores/open';
import { tidy } from '../../../src/sync/tidy';
import { breaking, following } from '../store-contract/harness';
import { blanked, named } from '../store-contract/holding';
import { jobOf } from './jobs';

async function withLeftovers() {
  const job = await jobOf(() => [], { mode: 'mirror' });
  const task = { now: 0 };
  await job.sync(named(1, 20), {}, { task });
  await job.sync(blanked(1, 20), {}, { task });
  const { run } = await job.sync(breaking(named(1, 20), 5, 10), {}, { task });
  const left = async (now: number, idle = {}) => {
    const jobs = [{ name: 'items', fence: run.fence, retired: false, ...idle }];
    const toWrite = () => openStore(job.url, { gate: new NativeGate() });
    await job.withStore((store) => tidy(store, { jobs, now }, toWrite));
    return (await job.workTables())
      .map((name) => name.split('_')[4])
      .filter((role) => role !== 'blame')
      .sort();
  };
  return { ...job, left, fence: run.fence };
}

test('a stage is kept while its pass may go on, and a held release until it is decided', async () => {
  const { left, sync } = await withLeftovers();
  expect(await left(DAY)).toEqual(['held', 'stage']);
  expect(await left(4 * DAY)).toEqual(['held']);
  expect((await sync(breaking(named(1, 20), 5))).counts.read).toBe(20);
});

test("a retired job's stage goes, unless it has run since, and what it holds stays", async () => {
  const { left, fence, sync } = await withLeftovers();
  expect(await left(0, { retired: true, fence: fence - 1 })).toHaveLength(2);
  expect(await left(0, { retired: true })).toEqual(['held']);
  expect((await sync(blanked(1, 20))).publication).toBeUndefined();
});

test('a retired job lets go of the keys that it delivered', async () => {
  const { sync, sql, url, withStore } = await jobOf(() => []);
  const { run } = await sync(following(named(1, 2)));
  const keysLeft = async (retired: boolean) => {
    const jobs = [{ name: 'items', fence: run.fence, retired }];
    const toWrite = () => openStore(url, { gate: new NativeGate() });
    await withStore((store) => tidy(store, { jobs, now: 0 }, toWrite));
    return (await sql('SELECT id FROM freshet_keys')).length > 0;
  };
  expect([await keysLeft(false), await keysLeft(true)]).toEqual([true, false]);
});
