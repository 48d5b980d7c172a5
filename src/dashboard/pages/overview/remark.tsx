import type { VNode } from 'preact';
import { now } from '../../data/clock';
import { GROUPS, repairOf } from '../../data/standing';
import type { Freshness } from '../../data/types';
import { brief } from '../../lib/brief';
import { Icon, LOOKS, type Look } from '../../parts/icon';
import { t } from '../../words';
import { findingsSentence, parkingSentence, stateSentence } from '../../words/sentence';

function remarkOn(freshness: Freshness): [text?: string | null, look?: Look] {
  const { job, lastRun, stale, state } = freshness;
  if (job.fileMissing) return [t.job.fileMissing, LOOKS.FAILED];
  if (job.problem !== null) return [job.problem, LOOKS.FAILED];
  if (lastRun && GROUPS.failing(freshness)) {
    return [lastRun.reason ?? t.status[lastRun.status], LOOKS[lastRun.status]];
  }
  if (stale && freshness.cause !== 'NO_GOOD_RUN') return [stateSentence(freshness, now())];
  if (job.heldRun) return [findingsSentence(job.heldRun.findings), LOOKS.HELD];
  if (job.parked) return [parkingSentence(job.parked), LOOKS.PARKED];
  const repair = repairOf(freshness);
  if (repair) return [t.job.repaired[repair]];
  if (stale || state === 'LATE') return [stateSentence(freshness, now())];
  if (lastRun?.status === 'PARTIAL') return [lastRun.reason, LOOKS.PARTIAL];
  return [lastRun?.warning, LOOKS.LATE];
}

/** Under a job's title: what is wrong with it, if anything is. */
export function Remark({ freshness }: { freshness: Freshness }): VNode | null {
  const [text, look] = remarkOn(freshness);
  if (!text) return null;
  return (
    <div class="remark faint small">
      {look && <Icon look={look} />}
      <span>{brief(text)}</span>
    </div>
  );
}
