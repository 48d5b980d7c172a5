import type { VNode } from 'preact';
import { cellText } from '../lib/cells';
import { scale } from '../lib/scales';
import { t } from '../words';

const [WIDTH, HEIGHT, MARGIN] = [132, 36, 5];

/** A number may come as text, with commas between its thousands. NaN for anything else. */
function numberIn(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() !== ''
    ? Number(value.replace(/,(?=\d{3}\b)/g, ''))
    : NaN;
}

/** A number after those that came before it, on one scale. Nothing is drawn for other values. */
export function Trend({ earlier, value }: { earlier: unknown[]; value: unknown }): VNode | null {
  const known = earlier.filter((one) => Number.isFinite(numberIn(one)));
  const all = [...known, value].map(numberIn);
  if (known.length === 0 || !Number.isFinite(all.at(-1))) return null;
  const x = scale([0, known.length], [MARGIN, WIDTH - MARGIN]);
  const y = scale([Math.min(...all), Math.max(...all)], [HEIGHT - MARGIN, MARGIN]);
  const points = all.map((number, at) => `${x(at)},${y(number)}`);
  const label = t.review.trend(known.map(cellText).join(', '), cellText(value));
  return (
    <svg class="trend" width={WIDTH} height={HEIGHT} role="img" aria-label={label}>
      <title>{label}</title>
      <path class="usual" d={`M${points.slice(0, -1).join('L')}`} />
      <path class="step" d={`M${points.slice(-2).join('L')}`} />
      {all.map((number, at) => (
        <circle
          class={at === known.length ? 'odd' : ''}
          cx={x(at)}
          cy={y(number)}
          r={at === known.length ? 3.5 : 1.5}
        />
      ))}
    </svg>
  );
}
