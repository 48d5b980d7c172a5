import type { Sample } from '../../protocol/inspection';
import { counted, listed } from '../../support/words';
import { findSourceName } from '../../data/columns/names';
import { IDENTIFIER, type GuessedColumn } from './guess-column';

const MOST_KEY_COLUMNS = 4;
const MOST_CANDIDATES = 14;
const LONGEST_KEY_TEXT = 190;
const YEARS = { from: 1800, to: 2100 };
const PERIOD = /(^|_)(year|yr|quarter|month|week|day|date|period|seq|jahr)(_|$)|(연도|년도)$/;

/** The key that was asked for, or else the smallest that tells all rows of the sample apart, if any does. */
export function chooseKey(
  columns: GuessedColumn[],
  asked: string[] | undefined,
): Pick<Sample, 'key' | 'duplicates'> {
  const key = asked ? asked.map((name) => named(name, columns)) : findKey(columns);
  return { key: key.map(({ column }) => column.name), duplicates: duplicatesBy(key) };
}

function named(name: string, columns: GuessedColumn[]): GuessedColumn {
  const sources = columns.map(({ column }) => column.options.from);
  const from = findSourceName([name], sources);
  const found =
    columns.find(({ column }) => column.options.from === from) ??
    columns.find(({ column }) => column.name === name);
  if (!found) throw new Error(`There is no column '${name}'. They are ${listed(sources, 60)}.`);
  const blank = found.stored.filter(isBlank).length;
  if (blank === 0) return found;
  throw new Error(
    `'${name}' is empty in ${counted(blank, 'row')}, so it can't be part of the key.`,
  );
}

/** Rows that are alike in every column may be two sales. Only an id says that they are one. */
function findKey(columns: GuessedColumn[]): GuessedColumn[] {
  const repeats = duplicatesBy(columns);
  const rows = columns[0]?.stored.length ?? 0;
  const fit = columns.filter(
    (one) => mayBeInKey(one, [], one === columns[0]) && (rows - repeats === 1 || varies(one)),
  );
  const isUnique = (key: GuessedColumn[]): boolean => duplicatesBy(key, repeats) <= repeats;
  if (repeats > 0) return fit.filter((one) => isIdentifier(one) && isUnique([one])).slice(0, 1);
  const key = smallestKey(columns, fit, isUnique) ?? [];
  // A month tells rows apart only for as long as all are of one year.
  const isPeriod = (one: GuessedColumn): boolean => PERIOD.test(one.column.name) && mayBeInKey(one);
  const isPart = key.some((one) => isPeriod(one) && one.column.options.type !== 'date');
  return columns.filter((one) => key.includes(one) || (isPart && isPeriod(one) && !varies(one)));
}

/** The columns that tell the items of each list apart, if any do. `owners` has each item's list. */
export function keyWithinLists(columns: GuessedColumn[], owners: number[]): string[] | undefined {
  // Lists of one item show nothing, so there only an id will do.
  const areShort = new Set(owners).size === owners.length;
  const fit = columns.filter((one) => mayBeInKey(one, owners) && (!areShort || isIdentifier(one)));
  const isUnique = (key: GuessedColumn[]): boolean =>
    duplicatesBy([{ stored: owners }, ...key], 0) === 0;
  return smallestKey(columns, fit, isUnique)?.map(({ column }) => column.name);
}

function smallestKey(
  columns: GuessedColumn[],
  fit: GuessedColumn[],
  isUnique: (key: GuessedColumn[]) => boolean,
): GuessedColumn[] | undefined {
  const candidates = fit
    .toSorted((a, b) => Number(isIdentifier(b)) - Number(isIdentifier(a)))
    .slice(0, MOST_CANDIDATES);
  // Several ids together are a likelier key than another column that happens to be unique.
  const pools = [candidates.filter((one) => isIdentifier(one) || one === columns[0]), candidates];
  for (const pool of pools) {
    for (let size = 1; size <= MOST_KEY_COLUMNS; size++) {
      for (const key of combinations(pool, size)) {
        if (isUnique(key)) return columns.filter((column) => key.includes(column));
      }
    }
  }
  return undefined;
}

const isBlank = (value: unknown): boolean =>
  value === null || (typeof value === 'string' && value.trim() === '');
const isIdentifier = ({ column }: GuessedColumn): boolean => IDENTIFIER.test(column.name);
const varies = ({ stored }: GuessedColumn): boolean => stored.some((value) => value !== stored[0]);

/** An amount may be unique by chance, but it changes, and its row would then count as another. */
function mayBeInKey(
  { column: { name, options }, stored }: GuessedColumn,
  owners: number[] = [],
  isFirstColumn = false,
): boolean {
  const { type = 'text' } = options;
  const counts = stored.every((value, at) => {
    const isFirst = at === 0 || owners[at] !== owners[at - 1];
    return isFirst ? Number(value) <= 1 : Number(value) > Number(stored[at - 1]);
  });
  if (type === 'number' || type === 'json' || type === 'boolean') return false;
  // Years need no name to be known, and nor does what a table is sorted by in its first column.
  const labelsRows = (): boolean =>
    stored.every((value) => Number(value) >= YEARS.from && Number(value) <= YEARS.to) ||
    (isFirstColumn &&
      stored.length > 3 &&
      stored.every((value, at) => at === 0 || Number(value) > Number(stored[at - 1])));
  if (type === 'integer' && !PERIOD.test(name) && !counts && !labelsRows()) return false;
  return stored.every((value) => !isBlank(value) && String(value).length <= LONGEST_KEY_TEXT);
}

/** Stops counting once past `limit`. */
function duplicatesBy(key: Pick<GuessedColumn, 'stored'>[], limit = Infinity): number {
  const seen = new Set<string>();
  const rows = key[0]?.stored.length ?? 0;
  for (let row = 0; row < rows; row++) {
    seen.add(JSON.stringify(key.map(({ stored }) => stored[row]?.toString())));
    if (row + 1 - seen.size > limit) return Infinity;
  }
  return rows - seen.size;
}

function* combinations<Item>(items: Item[], size: number): Generator<Item[], void, void> {
  if (size === 0) return yield [];
  // By their last member, so that those of the likeliest items come first.
  for (let last = size - 1; last < items.length; last++) {
    for (const rest of combinations(items.slice(0, last), size - 1)) yield [...rest, items[last]!];
  }
}
