import type { VNode } from 'preact';
import { GROUPS } from '../../data/standing';
import type { Freshness } from '../../data/types';
import { Allowance } from '../../parts/allowance';
import { FromNow } from '../../parts/when';
import { t } from '../../words';
import { date } from '../../words/format';

export function Clocks({ freshness }: { freshness: Freshness }): VNode {
  const { clocks, state } = freshness;
  return (
    <div class="clocks">
      {clocks?.map((clock) => (
        <section key={clock.kind} class="card">
          <h2 class="faint small">{t.clocks.name[clock.kind]}</h2>
          <p class="figure">
            {clock.time ? (
              <FromNow at={clock.time} />
            ) : (
              <span class="faint">{clock.kind === 'SOURCE' ? t.clocks.unknown : t.time.never}</span>
            )}
            {clock.time && <span class="faint small">{date(clock.time)}</span>}
          </p>
          <Allowance
            clock={clock}
            well={GROUPS.fresh(freshness)}
            late={clock.kind === 'SUCCESS' && state === 'LATE'}
          />
        </section>
      ))}
    </div>
  );
}
