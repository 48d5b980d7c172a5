// Where a pass over an API stands, and whether a later run can go on from there. A position is
// saved with every chunk, so it names the part by its number and keeps no list of those done.
import { hash } from 'node:crypto';
import { inspect } from 'node:util';
import { AccessError, TransientError } from '../../../requests/errors';
import { messageOf } from '../../../support/errors';
import type { SourceRequest } from '../source';
import type { ApiClient, Page } from './client';
import { firstPageOf, type Place } from './pages';
import type { Part } from './parts';

/** As for a part that shrinks: in a small one, a few rows are no sign of anything. */
const FEWEST_ROWS_THAT_COUNT = 10;

/** How far one part has been read. Empty: not at all. */
export type PartPosition = {
  /** The page to ask for. Absent: the first. */
  place?: Place;
  /** How many of that page's rows were given already. */
  skip?: number;
  /** As last announced. */
  total?: number;
};

export type ApiPosition = PartPosition & {
  part: number;
  /** `askedHash` of the parts up to this one. */
  asked: string;
  /** The earlier parts that were not read whole. Only the first few have their reason. */
  broken: ([part: number] | [part: number, reason: string])[];
  /** The first few of them that had no rows. One is enough to make a mirror careful. */
  empty: number[];
};

/** How a run starts. */
export interface Start {
  /** Absent: at the beginning. */
  from?: ApiPosition;
  /** The page there. It has come or failed by now. */
  page: Promise<Page>;
  /** Why not at the position that was handed in. */
  whyAgain?: string;
}

/** Stands for what a part asks, and for all that the parts before it asked. It holds no secret. */
export async function askedHash(before: string, part: Part, client: ApiClient): Promise<string> {
  // Only a function can give another body in another run.
  const body = await client.bodyOf(part.url, {});
  const text = inspect([before, part.url.href, body], { depth: null, maxStringLength: null });
  return hash('sha256', text, 'base64').slice(0, 16);
}

/**
 * Asks for the run's first page. If the caller is refused, this throws: the run then ends before it
 * has begun a pass of its own, and so leaves any parked one as it is.
 */
export async function startOf(
  parts: readonly Part[],
  client: ApiClient,
  { position, context: { signal }, maxShrink = 1 }: SourceRequest,
): Promise<Start> {
  async function start(from?: ApiPosition, whyAgain?: string): Promise<Start> {
    const page = firstPageOf(parts[from?.part ?? 0]!.url, client, signal, from?.place);
    await page.catch((error: unknown) => {
      signal.throwIfAborted();
      if (error instanceof AccessError) throw error;
    });
    return { from, page, whyAgain };
  }
  if (position === undefined) return start();

  const from = position as ApiPosition;
  let asked = '';
  for (const part of parts.slice(0, from.part + 1)) asked = await askedHash(asked, part, client);
  if (asked !== from.asked) {
    return start(undefined, 'the URL, `params`, `body` or `each` now give other requests');
  }
  const resumed = await start(from);
  if (!from.place && !from.skip) return resumed;
  const whyAgain = await resumed.page.then(
    (page) => totalMoved(parts[from.part]!, from, page, maxShrink),
    (error: unknown) => {
      if (error instanceof TransientError) throw error;
      // A cursor may have expired.
      return `the page to go on from was refused (${messageOf(error)})`;
    },
  );
  if (!whyAgain) return resumed;
  const again = await start(undefined, whyAgain);
  // If the first page fails too, it is the service that is down, and what was read is kept.
  await again.page;
  return again;
}

function totalMoved(
  { name }: Part,
  { total: last, place }: PartPosition,
  { total: now }: Page,
  maxShrink: number,
): string | undefined {
  if (now === undefined) return undefined;
  const least = name === undefined ? 0 : FEWEST_ROWS_THAT_COUNT;
  const before = [last, place?.tally.lowest, place?.tally.highest].find((total) => {
    const moved = Math.abs(now - (total ?? now));
    return moved >= least && moved > maxShrink * (total ?? 0);
  });
  if (before === undefined) return undefined;
  const [from, to] = [before, now].map((total) => total.toLocaleString('en-US'));
  return `the total${name ? ` of ${name}` : ''} has moved from ${from} to ${to}, by more than maxShrink (${maxShrink})`;
}
