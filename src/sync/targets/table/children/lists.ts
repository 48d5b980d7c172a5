// Finds the list in a parent's row, in the shapes that sources give it.
import { isDate, isUint8Array } from 'node:util/types';
import type { Row } from '../../../../job/context';
import { isRecord } from '../../../../support/json';
import { findSourceName } from '../../../../data/columns/names';
import { InvalidValue } from '../../../../data/columns/value';
import { ExactNumber } from '../../../../data/columns/exact-number';
import { parseJson } from '../../../../data/columns/json';
import type { Rows } from '../../../pass/chunk';
import type { ColumnMap } from '../../../../data/table/column-map';

/** Undefined if the row doesn't have the field. That says nothing of its children. */
export type List = (Row | InvalidValue)[] | InvalidValue | undefined;

/** What a child table expects of an item. */
interface ItemForm {
  /** The source's names for the first column of its key. */
  key: readonly string[];
  /** A table that is nothing but its key takes a list of plain values, such as tags. */
  takesValues: boolean;
}

const NO_LIST = new InvalidValue('It is not a list.');
const NO_OBJECT = new InvalidValue('The item is not an object.');

/** One for each of the chunk's rows. `map` is the child table's. */
export function listsIn({ header, rows }: Rows, name: string, map: ColumnMap): List[] {
  const form = { key: map.columns[map.key[0]!]!.wanted, takesValues: map.columns.length === 1 };
  if (header) {
    const at = header.indexOf(findSourceName([name], header) ?? name);
    return (rows as unknown[][]).map((cells) => listOf(cells[at], form));
  }
  return (rows as Row[]).map((row) => {
    const field = Object.hasOwn(row, name) ? name : findSourceName([name], Object.keys(row));
    return field === undefined ? undefined : listOf(row[field], form);
  });
}

export function listOf(value: unknown, form: ItemForm): List {
  if (value === undefined) return undefined;
  if (value === null) return [];
  if (Array.isArray(value)) return value.map((item) => itemOf(item, form));
  if (typeof value === 'string') {
    if (value.trim() === '') return [];
    if (/^\s*[[{]/.test(value)) return parsed(value, form);
  }
  if (isObject(value)) {
    // XML puts its items in an element, <programs><program>…, and gives a lone one without a list.
    const fields = Object.keys(value);
    if (fields.length === 0) return [];
    const isItem = fields.length > 1 || findSourceName(form.key, fields) !== undefined;
    const inner: unknown = value[fields[0]!];
    if (!isItem && (typeof inner === 'object' || form.takesValues)) return listOf(inner, form);
  }
  const item = itemOf(value, form);
  return item instanceof InvalidValue ? NO_LIST : [item];
}

/** As a cell of a file has it, or a text column. */
function parsed(text: string, form: ItemForm): List {
  try {
    return listOf(parseJson(text, true), form);
  } catch {
    return new InvalidValue('It is not a list, nor valid JSON.');
  }
}

function itemOf(item: unknown, form: ItemForm): Row | InvalidValue {
  if (isObject(item)) return item;
  return form.takesValues && !Array.isArray(item) ? { [form.key[0]!]: item } : NO_OBJECT;
}

/** Not a value that happens to be an object. */
const isObject = (value: unknown): value is Row =>
  isRecord(value) && !(value instanceof ExactNumber || isDate(value) || isUint8Array(value));
