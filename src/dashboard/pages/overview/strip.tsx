import type { VNode } from 'preact';
import { shownStatus, type ShownStatus } from '../../data/standing';
import type { Run, RunFate } from '../../data/types';
import { link } from '../../lib/address';
import { LOOKS } from '../../parts/icon';
import { t } from '../../words';
import { date } from '../../words/format';

export const STRIP_RUNS = 20;
export type StripRun = RunFate & Pick<Run, 'createdAt'>;

const [STEP, HEIGHT] = [7, 24];

/** The worse a run, the taller it stands, so trouble shows without colour. */
const HEIGHTS: Record<ShownStatus, number> = {
  SKIPPED: 3,
  CANCELLED: 7,
  QUEUED: 7,
  DISCARDED: 7,
  SUPERSEDED: 7,
  UNDONE: 7,
  APPROVED: 12,
  RUNNING: 12,
  SUCCESS: 12,
  PARTIAL: 17,
  HELD: 24,
  INCOMPLETE: 24,
  FAILED: 24,
};

/** The newest is on the right. The job's page has the same runs as links for the keyboard. */
export function Strip({ runs }: { runs: StripRun[] }): VNode {
  const summary = (Object.keys(HEIGHTS) as ShownStatus[]).flatMap((status) => {
    const count = runs.filter((run) => shownStatus(run) === status).length;
    return count > 0 ? `${t.status[status]} ${count}` : [];
  });
  return (
    <svg
      class="strip"
      width={STRIP_RUNS * STEP}
      height={HEIGHT}
      role="img"
      aria-label={summary.join(', ') || t.runs.none}
    >
      {Array.from({ length: STRIP_RUNS }, (_, index) => {
        const run = runs[index];
        const x = (STRIP_RUNS - 1 - index) * STEP;
        const height = run ? HEIGHTS[shownStatus(run)] : 2;
        const bar = <rect x={x} y={HEIGHT - height} width={STEP - 2} height={height} rx={1.5} />;
        if (!run) return <g class="vacant">{bar}</g>;
        return (
          <g
            class={LOOKS[shownStatus(run)][1]}
            onClick={() => location.assign(link('runs', run.id))}
          >
            <title>{`#${run.id} · ${t.status[shownStatus(run)]} · ${date(run.createdAt)}`}</title>
            {bar}
            <rect class="target" x={x - 1} width={STEP} height={HEIGHT} />
          </g>
        );
      })}
    </svg>
  );
}
