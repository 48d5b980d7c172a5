// Reads one part page by page. A walker (numbered-pages.ts or linked-pages.ts) chooses each next
// page and the tally counts them. When the walker ends, the rows read are held against what the
// replies said, so that a part of the rows never passes for all.
import { counted } from '../../../support/words';
import type { SourceEnd } from '../source';
import { NoSuchPageError, type ApiClient, type Page } from './client';
import { fingerprintOf } from './fingerprint';
import { linkedPages } from './linked-pages';
import { numberedPages } from './numbered-pages';
import { withPageZero } from './page-zero';
import { firstParams, isNumbered, type PageAddress } from './paging';
import { capReached, judgeLoneReply, signInWords, signOfMore } from './signs';
import { addressAt, savedAddress, type Place } from './place';
import { Tally } from './tally';
import type { Steps, Walk } from './walk';

export type { Place };

export interface PagesRequest {
  client: ApiClient;
  /** The part's URL, with all parameters but those of paging. */
  home: URL;
  /** What `firstPageOf` gave, for the same `from`. */
  first: Page;
  signal: AbortSignal;
  /** Where an earlier run stopped. */
  from?: Place;
}

export interface WalkedPage {
  items: unknown[];
  /** Counted from 1, the pages of earlier runs included. */
  number: number;
  total?: number;
  /** About how much memory the items take. */
  bytes?: number;
  /** Where a later run could go on after this page. Absent: no page is known to follow. */
  next?: Place;
}

export type PagesEnd = Pick<SourceEnd, 'incomplete' | 'shifted' | 'paged' | 'hasRivals'>;

export async function firstPageOf(
  home: URL,
  client: ApiClient,
  signal: AbortSignal,
  from?: Place,
): Promise<Page> {
  const { paging } = client.style;
  let page: Page;
  try {
    page = await client.page({ ...startOf(home, client, from), home, signal });
  } catch (error) {
    if (!(error instanceof NoSuchPageError && from?.mayBeLast)) throw error;
    return { items: [], ...fingerprintOf([]), url: home };
  }
  if (from) return page;
  if (client.style.paging !== paging) return firstPageOf(home, client, signal);
  const { total } = client.style.options;
  if (total && page.total === undefined && page.items.length > 0 && !page.signs?.inexact) {
    const place = typeof total === 'string' ? `at '${total}'` : `in the header ${total.header}`;
    throw new Error(
      `GET ${page.url.href}: The reply has no count of rows ${place}. Correct \`total\`.`,
    );
  }
  return page;
}

export async function* walkPages(request: PagesRequest): AsyncGenerator<WalkedPage, PagesEnd> {
  const { client, home, first, from } = request;
  const over = new AbortController();
  const signal = AbortSignal.any([request.signal, over.signal]);
  const tally = new Tally(from?.tally);
  const walk = { client, home, first, start: startOf(home, client, from), tally, signal };
  const steps = stepsOf(walk);
  let last = first;
  let pagesWithRows = tally.pages;
  try {
    for (;;) {
      const { done, value } = await steps.next();
      if (done) {
        const verdict = tally.verdict(value ?? unreadAfter(last, walk));
        return { ...verdict, paged: pagesWithRows > 1, hasRivals: tally.hasRivals };
      }
      const { page, next, mayBeLast = false } = value;
      // Page 0 may be read last, and of course says that more follow.
      if (!value.isOutOfTurn) last = page;
      if (page.items.length > 0) pagesWithRows++;
      yield {
        items: page.items,
        number: tally.pages,
        total: tally.total,
        bytes: page.bytes,
        next: next && { ...savedAddress(next, home), mayBeLast, tally: tally.save() },
      };
      if (tally.overrun) return { incomplete: tally.overrun };
    }
  } finally {
    over.abort();
    await steps.return(undefined);
  }
}

function startOf(home: URL, client: ApiClient, from: Place | undefined): PageAddress {
  return from ? addressAt(from, home) : { url: home, paging: firstParams(client.style.paging) };
}

function stepsOf(walk: Walk): Steps {
  const { paging } = walk.client.style;
  if (!isNumbered(paging)) return linkedPages(walk, paging);
  return 'page' in paging && paging.start === undefined
    ? withPageZero(walk, paging)
    : numberedPages(walk, paging);
}

/** Why rows seem to be left after the last page, by signs that the job's options don't name. */
function unreadAfter({ signs, more }: Page, { client, tally }: Walk): string | undefined {
  const { paging, options } = client.style;
  if (!signs || paging === false) return undefined;
  const { read, pages, total, counted: count } = tally;
  const known = options.total === false ? false : total;
  const advice = signs.service?.cap && read >= signs.service.cap && signs.service.advice;
  const readOn = advice || 'Set `paging` to read on, or to false if this reply is all you want.';
  const onlyFirst = (though: string): string =>
    `Only the first page was read, with ${counted(read, 'row')}, though ${though}. ${readOn}`;
  if (paging === undefined && more !== false) {
    const { short, hint } = judgeLoneReply(signs, read, known);
    if (hint)
      client.warnOnce(
        `The reply has ${counted(read, 'row')} and may be one page of more, as ${hint}. ${readOn}`,
      );
    return short && onlyFirst(short);
  }
  const ended = `The pages ended after ${counted(read, 'row')}, though`;
  const capped = read === total ? undefined : capReached(signs, read);
  if (capped) return `${ended} ${capped}. ${readOn}`;
  if (pages === 1 && !isNumbered(paging) && more !== false) {
    const sign = signOfMore(signs, read, known);
    return sign && onlyFirst(signInWords(sign));
  }
  if (options.total === undefined && count && count.value > read)
    return `${ended} ${count.words}. Check \`paging\`, or set \`total: false\` if that doesn't count these rows.`;
  if (signs.more && options.more === undefined && !tally.hasAllAnnounced)
    return `${ended} ${signInWords(signs.more)}. Check \`paging\`, and set \`more\` to the flag that ends them.`;
  return undefined;
}
