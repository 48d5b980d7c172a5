// What the typed API must answer, in plain JavaScript, and random rows and questions to ask it.
import fc from 'fast-check';

export type Row = Record<string, any>;

const LONG = 'ㅎ'.repeat(300);
// prettier-ignore
export const VALUES: Record<string, any[]> = {
  name: ['a', 'A', 'a ', 'á', 'Ábc', 'b', 'B%', 'b_c', 'b!c', "o'k\\", '햇살 어린이집', '햇살', '가나', 'Сонце', 'СОНЦЕ Sunny', 'ΟΔΟΣ', 'οδος', '😀', 'ｚ', 'sunny side', `${LONG}1`],
  region: ['Seoul', 'seoul', 'Busan', '서울'],
  size: [0, 1, -1, 2, 10, 2 ** 31, '9007199254740993', '9007199254740992', '9223372036854775807', '-9223372036854775808'],
  price: ['0', '0.1', '0.11', '-0.1', '-0.11', '-1', '-10', '-9.5', '2', '10', '10.000000000000000000001', '123456789012345678901234567890.5'],
  ratio: [0, 0.1, 0.30000000000000004, 0.3, -2.5, 1e21, 1e-7],
  open: [true, false],
  day: ['1999-12-31', '2026-03-04', '2026-03-05'],
  seen: ['2026-03-04T05:06:07.000Z', '2026-03-04T05:06:07.001Z', '2026-03-04T23:00:00.000Z', '1980-01-01T00:00:00.000Z'],
};
export const TYPES = {
  ...{ name: 'text', region: 'text', size: 'integer', price: 'decimal', ratio: 'number' },
  ...{ open: 'boolean', day: 'date', seen: 'timestamp' },
} as Record<string, string>;
const NAMES = Object.keys(VALUES);

// Around Seoul, across the 180th meridian, and by a pole.
const PLACES = [
  [37.56, 126.97],
  [-17, 179.999],
  [89.99, 10],
] as const;
const place = fc
  .tuple(
    fc.constantFrom(...PLACES),
    fc.integer({ min: -3, max: 3 }),
    fc.integer({ min: -3, max: 3 }),
  )
  .map(([[lat, lon], north, east]) => ({
    lat: Number((lat + north * 0.003).toFixed(3)),
    lon: Number((((lon + east * 0.011 + 540) % 360) - 180).toFixed(3)),
  }));

export function randomRows(count: number): Row[] {
  const orNull = (name: string) => fc.option(fc.constantFrom(...VALUES[name]!), { freq: 4 });
  const row = fc.record(Object.fromEntries(NAMES.map((name) => [name, orNull(name)])));
  const rows = fc.sample(fc.tuple(row, fc.option(place)), { seed: 27, numRuns: count });
  return rows.map(([values, point], at) => ({
    ...{ id: (at * 37) % 101, ...values },
    ...(point ?? { lat: null, lon: null }),
  }));
}

const comparison = fc.constantFrom(...NAMES).chain((name) => {
  const value = fc.constantFrom(...VALUES[name]!);
  const part = fc.constantFrom('', 'a', 'A', '%', '_', '햇살', 'b!', 'ㅎ', LONG, '\\');
  const ranges = TYPES[name] === 'boolean' ? [] : ['lt', 'lte', 'gt', 'gte'];
  return fc
    .oneof(
      fc.tuple(fc.constantFrom('eq', 'ne', ...ranges), value),
      fc.tuple(fc.constantFrom('ne', ...ranges), value),
      fc.tuple(fc.constant('in'), fc.array(value, { maxLength: 4 })),
      fc.tuple(fc.constant('isNull'), fc.boolean()),
      ...(name === 'name' ? [fc.tuple(fc.constantFrom('contains', 'startsWith'), part)] : []),
    )
    .map(([operator, given]) => ({ [name]: { [operator]: given } }));
});
const { filter } = fc.letrec<{ filter: Row }>((tie) => ({
  filter: fc.oneof(
    { maxDepth: 3 },
    { arbitrary: comparison, weight: 3 },
    fc.record({ and: fc.array(tie('filter'), { maxLength: 2 }) }),
    fc.record({ or: fc.array(tie('filter'), { maxLength: 3 }) }),
    fc.record({ not: tie('filter') }),
  ),
}));
const sometimes = <Value>(arbitrary: fc.Arbitrary<Value>, share: number) =>
  fc.oneof({ arbitrary, weight: share }, { arbitrary: fc.constant(undefined), weight: 10 - share });

