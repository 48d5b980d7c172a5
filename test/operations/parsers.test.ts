// Each parser gives the right value or a clear refusal, whatever it is handed.
import fc from 'fast-check';
import { pageById } from '../../src/api/graphql/paging';
import { formatDuration, parseDuration, readDuration } from '../../src/job/duration';
import { readRate } from '../../src/job/rate';
import { parseDatabaseUrl } from '../../src/support/database-url';
import { parameter, raw } from '../../src/data/sql';
import { afterAsRow } from '../../src/data/stores/querying';
import { InvalidQuery } from '../../src/protocol/rows';
import { cursorOf } from '../../src/reading/cursor';
import { Order } from '../../src/reading/order';
import { nextLinkIn } from '../../src/sync/sources/http/link-header';

const holds = <T>(values: fc.Arbitrary<T>, check: (value: T) => unknown) =>
  fc.assert(
    fc.asyncProperty(values, async (value) => void (await check(value))),
    { seed: 9, numRuns: 300 },
  );
/** Pieces of a grammar in any order reach further than random characters do. */
const jumble = (...pieces: string[]) =>
  fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 }),
  );
const NUMERALS = ['0', '1', '60', '1.5', '.', ',', '-', 'e9', '9'.repeat(20), ' '];
const UNITS = { w: 604_800_000, d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
const unit = fc.constantFrom(...Object.entries(UNITS));

describe('a duration', () => {
  test('is the sum of its parts', () =>
    holds(
      fc.array(fc.tuple(fc.nat(999), unit, fc.constantFrom('', ' ')), {
        minLength: 1,
        maxLength: 5,
      }),
      (parts) => {
        const text = parts.map(([amount, [name], gap]) => `${amount}${gap}${name}${gap}`).join('');
        expect(parseDuration(text)).toBe(
          parts.reduce((sum, [amount, [, size]]) => sum + amount * size, 0),
        );
      },
    ));

  test('reads back as it is shown, to its two largest units', () =>
    holds(fc.nat(), (span) => {
      const shown = parseDuration(formatDuration(span));
      expect(shown <= span && shown >= span * 0.95).toBe(true);
    }));

  test('is whole milliseconds, or refused by name', () =>
    holds(jumble(...NUMERALS, ...Object.keys(UNITS), 'M', 'y'), (text) => {
      const span = readDuration(text);
      if (span === undefined) expect(() => parseDuration(text)).toThrow('is not a duration');
      else
        expect(Number.isSafeInteger(span) && span >= 0 && /^[\d. wdhms]+$/.test(text.trim())).toBe(
          true,
        );
    }));
});

describe('a rate', () => {
  const spans = fc.constantFrom(
    ['s', 1000],
    ['second', 1000],
    ['Min', 60_000],
    ['hour', 3_600_000],
    ['10 s', 10_000],
    ['2 days', 172_800_000],
  );
  test('is its span over its count', () =>
    holds(
      fc.tuple(
        fc.integer({ min: 1, max: 5e6 }),
        fc.boolean(),
        fc.constantFrom('/', ' per ', ' requests / '),
        spans,
      ),
      ([count, grouped, per, [word, span]]) =>
        expect(readRate(`${grouped ? count.toLocaleString('en-US') : count}${per}${word}`)).toBe(
          span / count,
        ),
    ));

  test('is a gap above zero, or none', () =>
    holds(
      fc.oneof(fc.double(), jumble(...NUMERALS, '/', 'per', 's', 'min', 'req', 'a ')),
      (rate) => {
        const gap = readRate(rate);
        expect(gap === undefined || (gap > 0 && gap < Infinity)).toBe(true);
      },
    ));
});

describe('a cursor of rows', () => {
  function afterCursor(types: readonly string[], cursor: string) {
    const terms = types.map((type: any) => ({
      ...{ sortKey: raw('id'), selected: raw('id'), type, descending: false, nullable: false },
      boundOf: (value: any) => parameter(value, type),
    }));
    const order = new Order({ after: afterAsRow } as any, terms);
    return order.whole(order.boundsOf(order.valuesIn(cursor))).condition;
  }
  const keys = {
    text: fc.string({ unit: 'grapheme' }),
    integer: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
    number: fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
  };

  test('gives back the key that it was made of', () =>
    holds(fc.tuple(keys.text, keys.integer, keys.number), (key) => {
      const { parameters } = afterCursor(Object.keys(keys), cursorOf(key));
      expect(parameters.map(({ value }) => String(value))).toEqual(key.map(String));
    }));

  const forged = fc
    .array(fc.jsonValue(), { minLength: 1, maxLength: 1 })
    .map((values) => Buffer.from(JSON.stringify(values)).toString('base64url'));
  const types = fc.constantFrom(
    'text',
    'integer',
    'number',
    'boolean',
    'date',
    'timestamp',
    'json',
  );
  test("that is forged is the caller's fault, and never part of the SQL", () =>
    holds(fc.tuple(fc.oneof(forged, fc.string()), types), ([cursor, type]) => {
      let sql;
      try {
        sql = afterCursor([type], cursor).text(() => '?');
      } catch (error) {
        return expect(error).toBeInstanceOf(InvalidQuery);
      }
      expect(sql).toBe('(id) > (?)');
    }));
});

describe('a cursor of runs', () => {
  const read = async (after: string) =>
    (await pageById(1, after, async (_, id) => [{ id: id! }])).pageInfo.endCursor;

  test('gives back its id', () =>
    holds(fc.nat(), async (id) => expect(await read(String(id))).toBe(String(id))));

  test('is that very number, or refused', () =>
    holds(jumble(...NUMERALS, '0x', '\n'), (text) =>
      read(text).then(
        (id) => expect(id).toBe(text.replace(/^0+(?=.)/, '')),
        (error) => expect(error.extensions.code).toBe('BAD_USER_INPUT'),
      ),
    ));
});

describe('a database URL', () => {
  const word = fc.string({ unit: 'grapheme', minLength: 1 });
  const parts = fc.record({
    user: word,
    password: word,
    host: fc.domain(),
    port: fc.integer({ min: 1, max: 65_535 }),
    database: word.filter((name) => !/^\.\.?$/.test(name)),
  });

  test('gives back its parts', () =>
    holds(parts, (options) => {
      const [user, password, database] = [options.user, options.password, options.database].map(
        encodeURIComponent,
      );
      const url = `postgres://${user}:${password}@${options.host}:${options.port}/${database}`;
      expect(parseDatabaseUrl(url)).toMatchObject({ options });
    }));

  const password = fc
    .string({ unit: fc.constantFrom(...'/?#@:&=[]\\ %', '12', 'Hunter') })
    .map((text) => `${text}Hunter`);
  test('with a password left unescaped is read right, or refused without quoting it', () =>
    holds(password, (password) => {
      let address;
      try {
        address = parseDatabaseUrl(`mysql://me:${password}@db/app`);
      } catch (error: any) {
        expect(error.message).toMatch(/^The database URL /);
        return expect(error.message).not.toMatch(/hunter/i);
      }
      expect(address).toMatchObject({
        options: { password: decodeURIComponent(password), host: 'db', database: 'app' },
      });
    }));

  test('is an address, or refused in words', () =>
    holds(
      jumble(
        'postgres://',
        'mysql://',
        'sqlite:',
        ...'/?#@:&=[]%',
        'db',
        '99999',
        'sslmode',
        'socket',
      ),
      (text) => {
        try {
          parseDatabaseUrl(text);
        } catch (error: any) {
          expect(error.message).toMatch(/^The database URL /);
        }
      },
    ));
});

describe('a Link header', () => {
  const link = fc.record({
    url: fc.webUrl({ withQueryParameters: true }),
    rel: fc.constantFrom('next', '"next"', '"NEXT last"', 'prev', '"next-archive"', '"first prev"'),
    title: fc.string({ unit: fc.constantFrom(...'<>,;"\\ a', 'rel=next') }),
  });

  test('gives its first next link, whatever the titles say', () =>
    holds(fc.array(link), (links) => {
      const header = links.map(
        ({ url, rel, title }) => `<${url}>; title=${JSON.stringify(title)}; rel=${rel}`,
      );
      expect(nextLinkIn(header.join(', '))).toBe(
        links.find(({ rel }) => /^"?next($|[" ])/i.test(rel))?.url,
      );
    }));

  test('gives only what it has in brackets', () =>
    holds(jumble(...'<>,;"\\= ', 'rel', 'next', '<a>', '; rel=next'), (header) => {
      const next = nextLinkIn(header);
      if (next !== undefined) expect(header).toContain(`<${next}>`);
    }));
});

test.each(['1', '1s', '1,000', ' ', '<', '<a>"', '<a>;', '"\\', '@:', '%'])(
  'a long run of %j hangs no parser',
  (piece) => {
    const text = `${piece.repeat(50_000)}!`;
    expect([readDuration(text), readRate(text), nextLinkIn(`<>${text}`)]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    expect(() => parseDatabaseUrl(`postgres://${text}`)).toThrow('The database URL');
  },
);
