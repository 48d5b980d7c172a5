import type { VNode } from 'preact';
import { Panel } from '../../parts/panel';
import { Value } from '../../parts/value';
import { t } from '../../words';
import { number } from '../../words/format';
import type { RejectedRow, RejectionCause, WholeRun } from './query';

const MOST_EXAMPLES = 3;

/** Runs from before causes were counted have only their first rejected rows. */
function causesAmong(rows: RejectedRow[]): RejectionCause[] {
  const causes = new Map<string, RejectionCause>();
  for (const row of rows) {
    const name = JSON.stringify([row.column, row.reason]);
    const examples = [...(causes.get(name)?.examples ?? []), row];
    causes.set(name, { column: row.column, reason: row.reason, count: examples.length, examples });
  }
  return [...causes.values()].sort((a, b) => b.count - a.count);
}

export function RejectedRows({ run }: { run: WholeRun }): VNode {
  const counted = run.rejectionCauses.length > 0;
  const causes = counted ? run.rejectionCauses : causesAmong(run.rejectedRows);
  const [shown, total] = [causes.reduce((sum, { count }) => sum + count, 0), run.counts.rejected];
  const rest = counted
    ? t.rejected.others(number(total - shown))
    : t.rejected.sample(number(shown), number(total));
  return (
    <Panel
      title={t.rejected.title}
      aside={shown < total && <span class="faint small">{rest}</span>}
    >
      <ul class="causes">
        {causes.map(({ column, reason, count, examples }) => (
          <li>
            <span class="figure warn">{number(count)}</span>
            <div class="prose">
              {column !== null && <span class="strong">{column}: </span>}
              {reason}
              <dl class="values small">
                {examples.slice(0, MOST_EXAMPLES).map(({ location, value }) => (
                  <div>
                    <dt class="faint">{location}</dt>
                    <dd>{value !== null && <Value of={value} />}</dd>
                  </div>
                ))}
              </dl>
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
