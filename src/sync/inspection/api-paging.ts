// Finds out for `add` how an API is paged. Each guess (paging-guesses.ts) is tried through the reader
// that the job will use, and is kept only if it starts with the rows of the first reply and goes on
// to others. If the reply says that more follow and no guess gets them, no job is written.
import type { IncomingHttpHeaders } from 'node:http';
import type { HttpOptions } from '../../job/sources/http';
import type { SampleRequest } from '../../protocol/inspection';
import { AccessError } from '../../requests/errors';
import { isRecord } from '../../support/json';
import { counted } from '../../support/words';
import { parseJson } from '../../data/columns/json';
import { parseXml } from '../formats/xml';
import { NAMED_AS_FILE } from '../sources/file/one-page';
import { ContentsReader } from '../sources/http/contents';
import type { Sign } from '../sources/http/envelope';
import { wordsOf } from '../sources/http/field-names';
import { rowText } from '../sources/http/fingerprint';
import { judgeLoneReply, saysEnd, signOfMore, signsIn, sizeInUrl } from '../sources/http/signs';
import { openSource } from '../sources/open';
import type { SourceRequest } from '../sources/source';
import * as guesses from './paging-guesses';
import type { FirstReply, Guess } from './paging-guesses';

export interface Download {
  url: URL;
  headers: IncomingHttpHeaders;
  text: string;
  isXml: boolean;
}

type Options = SampleRequest['options'];

