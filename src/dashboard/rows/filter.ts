// The conditions on rows. The address holds them in `where`, as a JSON list of [column, test, value].
import type { Row } from '../data/types';
import type { Address } from '../lib/address';

type Filters = Address['filters'];

export const TESTS = [
  'eq',
  'ne',
  'contains',
  'startsWith',
  'gt',
  'gte',
  'lt',
  'lte',
  'isNull',
  'notNull',
] as const;
export type Test = (typeof TESTS)[number];
export type Condition = [column: string, test: Test, value?: unknown];

export const takesValue = (test: Test): boolean => test !== 'isNull' && test !== 'notNull';

const isCondition = (item: unknown): item is Condition =>
  Array.isArray(item) && typeof item[0] === 'string' && TESTS.includes(item[1] as Test);

export function conditionsIn({ where = '[]' }: Filters): Condition[] {
  try {
    return (JSON.parse(where) as unknown[]).filter(isCondition);
  } catch {
    return [];
  }
}

/** The filters of the address for these conditions, from the first page on. */
export function filtersFor(conditions: Condition[]): Filters {
  return { where: conditions.length > 0 ? JSON.stringify(conditions) : undefined, from: undefined };
}

/** As `rows` takes them. Only `where` reads a typed text as JSON, so equality goes there. */
export function argumentsFor(conditions: Condition[]): { where: Row; filter: object } {
  const equal = conditions.filter(([, test]) => test === 'eq');
  const others = conditions
    .filter(([, test]) => test !== 'eq')
    .map(([column, test, value]) =>
      takesValue(test) ? { column, [test]: value } : { column, isNull: test === 'isNull' },
    );
  return {
    where: Object.fromEntries(equal.map(([column, , value]) => [column, value ?? null])),
    filter: { and: others },
  };
}
