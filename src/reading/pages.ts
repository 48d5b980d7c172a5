// All the pages of one request are read together, from one snapshot, and share a budget in bytes.
// Each may take half of what is left, so that the later ones get shorter instead of nothing. A page
// is paid for as often as the answer repeats it.
import { AnswerTooLarge, type AnyPage, type PageRequest } from '../protocol/rows';
import type { DataStore } from '../data/stores/store';
import type { Inspect } from './inspection';
import { tableChanges } from './journal/changes';
import { MIB } from './page-size';
import { mayTakeOneStatement, NeedsSnapshot, readRows } from './rows';

const BYTES_A_REQUEST = 16 * MIB;

/** `spent` is what the request's earlier pages have taken. */
export function readPages(
  store: DataStore,
  { pages, spent }: { pages: PageRequest[]; spent: number },
  inspect: Inspect,
): Promise<AnyPage[]> {
  async function readAll(atOnce = false): Promise<AnyPage[]> {
    const answers: AnyPage[] = [];
    for (const request of pages) {
      const left = BYTES_A_REQUEST - spent;
      if (left <= 0) throw tooLarge();
      const mostBytes = Math.floor(left / 2 / request.copies);
      const page = await ('rows' in request
        ? readRows(store, request.view, { ...request.rows, mostBytes, atOnce }, inspect)
        : tableChanges(store, { ...request.changes, mostBytes }, inspect));
      // A plain request gets one row however large, or nobody could page past that row.
      const isPlain = spent === 0 && request.copies === 1;
      spent += page.bytes * request.copies;
      if (spent > BYTES_A_REQUEST && !isPlain) throw tooLarge();
      answers.push(page);
    }
    return answers;
  }
  const [only] = pages;
  const isSimple = pages.length === 1 && 'rows' in only! && mayTakeOneStatement(only.rows);
  if (!isSimple) return store.snapshot(readAll);
  return readAll(true).catch((error: unknown) => {
    if (error instanceof NeedsSnapshot) return store.snapshot(readAll);
    throw error;
  });
}

function tooLarge(): Error {
  return new AnswerTooLarge(
    `The answer would hold more than ${BYTES_A_REQUEST / MIB} MiB of rows. Ask for one page a request.`,
  );
}
