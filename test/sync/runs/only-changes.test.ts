import { join } from 'node:path';
import { Database } from '../../../src/support/sqlite';
import { csv, http, sql } from '../../../src';
import { temporaryFolder, writeFiles } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { runInWorker } from '../../support/run-in-worker';
import { csvOf, jobOf, publisher, range } from './jobs';

describe('conditional requests', () => {
  async function mirrored() {
    const file = await publisher(csvOf(range(1, 40)));
    const job = await jobOf(csv(file.url), { mode: 'mirror' });
    await job.run();
    return { file, ...job };
  }

  test('a 304 is a success that changed nothing, and still counts the table', async () => {
    const { file, run } = await mirrored();
    expect(await run()).toMatchObject({
      ...{ status: 'SUCCESS', changed: false, incremental: true },
      ...{ counts: { read: 0 }, statistics: { rowCount: 40 } },
    });
    await run({ full: true });
    expect(file.statuses).toEqual([200, 304, 200]);
  });

  test.each(['DELETE FROM items', 'DELETE FROM items WHERE id = 7', 'DROP TABLE items'])(
    'the table is filled again after %s',
    async (statement) => {
      const { run, sql, ids } = await mirrored();
      await sql(statement);
      expect(await run()).toMatchObject({ status: 'SUCCESS', changed: true });
      expect(await ids()).toHaveLength(40);
    },
  );

  test.each([
    ['INCOMPLETE', csvOf(range(1, 20))],
    ['PARTIAL', csvOf([...range(1, 40), { id: 'x', v: 'a' }])],
  ])('a file that made a run %s does so again', async (status, text) => {
    const { file, run } = await mirrored();
    file.text = text;
    expect([(await run()).status, (await run()).status]).toEqual([status, status]);
  });

  test('a file that goes back to its last good version is read, and supersedes the bad one', async () => {
    const { file, run, rows } = await mirrored();
    file.text = csvOf(range(1, 20, 'b'));
    await run();
    file.text = csvOf(range(1, 40));
    const { counts, data } = await run();
    expect([counts.unchanged, data!.held]).toEqual([40, undefined]);
    expect((await rows())[0]).toEqual([1, 'a']);
  });

  test("mode 'update' fills a row that took another's place, though its file is the same", async () => {
    const file = await publisher(csvOf(range(1, 3, 'b')));
    const { run, sql, rows } = await jobOf(csv(file.url), { mode: 'update' });
    await sql('CREATE TABLE items (id INTEGER PRIMARY KEY, v TEXT)');
    await sql('INSERT INTO items (id) VALUES (1)');
    await run();
    await sql('UPDATE items SET id = 2, v = NULL');
    await run();
    expect(await rows()).toEqual([[2, 'b']]);
  });

  test.each(['_label.ts', 'lib/label.js', '_label.mjs'])(
    'an edit of the helper %s reaches the table, though the file is the same',
    async (helper) => {
      const file = await publisher(csvOf(range(1, 2)));
      const folder = temporaryFolder({
        [helper]: "export const label = () => 'old';",
        'job.ts': `import { csv, defineJob, table } from 'freshet';
          import { label } from './${helper}';
          export default defineJob({ source: csv('${file.url}'),
            transform: ({ id }) => ({ id, v: label() }), target: table('t', { key: 'id' }) });`,
      });
      const run = () => runInWorker(join(folder, 'job.ts'));
      await run();
      await run();
      writeFiles(folder, { [helper]: "export const label = () => 'new';" });
      await run();
      expect(file.statuses).toEqual([200, 304, 200]);
    },
  );
});

