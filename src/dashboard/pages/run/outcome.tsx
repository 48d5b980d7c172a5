import type { VNode } from 'preact';
import { holdsRelease, shownStatus } from '../../data/standing';
import { link } from '../../lib/address';
import { Badge } from '../../parts/badge';
import { Icon, LOOKS } from '../../parts/icon';
import { Progress } from '../../parts/progress';
import { When } from '../../parts/when';
import { t } from '../../words';
import { fateSentence, parkingSentence } from '../../words/sentence';
import { Decisions } from './decisions';
import { isUnderWay, openDecisionOn, settledBy, type Decision, type WholeRun } from './query';

/** A run's own reason is about how things stood when it ended, so what has happened since comes first. */
function sentenceOn(run: WholeRun): string | null {
  const { waiting, publishedAt, findings, action, reason } = run;
  const status = shownStatus(run);
  if (waiting && !holdsRelease(run)) {
    return t.review.rowsWait(
      waiting.inserted + waiting.updated + waiting.deleted,
      publishedAt !== null && status !== 'UNDONE',
    );
  }
  if (waiting) return publishedAt === null ? t.review.fate.HELD : t.review.laterReleaseWaits;
  const heldRows = !action && !holdsRelease(run) && findings.some(({ holds }) => holds === 'ROWS');
  if (heldRows && status !== 'UNDONE')
    return holderOf(run) ? t.review.rowsWaitElsewhere : t.review.rowsSettled;
  return (
    fateSentence(status) ?? reason ?? (status === 'SUCCESS' && !action ? t.run.wentWell : null)
  );
}

/** The earlier run that stands for the rows which this one left waiting. */
function holderOf({ id, job: { heldRun }, counts, findings }: WholeRun): string | undefined {
  const leftRows = counts.held > 0 || findings.some(({ holds }) => holds !== 'NOTHING');
  return heldRun && leftRows && Number(heldRun.id) < Number(id) ? heldRun.id : undefined;
}

/** How a run ended, what has become of its release, and what can be done about it. */
export function Outcome({ run }: { run: WholeRun }): VNode {
  const status = run.waiting ? 'HELD' : shownStatus(run);
  const { action, actsOn, job, release } = run;
  const attempt = openDecisionOn(run);
  const holder = holderOf(run);
  const later = job.recentRuns.find(
    (one) => run.waiting && !one.action && one.counts.held > 0 && Number(one.id) > Number(run.id),
  );
  return (
    <div class={`card standing ${LOOKS[status][1]}`} tabIndex={-1}>
      <div class="toolbar">
        <p class="sentence" role="status">
          <Badge of={status} />
          {action && actsOn && (
            <a href={link('runs', actsOn.id)}>{t.review.actsOn[action](actsOn.id)}</a>
          )}
          <span class="message">{sentenceOn(run)}</span>
          {run.status === 'RUNNING' && <Progress run={run} />}
        </p>
        <Decisions run={run} />
      </div>
      {run.note && (
        <p class="line">
          <q class="message">{run.note}</q>
        </p>
      )}
      {later && (
        <p class="line">
          {t.review.readSince}
          <a href={link('runs', later.id)}>{t.run.title(later.id)}</a>
        </p>
      )}
      {settledBy(run).map((by) => (
        <Decided key={by.id} by={by} inPart={by.action !== 'UNDO' && by.id !== run.decidedBy?.id} />
      ))}
      {!!release?.leftAlone && (
        <p class="line">
          <Icon look={LOOKS.PARTIAL} />
          {t.review.leftAlone(release.leftAlone)}
        </p>
      )}
      {attempt && <Attempt run={attempt} />}
      {holder && (
        <p class="line">
          <Badge of="HELD" />
          <a href={link('runs', holder)}>{t.review.otherHeld(holder)}</a>
        </p>
      )}
      {run.parked && <p class="line">{parkingSentence(run.parked)}</p>}
      {run.warning && run.findings.every(({ kind }) => kind !== 'UNUSUAL_COUNT') && (
        <p class="line">
          <Icon look={LOOKS.LATE} />
          <span class="message">{run.warning}</span>
        </p>
      )}
    </div>
  );
}

function Decided({ by, inPart }: { by: Decision; inPart: boolean }): VNode {
  return (
    <p class="line">
      <span>
        {by.action ? t.review.decided[by.action](by.requestedBy ?? '') : t.review.overtaken}
        {inPart && by.action && <span class="faint"> {by.reason}</span>}
      </span>
      {by.note && <q class="message">{by.note}</q>}
      {by.publication === 'UNDONE' && by.action && <span class="strong">{t.review.takenBack}</span>}
      <span class="faint">
        <When at={by.createdAt} />
      </span>
      <a href={link('runs', by.id)}>{t.run.title(by.id)}</a>
    </p>
  );
}

/** A decision that is being carried out, or that could not be. */
function Attempt({ run }: { run: Decision }): VNode {
  return (
    <p class="line" role="status">
      <Badge of={run.status} />
      <span>{run.action && t.review.asked[run.action](run.requestedBy ?? '')}</span>
      <a href={link('runs', run.id)}>{t.run.title(run.id)}</a>
      {run.status === 'RUNNING' && <Progress run={run} />}
      {!isUnderWay(run) && <span class="message">{run.reason}</span>}
    </p>
  );
}
