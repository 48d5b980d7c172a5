import { claimJob } from '../../../src/data/stores/job-store';
import { bench, breaking, range, scripted, type NewDatabase } from './harness';

export function resumingContract(db: NewDatabase) {
  test('a broken source is FAILED before its first row, else INCOMPLETE and resumed', async () => {
    const { sync } = await bench(db);
    expect((await sync(breaking(range(1, 4), 2, 0))).status).toBe('FAILED');
    expect((await sync(breaking(range(1, 4), 2, 2))).status).toBe('INCOMPLETE');
    expect((await sync(breaking(range(1, 4), 2))).counts).toMatchObject({ inserted: 4 });
  });

  test('validators are withheld after rejects, for other params, or for an emptied table', async () => {
    const { sync, sql } = await bench(db);
    async function offered(rows: any[], task = {}) {
      let memory;
      const script = scripted([{ rows }], { memory: 'etag' });
      await sync((request) => (({ memory } = request), script(request)), {}, { task });
      return memory;
    }
    await offered(range(1, 50));
    expect(await offered(range(1, 50))).toBe('etag');
    await sql('DELETE FROM items');
    expect(await offered([...range(1, 50), { id: 'x', v: 'a' }])).toBeUndefined();
    expect(await offered(range(1, 50))).toBeUndefined();
    expect(await offered(range(1, 50), { params: { a: 1 } })).toBeUndefined();
  });

  test('a stop takes effect at the end of a chunk, and publishes nothing', async () => {
    const { sync, ids } = await bench(db);
    const stop = new AbortController();
    const transform = (row: any) => (row.id === 3 && stop.abort('Bye'), row);
    const { status, counts } = await sync(
      range(1, 9),
      {},
      { transform, chunkSize: 2, signal: stop.signal },
    );
    expect([status, counts.read, await ids()]).toEqual(['INCOMPLETE', 4, []]);
  });

  test('a stop that comes before the commit takes the publish back', async () => {
    const { sync, rows } = await bench(db);
    await sync(range(1, 1));
    const stop = new AbortController();
    const onProgress = ({ step }: any) => step === 'PUBLISHING' && stop.abort('Bye');
    const { stopped } = await sync(range(1, 1, 'b'), {}, { onProgress, signal: stop.signal });
    expect([stopped, await rows()]).toEqual([true, [[1, 'a']]]);
  });

  test('a run that starts after its successor cannot take the fence back', async () => {
    const { sync, ids } = await bench(db);
    await sync(range(1, 1), {}, { task: { fence: 20 } });
    await expect(sync(range(2, 2), {}, { task: { fence: 19 } })).rejects.toThrow('A later run');
    expect(await ids()).toEqual([1]);
  });

  test('a run writes nothing once its successor has started', async () => {
    const { sync, ids, withStore } = await bench(db);
    const claim = { job: 'items', fence: 1e12, leaseMs: 15_000 };
    const transform = async (row: any) => {
      if (row.id === 2)
        await withStore((store) => claimJob(store, { ...claim, workTablesIn: () => [] }));
      return row;
    };
    const { status } = await sync(range(1, 3), {}, { transform, chunkSize: 1 });
    expect([status, await ids()]).toEqual(['FAILED', []]);
  });
}