describe('since', () => {
  const later = { since: 1 };
  const changes = (since: unknown) => (since ? range(1, 38) : range(1, 40));
  const served = () => httpServer(({ query }) => changes(query.since));

  test('a mirror always asks for every row, whatever its source', async () => {
    const { url } = await served();
    const files = await httpServer(({ query }) => csvOf(changes(query.since)));
    for (const source of [
      http(url, { params: ({ since }) => ({ since }) }),
      csv(({ since }) => `${files.url}?since=${since?.getTime() ?? ''}`),
      ({ since }: any) => changes(since),
    ]) {
      const { run } = await jobOf(source, { mode: 'mirror' });
      await run();
      expect(await run(later)).toMatchObject({ status: 'SUCCESS', counts: { unchanged: 40 } });
    }
  });

  test('only a run that used it counts as incremental', async () => {
    const { url } = await served();
    const using = await jobOf(http(url, { params: ({ since }) => ({ since }) }));
    const ignoring = await jobOf(http(url), {}, { transform: (row) => row });
    await Promise.all([using.run(), ignoring.run()]);
    expect(await using.run(later)).toMatchObject({ incremental: true, counts: { read: 38 } });
    expect((await ignoring.run(later)).incremental).toBe(false);
  });

  test('it is withheld from a dropped table until a pass has filled it again', async () => {
    let breaks = false;
    const { run, sql, ids } = await jobOf(function* ({ since }) {
      yield* changes(since).slice(0, breaks ? 5 : undefined);
      if (breaks) throw new Error('The line dropped');
    });
    await run();
    await sql('DROP TABLE items');
    breaks = true;
    expect((await run(later)).status).toBe('INCOMPLETE');
    breaks = false;
    await run(later);
    expect(await ids()).toHaveLength(40);
    expect((await run(later)).counts.read).toBe(38);
  });

  test('it is withheld after a run with other parameters, which may have read less', async () => {
    const { run } = await jobOf(({ since }) => changes(since));
    await run();
    await run({ ...later, params: { region: '11' } });
    expect((await run(later)).counts.read).toBe(40);
  });
});

describe('a cursor', () => {
  async function copying(rest = {}) {
    const path = join(temporaryFolder(), 'app.db');
    const exec = (text: string) => new Database(path).exec(text).close();
    exec(`CREATE TABLE a (id INTEGER PRIMARY KEY, v TEXT, at INTEGER);
      INSERT INTO a VALUES (1, 'a', 1), (2, 'a', 2), (3, 'a', 3), (4, 'a', 4)`);
    const source = sql('SELECT * FROM a', { url: `sqlite:${path}`, key: 'id', cursor: 'at' });
    const job = await jobOf(source, {}, { chunkSize: 2, ...rest });
    await job.run();
    return { exec, ...job };
  }

  test('stays put when the write fails, and moves with the rows', async () => {
    const { exec, run, sql, rows } = await copying();
    exec("UPDATE a SET v = 'b', at = at + 10");
    await sql(`CREATE TRIGGER full BEFORE UPDATE ON items WHEN new.id = 3
      BEGIN SELECT RAISE(ROLLBACK, 'disk full'); END`);
    expect((await run()).status).toBe('FAILED');
    await sql('DROP TRIGGER full');
    expect((await run()).counts).toMatchObject({ read: 4, updated: 4 });
    expect((await rows()).map(([, v]) => v)).toEqual(['b', 'b', 'b', 'b']);
    expect(await run()).toMatchObject({ status: 'SUCCESS', changed: false, counts: { read: 1 } });
  });

  test('is forgotten with a dropped table, even if the next run breaks off', async () => {
    let failsAt = 0;
    const transform = (row: any) => (row.id === failsAt ? undefined : row);
    const { run, sql, ids } = await copying({ transform });
    await sql('DROP TABLE items');
    failsAt = 3;
    await run({ params: { other: true } });
    failsAt = 0;
    await run();
    expect(await ids()).toEqual([1, 2, 3, 4]);
  });
});

test('a custom target is told when a pass goes on, so that it keeps what it has', async () => {
  const path = join(temporaryFolder({ 'a.csv': csvOf(range(1, 4)) }), 'a.csv');
  const seen: unknown[] = [];
  const target = {
    open: ({ resumed }: any) => seen.push(resumed),
    write(rows: any[]) {
      if (seen.push(rows[0].id) === 3) throw new Error('Away');
    },
  };
  const { run } = await jobOf(csv(path), {}, { target, chunkSize: 2 });
  await run();
  await run();
  expect(seen).toEqual([false, '1', '3', true, '3']);
});
