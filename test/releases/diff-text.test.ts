import Papa from 'papaparse';
import { changesAsCsv, csvHeader } from '../../src/cli/releases/change-csv';
import { changesAsTable } from '../../src/cli/releases/change-text';

const update = (before: any, after: any) => ({
  op: 'UPDATE' as const,
  key: { id: 1 },
  before: { id: 1, same: 'x', value: before },
  after: { id: 1, same: 'x', value: after },
});
const cellOf = (value: unknown) =>
  Papa.parse<string[]>(changesAsCsv([update('old', value)])).data[0]![4];

test.each(['=1+1', '+1', '-1+1', '@SUM(A1)', '\t=1', '\r=1', ' =1', '＝1', '=A1\n+1', '-2\n=1'])(
  'a spreadsheet takes %j for text',
  (value) => expect(cellOf(value)).toBe(`'${value}`),
);

test.each([-5, '-0.25', -1e-9, 'a;=1', 'say "hi",\r\nthen go', '한글'])(
  '%j stays as it is in CSV',
  (value) => expect(cellOf(value)).toBe(String(value)),
);

test('CSV tells null from empty text, guards names and keys too, and spells out an escape', () => {
  expect(csvHeader(['=id'])).toBe(`op,"'=id",column,before,after\r\n`);
  expect(changesAsCsv([update(null, '')])).toBe('UPDATE,1,value,,""\r\n');
  expect(
    changesAsCsv([{ op: 'DELETE', key: { id: '@a' }, before: { id: '@a' }, after: null }]),
  ).toBe(`DELETE,"'@a",,,\r\n`);
  expect(cellOf('\x1b[2J')).toBe('\\u001b[2J');
});

test('a terminal gets only what changed, old beside new, and nothing that it would obey', () => {
  const long = 'The same long beginning, which would fill the whole cell twice over: ';
  expect(
    changesAsTable([
      update(null, '\x1b[2J\x9b\n'),
      update(`${long}yes`, `${long}no`),
      { op: 'INSERT', key: { id: 2 }, before: null, after: { id: 2, value: 5 } },
    ]),
  ).toEqual([
    '   ROW   COLUMN  BEFORE             AFTER',
    '~  id=1  value   null               "\\u001b[2J\\u009b\\n"',
    '~  id=1  value   …twice over: yes"  …twice over: no"',
    '+  id=2  value                      5',
  ]);
});
