import { isRecord } from '../../../support/json';
import { textOf } from '../../formats/signs';

const DEEPEST_SEARCH = 6;

/**
 * The value at a dotted path. A key may hold dots itself, as `@odata.nextLink` does. In a list, -1
 * is the last item, and in a list of links a name such as `next` is the link of that relation.
 */
export function valueAt(value: unknown, path: string): unknown {
  if (path === '') return value;
  if (typeof value !== 'object' || value === null) return undefined;
  for (let end = path.length; end > 0; end = path.lastIndexOf('.', end - 1)) {
    const found = valueAt(memberOf(value, path.slice(0, end)), path.slice(end + 1));
    if (found !== undefined) return found;
  }
  return undefined;
}

function memberOf(value: object, key: string): unknown {
  if (Object.hasOwn(value, key)) return (value as Record<string, unknown>)[key];
  if (!Array.isArray(value)) return relationOf(value) === key ? value : undefined;
  return key === '-1' ? value.at(-1) : value.find((link) => relationOf(link) === key);
}

/** What a link such as `{ rel: 'next', href }` leads to, as Atom, OGC and FHIR write it. */
export function relationOf(link: unknown): string | undefined {
  const isLink = isRecord(link) && ('href' in link || 'url' in link);
  return isLink ? textOf(link.rel ?? link.relation) : undefined;
}

export interface Field {
  path: string;
  key: string;
  value: unknown;
}

/** The fields of a reply that are in no list, the outermost first. */
export function fieldsOf(body: unknown): Field[] {
  const fields: Field[] = [];
  let level = [{ path: '', value: body }];
  for (let depth = 0; depth < DEEPEST_SEARCH; depth++) {
    const next = level.flatMap(({ path, value }) =>
      Object.entries(isRecord(value) ? value : {}).map(([key, inner]) => ({
        path: path ? `${path}.${key}` : key,
        key,
        value: inner,
      })),
    );
    for (const field of next) fields.push(field);
    level = next;
  }
  return fields;
}

/** The paths at which a reply has a list of objects. */
export function listsIn(body: unknown): string[] {
  return fieldsOf(body)
    .filter(({ value }) => Array.isArray(value) && isRecord(value[0]))
    .map(({ path }) => path);
}

export function countOf(value: unknown): number | undefined {
  const text = textOf(value) ?? '';
  return /^(\d{1,15}|\d{1,3}(,\d{3}){1,4})$/.test(text)
    ? Number(text.replaceAll(',', ''))
    : undefined;
}
