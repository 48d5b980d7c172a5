import type { VNode } from 'preact';
import { now } from '../../data/clock';
import { scale, timeTicks, type Range } from '../../lib/scales';
import { useWidth } from '../../lib/use-width';
import { t } from '../../words';
import { date, span, tickLabel } from '../../words/format';
import type { Lane, Session } from './sessions';

const [HEIGHT, MARGIN, TICK_ROOM, LETTER] = [26, 20, 90, 6.5];

interface Props {
  lanes: Lane[];
  /** A session that began before this runs off the left edge. */
  from: number;
  end: number;
}

/** Each key's sessions on one axis of time. A tagged one is hatched, and named where there is room. */
export function Lanes({ lanes, from, end }: Props): VNode {
  const [axis, width] = useWidth();
  const all = lanes.flatMap(({ sessions }) => sessions);
  // A time in the future is a mistake in the source, and must not stretch the axis.
  const isPast = (time: number): boolean => time <= Math.max(end, now());
  const moments = all.flatMap(({ start, end }) => [start, end ?? start]).filter(isPast);
  const times: Range = [Math.max(from, Math.min(end, ...moments)), Math.max(end, ...moments)];
  const future = all.map(({ start }) => start).filter((start) => !isPast(start));
  const x = scale(times, [MARGIN, width - MARGIN]);
  const ticks = timeTicks(times, width / TICK_ROOM);

  function bar(session: Session): VNode {
    const { start, end, tags } = session;
    const [left, right] = [Math.max(x(start), 0), Math.min(x(end ?? times[1]), width)];
    const until = end === null ? t.timeline.open : `${date(end, 'dated')} (${span(end - start)})`;
    const kind = tags.length > 0 ? 'tagged' : end === null ? 'open' : 'closed';
    const label = tags.join(', ');
    return (
      <g class={`session ${kind}`}>
        <title>{`${date(start, 'dated')} – ${until} ${label}`.trim()}</title>
        <rect x={left} y={5} width={Math.max(right - left, 2)} height={HEIGHT - 10} rx={3} />
        {end === null && <path d={`M${right + 3},8l6,5l-6,5z`} />}
        {label.length * LETTER < right - left - 8 && (
          <text x={left + 5} y={17}>
            {label}
          </text>
        )}
      </g>
    );
  }

  return (
    <>
      <header>
        <span class="legend small faint">
          <span>{times.map((time) => date(time, 'dated')).join(' – ')}</span>
          <span class="key closed">{t.timeline.plain}</span>
          <span class="key tagged">{t.timeline.tagged}</span>
          <span class="key open">{t.timeline.open}</span>
        </span>
      </header>
      {future.length > 0 && (
        <p class="notice warn">
          {t.timeline.future(future.length, date(Math.min(...future), 'dated'))}
        </p>
      )}
      <div class="lanes">
        <div class="lane">
          <span />
          <div ref={axis} class="plot">
            <svg width={width} height={HEIGHT} aria-hidden="true">
              <pattern
                id="hatch"
                width="5"
                height="5"
                patternUnits="userSpaceOnUse"
                patternTransform="rotate(45)"
              >
                <rect width="2" height="5" />
              </pattern>
              {ticks.map((time) => (
                <text key={time} x={x(time)} y={17} text-anchor="middle">
                  {tickLabel(time)}
                </text>
              ))}
            </svg>
          </div>
        </div>
        {lanes.map(({ label, sessions }) => (
          <div class="lane">
            <code title={label}>{label}</code>
            <div class="plot">
              <svg
                width={width}
                height={HEIGHT}
                role="img"
                aria-label={t.timeline.summary(
                  sessions.length,
                  sessions.filter(({ tags }) => tags.length > 0).length,
                )}
              >
                <path class="rule" d={ticks.map((time) => `M${x(time)},0V${HEIGHT}`).join('')} />
                {sessions.filter(({ start }) => isPast(start)).map(bar)}
              </svg>
            </div>
          </div>
        ))}
      </div>
    </>
  );
}
