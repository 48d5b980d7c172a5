import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createTestStore, runJob } from '../../src/testing';
import { exampleFiles, linkPackages } from '../support/docs';
import { temporaryFolder } from '../support/files';

const folder = temporaryFolder({
  ...exampleFiles('docs/jobs.md'),
  'package.json': '{}',
  'saved.csv': 'ID;Seats\n1;5\n2;many\n',
  'jobs/broken.ts': 'export default 7;',
});
linkPackages(folder);
const SHOPS = join(folder, 'jobs/shops.ts');

test.each([
  ['node:test', ['--test', '--test-reporter=tap', 'shops.test.mjs'], '# pass 1'],
  ['jest', [require.resolve('jest/bin/jest'), '-i', '--transform={}', 'shops.spec.js'], '1 passed'],
])("the manual's example passes under %s", async (_, args, words) => {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: folder });
  expect(stdout + stderr).toContain(words);
});

test("a saved file stands in for the job's URL, and the store goes when it is closed", async () => {
  const store = createTestStore();
  expect(await store.run(SHOPS, { file: join(folder, 'saved.csv') })).toMatchObject({
    status: 'INCOMPLETE',
    counts: { read: 2 },
    rows: [],
    rejectedRows: [{ location: 'line 3', column: 'seats', value: 'many' }],
  });
  expect(existsSync(store.path)).toBe(true);
  await store.close();
  expect(existsSync(store.path)).toBe(false);
});

test.each([
  [join(folder, 'jobs/broken.ts'), {}, 'not a valid job'],
  [join(folder, 'jobs/absent.ts'), {}, 'no job file at'],
  [{ source: {} }, {}, 'not its export'],
  [SHOPS, { rows: [{ ID: () => 1 }] }, 'plain data'],
])('a wrong call is explained (%#)', (file, options, words) =>
  expect(runJob(file as string, options)).rejects.toThrow(words),
);
