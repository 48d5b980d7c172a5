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
};

/** How a run starts. */
export interface Start {
  /** Absent: at the beginning. */
  from?: ApiPosition;
  /** The page there, if it has been asked for already. */
  page?: Page;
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

export async function startOf(
  parts: readonly Part[],
  client: ApiClient,
  { position, context: { signal }, maxShrink = 1 }: SourceRequest,
): Promise<Start> {
  if (position === undefined) return {};
  const from = position as ApiPosition;
  let asked = '';
  for (const part of parts.slice(0, from.part + 1)) asked = await askedHash(asked, part, client);
  const part = parts[from.part];
  if (!part || asked !== from.asked) {
    return { whyAgain: 'the URL, `params`, `body` or `each` now give other requests' };
  }
  if (!from.place && !from.skip) return { from };

  let whyAgain: string | undefined;
  try {
    const page = await firstPageOf(part.url, client, signal, from.place);
    whyAgain = totalMoved(part, from, page, maxShrink);
    if (!whyAgain) return { from, page };
  } catch (error) {
    if (error instanceof AccessError || error instanceof TransientError) throw error;
    signal.throwIfAborted();
    // A cursor may have expired.
    whyAgain = `the page to go on from was refused (${messageOf(error)})`;
  }
  // If the first page fails too, it is the service that is down, and what was read is kept.
  return { whyAgain, page: await firstPageOf(parts[0]!.url, client, signal) };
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
