// Finds the nested lists that `add` gives a child table. A list gets one if its items are objects,
// and some of their fields tell those of one row apart. Any other stays a JSON column, which keeps
// its order and its repeats.
import type { Row } from '../../job/context';
import type { SampledChild } from '../../protocol/inspection';
import { InvalidValue } from '../../data/columns/value';
import { listOf } from '../targets/table/children/lists';
import { columnNames } from './column-names';
import { guessColumn, type GuessedColumn } from './guess-column';
import { keyWithinLists } from './key';

const MOST_FIELDS = 200;
const MOST_CELLS = 1_000_000;

/** `values` has the column's value in each sampled row. */
export function childTableFor(
  { column }: GuessedColumn,
  values: unknown[],
): SampledChild | undefined {
  const lists = listsAmong(values);
  if (!lists) return undefined;
  const items = lists.flat();
  const fields = [...new Set(items.flatMap((item) => Object.keys(item)))].filter((f) => f.trim());
  if (fields.length === 0 || fields.length > MOST_FIELDS) return undefined;
  const owners = lists.flatMap((list, owner) => list.map(() => owner));
  items.length = owners.length = Math.min(items.length, Math.floor(MOST_CELLS / fields.length));

  const names = columnNames(fields);
  const guessed = fields.map((from, at) => {
    const cells = items.map((item): unknown =>
      Object.hasOwn(item, from) ? item[from] : undefined,
    );
    return guessColumn(names[at]!, from, cells, false);
  });
  const key = keyWithinLists(guessed, owners);
  if (!key) return undefined;
  return {
    list: column.options.from,
    name: column.name,
    columns: guessed.map((one) => one.column),
    key,
    items: items.length,
    mayBeLeftOut: values.includes(undefined),
  };
}

/** Undefined unless each value is a list of objects, as a child table reads it. */
function listsAmong(values: unknown[]): Row[][] | undefined {
  if (!values.some((value) => typeof value === 'object' && value !== null)) return undefined;
  const lists: Row[][] = [];
  for (const value of values) {
    const list = listOf(value, { key: [], takesValues: false }) ?? [];
    if (list instanceof InvalidValue || list.some((item) => item instanceof InvalidValue))
      return undefined;
    lists.push(list);
  }
  // One object in each row, such as an address, is no list.
  return values.some(Array.isArray) || lists.some(({ length }) => length > 1) ? lists : undefined;
}
