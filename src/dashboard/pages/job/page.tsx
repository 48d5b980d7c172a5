import type { VNode } from 'preact';
import { isAdmin } from '../../data/session';
import { useQuery } from '../../data/use-query';
import { link, useAddress } from '../../lib/address';
import { Facts } from '../../parts/facts';
import { JobLinks } from '../../parts/job-links';
import { Loaded } from '../../parts/loaded';
import { Paged } from '../../parts/pager';
import { RunList } from '../../parts/run-list';
import { Schedule } from '../../parts/schedule';
import { Due } from '../../parts/when';
import { t } from '../../words';
import { ActionLog } from './action-log';
import { Clocks } from './clocks';
import { Controls } from './controls';
import { Plots } from './plots';
import { JOB, versionOf, type Job, type JobAnswer, type WholeFreshness } from './query';
import { RhythmPanel } from './rhythm';
import { Rows } from './rows';
import { Standing } from './standing';
import { Timeline } from './timeline';

export function JobPage({ name }: { name: string }): VNode {
  return (
    <Loaded answer={useQuery<JobAnswer>(JOB, { name })}>
      {({ jobs: [job], freshness: [freshness] }) =>
        job ? <JobView job={job} freshness={freshness} /> : <h1>{t.job.unknown(name)}</h1>
      }
    </Loaded>
  );
}

interface Props {
  job: Job;
  freshness: WholeFreshness | undefined;
}

function JobView({ job, freshness }: Props): VNode {
  const { table, upstream, downstream, schedule } = job;
  return (
    <>
      <div class="toolbar">
        <h1>{job.title}</h1>
        {isAdmin() && <Controls job={job} />}
      </div>
      <Facts
        facts={[
          [t.overview.job, <code>{job.name}</code>],
          [t.job.kind, t.job.kinds[job.kind]],
          [t.job.table, table && <code>{table.name}</code>],
          [t.job.schedule, schedule && <Schedule schedule={schedule} timezone={job.timezone} />],
          [t.job.upstream, upstream.length > 0 && <JobLinks jobs={upstream} />],
          [t.job.downstream, downstream.length > 0 && <JobLinks jobs={downstream} />],
          [t.job.nextRun, job.nextRunAt && <Due at={job.nextRunAt} />],
        ]}
      />
      <Standing job={job} freshness={freshness} />
      {freshness && <Clocks freshness={freshness} />}
      <RhythmPanel
        rhythm={freshness?.rhythm}
        stalls={job.stalls}
        stale={freshness?.cause === 'RHYTHM'}
      />
      <Plots name={job.name} version={versionOf(job)} />
      <Tabs job={job} />
    </>
  );
}

function Tabs({ job }: { job: Job }): VNode {
  const { table } = job;
  const views = {
    timeline: table?.kind === 'SESSIONS' && <Timeline job={job} table={table} />,
    runs: <RunList job={job.name} />,
    rows: table?.servesRows && <Rows job={job} table={table} version={versionOf(job)} />,
    actions: job.actions.length > 0 && <ActionLog actions={job.actions} />,
  };
  const offered = (Object.keys(views) as (keyof typeof views)[]).filter((name) => views[name]);
  const { tab } = useAddress().filters;
  const current = offered.find((name) => name === tab) ?? offered[0] ?? 'runs';
  return (
    <>
      <nav class="tabs" aria-label={t.job.views}>
        {offered.map((name) => (
          <a
            key={name}
            href={link('jobs', job.name, { tab: name })}
            aria-current={name === current ? 'true' : undefined}
          >
            {t.job.tabs[name]}
          </a>
        ))}
      </nav>
      <div class="tab">
        <Paged>{views[current]}</Paged>
      </div>
    </>
  );
}
