// Faults to plant in a release. Each picks its column at random among those that it could happen to.
import type { Row } from '../../test/audit/support/memory-table';
import { pick, type Random } from '../../test/audit/support/random';

type Value = Row[string];
/** Gives the row at a place as the fault leaves it, or nothing if it drops it. */
type Harm = (at: number) => Row | undefined;
/** Gives nothing if the release has no column that the fault could happen to. */
type Fault = (rows: Row[], columns: Suitable, random: Random) => Harm | undefined;

const mostly = (fits: (text: string) => boolean) => (values: Value[]) =>
  values.filter((value) => value !== null && fits(String(value))).length >= 0.8 * values.length;
const filled = mostly(() => true);
const SUITS = {
  filled,
  numbers: mostly((text) => Number.isFinite(Number(text)) && Number(text) !== 0),
  fractions: mostly((text) => /^-?[1-9]\d*\.\d*[1-9]/.test(text)),
  words: mostly((text) => /[a-z]{2}/i.test(text) && text.length > 8),
  varied: (values: Value[]) => filled(values) && new Set(values).size >= values.length / 2,
};
type Suitable = Record<keyof typeof SUITS, string[]>;

export function suitable(rows: Row[], key: string): Suitable {
  const names = Object.keys(rows[0]!).filter((name) => name !== key);
  const sorts = Object.entries(SUITS).map(([sort, suits]) => [
    sort,
    names.filter((name) => suits(rows.map((row) => row[name]!))),
  ]);
  return Object.fromEntries(sorts) as Suitable;
}

function inColumn(
  sort: keyof Suitable,
  harm: (text: string, above: Value, random: Random) => Value,
): Fault {
  return (rows, columns, random) => {
    const name = pick(random, columns[sort]);
    if (!name) return undefined;
    return (at) => {
      const value = rows[at]![name]!;
      const harmed = value === null ? null : harm(String(value), rows.at(at - 1)![name]!, random);
      return harmed === value ? rows[at] : { ...rows[at], [name]: harmed };
    };
  };
}

const swap: Fault = (rows, { varied }, random) => {
  if (varied.length < 2) return undefined;
  const first = Math.floor(random() * (varied.length - 1));
  const [a, b] = [varied[first]!, varied[first + 1]!];
  return (at) => {
    const row = rows[at]!;
    return row[a] === row[b] ? row : { ...row, [a]: row[b]!, [b]: row[a]! };
  };
};

const multiplied = (factor: number) =>
  inColumn('numbers', (text) => (Number(text) ? String(Number(text) * factor) : text));

export const FAULTS: Record<string, Fault> = {
  'Rows dropped': () => () => undefined,
  'A column blank': inColumn('filled', () => null),
  'A column set to `TBD`': inColumn('varied', () => 'TBD'),
  'Numbers set to 0': multiplied(0),
  'Numbers × 1,000': multiplied(1000),
  'Numbers × 1.609': multiplied(1.609),
  'Fractions cut off': inColumn('fractions', (text) => text.split('.')[0]!),
  'Two columns swapped': swap,
  'A column one row down': inColumn('varied', (_, above) => above),
  'Vowels turned to U+FFFD': inColumn('words', (text) => text.replace(/[aeiou]/gi, '\ufffd')),
  'Text cut to 8 characters': inColumn('words', (text) => text.slice(0, 8)),
  'Text replaced': inColumn('words', (_, __, random) => `x${random().toString(36).slice(2)}`),
};
