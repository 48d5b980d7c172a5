import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { command } from '../support/command';
import { temporaryFolder, writeFiles } from '../support/files';
import { job, project } from '../support/project';
import { runInWorker } from '../support/run-in-worker';

const SHOPS = job(`maxRejectedRatio: 0.5, source: csv('shops.csv'),
  target: table('shops', { key: 'id', mode: 'mirror', columns: { id: {}, seats: { type: 'integer' } } })`);

test('a preview shows each kind of change, leaves no trace, and the run then does the same', async () => {
  const folder = project({ shops: SHOPS }, { 'jobs/shops.csv': 'id,seats\na,1\nb,2\nc,3\nd,4\n' });
  const [path, store] = [join(folder, 'jobs/shops.ts'), join(folder, 'jobs/data.db')];
  await runInWorker(path);
  writeFiles(folder, {
    'jobs/shops.csv': 'id,seats\na,1\nb,20\nd,\x1b[2J\x9bmany\ne\x1b]0;x\x07,5\n',
  });
  const before = readFileSync(store);
  const variables = { FRESHET_DATA_URL: `sqlite:${store}`, TMPDIR: temporaryFolder() };

  const guarded = await command(folder, ['preview', 'shops'], variables);
  expect(guarded.code).toBe(1);
  expect(guarded.stdout).toMatch(/would end INCOMPLETE.*maxShrink/);
  expect(guarded.stdout).toContain('b  seats: "2" → "20"');
  expect(guarded.stdout).toContain(String.raw`e\u001b]0;x\u0007`);

  const forced = await command(folder, ['preview', 'shops', '--force', '--json'], variables);
  const preview = JSON.parse(forced.stdout);
  expect(preview).toMatchObject({
    status: 'PARTIAL',
    createsTable: false,
    inserted: [{ id: 'e\x1b]0;x\x07', seats: '5' }],
    updated: [{ key: { id: 'b' }, before: { seats: '2' }, after: { seats: '20' } }],
    deleted: [{ id: 'c', seats: '3' }],
    rejected: [{ location: 'line 4', column: 'seats', value: '\x1b[2J\x9bmany' }],
  });
  expect((guarded.stdout + forced.stdout).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);

  expect(readFileSync(store).equals(before)).toBe(true);
  expect(readdirSync(folder)).toEqual(['jobs']);
  expect(readdirSync(variables.TMPDIR).join()).not.toContain('freshet-preview');
  expect((await runInWorker(path, { force: true })).counts).toEqual(preview.counts);
});

test('a preview names the columns that the run would rename and widen', async () => {
  const folder = project({ shops: SHOPS }, { 'jobs/shops.csv': 'id,seats\na,1\n' });
  await runInWorker(join(folder, 'jobs/shops.ts'));
  const edited = SHOPS.replace("seats: { type: 'integer'", "size: { was: 'seats', type: 'decimal'");
  writeFiles(folder, { 'jobs/shops.ts': edited });
  const variables = { FRESHET_DATA_URL: `sqlite:${join(folder, 'jobs/data.db')}` };
  expect((await command(folder, ['preview', 'shops'], variables)).stdout).toContain(
    'It would rename seats of shops to size.\nIt would widen size of shops to decimal.\n',
  );
});

test('a preview never calls a custom target or a run function', async () => {
  const top = `import { writeFileSync } from 'node:fs'; const act = () => writeFileSync(__dirname + '/acted', '');`;
  const folder = project({
    custom: job(`source: () => [{ id: 1n }], target: { open: act, write: act, close: act }`, top),
    code: job('run: act', top),
  });
  const preview = (name: string) => runInWorker(join(folder, `jobs/${name}.ts`), { preview: true });
  expect(await preview('custom')).toMatchObject({ preview: { inserted: [{ id: '1' }] } });
  expect(await preview('code')).toMatchObject({ status: 'FAILED' });
  expect(existsSync(join(folder, 'jobs/acted'))).toBe(false);
});

test('a preview of sessions counts events', async () => {
  const text = `import { defineJob, sessions } from 'freshet';
    export default defineJob({
      source: () => [{ k: 'a', t: '2026-03-04T05:06:07Z', s: 'on' }],
      target: sessions('uses', { key: 'k', time: 't', state: 's', active: ['on'], idle: ['off'] }),
    });`;
  const { code, stdout } = await command(project({ uses: text }), ['preview', 'uses']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('It would insert 1 event.')]);
});
