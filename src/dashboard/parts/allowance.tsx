import type { VNode } from 'preact';
import { useNow } from '../data/clock';
import type { Clock } from '../data/types';
import { t } from '../words';
import { age } from '../words/format';
import { Meter } from './meter';

interface Props {
  clock: Clock | undefined;
  /** Whether the job is well. If it isn't, time to spare is no reason for green. */
  well: boolean;
  late: boolean;
  /** Whether to say which clock it is, when it is not the usual one. */
  named?: boolean;
}

/** A clock's age against its limit. */
export function Allowance({ clock, well, late, named }: Props): VNode {
  const now = useNow();
  if (!clock?.staleAt) return <span class="faint">{t.clocks.noLimit}</span>;
  const staleAt = Date.parse(clock.staleAt);
  const over = staleAt <= now;
  // A limit that was learned makes a job stale only at its next good run.
  const tone = over ? (well ? 'warn' : 'bad') : late ? 'warn' : well ? 'good' : 'calm';
  const name = named && clock.kind !== 'SUCCESS' && t.clocks.short[clock.kind];
  if (clock.time === null) {
    return over ? (
      <span class="bad">{t.clocks.overdue(age(now - staleAt))}</span>
    ) : (
      <span class="faint">{t.clocks.left(age(staleAt - now))}</span>
    );
  }
  const [used, limit] = [now - Date.parse(clock.time), staleAt - Date.parse(clock.time)];
  return (
    <span class="allowance">
      <span>
        {name && <span class="faint">{name} </span>}
        <span class={over ? `${tone} strong` : ''}>{age(used)}</span>
        <span class="faint"> / {age(limit)}</span>
      </span>
      <Meter share={used / limit} tone={tone} />
    </span>
  );
}
