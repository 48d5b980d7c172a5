import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { setClock } from './data/clock';
import { goLive, refresh } from './data/live';
import type { Session } from './data/session';
import { FRESHNESS, type Freshness, type Instant } from './data/types';
import { useQuery } from './data/use-query';
import { useAddress } from './lib/address';
import { SECOND } from './lib/time';
import { AlertsPage } from './pages/alert-log';
import { ExplorerPage } from './pages/explorer';
import { JobPage } from './pages/job/page';
import { Overview } from './pages/overview/page';
import { RunPage } from './pages/run/page';
import { RunsPage } from './pages/runs';
import { Icon } from './parts/icon';
import { Loaded } from './parts/loaded';
import { useTab } from './parts/tab';
import { SECTIONS, TopBar } from './parts/top-bar';
import { t } from './words';
import { date } from './words/format';

const ALL_JOBS = `{ now starting freshness { ${FRESHNESS} } }`;

/** What every page shares. It watches all jobs, and so knows when the server is gone. */
export function Shell({ session }: { session: Session }): VNode {
  const { item, ...address } = useAddress();
  const section = SECTIONS.find((name) => name === address.section) ?? 'jobs';
  const { data, error, outdated } = useQuery<{
    now: Instant;
    starting: boolean;
    freshness: Freshness[];
  }>(ALL_JOBS);
  useLayoutEffect(() => goLive(session.token), [session]);
  useLayoutEffect(() => data && setClock(data.now), [data]);
  const doubt = error ? 'down' : outdated ? 'checking' : data?.starting ? 'starting' : undefined;
  // No subscription tells of the end of a start.
  useLayoutEffect(() => {
    const timer = data?.starting ? setTimeout(refresh, SECOND) : undefined;
    return () => clearTimeout(timer);
  }, [data]);
  useTab(item ? (section === 'runs' ? `#${item}` : item) : t.nav[section], data?.freshness, doubt);

  // A new page starts at its top, for eyes and for the keyboard alike.
  const main = useRef<HTMLElement>(null);
  const arrived = useRef(false);
  useLayoutEffect(() => {
    if (arrived.current) main.current?.focus({ preventScroll: true });
    arrived.current = true;
    scrollTo(0, 0);
  }, [section, item]);

  function page(): VNode {
    if (section === 'alerts') return <AlertsPage />;
    if (section === 'explorer') return <ExplorerPage />;
    if (section === 'runs') return item ? <RunPage key={item} id={item} /> : <RunsPage />;
    if (item) return <JobPage key={item} name={item} />;
    return <Loaded answer={{ data }}>{({ freshness }) => <Overview all={freshness} />}</Loaded>;
  }

  return (
    <>
      <TopBar session={session} section={section} doubt={doubt} />
      {doubt && (
        <p class="banner" role="alert">
          <Icon look={['triangle', 'warn']} />
          <span>
            <strong>
              {error?.code === 'UNREACHABLE'
                ? t.unreachable
                : (error?.message ?? t.link.about[doubt])}
            </strong>{' '}
            {data && doubt !== 'starting' && t.link.asOf(date(data.now, 'full'))}{' '}
            {error && t.link.retrying}
          </span>
        </p>
      )}
      <main ref={main} tabIndex={-1} class={doubt ? 'outdated' : ''}>
        {page()}
      </main>
    </>
  );
}
