import { inspect } from 'node:util';
import type { FieldOrHeader, HttpOptions } from '../../../job/sources/http';
import { rowRangeIn } from '../../../requests/row-range';
import { isRecord } from '../../../support/json';
import { listed } from '../../../support/words';
import type { Contents } from './api-style';
import { flagOf, isBlank, reportsError, textOf } from '../../formats/signs';
import type { Body } from './body';
import { envelopeOf, markIn, type Envelope } from './envelope';
import { failureIn } from './failure';
import { nextLinkIn } from './link-header';
import { signsIn } from './signs';
import { countOf, fieldsOf, listsIn, valueAt } from './paths';

/** As `items`, it says that the reply itself is the one row. */
export const WHOLE_REPLY = '.';
// An object of only these fields is a service's notice, not a row.
const NOTICE_FIELD =
  /^(message|msg|detail|details|code|status(_?code)?|title|type|info|note|reason)$|url$/i;

/** Finds rows, total and next page in a service's replies, where the job's options say they are. */
export class ContentsReader {
  /** Where an XML reply had its rows. An empty page has no such element to find. */
  private rowsPath?: string;

  constructor(private readonly options: HttpOptions) {}

  read(body: Body): Contents {
    if (body.status === 204) return { items: [] };
    const { paging, more } = this.options;
    const total = this.totalIn(body);
    const items = this.itemsIn(body, total);
    const envelope = this.envelopeOf(body, items);
    const failure = failureIn(envelope, body.redact, this.options.check !== undefined);
    if (failure) throw failure;
    const signs = signsIn(envelope);
    const next =
      typeof paging === 'object' && 'next' in paging ? nextAt(body, paging.next) : undefined;
    return {
      items,
      total: signs.inexact ? undefined : total,
      next: paging === 'link' ? nextLinkIn(body.headers.link) : next,
      base: contextUrlIn(body),
      more: more === undefined ? undefined : flagOf(valueAt(body.value, pathIn(body, more))),
      signs,
      bytes: body.bytes,
    };
  }

  itemsIn(body: Body, total: number | undefined): unknown[] {
    const { items = '' } = this.options;
    const path = this.rowsPath ?? pathIn(body, items);
    const value = valueAt(body.value, path);
    const isList = Array.isArray(value) && value.length > 0;
    if (!isList && this.saysNoRows(body, path)) return [];
    if (items === WHOLE_REPLY || (!items && !this.options.paging && isOneObject(body)))
      return [body.isXml ? Object.values(body.value as object)[0] : body.value];
    if (isList || (items && isOneRow(body, value))) {
      if (body.isXml) this.rowsPath = path;
      return [value].flat();
    }

    const lists = listsIn(body.value);
    if (items ? value !== undefined && isBlank(value) : Array.isArray(value)) return [];
    if (
      lists.length === 0 &&
      value === undefined &&
      (total === 0 || this.hasEmptyParent(body, path))
    )
      return [];
    const lack = items ? `The reply has no rows at '${items}'` : 'The reply is not a list of rows';
    const paths = listed(
      lists.map((list) => `'${list}'`),
      5,
    );
    throw new Error(
      `${lack}: ${body.quote()}.${paths && ` Set \`items\` to where they are: ${paths}.`}${items ? '' : " If the reply itself is the one row, set `items: '.'`."}`,
    );
  }

  /** Whether anything stands where `items` says. */
  holdsRows(body: Body): boolean {
    const { items } = this.options;
    return Boolean(items) && !isBlank(valueAt(body.value, pathIn(body, items!)));
  }

  /** Later pages may leave the total out, as OData's do. */
  totalIn(body: Body): number | undefined {
    const { total } = this.options;
    if (!total) return undefined;
    if (typeof total !== 'string' && /^content-range$/i.test(total.header))
      return rowRangeIn(body.headers)?.total;
    return countOf(valueIn(body, total));
  }

  /** For a reply without a list of rows: whether its service says that there are none. Throws if it is an error. */
  private saysNoRows(body: Body, path: string): boolean {
    const envelope = envelopeOf(body, path, 0);
    if (markIn(envelope, envelope.service?.noRows)) return true;
    const known = failureIn(envelope, body.redact, true);
    if (known) throw known;
    if (reportsError(body.value, body.isXml))
      throw new Error(`The reply is an error: ${body.quote()}.`);
    return false;
  }

  private hasEmptyParent(body: Body, path: string): boolean {
    if (!body.isXml || !path.includes('.')) return false;
    const parent = valueAt(body.value, pathIn(body, path.slice(0, path.lastIndexOf('.'))));
    return parent !== undefined && (isBlank(parent) || this.rowsPath !== undefined);
  }

  envelopeOf(body: Body, items: unknown[]): Envelope {
    const isOwnRow = this.options.items === WHOLE_REPLY || items[0] === body.value;
    const rowsPath = isOwnRow ? '' : (this.rowsPath ?? this.options.items ?? '');
    return envelopeOf(body, rowsPath, items.length);
  }
}

function valueIn(body: Body, place: FieldOrHeader): unknown {
  return typeof place === 'string'
    ? valueAt(body.value, pathIn(body, place))
    : body.headers[place.header.toLowerCase()];
}

/** OData's links are relative to its context URL. JSON-LD has a `@context` too, of another kind. */
function contextUrlIn({ value }: Body): string | undefined {
  return ['@odata.context', '@context', 'odata.metadata']
    .map((key) => textOf(valueAt(value, key)))
    .find((url) => url?.includes('$metadata'));
}

/** A record with values of its own, and with no list in it that could be the rows. */
function isOneObject({ isXml, value }: Body): boolean {
  if (isXml || !isRecord(value)) return false;
  const hasValues = Object.entries(value).some(
    ([key, field]) => typeof field !== 'object' && !NOTICE_FIELD.test(key),
  );
  const mayBeRows = (field: unknown): boolean =>
    Array.isArray(field) && (field.length === 0 || typeof field[0] === 'object');
  return hasValues && !fieldsOf(value).some((field) => mayBeRows(field.value));
}

/** In XML, the end of a path stands for the whole: `item` for `response.body.items.item`. */
function pathIn({ isXml, value }: Body, path: string): string {
  if (!isXml || valueAt(value, path) !== undefined) return path;
  return fieldsOf(value).find((field) => field.path.endsWith(`.${path}`))?.path ?? path;
}

/** An object around a list is the mark of a path that stops short. */
function isOneRow({ isXml }: Body, value: unknown): boolean {
  if (!isRecord(value) || isBlank(value)) return false;
  return isXml || !Object.values(value).some((field) => Array.isArray(field));
}

function nextAt(body: Body, place: FieldOrHeader): string | undefined {
  const value = valueIn(body, place);
  if (isBlank(value) || value === false) return undefined;
  const next = textOf(isRecord(value) ? (value.href ?? value.url ?? value['#text']) : value);
  // An XML element may keep its attributes on the last page, where it has no text.
  if (next !== undefined || body.isXml) return next;
  throw new Error(`${inspect(place)} holds no URL or cursor: ${body.quote()}.`);
}
