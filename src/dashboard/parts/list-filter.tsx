import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Instant, NamedJob } from '../data/types';
import { useQuery } from '../data/use-query';
import { linkWith, setFilters, useAddress } from '../lib/address';
import { t } from '../words';
import type { Chip } from './chips';
import type { Look } from './icon';
import { instantOf, TimeField } from './time-field';

const JOBS = '{ jobs(includeRetired: true) { name title } }';

/** The job and the times that the address asks for. */
export function useListFilter(): { job?: string; since?: Instant; until?: Instant } {
  const { job, since, until } = useAddress().filters;
  return { job, since: instantOf(since), until: instantOf(until) };
}

interface Choice<Value> {
  label: string;
  look: Look;
  values: Value[];
}

/** Chips of which several may be on. The address lists their values under `filter`. */
export function useChoices<Value extends string>(
  filter: string,
  choices: Choice<Value>[],
): { chips: Chip[]; chosen: Value[] | undefined } {
  const asked = useAddress().filters[filter]?.split(',') ?? [];
  const chosen = choices.flatMap(({ values }) => values).filter((value) => asked.includes(value));
  const href = (values: Value[]): string => linkWith({ [filter]: values.join(), after: undefined });
  const chips = choices.map(({ label, look, values }) => {
    const others = chosen.filter((value) => !values.includes(value));
    const current = others.length < chosen.length;
    return { label, look, current, href: href(current ? others : [...others, ...values]) };
  });
  const all = { label: t.all, href: href([]), current: chosen.length === 0 };
  return { chips: [all, ...chips], chosen: all.current ? undefined : chosen };
}

/** Narrows runs or alerts to a job, and to a span of time. Each field applies at once. */
export function ListFilter({ withJob }: { withJob: boolean }): VNode {
  const chosen = useListFilter();
  const none = { job: undefined, since: undefined, until: undefined, after: undefined };
  return (
    <div class="buttons">
      {withJob && <JobChoice chosen={chosen.job} />}
      {(['since', 'until'] as const).map((name) => (
        <TimeField
          key={name}
          label={t.filter[name]}
          time={chosen[name]}
          onChange={(time) => setFilters({ [name]: time, after: undefined })}
        />
      ))}
      {Object.values(chosen).some(Boolean) && <a href={linkWith(none)}>{t.filter.clear}</a>}
    </div>
  );
}

/** The browser finds a job by its name or its title, and shows both. */
function JobChoice({ chosen = '' }: { chosen?: string }): VNode {
  const { jobs = [] } = useQuery<{ jobs: NamedJob[] }>(JOBS, {}, 'once').data ?? {};
  const [text, setText] = useState(chosen);
  useLayoutEffect(() => setText(chosen), [chosen]);
  useLayoutEffect(() => {
    const isChoice = text === '' || jobs.some(({ name }) => name === text);
    if (isChoice && text !== chosen) setFilters({ job: text, after: undefined });
  }, [text, jobs.length]);
  return (
    <>
      <input
        type="search"
        list="job-names"
        autocomplete="off"
        aria-label={t.overview.job}
        placeholder={t.filter.allJobs}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onBlur={() => jobs.length > 0 && setText(chosen)}
      />
      <datalist id="job-names">
        {jobs.map(({ name, title }) => (
          <option key={name} value={name} label={title === name ? name : `${title} (${name})`} />
        ))}
      </datalist>
    </>
  );
}
