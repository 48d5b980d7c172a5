import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { csv } from '../../src/job/sources/file';
import { Sieve } from '../../src/sync/formats/sieve';
import { temporaryFolder } from '../support/files';
import { SEED, shortWayContract, twins } from './store-contract/short-way';

const db = () => `sqlite:${join(temporaryFolder(), 'data.db')}`;

shortWayContract(db);

test.each([1, 2])('known lines of %i CSV files are read as if they had been cut', async (files) => {
  const HEADER = 'id,v,n';
  const lineOf = (id: number) => `${id},"${'text, '.repeat(12)}${id % 7}",${id % 9}`;
  // Each of these bears on how the lines under it are read.
  const odd = fc.constantFrom(
    ...[
      '',
      ',,',
      HEADER,
      'Total,,',
      'Note: as of May',
      'name,kind,size',
      '\nname,kind,size',
      'n,v,id',
    ],
    ...['5001,"open,1', '5002,"two\nlines",1', '5003,closes",1', '5004,a,1,wide', '5005,a\\,b,1'],
    ...['5006,a,x', '5007,C:\\Users,1', '5008,,', lineOf(900), lineOf(3)],
  );
  const at = fc.oneof(fc.integer({ min: 895, max: 905 }), fc.constant(1200));
  const story = fc.sample(
    fc.record({
      inserts: fc.array(fc.tuple(at, odd), { maxLength: 2 }),
      changed: at,
      lineEnd: fc.constantFrom('\n', '\n', '\r\n'),
    }),
    { seed: SEED + files, numRuns: 12, unbiased: true },
  );
  const columns = { id: { type: 'integer' }, v: {}, n: { type: 'integer' } } as const;
  const { both } = await twins(db, { columns, mode: 'mirror', audit: 'off', maxShrink: 1 });
  const folder = temporaryFolder();
  const source = csv(join(folder, files > 1 ? '*.csv' : 'a.csv'));
  writeFileSync(join(folder, 'b.csv'), `${HEADER}\n${lineOf(2000)}\n`);
  const run = (lines: string[], end = '\n') => {
    writeFileSync(join(folder, 'a.csv'), [HEADER, ...lines, ''].join(end));
    return both(source);
  };
  const heldBack = jest.spyOn(Sieve.prototype, 'cutFirst');

  const usual = Array.from({ length: 1200 }, (_, id) => lineOf(id));
  for (const { inserts, changed, lineEnd } of story) {
    await run(usual);
    const lines = usual.toSpliced(changed, 1, `${changed},changed,1`);
    for (const [at, line] of inserts) lines.splice(at, 0, line);
    await run(lines, lineEnd);
  }
  expect(heldBack).toHaveBeenCalled();
});
