// Each folder in homes/ was written by that release. None may ever be edited to make this pass.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FreshetOptions } from '../../src/server';
import { temporaryFolder, writeFiles } from '../support/files';
import { httpServer } from '../support/http-server';
import { startService, stillClock, type Service } from '../support/service';

const HOMES = join(__dirname, 'homes');
export const VERSIONS = readdirSync(HOMES);

/** Fills the stores from a home's dumps, and gives the options that name them. */
type Load = (read: (dump: string) => string, folder: string) => Promise<FreshetOptions>;

/** `store` is the folder of a server's home, or '' for that of SQLite. */
export function storedHomeContract(version: string, store: string, load: Load) {
  const place = join(HOMES, version, store);
  const read = (name: string) => readFileSync(join(place, name), 'utf8');
  const answers = JSON.parse(read('answers.json'));
  const folder = temporaryFolder();
  let service: Service;
  const rows = async (dataset: string, table?: string) => {
    const query = `query ($table: String) { rows(dataset: "${dataset}", table: $table) { nodes } }`;
    return (await service.query(query, { table })).rows.nodes;
  };

  beforeAll(async () => {
    // The north has lost a row, and the south is down.
    const regions = await httpServer(({ query }, response) =>
      query.region === 'north' ? [{ id: 'north 1' }] : response.writeHead(404).end(),
    );
    process.env.REGIONS_URL = regions.url;
    process.env.LOOKUP_URL = (await httpServer(() => ({ place: 'after' }))).url;
    cpSync(join(place, 'jobs'), join(folder, 'jobs'), { recursive: true });
    const options = await load(read, folder);
    service = await startService(folder, { ...options, clock: stillClock(answers.now).now });
  });

  test('gives the same runs, alerts, freshness, statistics and rows', async () => {
    expect(await service.query(answers.query)).toEqual(answers.data);
  });

  test('ends the pass that broke off, and deletes only the row that the source dropped', async () => {
    const { status, counts } = await service.run('shops');
    expect([status, counts]).toMatchObject(['SUCCESS', { read: 39, updated: 0, deleted: 1 }]);
    const ids = (await rows('shops'))
      .map(({ id }: any) => Number(id))
      .sort((a: number, b: number) => a - b);
    expect(ids).toEqual(Array.from({ length: 39 }, (_, at) => at + 2));
  });

  test('finds every kind of stored value unchanged, and knows when they last changed', async () => {
    const { lastChangedAt } = await service.freshness('kinds');
    expect((await service.run('kinds')).counts).toMatchObject({
      unchanged: 2,
      inserted: 0,
      updated: 0,
    });
    expect(await service.freshness('kinds')).toMatchObject({ lastChangedAt });
  });

  if (existsSync(join(place, 'jobs/regions.ts'))) {
    test("knows each row's part", async () => {
      expect((await service.run('regions')).counts).toMatchObject({ deleted: 1 });
      expect((await rows('regions')).map(({ id }: any) => id)).toEqual([
        'north 1',
        'south 1',
        'south 2',
      ]);
    });
  }

  if (existsSync(join(place, 'jobs/listed.ts'))) {
    test.each([
      ['listed', 3, 2],
      ['located', 7, 13],
    ])('goes on with the parked pass of %s, and repeats no look-up', async (job, before, after) => {
      expect((await service.run(job)).status).toBe('SUCCESS');
      const places = (await rows(job)).map(({ place }: any) => place).sort();
      expect(places).toEqual([...Array(after).fill('after'), ...Array(before).fill('before')]);
    });

    test('takes the upgrade for no edit, and so hands a job its `since`', async () => {
      expect(await service.run('asking')).toMatchObject({ status: 'SUCCESS', counts: { read: 0 } });
    });
  }

  const decide = async (mutation: string, id: string) => {
    const { decision } = await service.query(
      `mutation { decision: ${mutation}(id: ${id}) { run { id } } }`,
    );
    return service.ended(decision.run.id);
  };

  if (existsSync(join(place, 'jobs/buoys.ts'))) {
    test('publishes the row that it held, and keeps out the one that was discarded', async () => {
      await decide('approveRun', answers.data.buoys[0].heldRun.id);
      expect((await service.run('buoys')).status).toBe('SUCCESS');
      const swapped = (await rows('buoys')).filter(({ lat, lon }: any) => lat < lon);
      expect(swapped.map(({ id }: any) => id)).toEqual(['11']);
    });

    test('finds the rows that it has fingerprints of unchanged', async () => {
      expect((await service.run('many')).counts).toMatchObject({ unchanged: 1000, deleted: 0 });
    });
  }

  if (existsSync(join(place, 'jobs/fares.ts'))) {
    test('publishes the release that it held, and its follower goes on from where it was', async () => {
      const approval = await decide('approveRun', answers.data.jobs[0].heldRun.id);
      expect(approval).toMatchObject({ status: 'SUCCESS', counts: { updated: 20 } });
      expect(Number((await rows('fares'))[0].price)).toBe(225);
      // One change that was undone, its undo, and the twenty.
      expect((await service.run('follower')).counts).toMatchObject({ read: 22 });
      expect((await rows('fares_copy')).map(({ price }: any) => Number(price))).toContain(2025);
    });

    test('undoes a release from its journal, child rows too', async () => {
      await decide('undoRun', answers.data.changes.nodes[0].run.id);
      expect(Number((await rows('fares'))[0].price)).toBe(1.25);
      expect(await rows('fares', 'stops')).toHaveLength(40);
    });
  }

  test('closes its open session, and splits another by the events that it kept', async () => {
    writeFiles(folder, {
      'jobs/charges.csv': 'plug,at,state\nb,2026-03-01T11:30:00Z,off\na,2026-03-01T09:10:00Z,off\n',
    });
    expect((await service.run('charges')).status).toBe('SUCCESS');
    const sessions = (await rows('charges')).map(
      (row: any) => `${row.plug} ${row.duration_seconds}`,
    );
    expect(sessions.sort()).toEqual(['a 1200', 'a 600', 'b 1800']);
  });

  test('goes on with its alert log, and closes the alert that was open', async () => {
    const lastId = (await service.alerts()).at(-1).id;
    await service.ping('outside');
    const recovered = await service.staleAlerts(lastId).next();
    expect(recovered).toMatchObject({ kind: 'RECOVERED', jobs: [{ name: 'outside' }] });
    expect(Number(recovered.id)).toBeGreaterThan(Number(answers.data.alerts.nodes[0].id));
  });
}
