import type { VNode } from 'preact';
import type { Instant, NamedJob } from '../data/types';
import { useQuery } from '../data/use-query';
import { linkWith, useAddress } from '../lib/address';
import { MINUTE } from '../lib/time';
import { t } from '../words';

const JOBS = '{ jobs(includeRetired: true) { name title } }';

function instantOf(text: string | undefined): Instant | undefined {
  const time = Date.parse(text ?? '');
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

/** As a datetime-local field takes it. */
function localTime(instant: Instant): string {
  const time = new Date(instant);
  return new Date(+time - time.getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
}

/** The job and the times that the address asks for. Times are in UTC there, so a link travels. */
export function useListFilter(): { job?: string; since?: Instant; until?: Instant } {
  const { job, since, until } = useAddress().filters;
  return { job, since: instantOf(since), until: instantOf(until) };
}

/** Narrows runs or alerts to a job, and to a span of time. */
export function ListFilter({ withJob }: { withJob: boolean }): VNode {
  const chosen = useListFilter();
  const { job, since, until } = chosen;
  const href = (filters: typeof chosen): string =>
    linkWith({ job: filters.job, since: filters.since, until: filters.until, after: undefined });
  return (
    <form
      key={JSON.stringify(chosen)}
      class="buttons"
      onSubmit={(event) => {
        event.preventDefault();
        const form = Object.fromEntries(new FormData(event.currentTarget)) as typeof chosen;
        location.assign(
          href({ ...form, since: instantOf(form.since), until: instantOf(form.until) }),
        );
      }}
    >
      {withJob && <JobChoice chosen={job} />}
      {(['since', 'until'] as const).map((name) => (
        <label key={name} class="inline">
          {t.filter[name]}
          <input
            name={name}
            type="datetime-local"
            defaultValue={chosen[name] && localTime(chosen[name])}
          />
        </label>
      ))}
      <button>{t.filter.apply}</button>
      {(job ?? since ?? until) && <a href={href({})}>{t.filter.clear}</a>}
    </form>
  );
}

function JobChoice({ chosen = '' }: { chosen?: string }): VNode {
  const { jobs = [] } = useQuery<{ jobs: NamedJob[] }>(JOBS, {}, 'once').data ?? {};
  const titles = new Map([
    ['', t.filter.allJobs],
    ...jobs.map(({ name, title }) => [name, title] as const),
  ]);
  return (
    <select name="job" class="narrow" aria-label={t.overview.job}>
      {[...new Set([...titles.keys(), chosen])].map((name) => (
        <option key={name} value={name} selected={name === chosen}>
          {titles.get(name) ?? name}
        </option>
      ))}
    </select>
  );
}
