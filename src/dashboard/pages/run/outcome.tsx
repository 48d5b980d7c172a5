import type { VNode } from 'preact';
import { shownStatus } from '../../data/standing';
import { link } from '../../lib/address';
import { Badge } from '../../parts/badge';
import { Icon, LOOKS } from '../../parts/icon';
import { Progress } from '../../parts/progress';
import { When } from '../../parts/when';
import { t } from '../../words';
import { parkingSentence } from '../../words/sentence';
import { Decisions } from './decisions';
import { isUnderWay, openDecisionOn, type Decision, type WholeRun } from './query';

function sentenceOn(run: WholeRun): string | null {
  const status = shownStatus(run);
  if (status in t.review.fate) return t.review.fate[status as keyof typeof t.review.fate];
  return run.reason ?? (status === 'SUCCESS' && !run.action ? t.run.wentWell : null);
}

/** How a run ended, what has become of its release, and what can be done about it. */
export function Outcome({ run }: { run: WholeRun }): VNode {
  const status = shownStatus(run);
  const { action, actsOn, decidedBy, job } = run;
  const attempt = openDecisionOn(run);
  const otherHeld = run.findings.length > 0 && run.publication === null && job.heldRun;
  return (
    <div class={`card standing ${LOOKS[status][1]}`}>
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
      {decidedBy && <Decided by={decidedBy} />}
      {attempt && <Attempt run={attempt} />}
      {otherHeld && (
        <p class="line">
          <Badge of="HELD" />
          <a href={link('runs', otherHeld.id)}>{t.review.otherHeld(otherHeld.id)}</a>
        </p>
      )}
      {run.parked && <p class="line">{parkingSentence(run.parked)}</p>}
      {run.warning && (
        <p class="line">
          <Icon look={LOOKS.LATE} />
          <span class="message">{run.warning}</span>
        </p>
      )}
    </div>
  );
}

function Decided({ by }: { by: Decision }): VNode {
  return (
    <p class="line">
      <span>
        {by.action ? t.review.decided[by.action](by.requestedBy ?? '') : t.review.overtaken}
      </span>
      {by.note && <q class="message">{by.note}</q>}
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
