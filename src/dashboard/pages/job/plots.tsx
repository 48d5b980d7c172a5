import type { VNode } from 'preact';
import { RUN, type Run } from '../../data/types';
import { useQuery } from '../../data/use-query';
import { roundSpan, roundStep } from '../../lib/scales';
import { SECOND } from '../../lib/time';
import { t } from '../../words';
import { duration, number, shortNumber } from '../../words/format';
import { Plot } from './plot';

const RUNS = `query ($name: String!) { syncRuns(job: $name, first: 100) { nodes { ${RUN} } } }`;

const changed = ({ counts }: Run): number => counts.inserted + counts.updated + counts.deleted;

export function Plots({ name, version }: { name: string; version: string }): VNode | null {
  const { data } = useQuery<{ syncRuns: { nodes: Run[] } }>(RUNS, { name }, version);
  const runs =
    data?.syncRuns.nodes
      .filter((run) => run.durationSeconds !== null && run.action === null)
      .reverse() ?? [];
  if (runs.length === 0) return null;
  const took = { label: t.run.duration, of: (run: Run) => (run.durationSeconds ?? 0) * SECOND };
  const read = { label: t.counts.read, of: (run: Run) => run.counts.read };
  const bars = runs.some(changed) ? { label: t.plots.changed, of: changed } : undefined;
  return (
    <div class="plots">
      <Plot
        title={t.run.duration}
        runs={runs}
        line={took}
        round={roundSpan}
        tick={duration}
        exact={duration}
      />
      {runs.some(read.of) && (
        <Plot
          title={t.plots.rows}
          runs={runs}
          line={read}
          bars={bars}
          round={roundStep}
          tick={shortNumber}
          exact={number}
        />
      )}
    </div>
  );
}
