// A column's `min`, `max`, `oneOf` and `pattern`. They judge a value once it has its type.
import { valueReader } from '../../../../data/columns/reader';
import { InvalidValue, type StoredValue, type ValueReader } from '../../../../data/columns/value';
import type { Column } from '../../../../job/targets/column';
import { listed } from '../../../../support/words';

type Value = NonNullable<StoredValue>;
type Rule = [allows: (value: Value) => boolean, breach: InvalidValue];

export const hasRules = ({ min, max, oneOf, pattern }: Column): boolean =>
  (min ?? max ?? oneOf ?? pattern) !== undefined;

export function withRules(column: Column, read: ValueReader): ValueReader {
  if (!hasRules(column)) return read;
  const rules = [...rulesOf(column)];
  return (raw) => {
    const value = read(raw);
    if (value === null || value instanceof InvalidValue) return value;
    return rules.find(([allows]) => !allows(value))?.[1] ?? value;
  };
}

function* rulesOf({ type, timezone, min, max, oneOf, pattern }: Column): Generator<Rule> {
  const read = valueReader({ type, timezone, decimal: '.' });
  const stored = (given: unknown): Value => {
    const value = read(given);
    if (!(value instanceof InvalidValue)) return value ?? '';
    throw new Error(`A column's rule has ${JSON.stringify(given)}. ${value.reason}`);
  };
  const isBelow = type === 'decimal' ? isSmallerDecimal : (a: Value, b: Value) => a < b;
  if (min !== undefined) {
    const least = stored(min);
    yield [(value) => !isBelow(value, least), new InvalidValue(`Below the column's min, ${min}.`)];
  }
  if (max !== undefined) {
    const most = stored(max);
    yield [(value) => !isBelow(most, value), new InvalidValue(`Above the column's max, ${max}.`)];
  }
  if (oneOf) {
    const allowed = new Set(oneOf.map(stored));
    const named = listed(oneOf.map((value) => JSON.stringify(value)));
    yield [(value) => allowed.has(value), new InvalidValue(`Not in the column's oneOf: ${named}.`)];
  }
  if (pattern !== undefined) {
    const expression = new RegExp(pattern);
    yield [
      // Unlike `test`, `search` keeps no position from one value to the next under the flag g.
      (value) => String(value).search(expression) >= 0,
      new InvalidValue(`No match for the column's pattern, ${String(expression)}.`),
    ];
  }
}

/** By every digit, which a double would not keep. */
function isSmallerDecimal(a: Value, b: Value): boolean {
  const parts = [a, b].map((value) => String(value).split('.'));
  const places = Math.max(...parts.map(([, fraction = '']) => fraction.length));
  const [first, second] = parts.map(([whole, fraction = '']) =>
    BigInt(whole + fraction.padEnd(places, '0')),
  );
  return first! < second!;
}
