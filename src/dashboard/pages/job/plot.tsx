import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { shownStatus } from '../../data/standing';
import type { Run } from '../../data/types';
import { link } from '../../lib/address';
import { scale, timeTicks, type Range } from '../../lib/scales';
import { useWidth } from '../../lib/use-width';
import { LOOKS, SHAPES } from '../../parts/icon';
import { Panel } from '../../parts/panel';
import { t } from '../../words';
import { date, tickLabel } from '../../words/format';

interface Series {
  label: string;
  of: (run: Run) => number;
}

interface Props {
  title: string;
  /** Oldest first, and at least one. */
  runs: Run[];
  line: Series;
  bars?: Series;
  /** Rounds the step between grid lines up. */
  round: (least: number) => number;
  tick: (value: number) => string;
  exact: (value: number) => string;
}

const [HEIGHT, TOP, BOTTOM, LEFT, RIGHT] = [150, 10, 126, 54, 28];
const TICK_ROOM = 70;

const timeOf = (run: Run): number => Date.parse(run.startedAt ?? run.createdAt);

/** A figure of each run over time. A run that was not a success wears its status's shape. */
export function Plot({ title, runs, line, bars, round, tick, exact }: Props): VNode {
  const [frame, width] = useWidth();
  const [pointedId, point] = useState<string>();
  const pointed = runs.find(({ id }) => id === pointedId);
  const series = bars ? [line, bars] : [line];
  const most = Math.max(1, ...series.flatMap(({ of }) => runs.map(of)));
  const step = round(most / 4);
  const levels = Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
  const times: Range = [Math.min(...runs.map(timeOf)), Math.max(...runs.map(timeOf))];
  const xAt = scale(times, [LEFT + 8, width - RIGHT]);
  const x = (run: Run): number => xAt(timeOf(run));
  const y = scale([0, levels.at(-1)!], [BOTTOM, TOP]);
  const path = runs.map((run) => `${x(run)},${y(line.of(run))}`).join('L');
  const barWidth = Math.max(1.5, Math.min(8, (width - LEFT) / runs.length / 2));

  function nearest({ clientX }: MouseEvent): Run {
    const at = clientX - frame.current!.getBoundingClientRect().left;
    return runs.reduce((best, run) =>
      Math.abs(x(run) - at) < Math.abs(x(best) - at) ? run : best,
    );
  }

  const told = pointed ?? runs.at(-1)!;
  const legend = (
    <span class="legend small">
      <span class="faint">{pointed ? date(timeOf(pointed)) : t.plots.latest}</span>
      {series.map(({ label, of }, index) => (
        <span key={label} class={bars && `key series-${index}`}>
          {bars && <span class="faint">{label} </span>}
          {exact(of(told))}
        </span>
      ))}
    </span>
  );
  return (
    <Panel title={title} aside={legend}>
      <div ref={frame} class="plot">
        <svg
          width={width}
          height={HEIGHT}
          role="img"
          aria-label={t.plots.summary(title, runs.length, exact(most))}
          onPointerMove={(event) => point(nearest(event).id)}
          onPointerLeave={() => point(undefined)}
          onClick={(event) => location.assign(link('runs', nearest(event).id))}
        >
          {levels.map((level) => (
            <g key={level} class="grid">
              <line x1={LEFT} x2={width - RIGHT + 6} y1={y(level)} y2={y(level)} />
              <text x={LEFT - 8} y={y(level) + 4} text-anchor="end">
                {level === 0 ? 0 : tick(level)}
              </text>
            </g>
          ))}
          {timeTicks(times, (width - LEFT) / TICK_ROOM).map((time) => (
            <text key={time} x={xAt(time)} y={HEIGHT - 6} text-anchor="middle">
              {tickLabel(time)}
            </text>
          ))}
          <path class="area" d={`M${x(runs[0]!)},${BOTTOM}L${path}V${BOTTOM}z`} />
          {bars && (
            <path
              class="bars"
              stroke-width={barWidth}
              d={runs.map((run) => `M${x(run)},${BOTTOM}V${y(bars.of(run))}`).join('')}
            />
          )}
          <path class="curve" d={`M${path}`} />
          {pointed && <line class="cursor" x1={x(pointed)} x2={x(pointed)} y1={TOP} y2={BOTTOM} />}
          {runs.map((run) => (
            <Mark key={run.id} run={run} x={x(run)} y={y(line.of(run))} big={run === told} />
          ))}
        </svg>
      </div>
    </Panel>
  );
}

function Mark({ run, x, y, big }: { run: Run; x: number; y: number; big: boolean }): VNode {
  const status = shownStatus(run);
  if (status === 'SUCCESS') return <circle class="dot" cx={x} cy={y} r={big ? 3.5 : 1.75} />;
  const [shape, tone] = LOOKS[status];
  const { body, mark } = SHAPES[shape];
  return (
    <g class={`icon ${tone}`} transform={`translate(${x} ${y}) scale(0.7) translate(-8 -8)`}>
      {body && <path class="body" d={body} />}
      <path class="mark" d={mark} />
    </g>
  );
}
