import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '../src/support/sqlite';
import { describeWithRealData, realFile } from './support/files';
import { job, project } from './support/project';
import { startService, stillClock } from './support/service';

const hospitals = job(`
  public: 'statistics',
  freshness: { staleAfter: '9d' },
  source: csv('./hospitals.csv'),
  transform(row, { params }) {
    const id = row['Facility ID'] ?? row['Provider ID'];
    return { ...row, id: params.unpadded ? id : id.padStart(6, '0') };
  },
  target: table('hospitals', {
    key: 'id',
    mode: 'mirror',
    columns: {
      id: {},
      name: { from: ['Facility Name', 'Hospital Name'] },
      state: { from: 'State', required: true },
      rating: { from: 'Hospital overall rating', type: 'integer', nulls: ['Not Available'] },
    },
    groupBy: ['state'],
  })`);

describeWithRealData('the CMS hospitals, through the running server', () => {
  test('are mirrored from the older file to the newer, going stale in between', async () => {
    const clock = stillClock();
    const folder = project({ hospitals });
    const publish = (name: string) =>
      copyFileSync(realFile(name), join(folder, 'jobs/hospitals.csv'));
    const service = await startService(folder, { clock: clock.now, digest: false });
    const query =
      '{ statistics(dataset: "hospitals") { dataUpdatedAt stale rowCount groups(by: "state") { value count } } }';
    const statistics = async () => (await service.query(query, {}, null)).statistics;
    const alerts = service.staleAlerts('0');
    expect((await statistics()).dataUpdatedAt).toBeNull();

    publish('cms_hospitals_older.csv');
    const older = await service.run('hospitals');
    expect(older).toMatchObject({ status: 'SUCCESS', counts: { read: 4784, inserted: 4784 } });
    const first = await statistics();
    expect(first).toMatchObject({ dataUpdatedAt: older.finishedAt, stale: false, rowCount: 4784 });
    expect(first.groups.slice(0, 2)).toEqual([
      { value: 'TX', count: 405 },
      { value: 'CA', count: 339 },
    ]);

    clock.advance('9d');
    expect(await alerts.next()).toMatchObject({ kind: 'STALE', jobs: [{ name: 'hospitals' }] });
    expect((await statistics()).stale).toBe(true);

    publish('cms_hospitals_newer.csv');
    const held = await service.run('hospitals');
    expect(held.reason).toMatch(/"rating" has lost its value/);
    expect(await statistics()).toMatchObject({ dataUpdatedAt: older.finishedAt, rowCount: 4784 });
    const { approveRun } = await service.query(
      `mutation { approveRun(id: ${held.id}) { run { id } } }`,
    );
    const newer = await service.ended(approveRun.run.id);
    expect(newer).toMatchObject({
      status: 'SUCCESS',
      counts: { read: 5421, inserted: 1023, updated: 2996, unchanged: 1402, deleted: 386 },
    });
    expect(await statistics()).toMatchObject({ stale: false, rowCount: 5421 });
  });

  test('stay exactly as they were when their ids lose a leading zero', async () => {
    const folder = project({ hospitals });
    const service = await startService(folder);
    const runs = [];
    const tables = [];
    for (const name of ['cms_hospitals_older.csv', 'cms_hospitals_newer.csv']) {
      copyFileSync(realFile(name), join(folder, 'jobs/hospitals.csv'));
      runs.push(await service.run('hospitals', { params: { unpadded: true } }));
      const database = new Database(join(service.home, 'data.db'), { readonly: true });
      tables.push(JSON.stringify(database.prepare('SELECT * FROM hospitals').all()));
      database.close();
    }
    expect(tables[1] === tables[0]).toBe(true);
    expect(runs[1]).toMatchObject({
      status: 'INCOMPLETE',
      reason: expect.stringContaining('1,066'),
      counts: { deleted: 0 },
    });
    expect((await service.freshness('hospitals')).lastSuccessAt).toBe(runs[0].finishedAt);
  });
});
