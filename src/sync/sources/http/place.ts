// Where a walk stands between two pages, as plain JSON, so that a later run can go on from there.
import type { PageAddress, PagingParams } from './paging';
import type { SavedTally } from './tally';

export type Place = {
  paging: PagingParams;
  /** The next page's link. What it repeats of the job's URL may be secret, and is left out. */
  url?: { path?: string; query: (string | { repeats: string })[] };
  mayBeLast?: boolean;
  tally: SavedTally;
};

const pairsOf = (url: URL): string[] => url.search.slice(1).split('&').filter(Boolean);
const decoded = (pair: string): [string, string] => [...new URLSearchParams(pair)][0] ?? ['', ''];

export function savedAddress({ url, paging }: PageAddress, home: URL): Omit<Place, 'tally'> {
  if (url.href === home.href) return { paging };
  const path = url.origin + url.pathname;
  const query = pairsOf(url).map((pair) => {
    const [name, value] = decoded(pair);
    return home.searchParams.get(name) === value ? { repeats: name } : pair;
  });
  return { paging, url: path === home.origin + home.pathname ? { query } : { path, query } };
}

export function addressAt({ url: saved, paging }: Place, home: URL): PageAddress {
  if (!saved) return { url: home, paging };
  const url = new URL(saved.path ?? home);
  url.search = saved.query
    .flatMap((pair) =>
      typeof pair === 'string'
        ? pair
        : (pairsOf(home).find((own) => decoded(own)[0] === pair.repeats) ?? []),
    )
    .join('&');
  return { url, paging };
}
