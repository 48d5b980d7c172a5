import type { ComponentChildren, VNode } from 'preact';
import type { Page } from '../data/types';
import { linkWith, useAddress } from '../lib/address';
import { historyEntry, noteInHistory } from '../lib/place';
import { t } from '../words';

/** Holds a list with its pager. The reader is taken to its top at each step. */
export function Paged({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="stack paged" tabIndex={-1}>
      {children}
    </div>
  );
}

interface Props {
  page: Page<unknown>;
  /** The filter that holds the cursor. */
  filter: string;
  note?: string | false;
}

/**
 * Steps through a connection. Its cursors only lead forward, so those of earlier pages are kept in
 * the browser's history. A page that was opened by a link has none, and offers the first instead.
 */
export function Pager({ page, filter, note }: Props): VNode | null {
  const { hasNextPage, endCursor } = page.pageInfo;
  const cursor = useAddress().filters[filter] ?? '';
  const { trail = [] } = historyEntry();
  if (!cursor && !hasNextPage) return null;

  function step(label: string, to: string, trail: string[]): VNode {
    const href = linkWith({ [filter]: to });
    function go(event: MouseEvent): void {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const list = (event.target as Element).closest<HTMLElement>('.paged, main');
      location.assign(href);
      noteInHistory({ trail });
      list?.focus({ preventScroll: true });
      list?.scrollIntoView();
    }
    return (
      <a class="button" href={href} onClick={go}>
        {label}
      </a>
    );
  }

  const previous = trail.at(-1);
  return (
    <footer class="pager">
      {note && <span class="faint">{note}</span>}
      {cursor && previous !== '' && step(t.pager.first, '', [])}
      {cursor && previous !== undefined && step(t.pager.previous, previous, trail.slice(0, -1))}
      {hasNextPage && step(t.pager.next, endCursor ?? '', [...trail, cursor])}
    </footer>
  );
}
