// A reply's envelope is all that it says beside its rows: its headers, and the values around the list.
import type { IncomingHttpHeaders } from 'node:http';
import { KNOWN_SERVICES, type KnownService, type Marks } from '../../../requests/known-services';
import { isRecord } from '../../../support/json';
import { ExactNumber } from '../../../data/columns/exact-number';
import { ITEMS_THAT_TELL, isRecordAsList } from '../../formats/signs';
import { relationOf } from './paths';

/** Counted for each level, so that a large map beside the rows hides no field above it. */
export const MOST_FIELDS_A_LEVEL = 500;
const LONGEST_LIST_OF_LINKS = 20;

/** One plain value of an envelope. */
export interface Sign<Value = unknown> {
  /** A dotted path, or a header's name. */
  path: string;
  inHeader?: boolean;
  value: Value;
}

export interface EnvelopeField extends Sign {
  /** The keys that lead to it, from where its path leaves that of the rows. */
  steps: string[];
  /** It stands beside another list, so what it says of pages is about that one. */
  ofOtherList?: boolean;
}

export interface Envelope {
  /** What was asked for. */
  url: URL;
  headers: IncomingHttpHeaders;
  /** Those of the body, then the headers. */
  fields: EnvelopeField[];
  service?: KnownService;
  /** The path to the rows, and how many there are. */
  rowsPath: string;
  rows: number;
}

export function envelopeOf(
  { url, headers, value }: Pick<Envelope, 'url' | 'headers'> & { value: unknown },
  rowsPath: string,
  rows: number,
): Envelope {
  const fields: EnvelopeField[] = [
    ...fieldsBeside(value, rowsPath),
    // A vendor's prefix, as in `X-WP-Total`, is no part of a header's meaning.
    ...Object.entries(headers).map(([path, text]) => ({
      ...{ path, value: text, inHeader: true },
      steps: [path.replace(/^x-\w\w-/, '')],
    })),
  ];
  const service = KNOWN_SERVICES.find(
    ({ marks, path }) => markIn({ fields }, marks) ?? path?.test(url.pathname),
  );
  return { url, headers, fields, service, rowsPath, rows };
}

/** The first field that bears one of the marks. */
export function markIn({ fields }: Pick<Envelope, 'fields'>, marks: Marks = {}): Sign | undefined {
  const wanted = Object.entries(marks);
  return fields.find(({ path, value }) =>
    wanted.some(
      ([end, pattern]) =>
        (path === end || path.endsWith(`.${end}`)) && pattern.test(String(value).trim()),
    ),
  );
}

/** The plain values of a parsed reply, apart from those in its rows and in other lists of rows. */
function fieldsBeside(value: unknown, rowsPath: string): EnvelopeField[] {
  const fields: EnvelopeField[] = [];
  const seenAtDepth: number[] = [];
  const visit = (inner: unknown, keys: string[], steps: string[], ofOtherList: boolean): void => {
    const path = keys.join('.');
    const seen = (seenAtDepth[keys.length] = (seenAtDepth[keys.length] ?? 0) + 1);
    if (path === rowsPath || seen > MOST_FIELDS_A_LEVEL) return;
    if (typeof inner !== 'object' || inner === null || inner instanceof ExactNumber)
      return void fields.push({ path, steps, value: inner, ofOtherList });
    const leadsToRows = path === '' || rowsPath.startsWith(`${path}.`);
    const holdsOtherList = !leadsToRows && Object.values(inner).some(isListOfRows);
    for (const [key, member] of leadsToRows ? Object.entries(inner) : membersOf(inner, path))
      visit(
        member,
        [...keys, key],
        leadsToRows ? [key] : [...steps, key],
        ofOtherList || holdsOtherList,
      );
  };
  visit(value, [], [], false);
  return fields;
}

/** A link goes by its relation. Of a list, only what is no list of rows is looked into. */
function membersOf(value: object, path: string): [string, unknown][] {
  const items: unknown[] = Array.isArray(value) ? value.slice(0, LONGEST_LIST_OF_LINKS) : [value];
  const links = items.filter(isRecord).filter(relationOf);
  if (links.length > 0)
    return links.map((link) => [
      relationOf(link)!,
      'href' in link ? { href: link.href } : { url: link.url },
    ]);
  if (!Array.isArray(value)) return Object.entries(value);
  if (/(error|warning)s?$/i.test(path)) return Object.entries(items.slice(0, 1));
  return isListOfRows(value) || !isRecord(value[0]) ? [] : Object.entries(items);
}

function isListOfRows(value: unknown): boolean {
  if (!Array.isArray(value) || !isRecord(value[0]) || relationOf(value[0])) return false;
  const fields = value.slice(0, ITEMS_THAT_TELL).map((item: unknown) => Object.keys(item ?? {}));
  return !isRecordAsList(fields);
}
