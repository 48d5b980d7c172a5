// Turns a caller's filter into a condition. A comparison never holds for a null, and `not` gives
// exactly the rows that its filter doesn't.
import { InvalidQuery, type Comparison, type Filter } from '../protocol/rows';
import type { Json, JsonObject } from '../support/json';
import { clipped, listed } from '../support/words';
import { parseJson } from '../data/columns/json';
import { jsonText } from '../data/columns/json-text';
import { exactDecimal, ExactNumber } from '../data/columns/exact-number';
import { valueReader } from '../data/columns/reader';
import { InvalidValue, type StoredValue } from '../data/columns/value';
import { and, FALSE, not, or, parameter, sql, TRUE, type Sql } from '../data/sql';
import type { Querying } from '../data/stores/querying';
import { anyOf, type Field } from './field';
import type { ShownColumn } from './shown';

const MOST_CONDITIONS = 100;
const MOST_VALUES = 1000;
const LAST_CHARACTER = '\u{10FFFF}';

/** The columns that a filter may name. */
export interface Filterable {
  querying: Querying;
  shown: readonly ShownColumn[];
  /** Undefined until a run has added the column. */
  fieldOf(column: ShownColumn): Field | undefined;
  /** The condition for a word that is no column's name, if it is one. */
  special?(comparison: Comparison): Sql | undefined;
}

/** Each entry names a column, and the value that it must have. */
export const equalities = (argument: string, values: JsonObject): Filter => ({
  and: Object.entries(values).map(([column, value]) => ({
    ...{ argument: `${argument}.${clipped(column, 80)}`, column },
    ...{ operator: 'is', value },
  })),
});

export function columnNamed(
  shown: readonly ShownColumn[],
  name: string,
  argument: string,
): ShownColumn {
  const column = shown.find((candidate) => candidate.name === name);
  if (column) return column;
  const names = listed(shown.map((known) => known.name));
  throw new InvalidQuery(
    `${argument}: there is no column ${JSON.stringify(clipped(name, 80))}. There are ${names}.`,
  );
}

export function conditionOf(filter: Filter, table: Filterable): Sql {
  let [conditions, values] = [0, 0];
  function convert(part: Filter): Sql {
    if ('and' in part) return and(part.and.map(convert));
    if ('or' in part) return or(part.or.map(convert));
    if ('not' in part) return isFalseOrNull(convert(part.not));
    values += part.operator === 'in' && Array.isArray(part.value) ? part.value.length : 1;
    if (++conditions > MOST_CONDITIONS || values > MOST_VALUES) {
      throw new InvalidQuery(
        `${part.argument}: a filter may have ${MOST_CONDITIONS} comparisons, with ${MOST_VALUES} values in all. Split it.`,
      );
    }
    return table.special?.(part) ?? compared(part, table);
  }
  return convert(filter);
}

export const isFalseOrNull = (condition: Sql): Sql =>
  condition === TRUE || condition === FALSE ? not(condition) : sql`((${condition}) IS NOT TRUE)`;

function compared(comparison: Comparison, table: Filterable): Sql {
  const { argument, operator, value: given } = comparison;
  const column = columnNamed(table.shown, comparison.column, argument.split('.')[0]!);
  const field = table.fieldOf(column);
  const refuse = (why: string): never => {
    throw new InvalidQuery(`${argument}: ${why}.`);
  };
  const isNull = field ? sql`${field.value} IS NULL` : TRUE;
  const isAmong = (values: readonly Json[]): Sql => {
    if (column.type === 'json') {
      const texts = values.flatMap((value) => jsonMeantBy(value, operator === 'is', refuse));
      return field ? equalsJson(table.querying, field, texts) : FALSE;
    }
    const stored = values.map((value) => read(column, value, refuse));
    return field?.isAmong(stored) ?? FALSE;
  };

  if (operator === 'is') {
    if (given === null) return isNull;
    // Freshet stores an empty value as null, but the application may not.
    if (given === '' && column.type !== 'json')
      return ['text', 'bytes'].includes(column.type) ? or([isNull, isAmong([''])]) : isNull;
    return isAmong([given]);
  }
  if (given === null) refuse("can't be null. Leave it out, or use isNull");
  switch (operator) {
    case 'isNull':
      if (typeof given !== 'boolean') refuse('must be true or false');
      return given ? isNull : not(isNull);
    case 'eq':
      return isAmong([given]);
    case 'ne':
      return and([not(isNull), not(isAmong([given]))]);
    case 'in':
      return isAmong(Array.isArray(given) ? given : refuse('must be a list'));
    case 'contains':
    case 'startsWith': {
      if (column.type !== 'text') refuse(`is for text, and the column's type is ${column.type}`);
      const part = String(read(column, given, refuse));
      if (!field) return FALSE;
      return operator === 'contains'
        ? table.querying.contains(field.text, parameter(part))
        : startsWith(field, part);
    }
    default: {
      if (column.type === 'json') refuse('JSON has no order');
      const bound = read(column, given, refuse);
      return field?.compare(operator, bound) ?? FALSE;
    }
  }
}

/** As a range, which an index can serve. */
function startsWith(field: Field, start: string): Sql {
  const characters = [...start];
  while (characters.at(-1) === LAST_CHARACTER) characters.pop();
  const last = characters.pop()?.codePointAt(0);
  if (last === undefined) return field.compare('gte', start);
  // The code points that follow U+D7FF are no characters.
  const next = String.fromCodePoint(last === 0xd7ff ? 0xe000 : last + 1);
  return and([field.compare('gte', start), field.compare('lt', characters.join('') + next)]);
}

/** A value that is given as the API shows it. */
function read(
  { type }: ShownColumn,
  given: Json,
  refuse: (why: string) => never,
): NonNullable<StoredValue> {
  if (typeof given === 'object' && given !== null)
    refuse('only plain values can be compared, and only for equality');
  if (given === '' && type === 'text') return given;
  const value = valueReader({ type }, { hasNulls: true })(given);
  if (value === null || value instanceof InvalidValue || String(value).includes('\0'))
    return refuse(`${clipped(JSON.stringify(given), 80)} is not a valid ${type}`);
  return value;
}

/**
 * The JSON texts that a caller may mean. A long number is shown as a string of its digits, so it
 * comes back as one. With `mayBeTyped`, a string may also be JSON that someone typed into a form.
 */
function jsonMeantBy(given: Json, mayBeTyped: boolean, refuse: (why: string) => never): string[] {
  const meanings: unknown[] = [given];
  try {
    if (mayBeTyped && typeof given === 'string') meanings.push(parseJson(given));
  } catch {
    // Then it is only a string.
  }
  const texts = [...meanings, ...meanings.map(withLongNumbers)].map((meaning) => {
    const text = jsonText(meaning);
    const isValid = typeof text === 'string' && !/(?<!\\)(?:\\\\)*\\u0000/.test(text);
    return isValid ? text : refuse(`${clipped(JSON.stringify(given), 80)} is not a valid json`);
  });
  return [...new Set(texts)];
}

function withLongNumbers(value: unknown): unknown {
  if (typeof value === 'string' && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(value)) {
    const number = exactDecimal(value);
    return typeof number === 'number' ? value : number;
  }
  if (Array.isArray(value)) return value.map(withLongNumbers);
  if (value instanceof ExactNumber || typeof value !== 'object' || !value) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, withLongNumbers(item)]),
  );
}

function equalsJson(querying: Querying, { value, held }: Field, texts: readonly string[]): Sql {
  return anyOf(texts.map((text) => querying.equalsJson(value, parameter(text), held)));
}
