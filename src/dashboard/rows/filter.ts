// A filter on rows, as the address holds it: a `column`, and either its text as `value`, or any
// other value as `json`.
import type { Row } from '../data/types';
import type { Address } from '../lib/address';

type Filters = Address['filters'];

/** Undefined if it isn't JSON. */
export function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function conditionIn({ column, value = '', json }: Filters): Row {
  if (!column) return {};
  const parsed = json === undefined ? undefined : readJson(json);
  return { [column]: parsed === undefined ? (json ?? value) : parsed };
}

/** The filter that finds a value exactly, from the first page on. */
export function filterFor(column: string | undefined, value?: unknown): Filters {
  const [text, json] = typeof value === 'string' ? [value] : [undefined, JSON.stringify(value)];
  return { column, value: text, json, from: undefined };
}
