// Each command is a process of its own, which makes these too slow for the quick suite.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { blank, mirror, moved, writeShops } from '../releases/support';
import { TOKENS } from '../support/client';
import { command } from '../support/command';
import { temporaryFolder } from '../support/files';
import { job, project } from '../support/project';
import { startService } from '../support/service';

test.each(['locally', 'against a server'])(
  'a hold is reviewed, decided and undone %s',
  async (where) => {
    const folder = project({ shops: mirror('shops') });
    const server = where === 'locally' ? undefined : await startService(folder);
    const place = server ? temporaryFolder() : folder;
    const variables = server && { FRESHET_URL: server.url, FRESHET_TOKEN: TOKENS.admin };
    const freshet = (line: string) => command(place, line.split(' '), variables);
    const json = async (line: string) => JSON.parse((await freshet(`${line} --json`)).stdout);
    const said = (code: number, words: string) => ({
      code,
      stdout: expect.stringContaining(words),
    });

    writeShops(folder, 'shops', moved('=1+1'));
    await freshet('run shops');
    writeShops(folder, 'shops', blank);
    expect(await freshet('run shops')).toMatchObject(said(1, 'freshet diff 2'));
    expect(await freshet('status')).toMatchObject(
      said(0, '40 rows are held: see `freshet diff 2`'),
    );
    expect((await freshet('diff 2')).stdout).toMatch(/EMPTIED[^]*~ +id="0" +city +"City 0" +null/);
    expect(await freshet('diff 2 --csv')).toMatchObject(said(0, `UPDATE,1,city,"'=1+1",\r\n`));
    expect((await json('diff 2')).changes).toHaveLength(40);

    expect(await json('discard 2')).toMatchObject({ id: '3', status: 'SUCCESS' });
    expect(await freshet('approve 2')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('already discarded'),
    });
    writeShops(folder, 'shops', () => 'n/a');
    expect(await json('run shops')).toMatchObject({ id: '4', publication: 'HELD' });
    expect(await json('approve 4 --note fine')).toMatchObject({
      status: 'SUCCESS',
      counts: { updated: 40 },
    });

    expect(await json('undo 4 --dry-run')).toMatchObject({ possible: true, updated: 40 });
    expect(await freshet('undo 1')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('first load'),
    });
    expect((await freshet('undo 4')).stdout).toMatch(/^Undoing run 4 [^]*run 6 ended SUCCESS/);
    expect((await json('runs --limit 2'))[1]).toMatchObject({
      action: 'APPROVE',
      note: 'fine',
      publication: 'UNDONE',
    });
  },
);

test('without a server, status notices a deleted data store, and tells of a failed run', async () => {
  const folder = project({
    shops: mirror('shops'),
    fails: job(`run() { throw new Error('No route.'); }`),
  });
  writeShops(folder, 'shops');
  for (const name of ['shops', 'fails']) await command(folder, ['run', name]);
  rmSync(join(folder, '.freshet/data.db'));
  const { code, stdout } = await command(folder, ['status']);
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(
      /shops +STALE .*no longer has the rows.*\nfails +PENDING .*ended FAILED: No route/,
    ),
  ]);
});

test('a worker that runs out of memory is said to have', async () => {
  const folder = project({
    greedy: job(
      `run() { for (const kept = []; ; ) kept.push({ at: kept.length }, 'x'.repeat(99).split('')); }`,
    ),
  });
  const { stdout } = await command(folder, ['run', 'greedy'], {
    NODE_OPTIONS: '--max-old-space-size=128',
  });
  expect(stdout).toContain('ran out of memory');
  expect(stdout).not.toContain('process.exit');
});
