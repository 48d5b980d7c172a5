import type { VNode } from 'preact';
import { running } from '../data/live';
import type { ActiveRun } from '../data/types';
import { useObserved } from '../lib/observed';
import { t } from '../words';
import { number } from '../words/format';
import { Meter } from './meter';

export function Progress({ run }: { run: ActiveRun }): VNode {
  const { done, total, step } = useObserved(running).get(run.id)?.progress ?? run.progress ?? {};
  // Only the reading is counted in rows.
  const reading = !step || step === 'STAGING';
  const share = reading && done !== undefined && total ? Math.min(done / total, 1) : undefined;
  const count = total
    ? t.run.doneOf(number(done ?? 0), number(total))
    : t.run.done(number(done ?? 0));
  const words = [step && t.step[step], reading && done !== undefined && count];
  return (
    <span
      class="progress"
      role="progressbar"
      aria-label={step ? t.step[step] : t.status.RUNNING}
      aria-valuenow={share === undefined ? undefined : Math.floor(share * 100)}
    >
      <span class="busy">{words.filter(Boolean).join(' · ') || t.status.RUNNING}</span>
      <Meter share={share} tone="busy" />
    </span>
  );
}
