import { hash } from 'node:crypto';
import { isRecord } from '../../../support/json';
import { looseName } from '../../../data/columns/names';
import type { SourceRequest } from '../source';

export interface Fingerprint {
  /** Equal for two pages that hold the same rows, in any order. */
  fingerprint: string;
  /** The rows' keys, if they tell the page's rows apart. */
  keys?: Set<string>;
}

/** Where the key tells rows apart it alone counts, since a server may stamp them with the time. */
export function fingerprintOf(
  items: unknown[],
  keyColumns: SourceRequest['keyColumns'] = [],
): Fingerprint {
  const keys = keysOf(items, keyFieldsOf(items, keyColumns));
  // One key that comes again is a row that shifted, and many rows of one key are its history.
  const distinct = new Set(keys);
  const tellsApart = items.length > 1 && distinct.size === items.length;
  const text = (tellsApart ? keys : items.map(rowText)).sort().join('\n');
  return { fingerprint: hash('sha1', text, 'base64'), keys: tellsApart ? distinct : undefined };
}

/** Whether one page holds different rows with one key, which no shift between pages explains. */
export function hasRivals(items: unknown[], keyColumns: SourceRequest['keyColumns'] = []): boolean {
  const fields = keyFieldsOf(items, keyColumns);
  if (fields.length === 0 || fields.length < keyColumns.length) return false;
  const { size } = new Set(keysOf(items, fields));
  return size < items.length && size < new Set(items.map(rowText)).size;
}

function keyFieldsOf(items: unknown[], keyColumns: readonly (readonly string[])[]): string[] {
  const wanted = keyColumns.flat().map(looseName);
  return Object.keys(isRecord(items[0]) ? items[0] : {})
    .filter((name) => wanted.includes(looseName(name)))
    .sort();
}

function keysOf(items: unknown[], fields: string[]): string[] {
  return items.map((item) => rowText(isRecord(item) && fields.map((name) => item[name])));
}

/** A row as text that is equal for equal rows. */
export function rowText(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    typeof item === 'bigint' ? String(item) : item,
  );
}
