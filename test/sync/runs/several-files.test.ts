import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { csv } from '../../../src';
import { temporaryFolder, writeFiles } from '../../support/files';
import { httpServer } from '../../support/http-server';
import { jobOf } from './jobs';

const MIRROR = { mode: 'mirror', columns: { id: {}, v: {} } } as const;

test('a file that has gone from the folder keeps its rows, until `force` accepts that', async () => {
  const rows = Array.from({ length: 30 }, (_, at) => `a${at},x\n`).join('');
  const folder = temporaryFolder({ 'a.csv': `id,v\n${rows}`, 'b.csv': 'v,id\ny,b\n' });
  const { run, ids } = await jobOf(csv(join(folder, '*.csv')), MIRROR);
  expect(await run()).toMatchObject({ status: 'SUCCESS', counts: { inserted: 31 } });

  rmSync(join(folder, 'b.csv'));
  writeFiles(folder, { 'c.csv': 'id,v\nc,z\n' });
  expect(await run()).toMatchObject({
    status: 'INCOMPLETE',
    reason: expect.stringContaining('b.csv'),
  });
  expect(await ids()).toEqual(expect.arrayContaining(['b', 'c']));
  expect(await run({ force: true })).toMatchObject({ status: 'SUCCESS', counts: { deleted: 1 } });
});

test('each file has its own doubt about 1.234', async () => {
  const folder = temporaryFolder({ 'a.csv': 'id,v\na,1.234\n', 'b.csv': 'id;v;w\nb;1.234;2,5\n' });
  const { run } = await jobOf(csv(join(folder, '*.csv')), {
    columns: { id: {}, v: { type: 'number' } },
  });
  expect((await run()).rejectedRows).toMatchObject([
    { location: expect.stringContaining('b.csv, line 2') },
  ]);
});

test('a download with no length that is cut in a cell changes nothing', async () => {
  let text = 'id,v\n1,a\n2,123456\n';
  const { url } = await httpServer((_, response) => response.writeHead(200).end(text));
  const { run, rows } = await jobOf(csv(url), MIRROR);
  await run();
  text = text.slice(0, -5);
  expect(await run()).toMatchObject({
    status: 'INCOMPLETE',
    reason: expect.stringContaining('cut off'),
  });
  expect((await rows())[1]).toEqual(['2', '123456']);
  expect((await run({ force: true })).status).toBe('SUCCESS');
});

test('a file that lacks a column is named', async () => {
  const folder = temporaryFolder({ 'a.csv': 'id,v\n1,a\n', 'b.csv': 'id,w\n2,b\n' });
  const { run } = await jobOf(csv(join(folder, '*.csv')), MIRROR);
  expect((await run()).reason).toMatch(/b\.csv: The rows lack 1 column/);
});
