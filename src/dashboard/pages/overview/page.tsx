import type { VNode } from 'preact';
import { GROUPS, troubleFirst, type Group } from '../../data/standing';
import type { Freshness } from '../../data/types';
import { linkWith, setFilters, useAddress } from '../../lib/address';
import { Chips } from '../../parts/chips';
import { LOOKS, TROUBLE_LOOKS, type Look } from '../../parts/icon';
import { t } from '../../words';
import { number } from '../../words/format';
import { ChannelWarning } from '../channels';
import { Headline } from './headline';
import { Holds } from './holds';
import { JobTable } from './job-table';
import { Retired } from './retired';
import { Search } from './search';

const PAGE_SIZE = 50;

const GROUP_LOOKS: Record<Group, Look> = {
  ...TROUBLE_LOOKS,
  parked: LOOKS.PARKED,
  running: LOOKS.RUNNING,
  pending: LOOKS.PENDING,
  paused: LOOKS.PAUSED,
  fresh: LOOKS.FRESH,
};

// File names from a Mac spell Hangul in pieces, and keyboards don't.
const folded = (text: string): string => text.normalize().toLowerCase();

function matches({ job }: Freshness, search: string): boolean {
  const text = folded(`${job.name} ${job.title} ${job.dataset}`);
  return folded(search)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function Overview({ all }: { all: Freshness[] }): VNode {
  const { show, q = '', page: asked } = useAddress().filters;
  const groups = Object.keys(GROUPS) as Group[];
  const group = groups.find((name) => name === show);
  const found = all.filter((freshness) => matches(freshness, q));
  const shown = troubleFirst(group ? found.filter(GROUPS[group]) : found);
  const pages = Math.ceil(shown.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(Math.floor(Number(asked)) || 1, pages));
  const from = (page - 1) * PAGE_SIZE;
  const rows = shown.slice(from, from + PAGE_SIZE);

  const chips = [undefined, ...groups]
    .map((name) => ({
      label: name ? t.groups[name] : t.all,
      look: name && GROUP_LOOKS[name],
      count: name ? found.filter(GROUPS[name]).length : found.length,
      href: linkWith({ show: name, page: undefined }),
      current: name === group,
    }))
    .filter(({ look, count, current }) => !look || count > 0 || current);
  const step = (to: number, label: string): VNode => (
    <a class="button" href={linkWith({ page: `${to}` })} onClick={() => scrollTo(0, 0)}>
      {label}
    </a>
  );

  return (
    <>
      <Headline all={all} />
      <Holds all={all} />
      <ChannelWarning />
      {all.length > 0 && (
        <>
          <div class="toolbar">
            <Chips label={t.overview.state} chips={chips} />
            <Search text={q} onChange={(text) => setFilters({ q: text, page: undefined })} />
          </div>
          <div class="card">
            {rows.length > 0 ? <JobTable rows={rows} /> : <p class="empty">{t.overview.noMatch}</p>}
            {pages > 1 && (
              <footer class="pager">
                <span class="faint">
                  {t.pager.range(
                    number(from + 1),
                    number(from + rows.length),
                    number(shown.length),
                  )}
                </span>
                {page > 1 && step(page - 1, t.pager.previous)}
                {page < pages && step(page + 1, t.pager.next)}
              </footer>
            )}
          </div>
        </>
      )}
      <Retired />
    </>
  );
}
