// A reply's envelope is all that it says beside its rows: its headers, and the values around the list.
import type { IncomingHttpHeaders } from 'node:http';
import { isRecord } from '../../../support/json';
import { ExactNumber } from '../../../data/columns/exact-number';
import { relationOf } from './paths';

/** Counted for each level, so that a large map beside the rows hides no field above it. */
export const MOST_FIELDS_A_LEVEL = 500;
const LONGEST_LIST_OF_LINKS = 20;
// Headers of HTTP itself, of browsers and of proxies, which never speak of pages.
const COMMON_HEADER =
  /^(accept|access-control|age|alt-svc|cache|cf|connection|content|cross-origin|date|etag|expires|keep-alive|last-modified|link|server|set-cookie|strict|vary|via|x-(amz-cf|cache|content|hits|middleware|nextjs|served|varnish|vercel))\b/;

/** One plain value, with the keys that lead to it. */
export interface EnvelopeField {
  steps: string[];
  value: unknown;
  inHeader?: boolean;
}

export interface Envelope {
  /** What was asked for. */
  url: URL;
  headers: IncomingHttpHeaders;
  fields: EnvelopeField[];
  /** The path to the rows, and how many there are. */
  rowsPath: string;
  rows: number;
}

/**
 * The plain values of a parsed reply, apart from those in its rows. Other lists are passed over,
 * with the objects that hold them, since what those say is about their own list.
 */
export function fieldsBeside(value: unknown, rowsPath: string): EnvelopeField[] {
  const fields: EnvelopeField[] = [];
  const seenAtDepth: number[] = [];
  const visit = (inner: unknown, steps: string[]): void => {
    const path = steps.join('.');
    const seen = (seenAtDepth[steps.length] = (seenAtDepth[steps.length] ?? 0) + 1);
    if (path === rowsPath || seen > MOST_FIELDS_A_LEVEL) return;
    if (typeof inner !== 'object' || inner === null || inner instanceof ExactNumber)
      return void fields.push({ steps, value: inner });
    const leadsToRows = path === '' || rowsPath.startsWith(`${path}.`);
    const links = (Array.isArray(inner) ? inner.slice(0, LONGEST_LIST_OF_LINKS) : [inner]).filter(
      relationOf,
    );
    if (!leadsToRows && links.length > 0) {
      for (const link of links as Record<string, unknown>[]) {
        const key = 'href' in link ? 'href' : 'url';
        fields.push({ steps: [...steps, relationOf(link)!, key], value: link[key] });
      }
    } else if (leadsToRows || (isRecord(inner) && !Object.values(inner).some(isListOfRows))) {
      for (const [key, member] of Object.entries(inner)) visit(member, [...steps, key]);
    }
  };
  visit(value, []);
  return fields;
}

function isListOfRows(value: unknown): boolean {
  return Array.isArray(value) && isRecord(value[0]) && !relationOf(value[0]);
}

export function headerFields(headers: IncomingHttpHeaders): EnvelopeField[] {
  return Object.entries(headers)
    .filter(([name]) => !COMMON_HEADER.test(name))
    .map(([name, value]) => ({ steps: [name], value, inHeader: true }));
}
