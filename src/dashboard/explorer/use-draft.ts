// The editor and the address hold the same text. Typing reaches the address after a pause, or at
// once when the editor is left. An address that changes by a link, or by Back, reaches the editor.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { setFilters, useAddress } from '../lib/address';

// Browsers refuse a page that rewrites its address at every key.
const SAVE_AFTER_MS = 400;

export interface Draft {
  query: string;
  variables: string;
}

export const isSame = (a: Draft, b: Draft): boolean =>
  a.query === b.query && a.variables === b.variables;

interface Drafting {
  draft: Draft;
  edit: (change: Partial<Draft>) => void;
  /** Writes it to the address now. */
  save: () => void;
}

export function useDraft(firstQuery: string): Drafting {
  const { query = '', variables = '' } = useAddress().filters;
  const [draft, setDraft] = useState({ query: query || firstQuery, variables });
  const saved = useRef({ query, variables });

  function save(): void {
    // The editor is also left when its page is.
    if (isSame(draft, saved.current) || !location.hash.startsWith('#/explorer')) return;
    saved.current = draft;
    setFilters({ ...draft });
  }

  useLayoutEffect(() => {
    if (isSame(saved.current, { query, variables })) return;
    saved.current = { query, variables };
    setDraft({ query: query || firstQuery, variables });
  }, [query, variables]);
  useLayoutEffect(() => {
    const timer = setTimeout(save, SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  return { draft, edit: (change) => setDraft((last) => ({ ...last, ...change })), save };
}