export const questions = fc.record({
  where: sometimes(filter, 7),
  search: sometimes(
    fc.constantFrom('SUNNY', 'сонце sun', '살', 'á', 'οδοσ', '%', 'b_', ' ', 'a SEOUL', '!'),
    2,
  ),
  near: sometimes(
    fc
      .tuple(place, fc.constantFrom(undefined, 0, 700, 3000, 9e6))
      .map(([at, withinMeters]) => ({ ...at, withinMeters })),
    2,
  ),
  orderBy: fc.array(
    fc
      .tuple(fc.constantFrom('id', ...NAMES), fc.constantFrom('ASC', 'DESC'))
      .map(([name, way]) => ({ [name]: way })),
    { maxLength: 3 },
  ),
  first: fc.constantFrom(3, 7, 20, 100),
  by: fc.constantFrom(...NAMES),
});
export type Question = typeof questions extends fc.Arbitrary<infer Value> ? Value : never;

function scaled(decimal: string) {
  const [whole, fraction = ''] = decimal.split('.');
  return BigInt(whole! + fraction.padEnd(30, '0'));
}

function compare(name: string, a: any, b: any): number {
  const type = TYPES[name];
  if (type === 'text') return Buffer.compare(Buffer.from(a), Buffer.from(b));
  if (type === 'integer' || type === 'decimal') [a, b] = [scaled(String(a)), scaled(String(b))];
  return a < b ? -1 : a > b ? 1 : 0;
}

function holds(where: Row, row: Row): boolean {
  return Object.entries(where).every(([name, given]) => {
    if (name === 'and') return given.every((one: Row) => holds(one, row));
    if (name === 'or') return given.some((one: Row) => holds(one, row));
    if (name === 'not') return !holds(given, row);
    const [[operator, value]] = Object.entries<any>(given) as [[string, any]];
    const own = row[name];
    if (operator === 'isNull') return (own === null) === value;
    if (own === null) return false;
    if (operator === 'in') return value.some((one: any) => compare(name, own, one) === 0);
    if (operator === 'contains') return own.includes(value);
    if (operator === 'startsWith') return own.startsWith(value);
    const sign = compare(name, own, value);
    return {
      eq: sign === 0,
      ne: sign !== 0,
      lt: sign < 0,
      lte: sign <= 0,
      gt: sign > 0,
      gte: sign >= 0,
    }[operator];
  });
}

/** By the angle between two vectors, which is not how the server does it. */
function metersBetween(a: Row, b: Row) {
  const vector = ({ lat, lon }: Row) => {
    const [up, around] = [(lat * Math.PI) / 180, (lon * Math.PI) / 180];
    return [Math.cos(up) * Math.cos(around), Math.cos(up) * Math.sin(around), Math.sin(up)];
  };
  const chord = Math.hypot(...vector(a).map((part, at) => part - vector(b)[at]!));
  return Math.round(2 * Math.asin(chord / 2) * 6_371_008.8 * 1000) / 1000;
}

const nullsLast = (name: string, a: any, b: any, sign = 1) =>
  a === null || b === null ? Number(a === null) - Number(b === null) : sign * compare(name, a, b);

/** `key` decides between rows that are equal otherwise. */
export function answerTo(
  { where = {}, search = '', near, orderBy, by }: Question,
  all: Row[],
  key: string[],
) {
  const folded = (text: string) => text.toUpperCase();
  const rows = all
    .filter((row) => holds(where, row) && (!near || row.lat !== null))
    .filter((row) =>
      search
        .split(' ')
        .every((word) => folded(`${row.name ?? ''} ${row.region ?? ''}`).includes(folded(word))),
    )
    .map((row): Row => ({ ...row, distanceMeters: near ? metersBetween(near, row) : null }))
    .filter((row) => !near || row.distanceMeters <= (near.withinMeters ?? Infinity));
  const terms = orderBy.flatMap((entry) => Object.entries(entry));
  const last = terms.at(-1)?.[1] ?? 'ASC';
  if (near && terms.length === 0) terms.push(['distanceMeters', 'ASC']);
  terms.push(...key.map((name): [string, typeof last] => [name, last]));
  rows.sort((a, b) =>
    terms.reduce(
      (sign, [name, way]) => sign || nullsLast(name, a[name], b[name], way === 'ASC' ? 1 : -1),
      0,
    ),
  );

  const counts = new Map<any, number>();
  for (const row of rows) counts.set(row[by], (counts.get(row[by]) ?? 0) + 1);
  const groups = [...counts]
    .sort(([a, first], [b, second]) => second - first || nullsLast(by, a, b))
    .map(([value, count]) => ({ value: value === null ? null : String(value), count }));
  return { rows, totalCount: rows.length, groups };
}
