import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql, table } from '../../src';
import { formerIdentityOf } from '../../src/data/stores/upgrade';
import { Database } from '../../src/support/sqlite';
import { codeHash } from '../../src/sync/code-hash';
import { temporaryFolder } from '../support/files';
import { bench, range, scripted } from '../sync/store-contract/harness';
import { storedHomeContract, VERSIONS } from './stored-home';

const restore = (path: string, sql: string) =>
  new Database(path).exec(`BEGIN; ${sql} COMMIT`).close();

describe.each(VERSIONS)('the home that %s stored', (version) => {
  storedHomeContract(version, '', async (read, folder) => {
    mkdirSync(join(folder, '.freshet'));
    for (const store of ['history', 'data'])
      restore(join(folder, '.freshet', `${store}.db`), read(`${store}.sql`));
    return {};
  });
});

test("format 1 on SQLite keeps each row's part, and leaves an earlier release nothing to write with", async () => {
  const path = join(temporaryFolder(), 'data.db');
  restore(
    path,
    `${readFileSync(join(__dirname, 'homes/0.1.0/data.sql'), 'utf8')}
     CREATE TABLE items (id INT NOT NULL, v TEXT, CONSTRAINT freshet_key PRIMARY KEY (id));
     INSERT INTO items VALUES (1, 'a'), (2, 'a'), (3, 'a');
     INSERT INTO freshet_fences VALUES ('items', 0, '{}');
     INSERT INTO freshet_parts VALUES ('items', '[1]', 'north'), ('items', '[2]', 'north'), ('items', '[3]', 'south');`,
  );
  const { sync, sql, ids } = await bench(() => `sqlite:${path}`, {
    mode: 'mirror',
    maxShrink: 0.5,
  });
  const parts = [{ name: 'north' }, { name: 'south', incomplete: 'It is down.' }];
  await sync(scripted([{ part: 'north', rows: range(1, 1) }], { parts }));
  expect(await ids()).toEqual([1, 3]);
  // That release refuses a higher format when it starts a run, and another fence in one under way.
  expect(await sql('SELECT max(version) FROM freshet_format')).toEqual([[3]]);
  expect(await sql("SELECT fence FROM freshet_fences WHERE job = 'shops'")).toEqual([
    [1772409600002],
  ]);
});

// In a restored home it reads again all the same, since its source is then another database.
test('a job with a cursor is known by the hash that 0.2.0 stored', () => {
  const home = join(__dirname, 'homes/0.2.0-parked');
  const source = sql('SELECT id, price FROM fares', { key: 'id', cursor: 'id' });
  const textHash = codeHash(join(home, 'jobs/newer.ts'), String);
  const former = formerIdentityOf({ source, target: table('newer', { key: 'id' }) }, textHash, {});
  expect(readFileSync(join(home, 'data.sql'), 'utf8')).toContain(former.definition);
});

test('a store of a later format is refused before anything is written', async () => {
  const { sync, sql, ids } = await bench(() => `sqlite:${join(temporaryFolder(), 'data.db')}`);
  await sync(range(1, 1));
  await sql('INSERT INTO freshet_format VALUES (99)');
  await expect(sync(range(1, 2))).rejects.toThrow('newer version of Freshet');
  expect(await ids()).toEqual([1]);
});
