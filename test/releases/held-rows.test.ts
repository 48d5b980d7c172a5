import { writeFiles } from '../support/files';
import { job, project } from '../support/project';
import { startService, stillClock, type Service } from '../support/service';
import { until } from '../support/until';
import { blank, mirror, writeShops } from './support';

describe('through the API', () => {
  const folder = project({
    totals: job(
      `public: 'rows', source: csv('./totals.csv'),
       target: table('totals', { key: 'id', mode: 'mirror', columns: { id: { type: 'integer' }, n: { type: 'integer' } } })`,
    ),
    shops: mirror('shops'),
  });
  const clock = stillClock();
  let service: Service;
  beforeAll(async () => void (service = await startService(folder, { clock: clock.now })));

  /** Sixty running totals on a day. Those that are named have a digit too many. */
  const run = (day: number, ...slips: number[]) => {
    const total = (id: number) => (5000 + 37 * id + 11 * day) * (slips.includes(id) ? 10 : 1);
    const rows = Array.from({ length: 60 }, (_, id) => `${id},${total(id)}\n`);
    writeFiles(folder, { 'jobs/totals.csv': `id,n\n${rows.join('')}` });
    clock.advance('1h');
    return service.run('totals');
  };
  async function decide(type: string, id: string, more = '') {
    const { answer } = await service.query(
      `mutation { answer: ${type}Run(id: ${id} ${more}) { run { id } userErrors { code } } }`,
    );
    return answer.userErrors[0] ?? service.ended(answer.run.id);
  }
  const diff = async (args: string) =>
    (await service.query(`{ changes(${args}) { version nodes { key } } }`)).changes;
  const kinds = async () => (await service.alerts()).map(({ kind }: any) => kind);

  test('held rows raise one alert, are counted, listed and decided on, and go stale if nobody does', async () => {
    await run(0);
    await run(1);
    const held = await run(2, 3, 4);
    const later = await run(3, 3, 4);
    expect([held.status, later.status]).toEqual(['PARTIAL', 'PARTIAL']);
    expect(await service.alerts()).toMatchObject([
      { message: expect.stringContaining(`freshet diff ${held.id}`) },
    ]);
    expect(
      await service.query(`{ statistics(dataset: "totals") { heldRows stale }
        jobs { name heldRun { id publication counts { held } release { updated } waiting { updated } findings { id holds } } } }`),
    ).toEqual({
      statistics: { heldRows: 2, stale: false },
      jobs: [
        { name: 'shops', heldRun: null },
        {
          name: 'totals',
          heldRun: {
            ...{ id: held.id, publication: 'PUBLISHED', counts: { held: 2 } },
            ...{ release: { updated: 58 }, waiting: { updated: 2 } },
            findings: [{ id: 'STRAYED:n', holds: 'ROWS' }],
          },
        },
      ],
    });
    expect(await (await fetch(`${service.url}/metrics`)).text()).toContain(
      'freshet_held_rows{sync_job="totals"} 2',
    );
    const shown = await diff(`run: ${held.id}, finding: "STRAYED:n"`);
    expect(shown.nodes).toEqual([{ key: { id: 3 } }, { key: { id: 4 } }]);
    expect((await diff(`run: ${held.id}, held: false`)).nodes).toHaveLength(58);

    await run(4, 3, 4);
    expect(await decide('approve', held.id, `expect: "${shown.version}"`)).toEqual({
      code: 'CHANGED',
    });
    const { version } = await diff(`run: ${later.id}, held: true`);
    expect(
      (await decide('discard', later.id, `keys: [{ id: 3 }], expect: "${version}"`)).status,
    ).toBe('SUCCESS');
    clock.advance('1d');
    await until(async () => (await kinds()).includes('DIGEST'));
    expect((await service.alerts()).at(-1).message).toBe(
      `1 job is waiting for a decision.\ntotals: 1 row is held: see run ${held.id}.`,
    );
    clock.advance('2d');
    expect((await run(4, 3, 4)).status).toBe('PARTIAL');
    expect((await service.freshness('totals')).stale).toBe(true);
    expect((await decide('approve', held.id)).counts).toMatchObject({ updated: 1 });
    expect((await run(4, 3, 4)).status).toBe('SUCCESS');
    expect((await kinds()).filter((kind: string) => kind !== 'DIGEST')).toEqual([
      'RUN_PROBLEM',
      'STALE',
      'RECOVERED',
    ]);
  });

  test('an undo is refused if the job has published since its preview', async () => {
    const first = await run(5);
    const { undoPreview } = await service.query(`{ undoPreview(id: ${first.id}) { version } }`);
    await run(6);
    expect(await decide('undo', first.id, `expect: "${undoPreview.version}"`)).toEqual({
      code: 'CHANGED',
    });
  });

  test('a hold outlasts a retirement, a discarded one comes again in silence, and an approved one has its counts', async () => {
    writeShops(folder, 'shops');
    await service.run('shops');
    writeShops(folder, 'shops', blank);
    const held = await service.run('shops');
    for (const change of ['retire', 'resume'])
      await service.query(`mutation { ${change}Job(job: "shops") { userErrors { code } } }`);
    expect((await decide('discard', held.id)).status).toBe('SUCCESS');
    const before = await kinds();
    expect([(await service.run('shops')).status, await kinds()]).toEqual(['INCOMPLETE', before]);

    writeShops(folder, 'shops', (id) => (id > 0 ? '' : 'City 0'));
    const again = await service.run('shops');
    await decide('approve', again.id);
    const { syncRun } = await service.query(
      `{ syncRun(id: ${again.id}) { counts { updated held } waiting { updated } } }`,
    );
    expect(syncRun).toEqual({ counts: { updated: 39, held: 0 }, waiting: null });
  });
});
