import type { VNode } from 'preact';
import type { Change, ChangeOp } from '../data/types';
import { cellOf, cellText, isSameValue, startOfDifference } from '../lib/cells';
import { Value } from '../parts/value';
import { t } from '../words';

const SIGNS = { INSERT: '+', UPDATE: '~', DELETE: '−' };

export function OpMark({ op }: { op: ChangeOp }): VNode {
  return (
    <span class={`op ${op.toLowerCase()}`} role="img" aria-label={t.review.op[op]}>
      {SIGNS[op]}
    </span>
  );
}

export const columnsOf = ({ before, after }: Change): string[] =>
  Object.keys({ ...before, ...after });

/** Of an insert or a delete, all the columns that have a value. */
export function changedColumns(change: Change): string[] {
  return columnsOf(change).filter(
    (column) => !isSameValue(cellOf(change.before, column), cellOf(change.after, column)),
  );
}

interface Props {
  change: Change;
  column: string;
  longest?: number;
}

/** A cell of a change: old beside new if an update changed it, and else its one value. */
export function ChangedValue({ change, column, longest }: Props): VNode | null {
  // An undo's examples leave out the columns that stay, which is not to say that they are null.
  if (!columnsOf(change).includes(column)) return null;
  const [before, after] = [cellOf(change.before, column), cellOf(change.after, column)];
  if (change.op !== 'UPDATE' || isSameValue(before, after)) {
    return <Value of={change.op === 'INSERT' ? after : before} longest={longest} />;
  }
  const from = longest ? startOfDifference(cellText(before), cellText(after)) : 0;
  return (
    <span class="old-and-new">
      <del>
        <Value of={before} from={from} longest={longest} />
      </del>
      <span class="arrow" role="img" aria-label={t.review.becomes}>
        →
      </span>
      <ins>
        <Value of={after} from={from} longest={longest} />
      </ins>
    </span>
  );
}

/** Every value that a change changed, whole. */
export function ChangedValues({ change }: { change: Change }): VNode {
  return (
    <dl class="values">
      {changedColumns(change).map((column) => (
        <div key={column}>
          <dt class="faint">
            <Value of={column} />
          </dt>
          <dd>
            <ChangedValue change={change} column={column} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
