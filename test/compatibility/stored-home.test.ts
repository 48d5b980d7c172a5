// Each folder in homes/ was written by that release. None may ever be edited to make this pass.
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '../../src/support/sqlite';
import { temporaryFolder, writeFiles } from '../support/files';
import { startService, stillClock, type Service } from '../support/service';

const HOMES = join(__dirname, 'homes');

describe.each(readdirSync(HOMES))('the home that %s stored', (version) => {
  const read = (name: string) => readFileSync(join(HOMES, version, name), 'utf8');
  const answers = JSON.parse(read('answers.json'));
  const folder = temporaryFolder();
  let service: Service;
  const rows = async (dataset: string) =>
    (await service.query(`{ rows(dataset: "${dataset}") { nodes } }`)).rows.nodes;

  beforeAll(async () => {
    cpSync(join(HOMES, version, 'jobs'), join(folder, 'jobs'), { recursive: true });
    mkdirSync(join(folder, '.freshet'));
    for (const store of ['history', 'data']) {
      new Database(join(folder, '.freshet', `${store}.db`))
        .exec(`BEGIN; ${read(`${store}.sql`)} COMMIT`)
        .close();
    }
    service = await startService(folder, { clock: stillClock(answers.now).now });
  });

  test('gives the same runs, alerts, freshness, statistics and rows', async () => {
    expect(await service.query(answers.query)).toEqual(answers.data);
  });

  test('resumes its pass, and deletes only the row that the source dropped', async () => {
    const { status, counts, log } = await service.run('shops');
    expect(log).toContainEqual({ level: 'info', message: 'Going on after 20 rows.' });
    expect([status, counts]).toMatchObject([
      'SUCCESS',
      { read: 39, inserted: 20, unchanged: 19, deleted: 1 },
    ]);
    expect(await rows('shops')).toHaveLength(39);
  });

  test('finds every kind of stored value unchanged', async () => {
    expect((await service.run('kinds')).counts).toMatchObject({
      unchanged: 2,
      inserted: 0,
      updated: 0,
    });
  });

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
    const lastId = answers.data.alerts.nodes[0].id;
    await service.ping('outside');
    const recovered = await service.staleAlerts(lastId).next();
    expect(recovered).toMatchObject({ kind: 'RECOVERED', jobs: [{ name: 'outside' }] });
  });
});
