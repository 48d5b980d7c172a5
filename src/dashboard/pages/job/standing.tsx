import type { VNode } from 'preact';
import { useNow } from '../../data/clock';
import { GROUPS, repairOf, shownState, shownStatus } from '../../data/standing';
import { link } from '../../lib/address';
import { Badge } from '../../parts/badge';
import { CancelButton } from '../../parts/cancel-button';
import { Icon, LOOKS } from '../../parts/icon';
import { JobLinks } from '../../parts/job-links';
import { Progress } from '../../parts/progress';
import { t } from '../../words';
import { date } from '../../words/format';
import { findingsSentence, parkingSentence, stateSentence } from '../../words/sentence';
import type { Job, WholeFreshness } from './query';

/** The state in one sentence, and beneath it whatever else is going on. */
export function Standing({
  job,
  freshness,
}: {
  job: Job;
  freshness: WholeFreshness | undefined;
}): VNode {
  const now = useNow();
  const look = LOOKS[freshness ? shownState(freshness) : 'CANCELLED'];
  const repair = freshness && repairOf(freshness);
  const lastRun = freshness?.lastRun;
  const toldAbove =
    repair ||
    (job.heldRun && freshness && !GROUPS.failing(freshness)) ||
    (lastRun?.reason === job.problem && job.problem !== null);
  return (
    <div class={`card standing ${look[1]}`} tabIndex={-1}>
      <p class="sentence">
        <Icon look={look} />
        {freshness ? stateSentence(freshness, now) : t.sentence.retired(date(job.retiredAt ?? now))}
      </p>
      {!!freshness?.waitsFor.length && (
        <div class="line">
          {t.job.waitsFor}
          <JobLinks jobs={freshness.waitsFor.map(({ job }) => job)} />
        </div>
      )}
      {!!freshness?.makesStale.length && (
        <div class="line">
          {t.job.makesStale}
          <JobLinks jobs={freshness.makesStale} />
        </div>
      )}
      {freshness?.advice && (
        <p class="line faint">
          {t.job.ifEnded} <code>{'freshness: { unchangedAfter: false }'}</code>
        </p>
      )}
      {job.heldRun && (
        <div class="line">
          <Badge of="HELD" />
          <span class="message">{findingsSentence(job.heldRun.findings)}</span>
          <a class="button primary" href={link('runs', job.heldRun.id)}>
            {t.review.open}
          </a>
        </div>
      )}
      {job.parked && (
        <div class="line">
          <Badge of="PARKED" />
          {parkingSentence(job.parked)}
        </div>
      )}
      {job.fileMissing && (
        <div class="line">
          <Badge of="FAILING" />
          {t.job.fileMissing}
        </div>
      )}
      {repair && <p class="line">{t.job.repaired[repair]}</p>}
      {job.problem !== null && (
        <div class="line">
          <span class="badge bad">
            <Icon look={LOOKS.FAILED} />
            {t.job.brokenFile}
          </span>
          <span class="message">{job.problem}</span>
        </div>
      )}
      {lastRun && !toldAbove && (lastRun.status !== 'SUCCESS' || lastRun.warning) && (
        <div class="line">
          <Badge of={shownStatus(lastRun)} />
          <a href={link('runs', lastRun.id)}>{t.run.title(lastRun.id)}</a>
          <span class="message">{lastRun.reason ?? lastRun.warning}</span>
        </div>
      )}
      {[job.currentRun, job.queuedRun].map(
        (run) =>
          run && (
            <div key={run.id} class="line">
              <Badge of={run.status} />
              <a href={link('runs', run.id)}>{t.run.title(run.id)}</a>
              {run.status === 'RUNNING' && <Progress run={run} />}
              <CancelButton run={run} />
            </div>
          ),
      )}
      {job.silencedUntil && (
        <p class="line faint">{t.job.silencedUntil(date(job.silencedUntil))}</p>
      )}
    </div>
  );
}
