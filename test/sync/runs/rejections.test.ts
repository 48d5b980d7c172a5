import { join } from 'node:path';
import { csv } from '../../../src';
import { temporaryFolder } from '../../support/files';
import { jobOf } from './jobs';

const COLUMNS = { columns: { id: {}, v: { type: 'integer' } } } as const;

/** `odd` gives the lines that aren't good rows, by their number. */
function fileOf(lines: number, odd: (line: number) => string | undefined) {
  const rows = Array.from({ length: lines - 1 }, (_, at) => odd(at + 2) ?? `${at},1`);
  return csv(join(temporaryFolder({ file: `id,v\n${rows.join('\n')}\n` }), 'file'));
}

test("rejected rows come in the source's order, whichever step rejected them", async () => {
  const source = fileOf(200, (line) => ({ 9: 'no,1', 13: '1013,x', 43: 'b', 100: '1100,y' })[line]);
  const transform = (row: any, { reject }: any) => (row.id === 'no' ? reject('Not wanted') : row);
  const { reason, rejectedRows } = await (await jobOf(source, COLUMNS, { transform })).run();
  expect(rejectedRows?.map(({ location }) => location).join()).toBe(
    'line 9,line 13,line 43,line 100',
  );
  expect(reason).toContain('The first is at line 9');
});

test('each cause has its count and examples, across chunks, the commonest first', async () => {
  const odd = (line: number) => {
    if (line === 2) return ',1';
    if (line > 10 && line <= 110) return `a${line},x${line}`;
    return line > 150 && line <= 170 ? `b,1${',2'.repeat(line - 150)}` : undefined;
  };
  const { run } = await jobOf(fileOf(200, odd), COLUMNS, { chunkSize: 64 });
  const { reason, rejectionCauses = [] } = await run();
  const told = rejectionCauses.map(({ column, count, examples }) => [
    column,
    count,
    examples.map(({ location }) => location).join(),
  ]);
  expect(told).toEqual([
    ['v', 100, 'line 11,line 12,line 13'],
    [undefined, 20, 'line 151,line 152,line 153'],
    ['id', 1, 'line 2'],
  ]);
  expect(reason).toMatch(
    /first is at line 2.*Also 100 rows from line 11, column v.*20 rows from line 151/,
  );
});

test('causes past the twentieth are counted together', async () => {
  const transform = ({ id }: any, { reject }: any) => reject('x'.repeat(Number(id) + 1));
  const { rejectionCauses = [] } = await (
    await jobOf(
      fileOf(31, () => undefined),
      COLUMNS,
      { transform },
    )
  ).run();
  expect(rejectionCauses).toHaveLength(20);
  expect(rejectionCauses[0]).toMatchObject({ reason: 'Other causes.', count: 11 });
});

test('rows that the database refuses are counted too, past those that are named', async () => {
  const source = fileOf(100, (line) => (line === 2 ? '0,x' : line > 40 ? `${line},-1` : undefined));
  const { run, sql } = await jobOf(source, COLUMNS, { maxRejectedRatio: 1 });
  await sql('create table items (id text primary key, v integer check (v > 0))');
  expect((await run()).rejectionCauses).toMatchObject([
    { reason: 'The database refused the row.', count: 60, examples: { length: 3 } },
    { column: 'v', count: 1 },
  ]);
});
