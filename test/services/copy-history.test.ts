import { join } from 'node:path';
import { raiseAlert } from '../../src/alerts/raise';
import { ENTITIES } from '../../src/history/entities';
import { Delivery } from '../../src/history/entities/delivery';
import type { History } from '../../src/history/history';
import { open } from '../cluster/stores';
import { command } from '../support/command';
import { writeFiles } from '../support/files';
import { job, project } from '../support/project';
import { freshDatabase, servers } from '../support/servers';
import { startService } from '../support/service';

jest.setTimeout(180_000);

const AWKWARD = `'"\\ ? \n 닑🙂`;
const folder = project({
  // As a source that asks only for what is new since its last good run.
  // And it has lost its first events by the time of the copy.
  events: job(
    `source: ({ since }) => since ? [] : Array.from({ length: existsSync(__dirname + '/later') ? 2 : 2500 },
      (_, no) => ({ id: 'abc'[no % 3], no, at: '2026-03-04T05:06:07.089Z', price: '0.10', about: { no } })),
    target: table('events', { key: ['id', 'no'], columns: { id: {}, no: { type: 'integer' },
      at: { type: 'timestamp' }, price: { type: 'decimal' }, about: { type: 'json' } } })`,
    "import { existsSync } from 'node:fs';",
  ),
  throws: job(`run() { throw new Error(${JSON.stringify(AWKWARD)}); }`),
});
const historyUrl = `sqlite:${join(folder, '.freshet/history.db')}`;
const copyTo = (url: string, variables = {}) => command(folder, ['copy-history', url], variables);

const contents = (history: History) =>
  history.read(async (em) => {
    const tables = [];
    for (const entity of ENTITIES) {
      const { props } = em.getMetadata().get(entity.name);
      const fields = props.map(({ name }) => name);
      const lazy = props.filter((prop) => prop.lazy).map(({ name }) => name);
      const rows = await em.findAll<any, any>(entity, { populate: lazy });
      tables.push(rows.map((row: any) => JSON.stringify(fields.map((name) => row[name]))).sort());
    }
    return tables;
  });

test('a history that is in use, or has nothing in it, is not copied', async () => {
  const { url, query } = await freshDatabase(servers[0]!);
  expect(await copyTo(url)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nothing to copy'),
  });
  const service = await startService(folder);
  expect(await copyTo(url)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/in use by the instance .* Stop Freshet first/),
  });
  expect(await query('select * from freshet_jobs')).toEqual([]);
  await service.stop();
});

describe('a history with runs and alerts', () => {
  beforeAll(async () => {
    const service = await startService(folder);
    for (const name of ['events', 'throws']) await service.run(name);
    await service.stop();
    writeFiles(folder, { 'jobs/later': '' });
    // More than a page of each kind of key.
    await (
      await open(historyUrl)
    ).transaction(async (tx) => {
      for (let index = 0; index < 250; index++) {
        const log = [{ at: index, level: 'info' as const, message: AWKWARD.repeat(600) }];
        await tx.addRun({ jobName: 'throws', status: 'FAILED', trigger: 'RETRY', full: true, log });
        raiseAlert(tx, { kind: 'RUN_PROBLEM', jobNames: ['throws'], message: AWKWARD });
        const delivery = { channel: `c${index % 3}`, alertId: index, jobNames: [] };
        tx.em.persist(Object.assign(new Delivery(), delivery));
      }
    });
  });

  describe.each(servers)('copied to $name', (server) => {
    test('is the same there, and is not copied over itself', async () => {
      const { url } = await freshDatabase(server);
      const before = await contents(await open(historyUrl));
      const { code, stdout } = await copyTo(url, { FRESHET_DATA_URL: 'sqlite:.freshet/data.db' });
      expect([code, stdout]).toEqual([0, expect.stringMatching(/2 jobs, 252 runs, 251 alerts/)]);
      expect(stdout).toContain('The synced tables stay in sqlite:');
      expect(await contents(await open(url))).toEqual(before);
      expect(before.flat().join()).toContain(JSON.stringify(AWKWARD.repeat(2)).slice(1, -1));

      expect((await copyTo(url)).stderr).toContain('already holds a history');
      expect(await contents(await open(url))).toEqual(before);
      expect(await contents(await open(historyUrl))).toEqual(before);
    });

    test('goes on from its ids, with the rows that its source no longer has', async () => {
      const { url, query } = await freshDatabase(server);
      const { stdout } = await copyTo(url);
      expect(stdout).toContain('whole source as soon as Freshet starts: events.');
      expect(stdout).not.toContain(new URL(url).password);

      const service = await startService(folder, { databaseUrl: url });
      const [, refill] = await service.endedRuns('events', 2);
      expect(refill).toMatchObject({ id: '253', status: 'SUCCESS', counts: { unchanged: 2 } });
      expect(await query('select id from events')).toHaveLength(2500);
      // The new store knew nothing of the job until then, which the server noticed as it started.
      expect((await service.alerts()).slice(-2)).toMatchObject([
        { id: '252', kind: 'STALE' },
        { id: '253', kind: 'RECOVERED' },
      ]);
    });
  });
});
