import type { VNode } from 'preact';
import { CHANGE_OPS, type ChangeCounts } from '../../data/types';
import { OpMark } from '../../rows/changed-value';
import { t } from '../../words';
import { number } from '../../words/format';

const COUNT_OF = { INSERT: 'inserted', UPDATE: 'updated', DELETE: 'deleted' } as const;

/** How many rows are updated, inserted and deleted. */
export function Tally({ counts }: { counts: ChangeCounts }): VNode {
  return (
    <ul class="links tally">
      {CHANGE_OPS.map((op) => (
        <li key={op} class={counts[COUNT_OF[op]] > 0 ? 'strong' : 'faint'}>
          <OpMark op={op} /> {t.runs.counted(number(counts[COUNT_OF[op]]), t.review.op[op])}
        </li>
      ))}
    </ul>
  );
}
