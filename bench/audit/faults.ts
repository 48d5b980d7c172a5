// Faults to plant in a release. Each picks its column at random among those that it could happen to,
// and harms one stretch of rows.
import type { Row } from '../../test/audit/support/memory-table';
import { pick, type Random } from '../../test/audit/support/random';

type Value = Row[string];
type Harms = (at: number) => boolean;
/** Gives nothing if the release has no column that the fault could happen to. */
type Fault = (rows: Row[], harms: Harms, key: string, random: Random) => Row[] | undefined;
type Suits = (values: Value[]) => boolean;

const mostly =
  (fits: (text: string) => boolean): Suits =>
  (values) =>
    values.filter((value) => value !== null && fits(String(value))).length >= 0.8 * values.length;
const filled = mostly(() => true);
const numbers = mostly((text) => Number.isFinite(Number(text)) && Number(text) !== 0);
const words = mostly((text) => /[a-z]{2}/i.test(text) && text.length > 8);
const varied: Suits = (values) => filled(values) && new Set(values).size >= values.length / 2;

const suitable = (rows: Row[], key: string, suits: Suits) =>
  Object.keys(rows[0]!).filter((name) => name !== key && suits(rows.map((row) => row[name]!)));

function inColumn(
  suits: Suits,
  harm: (text: string, above: Value, random: Random) => Value,
): Fault {
  return (rows, harms, key, random) => {
    const name = pick(random, suitable(rows, key, suits));
    if (!name) return undefined;
    return rows.map((row, at) =>
      harms(at) && row[name] !== null
        ? { ...row, [name]: harm(String(row[name]), rows.at(at - 1)![name]!, random) }
        : row,
    );
  };
}

const swap: Fault = (rows, harms, key, random) => {
  const names = suitable(rows, key, varied);
  if (names.length < 2) return undefined;
  const at = Math.floor(random() * (names.length - 1));
  const [a, b] = [names[at]!, names[at + 1]!];
  return rows.map((row, place) => (harms(place) ? { ...row, [a]: row[b]!, [b]: row[a]! } : row));
};

export const FAULTS: Record<string, Fault> = {
  'Rows dropped': (rows, harms) => rows.filter((_, at) => !harms(at)),
  'A column blank': inColumn(filled, () => null),
  'A column set to `TBD`': inColumn(varied, () => 'TBD'),
  'Numbers set to 0': inColumn(numbers, () => '0'),
  'Numbers × 1,000': inColumn(numbers, (text) => String(Number(text) * 1000)),
  'Numbers × 1.609': inColumn(numbers, (text) => String(Number(text) * 1.609)),
  'Two columns swapped': swap,
  'A column one row down': inColumn(varied, (_, above) => above),
  'Vowels turned to U+FFFD': inColumn(words, (text) => text.replace(/[aeiou]/gi, '\ufffd')),
  'Text cut to 8 characters': inColumn(words, (text) => text.slice(0, 8)),
  'Text replaced': inColumn(words, (_, __, random) => `x${random().toString(36).slice(2)}`),
};
