import type { VNode } from 'preact';
import { useNow } from '../../data/clock';
import { scale, timeTicks, type Range } from '../../lib/scales';
import { SECOND } from '../../lib/time';
import { useWidth } from '../../lib/use-width';
import { Icon, LOOKS } from '../../parts/icon';
import { Panel } from '../../parts/panel';
import { Value } from '../../parts/value';
import { t } from '../../words';
import { date, every, tickLabel } from '../../words/format';
import type { Rhythm, Stall } from './query';

interface Props {
  rhythm: Rhythm | null | undefined;
  stalls: Stall[];
  /** Whether the job is stale by its rhythm. */
  stale: boolean;
}

/** When the source changed and when it will be overdue, and the parts of its table that have stopped. */
export function RhythmPanel({ rhythm, stalls, stale }: Props): VNode | null {
  if (!rhythm && stalls.length === 0) return null;
  const usual = rhythm && (
    <span class="faint small">{t.rhythm.usual(every(rhythm.usualGapSeconds * SECOND))}</span>
  );
  return (
    <Panel title={t.rhythm.title} aside={usual}>
      {rhythm && <Beats rhythm={rhythm} stale={stale} />}
      {stalls.length > 0 && (
        <ul class="stalls" aria-label={t.rhythm.stalls}>
          {stalls.map(({ column, isGroup, value, changedAt }) => (
            <li>
              <Icon look={LOOKS.LATE} />
              <span class="strong">
                <Value of={column} />
                {isGroup && (
                  <>
                    {' '}
                    = <Value of={value} />
                  </>
                )}
              </span>
              <span class="faint">
                {changedAt ? t.rhythm.groupStalled(date(changedAt)) : t.rhythm.columnStalled}
              </span>
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}

const [HEIGHT, TOP, BASE, MARGIN, TICK_ROOM, LABEL_ROOM] = [92, 36, 68, 28, 90, 170];

function Beats({ rhythm, stale }: { rhythm: Rhythm; stale: boolean }): VNode {
  const [frame, width] = useWidth();
  const now = useNow();
  const changes = rhythm.changedAt.map(Date.parse);
  const last = changes.at(-1)!;
  const overdue = rhythm.overdueAt === null ? undefined : Date.parse(rhythm.overdueAt);
  const times: Range = [changes[0]!, Math.max(now, overdue ?? now)];
  const x = scale(times, [MARGIN, width - MARGIN]);
  const deadline = overdue && t.rhythm[overdue > now ? 'overdueAt' : 'overdueSince'](date(overdue));
  const band = (from: number, to: number, name: string): VNode | false =>
    to > from && (
      <rect class={name} x={x(from)} y={TOP} width={x(to) - x(from)} height={BASE - TOP} />
    );
  const marker = (time: number, label: string, y: number, name: string): VNode => {
    const isLeft = x(time) < LABEL_ROOM;
    return (
      <g class={`marker ${name}`}>
        <line x1={x(time)} x2={x(time)} y1={y - 9} y2={BASE} />
        <text x={x(time) + (isLeft ? 5 : -5)} y={y} text-anchor={isLeft ? 'start' : 'end'}>
          {label}
        </text>
      </g>
    );
  };
  return (
    <div ref={frame} class={`plot rhythm ${stale ? 'bad' : 'warn'}`}>
      <svg
        width={width}
        height={HEIGHT}
        role="img"
        aria-label={`${t.rhythm.summary(changes.length, date(last))} ${deadline ?? ''}`}
      >
        {band(last, Math.min(now, overdue ?? now), 'quiet')}
        {overdue && band(overdue, now, 'overdue')}
        <path class="rule" d={`M${MARGIN},${BASE + 0.5}H${width - MARGIN}`} />
        {timeTicks(times, width / TICK_ROOM).map((time) => (
          <text key={time} x={x(time)} y={HEIGHT - 8} text-anchor="middle">
            {tickLabel(time)}
          </text>
        ))}
        {changes.map((time) => (
          <rect
            key={time}
            class="beat"
            x={x(time) - 1.25}
            y={TOP + 8}
            width={2.5}
            height={BASE - TOP - 8}
            rx={1}
          >
            <title>{date(time)}</title>
          </rect>
        ))}
        {overdue && deadline && marker(overdue, deadline, 12, 'deadline')}
        {marker(now, t.time.now, 29, 'now')}
      </svg>
    </div>
  );
}
