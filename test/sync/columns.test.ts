import fc from 'fast-check';
import { DateTime } from 'luxon';
import { COLUMN_TYPES, type Column } from '../../src/job/targets/column';
import { column as schema } from '../../src/job/validation/column';
import { problemsIn } from '../../src/job/validation/common';
import { findSourceName } from '../../src/data/columns/names';
import { valueReader } from '../../src/data/columns/reader';
import { CellError, InvalidValue } from '../../src/data/columns/value';
import { ExactNumber } from '../../src/data/columns/exact-number';

fc.configureGlobal({ seed: 20260304, numRuns: 300 });

/** A pattern stands for an invalid value's reason. */
function reads(column: Column, cases: [unknown, unknown][]) {
  test.each(cases)(`${JSON.stringify(column)} reads %p as %p`, (value, expected) => {
    const stored = valueReader(column)(value);
    if (expected instanceof RegExp) expect((stored as InvalidValue).reason).toMatch(expected);
    else expect(stored).toBe(expected);
  });
}

// prettier-ignore
describe('values', () => {
  reads({}, [
    ['010005', '010005'], [' a ', ' a '], ['', null], [undefined, null], [12.5, '12.5'], [false, 'false'],
    [2n ** 70n, '1180591620717411303424'], [2 ** 53, /already be rounded/], ['\ud800', /half/],
    [{ b: 1, a: [2n] }, '{"a":[2],"b":1}'], [new Date(0), '1970-01-01T00:00:00.000Z'], [NaN, /NaN/],
    [new ExactNumber('0.12345678901234567890'), '0.12345678901234567890'], [Buffer.from('a'), /Not text/],
    [new CellError('#N/A'), /holds an error/],
  ]);
  reads({ type: 'integer', nulls: ['Not Available', '-999', '#N/A'] }, [
    [' 007 ', 7], ['-0', 0], ['+5', 5], ['−5', -5], ['１２', 12], ['12.0', 12], ['1e3', 1000], ['1,234,567', 1234567],
    ['1.234.567', 1234567], ['12,34,567', 1234567], ['1\u202f234', 1234], ['9007199254740993', 9007199254740993n],
    ['-9223372036854775808', -(2n ** 63n)], ['9223372036854775808', /64-bit/], [2 ** 53, /already be rounded/], [5n, 5],
    ['1,234', /`decimal`/], ['1.000', /`decimal`/], ['1.6', /whole/], [1.6, /whole/], ['1.23457E+11', /digits are missing/],
    ['0x10', /Not a number/], ['1 2', /Not a number/], [true, /Not a number/], ['N/A', /`nulls`/],
    [' Not Available', null], [-999, null], [new CellError('#N/A'), null], ['  ', null],
  ]);
  reads({ type: 'decimal' }, [
    ['90071992547409.93', '90071992547409.93'], ['1.234.567,50', '1234567.5'], ['(7.250)', '-7.25'], ['-0.0', '0'],
    ['.5', '0.5'], ['1.5e-3', '0.0015'], [1e21, '1000000000000000000000'], [0.1, '0.1'], [2n ** 70n, '1180591620717411303424'],
    [new ExactNumber('0.12345678901234567890'), '0.1234567890123456789'], [2 ** 53 + 2, /already be rounded/],
    ['1,234', /`decimal`/], [NaN, /Not a number/], [Infinity, /Not a number/], ['1e9999', /Too many digits/], ['', null],
  ]);
  reads({ type: 'bytes' }, [
    [Buffer.from('xa\0').subarray(1), '6100'], [new Uint8Array([255]), 'ff'], [Buffer.alloc(0), ''], ['00FF', '00ff'], ['\\x0a', '0a'],
    ['0x0a', '0a'], ['A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11', 'a0eebc999c0b4ef8bb6d6bb9bd380a11'],
    ['abc', /Not bytes/], ['hello!', /Not bytes/], [12, /Not bytes/], ['', null],
  ]);
  reads({ type: 'number' }, [
    ['1.234', 1.234], ['2.124,30', 2124.3], ['1,234.5', 1234.5], ["1'234.5", 1234.5], ['-2,7', -2.7], ['0,123', 0.123],
    ['(1,207.25)', -1207.25], ['7,25-', -7.25], ['(1)', /Not a number/],
    ['1234,567', 1234.567], ['.5', 0.5], ['1,5E-3', 0.0015], ['1,234', /`decimal`/], ['1,23.4', /Not a number/],
    ['1.2.3', /Not a number/], ['Infinity', /Not a number/], [NaN, /Not a number/], ['1e999', /Too large/],
    ['1e-999', /too small/], ['9007199254740993', /would round/], [9007199254740993n, /would round/], ['12%', /`transform`/],
  ]);
  reads({ type: 'number', decimal: ',' }, [
    ['1.234', 1234], ['1,234', 1.234], ['1.5', /`decimal` set to ','/], [1.234, 1.234],
    [new ExactNumber('1.50000000000000000001'), 1.5],
  ]);
  reads({ type: 'integer', decimal: '.' }, [['1,234', 1234], ['1.000', 1], ['1,5', /`decimal`/]]);
  reads({ type: 'boolean' }, [['Yes', 1], ['FALSE', 0], [true, 1], [0, 0], [1n, 1], ['2', /Not true/], [[1], /Not true/]]);
  reads({ type: 'json' }, [
    ['{"b":1,"a":12345678901234567890}', '{"a":12345678901234567890,"b":1}'], [[new Date(0)], '["1970-01-01T00:00:00.000Z"]'],
    ['hello', /Not JSON/], ['['.repeat(101) + ']'.repeat(101), /deeper/], [new Map(), /Map/],
  ]);
  reads({ type: 'date' }, [
    ...['2026/3/4', '2026. 3. 4.', '2026년 3월 4일', '20260304', 20260304, '4 Mar 2026', '04-MAR-2026', 'March 4th, 2026',
      'Wednesday, March 4, 2026', '2026-03-04T23:30:00-08:00', '2026-03-04 00:00:00', new Date('2026-03-04'),
    ].map((spelling): [unknown, string] => [spelling, '2026-03-04']),
    ['25/12/2026', '2026-12-25'], ['12/25/2026', '2026-12-25'], ['3.3.2026', '2026-03-03'], ['0050-01-01', '0050-01-01'],
    ['03/04/2026', /`format`.*dd\/MM\/yyyy/], ['25/12/26', /`format`/], [46085, /`format`/], ['2026-02-29', /No such/],
    ['0000-00-00', /`nulls`/], ['2026-03-04 or so', /`format`/], [new Date(NaN), /Not a date/],
  ]);
  reads({ type: 'date', format: 'dd/MM/yyyy' }, [
    ['3/4/2026', '2026-04-03'], ['2026-04-03', '2026-04-03'], ['12/25/2026', /No such/], ['3/4/26', /Doesn't match/],
  ]);
  reads({ type: 'date', format: 'd MMM yy' }, [['4 Mar 26', '2026-03-04'], ['4 Mai 26', /Doesn't match/]]);
  reads({ type: 'date', timezone: 'Asia/Seoul' }, [['2026-03-03T15:00:00Z', '2026-03-04']]);
  reads({ type: 'timestamp' }, [
    ...['2026-03-04T17:06:00Z', '2026-03-04 17:06', '2026-03-05T02:06:00+09:00', '2026-03-04 18:06:00.000123+01', '20260304170600',
      'Wed, 04 Mar 2026 17:06:00 GMT', 'Mar 4, 2026 5:06 PM', '2026. 3. 4. 오후 5:06:00', '2026-03-04 12:06:00 -0500',
    ].map((spelling): [unknown, string] => [spelling, '2026-03-04T17:06:00.000Z']),
    ['2026-03-04 12:00 AM', '2026-03-04T00:00:00.000Z'], ['2026-03-04 24:00', '2026-03-05T00:00:00.000Z'],
    ['2026-03-04 24:01', /No such/], ['2026-02-30T00:00:00Z', /No such/], ['2026-03-04 17:06 CST', /`format`/], [1772643960, /'X'/],
  ]);
  reads({ type: 'timestamp', timezone: 'America/New_York' }, [
    ['2026-03-08 01:59', '2026-03-08T06:59:00.000Z'], ['2026-03-08 03:00', '2026-03-08T07:00:00.000Z'],
    ['2026-03-08 02:30', /skipped/], ['2026-11-01 01:30', /twice/], ['2026-11-01T01:30-05:00', '2026-11-01T06:30:00.000Z'],
  ]);
  reads({ type: 'timestamp', format: 'yyyyMMddHHmmss', timezone: 'Asia/Seoul' }, [
    ['20260623164407', '2026-06-23T07:44:07.000Z'], ['2026062316440', /Doesn't match/],
  ]);
  reads({ type: 'timestamp', format: 'dd/MM/yyyy HH:mmZZ', timezone: 'Asia/Seoul' }, [['03/04/2026 10:00+02:00', '2026-04-03T08:00:00.000Z']]);
  reads({ type: 'timestamp', format: 'X' }, [[1772643960, '2026-03-04T17:06:00.000Z'], [1772643960000, /years 1 to 9999/]]);
});

test('1.234 is refused where the file, or the column so far, has decimal commas', () => {
  expect(valueReader({ type: 'number' }, { pointMayGroup: true })('1.234')).toBeInstanceOf(
    InvalidValue,
  );
  expect(valueReader({ type: 'number', decimal: '.' }, { pointMayGroup: true })('1.234')).toBe(
    1.234,
  );
  const refusal = { reason: expect.stringContaining('`decimal`') };
  expect(['2,5', '1.234'].map(valueReader({ type: 'number' }))).toEqual([2.5, refusal]);
  expect(['1.234', '2,5'].map(valueReader({ type: 'number' }))).toEqual([1.234, refusal]);
});

test('a number as any country writes it is read right, or refused only for want of `decimal`', () => {
  const locales = ['en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE'];
  const formats = fc.constantFrom(...locales.map((locale) => new Intl.NumberFormat(locale)));
  const amounts = fc.tuple(fc.oneof(fc.integer(), fc.nat(99_999)), fc.nat(3));
  fc.assert(
    fc.property(amounts, formats, ([digits, places], format) => {
      const value = digits / 10 ** places;
      const [text, decimal] = [format.format(value), format.format(0.5)[1] as '.' | ','];
      expect(valueReader({ type: 'number', decimal })(text)).toBe(value);
      const guessed = valueReader({ type: 'number' }, { pointMayGroup: decimal === ',' })(text);
      if (guessed instanceof InvalidValue) expect(text).toMatch(/^\D?\d{1,3}[.,]\d{3}$/);
      else expect(guessed).toBe(value);
    }),
  );
});

test('every 64-bit integer keeps its digits, and every double its value', () => {
  const [integer, number] = [valueReader({ type: 'integer' }), valueReader({ type: 'number' })];
  const integers = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n);
  fc.assert(fc.property(integers, (value) => String(integer(String(value))) === String(value)));
  const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
  fc.assert(fc.property(doubles, (value) => number(value.toExponential()) === value));
});

test('a local time is the instant that Luxon wrote, or is refused as ambiguous', () => {
  const instants = fc.integer({ min: 0, max: 2 ** 31 - 1 });
  const zones = fc.constantFrom('Asia/Seoul', 'Europe/Riga', 'Australia/Lord_Howe', 'Pacific/Apia');
  const formats = fc.constantFrom(
    'yyyy-MM-dd HH:mm:ss',
    'yyyyMMddHHmmss',
    'd.M.yyyy H:mm:ss',
    'MM/dd/yyyy hh:mm:ss a',
    'd MMMM yyyy HH:mm:ss',
  );
  fc.assert(
    fc.property(instants, zones, formats, fc.boolean(), (seconds, timezone, format, told) => {
      const time = DateTime.fromSeconds(seconds, { zone: timezone, locale: 'en-US' });
      const read = valueReader({ type: 'timestamp', timezone, format: told ? format : undefined });
      const stored = read(time.toFormat(format));
      if (!told && /^(d\.|MM)/.test(format) && time.day <= 12 && time.day !== time.month) {
        expect((stored as InvalidValue).reason).toMatch(/`format`/);
      } else if (time.getPossibleOffsets().length > 1) {
        expect((stored as InvalidValue).reason).toMatch(/twice/);
      } else expect(stored).toBe(time.toUTC().toISO());
    }),
  );
});

test.each(COLUMN_TYPES)(
  'a %s column never throws, and reads what it stored as the same',
  (type) => {
    const nearly = fc.string({ unit: fc.constantFrom(...'0112329.,-/: TZe+') });
    const anything = fc.anything({ withBigInt: true, withDate: true, withNullPrototype: true });
    fc.assert(
      fc.property(fc.oneof(nearly, anything), (value) => {
        const stored = valueReader({ type })(value);
        if (!(stored instanceof InvalidValue)) expect(valueReader({ type })(stored)).toBe(stored);
      }),
    );
  },
);

test('a name is found exactly, then in another case, spacing or normal form', () => {
  expect(findSourceName(['id'], ['ID', 'id'])).toBe('id');
  expect(findSourceName(['Facility ID', 'Provider ID'], ['x', 'PROVIDER\u00a0 id'])).toBe(
    'PROVIDER\u00a0 id',
  );
  expect(findSourceName(['도서관명'], ['도서관명'.normalize('NFD')])).toBe(
    '도서관명'.normalize('NFD'),
  );
  expect(findSourceName(['id'], ['identity'])).toBeUndefined();
  expect(() => findSourceName(['id'], ['ID', 'Id'])).toThrow(/"ID" and "Id".*`from`/);
});

test.each([
  [{ type: 'date', format: 'YYYY-MM-DD' }, 'the year as yyyy'],
  [{ type: 'date', format: 'dd/mm/yyyy' }, 'the month as MM'],
  [{ type: 'timestamp', format: 'yyyy-MM-dd hh:mm' }, '12-hour'],
  [{ decimal: ',' }, "decimal: has no effect here. Set type to 'integer' or 'number'"],
  [{ type: 'timestamp', timezone: 'Seoul' }, 'not a time zone'],
])('the column %j is refused', (column, words) => {
  expect(problemsIn(schema, column).join()).toContain(words);
});
