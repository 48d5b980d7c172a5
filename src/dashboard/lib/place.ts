// Back and Forward return to where the reader was. The browser can't see to that, since a page's
// content comes some time after its address. So each entry of the history gets an id, its place is
// noted when it is left, and is restored once the page has grown tall enough again.

import { SECOND } from './time';

const PATIENCE_MS = 10 * SECOND;

interface Place {
  scrollY: number;
  /** The link that had the focus. */
  href?: string | null;
}

interface Entry {
  id?: number;
  /** The cursors of the pages before this one, for Previous. The first page's is empty. */
  trail?: string[];
}

const places = new Map<number, Place>();

export const historyEntry = (): Entry => (history.state ?? {}) as Entry;

export const noteInHistory = (change: Entry): void =>
  history.replaceState({ ...historyEntry(), ...change }, '');

function entryId(): number {
  const { id = Math.random() } = historyEntry();
  noteInHistory({ id });
  return id;
}

function returnTo(place: Place, signal: AbortSignal): void {
  const growth = new ResizeObserver(restore);
  function restore(): void {
    scrollTo(0, place.scrollY);
    if (!place.href) return;
    const link = document.querySelector<HTMLElement>(`main a[href="${CSS.escape(place.href)}"]`);
    link?.focus({ preventScroll: true });
  }
  growth.observe(document.body);
  requestAnimationFrame(restore);
  signal.addEventListener('abort', () => growth.disconnect());
}

export function keepPlaces(): void {
  history.scrollRestoration = 'manual';
  let current = entryId();
  let returning = new AbortController();
  // From the reader's first move on, the place is theirs to choose.
  for (const event of ['wheel', 'pointerdown', 'keydown']) {
    addEventListener(event, () => returning.abort(), { passive: true });
  }
  // This comes before hashchange, so the page that is being left is still on show.
  addEventListener('popstate', () => {
    returning.abort();
    places.set(current, { scrollY, href: document.activeElement?.getAttribute('href') });
    current = entryId();
    const place = places.get(current);
    returning = new AbortController();
    if (!place) return;
    returnTo(place, returning.signal);
    setTimeout(returning.abort.bind(returning), PATIENCE_MS);
  });
}
