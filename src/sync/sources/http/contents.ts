import type { HttpOptions } from '../../../job/sources/http';
import { isRecord } from '../../../support/json';
import { listed } from '../../../support/words';
import type { Contents } from './api-style';
import { flagOf, isBlank, reportsError, textOf } from '../../formats/signs';
import type { Body } from './body';
import { nextLinkIn } from './link-header';
import { countOf, fieldsOf, listsIn, valueAt } from './paths';

const POINTS_TO_MORE =
  /^((@?odata\.|_*)next(_?page)?(_?(link|url|cursor|token))?|has_?(more|next(_?page)?)|exceededTransferLimit)$/i;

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
    const link = nextLinkIn(body.headers.link);
    const next =
      typeof paging === 'object' && 'next' in paging ? nextAt(body, paging.next) : undefined;
    return {
      items,
      total,
      next: paging === 'link' ? link : next,
      more: more === undefined ? undefined : flagOf(valueAt(body.value, pathIn(body, more))),
      unfollowed: link ? 'the Link header' : this.pointerIn(body),
    };
  }

  itemsIn(body: Body, total: number | undefined): unknown[] {
    const { items = '' } = this.options;
    const path = this.rowsPath ?? pathIn(body, items);
    const value = valueAt(body.value, path);
    const isList = Array.isArray(value) && value.length > 0;
    if (!isList && reportsError(body.value, body.isXml))
      throw new Error(`The reply is an error: ${body.quote()}.`);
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
      `${lack}: ${body.quote()}.${paths && ` Set \`items\` to where they are: ${paths}.`}`,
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
    if (total === undefined) return undefined;
    return countOf(
      typeof total === 'string'
        ? valueAt(body.value, pathIn(body, total))
        : body.headers[total.header.toLowerCase()],
    );
  }

  private hasEmptyParent(body: Body, path: string): boolean {
    if (!body.isXml || !path.includes('.')) return false;
    const parent = valueAt(body.value, pathIn(body, path.slice(0, path.lastIndexOf('.'))));
    return parent !== undefined && (isBlank(parent) || this.rowsPath !== undefined);
  }

  private pointerIn(body: Body): string | undefined {
    const rows = `${this.rowsPath ?? this.options.items}.`;
    const pointer = fieldsOf(body.value).find(
      ({ path, key, value }) =>
        POINTS_TO_MORE.test(key) &&
        !path.startsWith(rows) &&
        !isBlank(value) &&
        flagOf(value) !== false,
    );
    return pointer && `'${pointer.path}'`;
  }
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

function nextAt(body: Body, path: string): string | undefined {
  const value = valueAt(body.value, pathIn(body, path));
  if (isBlank(value) || value === false) return undefined;
  const next = textOf(isRecord(value) ? value.href : value);
  if (next === undefined) throw new Error(`'${path}' holds no URL or cursor: ${body.quote()}.`);
  return next;
}
