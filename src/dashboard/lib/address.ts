// The page's place and filters live after the #, so links work wherever the server is mounted.
import { Observed, useObserved } from './observed';

export interface Address {
  section: string;
  /** A job's name or a run's id. */
  item: string;
  filters: Record<string, string | undefined>;
}

function read(): Address {
  const [, section = '', item = '', query] =
    /^#\/([^/?]*)\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  // Unlike decodeURIComponent, this forgives a broken escape.
  const decoded = new URLSearchParams(`item=${item}`).get('item') ?? '';
  return { section, item: decoded, filters: Object.fromEntries(new URLSearchParams(query)) };
}

const address = new Observed(read());
addEventListener('hashchange', () => address.set(read()));

export const useAddress = (): Address => useObserved(address);

export function link(section: string, item = '', filters: Address['filters'] = {}): string {
  const given = Object.entries(filters).filter((entry): entry is [string, string] => !!entry[1]);
  const query = new URLSearchParams(given).toString();
  return `#/${section}${item && `/${encodeURIComponent(item)}`}${query && `?${query}`}`;
}

/** A link to this same page, with some filters changed. */
export function linkWith(changes: Address['filters']): string {
  const { section, item, filters } = read();
  return link(section, item, { ...filters, ...changes });
}

/** Changes filters without a step in the browser's history, as typing should. */
export function setFilters(changes: Address['filters']): void {
  history.replaceState(history.state, '', linkWith(changes));
  address.set(read());
}
