import type { VNode } from 'preact';
import { holdsRelease } from '../../data/standing';
import type { Freshness } from '../../data/types';
import { link } from '../../lib/address';
import { Icon, LOOKS } from '../../parts/icon';
import { FromNow } from '../../parts/when';
import { t } from '../../words';
import { findingsSentence } from '../../words/sentence';

// The others are in the table, under their own filter.
const MOST_SHOWN = 5;

/** The releases and rows that wait for a decision, above everything else. */
export function Holds({ all }: { all: Freshness[] }): VNode | null {
  const holds = all.flatMap(({ job }) => (job.heldRun ? { job, run: job.heldRun } : []));
  if (holds.length === 0) return null;
  return (
    <ul class="card standing held holds" aria-label={t.review.holds}>
      {holds.slice(0, MOST_SHOWN).map(({ job, run }) => (
        <li key={job.name}>
          <Icon look={LOOKS.HELD} />
          <div class="prose">
            <span class="strong">
              {holdsRelease(run)
                ? t.review.heldFor(job.title)
                : t.review.rowsHeldFor(job.title, job.heldRows)}
            </span>{' '}
            <span class="faint small">{run.finishedAt && <FromNow at={run.finishedAt} />}</span>
            <div>{findingsSentence(run.findings)}</div>
          </div>
          <a class="button primary" href={link('runs', run.id)}>
            {t.review.open}
          </a>
        </li>
      ))}
    </ul>
  );
}
