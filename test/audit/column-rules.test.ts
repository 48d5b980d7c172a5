import { join } from 'node:path';
import { valueReader } from '../../src/data/columns/reader';
import { InvalidValue } from '../../src/data/columns/value';
import type { Column } from '../../src/job/targets/column';
import { column as schema } from '../../src/job/validation/column';
import { problemsIn } from '../../src/job/validation/common';
import { csv } from '../../src';
import { withRules } from '../../src/sync/targets/table/rows/column-rules';
import { writeFileSync } from 'node:fs';
import { temporaryFolder } from '../support/files';
import { bench } from '../sync/store-contract/harness';

test.each<[Column, unknown[], unknown[]]>([
  [{ type: 'integer', min: 0, max: 10 }, ['0', '10', 9, '', null], ['-1', '11']],
  [{ type: 'integer', max: '9007199254740993' }, ['9007199254740993'], ['9007199254740994']],
  [{ type: 'number', decimal: ',', min: 1.234 }, ['1,234', '10'], ['1,2']],
  [{ type: 'decimal', min: -0.5, max: 0.1 }, ['0.10', '-0.25'], ['0.10000000000000000001', '-0.6']],
  [{ type: 'date', format: 'dd/MM/yyyy', min: '2020-02-01' }, ['01/02/2020'], ['31/01/2020']],
  [
    { type: 'timestamp', timezone: 'Asia/Seoul', min: '2020-02-01' },
    ['2020-02-01 00:00'],
    ['2020-01-31T14:59:00Z'],
  ],
  [{ oneOf: ['open', 'closed'], nulls: ['?'] }, ['open', '?'], ['Open', 'open ']],
  [{ type: 'decimal', oneOf: [1.5, '2'] }, ['1.50', '2.0'], ['3']],
  [{ type: 'boolean', oneOf: [true] }, ['yes'], ['no']],
  [{ pattern: /^\d{5}$/g }, ['01234', '01234', ''], ['1234']],
  [{ pattern: '@' }, ['a@b'], ['ab']],
])('%p takes %j and rejects %j', (column, good, bad) => {
  expect(problemsIn(schema, column)).toEqual([]);
  const read = withRules(column, valueReader(column));
  expect([...good, ...bad].filter((value) => read(value) instanceof InvalidValue)).toEqual(bad);
});

test.each([
  [{ min: 0 }, "min: has no effect here. Set type to 'integer'"],
  [{ type: 'integer', pattern: /1/ }, "pattern: has no effect here. Set type to 'text'"],
  [{ type: 'integer', min: 5, max: 1 }, 'min: is above max (1)'],
  [{ type: 'date', min: '2021-01-01', max: '2020-01-01' }, 'min: is above max'],
  [{ type: 'number', max: 'ten' }, 'max: "ten" is not a number'],
  [{ type: 'date', min: '2021-02-30' }, 'min: "2021-02-30" is not a date'],
  [{ type: 'timestamp', min: 2020 }, 'min: 2020 is not a time'],
  [{ oneOf: [1] }, 'oneOf: 1 is not text'],
  [{ oneOf: [] }, 'oneOf: must list a value'],
  [{ oneOf: 'open' }, 'oneOf: must be a list'],
  [{ pattern: '(' }, "pattern: can't be read"],
])('the rule %p is refused', (column, words) => {
  expect(problemsIn(schema, column).join()).toContain(words);
});

test('a rule rejects a row in a first load, and later keeps its old values', async () => {
  const folder = temporaryFolder();
  const { sync, rows } = await bench(() => `sqlite:${join(folder, 'data.db')}`, {
    mode: 'mirror',
    columns: { id: { type: 'integer', min: 1 }, v: { oneOf: ['a', 'b'] } },
  });
  const load = (lines: string) => {
    writeFileSync(join(folder, 'items.csv'), `id,v\n${lines}`);
    return sync(
      [],
      { maxShrink: 1 },
      { source: csv(join(folder, 'items.csv')), maxRejectedRatio: 1 },
    );
  };
  expect(await load('1,a\n2,c\n3,a\n4,a')).toMatchObject({
    status: 'PARTIAL',
    reason: expect.stringContaining(`Not in the column's oneOf: "a", "b".`),
    counts: { inserted: 3, rejected: 1 },
  });
  await load('0,a\n1,c\n3,b');
  expect(await rows()).toEqual([
    [1, 'a'],
    [3, 'b'],
  ]);
});
