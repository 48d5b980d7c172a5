import type { VNode } from 'preact';
import type { ShownState, ShownStatus } from '../data/standing';
import type { AlertKind } from '../data/types';

const CIRCLE = 'M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13z';

/** On a grid of 16. Each has its own outline or mark, so that none relies on its colour. */
export const SHAPES = {
  tick: { body: CIRCLE, mark: 'M5 8.2l2.1 2.1L11 6' },
  halfTick: { body: 'M8 1l7 7-7 7-7-7z', mark: 'M5.4 8.2l1.8 1.8L10.6 6.4' },
  triangle: { body: 'M8 1.8l6.8 12H1.2z', mark: 'M8 6.4v3M8 11.8v.1' },
  octagon: {
    body: 'M5.3 1.5h5.4l3.8 3.8v5.4l-3.8 3.8H5.3l-3.8-3.8V5.3z',
    mark: 'M8 4.6v4M8 11.3v.1',
  },
  cross: { body: 'M2.2 2.2h11.6v11.6H2.2z', mark: 'M5.5 5.5l5 5M10.5 5.5l-5 5' },
  broken: { body: 'M2.2 2.2h11.6v11.6H2.2z', mark: 'M8 4.8v3.8M8 11.2v.1' },
  pause: { body: CIRCLE, mark: 'M6.3 5.5v5M9.7 5.5v5' },
  shield: {
    body: 'M8 1.4l5.6 2v4.4c0 3.2-2.3 5.6-5.6 6.8-3.3-1.2-5.6-3.6-5.6-6.8V3.4z',
    mark: 'M6.4 5.7v4M9.6 5.7v4',
  },
  question: { body: CIRCLE, mark: 'M6.2 6.3a1.8 1.8 0 1 1 1.8 1.9v.7M8 11.3v.1' },
  waiting: { body: '', mark: `${CIRCLE}M8 4.8V8l2.2 1.4` },
  spinner: { body: '', mark: 'M8 1.5A6.5 6.5 0 1 0 14.5 8' },
  slash: { body: '', mark: `${CIRCLE}M3.5 12.5l9-9` },
  back: { body: '', mark: 'M5.5 2.5L2.5 5.5l3 3M2.5 5.5h7a4 4 0 0 1 0 8H6' },
  check: { body: '', mark: `${CIRCLE}M5 8.2l2.1 2.1L11 6` },
  skip: { body: '', mark: 'M3 4l4 4-4 4M9 4l4 4-4 4' },
  list: { body: '', mark: 'M2.5 4h11M2.5 8h11M2.5 12h7' },
  waves: {
    body: '',
    mark: 'M1.5 4q1.6-2 3.2 0t3.3 0 3.3 0 3.2 0M1.5 8q1.6-2 3.2 0t3.3 0 3.3 0 3.2 0M1.5 12q1.6-2 3.2 0t3.3 0 3.3 0 3.2 0',
  },
};

export type Tone = 'good' | 'warn' | 'bad' | 'held' | 'busy' | 'calm';
export type Look = [shape: keyof typeof SHAPES, tone: Tone];

export const LOOKS: Record<ShownState | ShownStatus | AlertKind, Look> = {
  FRESH: ['tick', 'good'],
  LATE: ['triangle', 'warn'],
  STALE: ['octagon', 'bad'],
  PENDING: ['waiting', 'calm'],
  PAUSED: ['pause', 'calm'],
  FAILING: ['cross', 'bad'],
  PARKED: ['waiting', 'warn'],

  QUEUED: ['waiting', 'busy'],
  RUNNING: ['spinner', 'busy'],
  SUCCESS: ['tick', 'good'],
  PARTIAL: ['halfTick', 'warn'],
  INCOMPLETE: ['broken', 'bad'],
  FAILED: ['cross', 'bad'],
  CANCELLED: ['slash', 'calm'],
  SKIPPED: ['skip', 'calm'],

  HELD: ['shield', 'held'],
  APPROVED: ['check', 'calm'],
  DISCARDED: ['slash', 'calm'],
  SUPERSEDED: ['skip', 'calm'],
  UNDONE: ['back', 'calm'],

  RECOVERED: ['tick', 'good'],
  RUN_PROBLEM: ['triangle', 'warn'],
  DIGEST: ['list', 'calm'],
};

export const TROUBLE_LOOKS = {
  stale: LOOKS.STALE,
  held: LOOKS.HELD,
  failing: LOOKS.FAILING,
  late: LOOKS.LATE,
};

export function Icon({ look: [shape, tone] }: { look: Look }): VNode {
  const { body, mark } = SHAPES[shape];
  return (
    <svg class={`icon ${tone} ${shape}`} viewBox="0 0 16 16" aria-hidden="true">
      {body && <path class="body" d={body} />}
      <path class="mark" d={mark} />
    </svg>
  );
}
