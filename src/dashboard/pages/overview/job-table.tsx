import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { decidingClock, GROUPS, shownState, troubleOf } from '../../data/standing';
import { RUN_FATE, type Freshness } from '../../data/types';
import { useQuery } from '../../data/use-query';
import { link } from '../../lib/address';
import { Allowance } from '../../parts/allowance';
import { Badge } from '../../parts/badge';
import { Progress } from '../../parts/progress';
import { Schedule } from '../../parts/schedule';
import { Due, FromNow } from '../../parts/when';
import { t } from '../../words';
import { Remark } from './remark';
import { Strip, STRIP_RUNS, type StripRun } from './strip';

const STRIPS = `query ($names: [String!]) {
  jobs(names: $names) { name recentRuns(first: ${STRIP_RUNS}) { ${RUN_FATE} createdAt } } }`;

interface Strips {
  jobs: { name: string; recentRuns: StripRun[] }[];
}

export function JobTable({ rows }: { rows: Freshness[] }): VNode {
  // Runs are the bulk of the page, so only those of the rows in view are asked for.
  const { data, outdated } = useQuery<Strips>(STRIPS, {
    names: rows.map(({ job }) => job.name).sort(),
  });
  const strips = useRef(new Map<string, StripRun[]>()).current;
  for (const { name, recentRuns } of data?.jobs ?? []) strips.set(name, recentRuns);
  return (
    <table class={`jobs ${outdated ? 'old-strips' : ''}`}>
      <thead>
        <tr>
          <th>{t.overview.state}</th>
          <th>{t.overview.job}</th>
          <th>{t.clocks.name.SUCCESS}</th>
          <th>{t.overview.allowance}</th>
          <th>{t.overview.recent}</th>
          <th>{t.job.nextRun}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <JobRow key={row.job.name} freshness={row} runs={strips.get(row.job.name)} />
        ))}
      </tbody>
    </table>
  );
}

function JobRow({ freshness, runs }: { freshness: Freshness; runs?: StripRun[] }): VNode {
  const { job, state, lastSuccessAt } = freshness;
  const trouble = troubleOf(freshness);
  const unscheduled =
    job.runsAfter.length === 0 ? t.job.byHand : t.job.after(job.runsAfter.join(', '));
  return (
    <tr class={trouble && `is-${trouble}`}>
      <td>
        <Badge of={shownState(freshness)} />
      </td>
      <th scope="row" class="prose">
        <a class="plain strong" href={link('jobs', job.name)}>
          {job.title}
        </a>
        {job.title !== job.name && <span class="name faint small"> {job.name}</span>}
        {trouble && state === 'PAUSED' && <span class="tag">{t.status.PAUSED}</span>}
        {job.silencedUntil && <span class="tag">{t.alerts.silenced}</span>}
        <Remark freshness={freshness} />
      </th>
      <td data-label={t.clocks.name.SUCCESS}>
        {lastSuccessAt ? <FromNow at={lastSuccessAt} /> : <span class="faint">{t.time.never}</span>}
      </td>
      <td data-label={t.overview.allowance}>
        <Allowance
          clock={decidingClock(freshness)}
          well={GROUPS.fresh(freshness)}
          late={state === 'LATE'}
          named
        />
      </td>
      <td data-label={t.overview.recent}>{runs && <Strip runs={runs} />}</td>
      <td data-label={t.job.nextRun}>
        {job.currentRun ? (
          <Progress run={job.currentRun} />
        ) : (
          <>
            {job.nextRunAt && <Due at={job.nextRunAt} />}
            <div class="faint small schedule">
              {job.schedule ? (
                <Schedule schedule={job.schedule} timezone={job.timezone} />
              ) : (
                unscheduled
              )}
            </div>
          </>
        )}
      </td>
    </tr>
  );
}
