// What a parsed reply says, in the spellings that services use.
import { isRecord } from '../../support/json';

/** Nothing, in each of its spellings. */
export function isBlank(value: unknown): boolean {
  if (value == null) return true;
  if (typeof value === 'string') return value.trim() === '';
  return typeof value === 'object' && Object.keys(value).length === 0;
}

/** A string or a number as text. */
export function textOf(value: unknown): string | undefined {
  const isText =
    typeof value === 'string' || typeof value === 'number' || typeof value === 'bigint';
  return isText ? String(value).trim() || undefined : undefined;
}

export function flagOf(value: unknown): boolean | undefined {
  const text = typeof value === 'boolean' ? String(value) : (textOf(value) ?? '');
  if (/^(true|1|y|yes)$/i.test(text)) return true;
  return /^(false|0|n|no)$/i.test(text) ? false : undefined;
}

/** The usual marks of an error that came with status 200. */
export function reportsError(value: unknown, isXml = false): boolean {
  const outer = isXml && isRecord(value) ? [value, ...Object.values(value)] : [value];
  return outer.filter(isRecord).some(({ error, errors, success, ok, status }) => {
    const described = [error, errors].some((words) => !isBlank(words) && flagOf(words) !== false);
    const denied = flagOf(success) === false || flagOf(ok) === false;
    return described || denied || /^(error|fail(ed|ure)?)$/i.test(textOf(status) ?? '');
  });
}

/** So many of a list's first items show what kind of list it is. */
export const ITEMS_THAT_TELL = 3;

/**
 * Items that each have one field, no two the same, are not rows but the fields of one record, as in
 * `[{ head }, { row }]`. `fields` has the names in each item.
 */
export function isRecordAsList(fields: readonly (readonly string[])[]): boolean {
  return (
    fields.every(({ length }) => length === 1) && new Set(fields.flat()).size === fields.length
  );
}
