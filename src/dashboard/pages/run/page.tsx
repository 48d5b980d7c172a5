import type { VNode } from 'preact';
import { COUNTS, type Instant } from '../../data/types';
import { useQuery } from '../../data/use-query';
import { link } from '../../lib/address';
import { SECOND } from '../../lib/time';
import { CancelButton } from '../../parts/cancel-button';
import { Facts } from '../../parts/facts';
import { Loaded } from '../../parts/loaded';
import { When } from '../../parts/when';
import { t } from '../../words';
import { duration, number } from '../../words/format';
import { Changes } from './changes';
import { Findings } from './findings';
import { Log } from './log';
import { Outcome } from './outcome';
import { hasPublished, ONE_RUN, type WholeRun } from './query';
import { RejectedRows } from './rejected-rows';

export function RunPage({ id }: { id: string }): VNode {
  return (
    <Loaded answer={useQuery<{ syncRun: WholeRun | null }>(ONE_RUN, { id })}>
      {({ syncRun: run }) => (run ? <RunView run={run} /> : <h1>{t.run.unknown(id)}</h1>)}
    </Loaded>
  );
}

function RunView({ run }: { run: WholeRun }): VNode {
  const ran = run.durationSeconds !== null;
  return (
    <>
      <div class="toolbar">
        <h1>
          <span>
            <a class="plain faint" href={link('jobs', run.job.name)}>
              {run.job.title}
            </a>
            <span class="faint"> / </span>
            {t.run.title(run.id)}
          </span>
        </h1>
        {run.finishedAt === null && <CancelButton run={run} />}
      </div>
      <RunFacts run={run} />
      <Outcome run={run} />
      {run.findings.length > 0 && <Findings run={run} />}
      {run.job.table?.kind === 'TABLE' && (run.waiting ?? hasPublished(run)) && (
        <Changes run={run} table={run.job.table} />
      )}
      {ran && (
        <dl class="card counts">
          {COUNTS.map((name) => (
            <div key={name} class={run.counts[name] === 0 ? 'faint' : name}>
              <dt class="faint small">{t.counts[name]}</dt>
              <dd class="figure">{number(run.counts[name])}</dd>
            </div>
          ))}
        </dl>
      )}
      {run.rejectedRows.length > 0 && <RejectedRows run={run} />}
      {run.startedAt !== null && <Log lines={run.log} ended={ran} />}
    </>
  );
}

function RunFacts({ run }: { run: WholeRun }): VNode {
  const when = (at: Instant | null): VNode | null => (at === null ? null : <When at={at} />);
  const options = (['full', 'force'] as const).filter((name) => run[name]);
  const params = JSON.stringify(run.params);
  return (
    <Facts
      facts={[
        [t.run.trigger, t.trigger[run.trigger]],
        [t.run.requestedBy, run.requestedBy],
        [t.run.slot, when(run.scheduledFor)],
        [t.run.lastSlot, when(run.lastSlotAt)],
        [t.run.skippedSlots, run.skippedSlots !== null && number(run.skippedSlots)],
        [t.run.started, when(run.startedAt)],
        [t.run.duration, run.durationSeconds !== null && duration(run.durationSeconds * SECOND)],
        [t.run.attempt, run.attempt > 1 && number(run.attempt)],
        [t.run.options, options.map((name) => t.run[name]).join(', ')],
        [t.run.params, params !== '{}' && <code>{params}</code>],
        [t.run.instance, run.instance && <code>{run.instance}</code>],
      ]}
    />
  );
}
