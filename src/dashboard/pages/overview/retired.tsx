import type { VNode } from 'preact';
import type { Instant, NamedJob } from '../../data/types';
import { useQuery } from '../../data/use-query';
import { link } from '../../lib/address';
import { t } from '../../words';

const JOBS = '{ jobs(includeRetired: true) { name title retiredAt } }';

/** The way back to jobs that are no longer watched. */
export function Retired(): VNode | null {
  const { data } = useQuery<{ jobs: (NamedJob & { retiredAt: Instant | null })[] }>(JOBS);
  const retired = data?.jobs.filter(({ retiredAt }) => retiredAt !== null) ?? [];
  if (retired.length === 0) return null;
  return (
    <details class="faint">
      <summary>{t.overview.retired(retired.length)}</summary>
      <div class="links">
        {retired.map(({ name, title }) => (
          <a key={name} href={link('jobs', name)}>
            {title}
          </a>
        ))}
      </div>
    </details>
  );
}