/** The options of an `http` source that reads all of it, or undefined if it is just a file. */
export async function apiOptionsFor(
  download: Download,
  given: Options,
  request: SourceRequest,
): Promise<HttpOptions | undefined> {
  const first = firstReplyOf(download, given.items);
  if (!first) return undefined;
  if (!given.items && /^\s*\{/.test(download.text)) return given;
  if (given.paging === false || first.rows === 0) return undefined;

  const { signs, rows, url, service } = first;
  const { short, hint } = judgeLoneReply(signs, rows);
  const sign = signOfMore(signs, rows);
  const { count, inexact } = signs;
  if (service?.cap && count && (inexact ? count.value >= service.cap : count.value > service.cap)) {
    throw new Error(
      `The source has more than ${counted(service.cap, 'row')}, the most that ${service.name} gives for one query, so no job was written. ${service.advice}`,
    );
  }
  // A count that equals the rows while more follow is that of the page.
  const isTotal = count && (count.value > rows || (count.isTotal && count.value === rows && !sign));
  const base = { ...given, total: isTotal ? guesses.placeOf(count) : undefined };
  const trials = new Trials(first, base, request, sign ?? (short ? 'limit' : undefined));
  const isLast = !sign && saysEnd(signs, rows);
  const mayBeCut = !isLast && !NAMED_AS_FILE.test(url.pathname + url.search);
  const saysMore = (short ?? hint) !== undefined;
  const found =
    (await trials.firstThatWorks(guesses.knownPaging(first), true)) ??
    (await trials.firstThatWorks(guesses.pointerGuesses(first), false)) ??
    (await trials.byPosition(short || mayBeCut ? guesses.positionGuesses(first, saysMore) : []));
  if (found) return found;
  if (!short) return isLast ? base : undefined;
  throw new Error(
    `The reply is one page of ${counted(rows, 'row')}: ${short}. No usual way of asking gave the next page, so no job was written. Put the first page's parameter in the URL, as in ?page=1 or ?offset=0, or write an http() source with \`paging\` by hand. If this reply is all you want, add --whole.`,
  );
}

/** Undefined if `http` couldn't read it. The file's reader then says what is wrong. */
function firstReplyOf(download: Download, items: string | undefined): FirstReply | undefined {
  const { url, headers, text, isXml } = download;
  const reader = new ContentsReader({ items });
  try {
    const value = (isXml ? parseXml : parseJson)(text);
    const body = {
      url,
      headers,
      status: 200,
      value,
      bytes: 0,
      isXml,
      quote: () => '',
      redact: String,
    };
    const rows = reader.itemsIn(body, undefined);
    const envelope = reader.envelopeOf(body, rows);
    return { ...envelope, items: rows, signs: signsIn(envelope) };
  } catch {
    return undefined;
  }
}

class Trials {
  private readonly idField: string | undefined;
  private readonly firstRows: Set<string>;

  constructor(
    private readonly first: FirstReply,
    private readonly base: Options & Pick<HttpOptions, 'total'>,
    private readonly request: SourceRequest,
    /** What says that more rows follow, or that the reply ends just at a limit. */
    private readonly sign: Sign | 'limit' | undefined,
  ) {
    this.idField = guesses.idFieldOf(first.items);
    this.firstRows = new Set(this.idsOf(first.items));
  }

  /** `isSure`: the service is known to take these parameters, and they may change the rows' order. */
  async firstThatWorks(candidates: Guess[], isSure: boolean): Promise<HttpOptions | undefined> {
    for (const guess of candidates) {
      const options = this.optionsWith(guess);
      if (await this.works(options, isSure)) return options;
    }
    return undefined;
  }

  /** By the page number or offset in the URL or else by the first of `others` that the server obeys. */
  async byPosition(others: string[]): Promise<HttpOptions | undefined> {
    const { first } = this;
    const own = guesses.positionInUrl(first.url);
    for (const name of own ? [own] : others) {
      const isOffset = own ? !countsPages(own) : await this.takesOffset(name);
      if (isOffset === undefined) continue;
      const size = sizeInUrl(first.url);
      const candidates = [0, 1].map((start) => ({
        paging: isOffset
          ? { offset: name, ...size, start: start || undefined }
          : { page: name, ...size, start },
        more: guesses.moreFlagIn(first.signs),
      }));
      const found = await this.firstThatWorks(candidates, own !== undefined);
      if (found) return found;
    }
    return undefined;
  }

  /** At 2, an offset gives some of the first rows again, and a page number none. Undefined: it does nothing. */
  private async takesOffset(name: string): Promise<boolean | undefined> {
    const options = {
      ...this.base,
      total: undefined,
      params: { [name]: 2 },
      paging: false as const,
    };
    const [rows] = (await this.read(options))?.pages ?? [];
    if (!rows || rows.join() === [...this.firstRows].join()) return undefined;
    if (this.firstRows.size < 3) return !countsPages(name);
    return rows.some((row) => this.firstRows.has(row));
  }

  private async works(options: HttpOptions, isSure: boolean): Promise<boolean> {
    const read = await this.read(options);
    const [one, two] = read?.pages ?? [];
    if (!read || !one) return false;
    const given = new Set(one);
    if (!isSure && !one.some((row) => this.firstRows.has(row))) return false;
    if (two) return !two.some((row) => given.has(row));
    // With no second page it shows only that the paging does no harm, unless the first page grew.
    if (read.incomplete) return false;
    if (one.length > this.first.rows) return true;
    const { paging } = options;
    const byLink = paging === 'link' || (isRecord(paging) && 'next' in paging && !paging.cursor);
    const { sign } = this;
    if (!sign || sign === 'limit') return isSure || byLink;
    // A link that leads to nothing has kept its word. A count or a flag has not, and an empty page
    // may be what any unknown parameter gets.
    if (!('isLink' in sign)) return false;
    return byLink || !('saysNext' in sign && sign.saysNext);
  }

  /** The rows of the first two pages that have any. Undefined if the server refuses. */
  private async read(
    options: HttpOptions,
  ): Promise<{ pages: string[][]; incomplete?: string } | undefined> {
    // A file server may well refuse parameters that nothing spoke for, and that needs no second try.
    const retries = this.sign ? 1 : 0;
    const source = {
      kind: 'http' as const,
      url: this.first.url.href,
      options: { ...options, retries },
    };
    const { batches } = await openSource(source, { ...this.request, chunkSize: Infinity });
    const pages: string[][] = [];
    try {
      while (pages.length < 2) {
        const { done, value } = await batches.next();
        if (done) return { pages, incomplete: value?.incomplete };
        if (value.rows.length > 0) pages.push(this.idsOf(value.rows));
      }
      return { pages };
    } catch (error) {
      if (error instanceof AccessError && this.sign) throw error;
      return undefined;
    } finally {
      await batches.return(undefined);
    }
  }

  private optionsWith({ headers, total = this.base.total, ...guess }: Guess): HttpOptions {
    const all = headers ? { ...headers, ...this.base.headers } : this.base.headers;
    return { ...this.base, headers: all, total, ...guess };
  }

  /** By id where there is one, since a server may stamp each row with the time. */
  private idsOf(rows: unknown[]): string[] {
    const { idField } = this;
    return rows.map((row) => rowText(idField && isRecord(row) ? [row[idField]] : row));
  }
}

const countsPages = (name: string): boolean =>
  name === 'p' || (wordsOf(name).includes('page') && !wordsOf(name).includes('offset'));
