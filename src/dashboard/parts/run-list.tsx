import type { VNode } from 'preact';
import { shownStatus } from '../data/standing';
import { PAGE_INFO, RUN, RUN_STATUSES, type Page, type Run, type RunStatus } from '../data/types';
import { useQuery } from '../data/use-query';
import { link, linkWith, useAddress } from '../lib/address';
import { brief } from '../lib/brief';
import { SECOND } from '../lib/time';
import { t } from '../words';
import { duration, number } from '../words/format';
import { fateSentence } from '../words/sentence';
import { Badge } from './badge';
import { Chips } from './chips';
import { LOOKS } from './icon';
import { ListFilter, useChoices, useListFilter } from './list-filter';
import { Loaded } from './loaded';
import { Pager } from './pager';
import { Scroller } from './panel';
import { Progress } from './progress';
import { When } from './when';

const RUNS = `query ($job: String, $statuses: [RunStatus!], $waiting: Boolean,
    $since: DateTime, $until: DateTime, $after: String) {
  syncRuns(job: $job, statuses: $statuses, waiting: $waiting,
    since: $since, until: $until, after: $after, first: 25) { nodes { ${RUN} } ${PAGE_INFO} } }`;

/** Both make a job failing, so one chip has both. */
const FAILURES: RunStatus[] = ['FAILED', 'INCOMPLETE'];

/** The runs of one job, or of all. */
export function RunList({ job }: { job?: string }): VNode {
  const { filters } = useAddress();
  const others = RUN_STATUSES.filter((status) => !FAILURES.includes(status));
  const {
    chips: [all, ...ofStatus],
    chosen: statuses,
  } = useChoices('status', [
    { label: t.runs.failures, look: LOOKS.FAILED, values: FAILURES },
    ...others.map((status) => ({ label: t.status[status], look: LOOKS[status], values: [status] })),
  ]);
  // A run that waits for a decision may have any status, so that chip stands alone.
  const waiting = filters.status === 'HELD';
  const held = {
    label: t.status.HELD,
    look: LOOKS.HELD,
    href: linkWith({ status: waiting ? undefined : 'HELD', after: undefined }),
    current: waiting,
  };
  const chips = [{ ...all!, current: !statuses && !waiting }, held, ...ofStatus];
  const answer = useQuery<{ syncRuns: Page<Run> }>(RUNS, {
    ...useListFilter(),
    ...(job && { job }),
    statuses,
    waiting,
    after: filters.after,
  });
  return (
    <>
      <Chips label={t.runs.status} chips={chips} />
      <ListFilter withJob={!job} />
      <Loaded answer={answer}>
        {({ syncRuns }) => (
          <div class="card">
            {syncRuns.nodes.length === 0 && <p class="empty">{t.runs.none}</p>}
            {syncRuns.nodes.length > 0 && <RunTable runs={syncRuns.nodes} withJob={!job} />}
            <Pager page={syncRuns} filter="after" />
          </div>
        )}
      </Loaded>
    </>
  );
}

function RunTable({ runs, withJob }: { runs: Run[]; withJob: boolean }): VNode {
  return (
    <Scroller label={t.nav.runs}>
      <table class="runs">
        <thead>
          <tr>
            <th>{t.runs.run}</th>
            <th>{t.runs.status}</th>
            {withJob && <th>{t.overview.job}</th>}
            <th>{t.run.started}</th>
            <th class="number">{t.run.duration}</th>
            <th class="number">{t.counts.read}</th>
            <th>{t.runs.outcome}</th>
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <tr key={run.id}>
              <td>
                <a href={link('runs', run.id)}>#{run.id}</a>
              </td>
              <td>
                <Badge of={shownStatus(run)} />
              </td>
              {withJob && (
                <td class="prose narrow">
                  <a class="plain" href={link('jobs', run.job.name)}>
                    {run.job.title}
                  </a>
                  {run.job.title !== run.job.name && (
                    <span class="faint small"> {run.job.name}</span>
                  )}
                </td>
              )}
              <td class="started">
                <When at={run.startedAt ?? run.createdAt} />
                {run.trigger !== 'SCHEDULE' && !run.action && (
                  <span class="tag">{t.trigger[run.trigger]}</span>
                )}
              </td>
              <td class="number">
                {run.durationSeconds !== null && duration(run.durationSeconds * SECOND)}
              </td>
              <td class="number">{run.durationSeconds !== null && number(run.counts.read)}</td>
              <td class="prose wide">
                {run.status === 'RUNNING' ? <Progress run={run} /> : <Outcome run={run} />}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function Outcome({ run }: { run: Run }): VNode {
  const { counts, warning, action, actsOn } = run;
  // Once a hold has ended, its reason would still ask for a decision.
  const status = shownStatus(run);
  const reason = status !== 'HELD' && status !== run.status ? fateSentence(status) : run.reason;
  const changes = (['inserted', 'updated', 'deleted', 'rejected', 'held'] as const)
    .filter((name) => counts[name] > 0)
    .map((name) => t.runs.counted(number(counts[name]), t.counts[name]));
  // A watch counts a table's rows, and not their changes.
  const noChange =
    run.job.kind !== 'WATCH' &&
    counts.unchanged > 0 &&
    run.publication === null &&
    !reason &&
    t.runs.noChange;
  return (
    <>
      {action && actsOn && <div>{t.review.actsOn[action](actsOn.id)}</div>}
      <div class={changes.length > 0 ? '' : 'faint'}>{changes.join(' · ') || noChange}</div>
      {reason && <div class="faint">{brief(reason)}</div>}
      {warning && <div class="warn">{brief(warning)}</div>}
    </>
  );
}
