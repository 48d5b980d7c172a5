import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Change } from '../data/types';
import { cellOf, keyText } from '../lib/cells';
import { Scroller } from '../parts/panel';
import { Value } from '../parts/value';
import { t } from '../words';
import { ChangedValue, changedColumns, columnsOf, OpMark } from './changed-value';
import { RowButton } from './row-dialog';

const LONGEST_CELL = 100;
/** Columns that didn't change fill the table up to this many, to tell what the rows are. */
const USUAL_COLUMNS = 4;

interface Props {
  changes: Change[];
  /** Columns that come first, and are marked. */
  suspect?: string[];
  openRow?: (change: Change) => void;
  /** What follows a value in its cell. */
  beside?: (change: Change, column: string) => ComponentChildren;
  /** A last column. With it, each row takes the focus and keys. */
  controls?: {
    label: string;
    of: (change: Change) => VNode;
    onKey: (event: KeyboardEvent, change: Change) => void;
  };
}

/** Changes as a table: the key, the columns that changed, and some of the others. */
export function Diff({ changes, suspect = [], openRow, beside, controls }: Props): VNode {
  const [whole, setWhole] = useState(false);
  const key = Object.keys(changes.find((change) => change.key)?.key ?? {});
  const present = new Set(changes.flatMap(columnsOf).filter((name) => !key.includes(name)));
  const updated = changes.filter(({ op }) => op === 'UPDATE').flatMap(changedColumns);
  const leading = new Set([...suspect, ...updated].filter((name) => present.has(name)));
  const all = [...new Set([...leading, ...present])];
  const columns = whole ? all : all.slice(0, Math.max(leading.size, USUAL_COLUMNS));

  function row(change: Change): VNode {
    const changed = changedColumns(change);
    const ownKey =
      change.key ??
      Object.fromEntries(key.map((name) => [name, cellOf(change.after ?? change.before, name)]));
    const name = key.length > 0 && <Value of={keyText(ownKey)} longest={LONGEST_CELL} />;
    return (
      <tr
        key={controls && JSON.stringify(change.key)}
        class={change.op.toLowerCase()}
        tabIndex={controls && 0}
        onKeyDown={(event) => controls?.onKey(event, change)}
      >
        <th scope="row">
          <span class="row-name">
            <OpMark op={change.op} />
            {openRow && change.key ? (
              <RowButton rowKey={change.key} open={() => openRow(change)}>
                {name}
              </RowButton>
            ) : (
              name
            )}
          </span>
        </th>
        {columns.map((column) => (
          <td
            key={column}
            data-label={column}
            class={change.op === 'UPDATE' && !changed.includes(column) ? 'same' : ''}
          >
            <span class="cell">
              <ChangedValue change={change} column={column} longest={LONGEST_CELL} />
              {beside?.(change, column)}
            </span>
          </td>
        ))}
        {controls && <td class="controls">{controls.of(change)}</td>}
      </tr>
    );
  }

  return (
    <>
      <Scroller label={t.review.diff}>
        <table class={`diff ${whole ? 'whole' : ''}`}>
          <thead>
            <tr>
              <th>{key.join(' · ') || t.review.key}</th>
              {columns.map((name) => (
                <th key={name} class={suspect.includes(name) ? 'held strong' : ''}>
                  <Value of={name} />
                </th>
              ))}
              {controls && <th class="controls">{controls.label}</th>}
            </tr>
          </thead>
          <tbody>{changes.map(row)}</tbody>
        </table>
      </Scroller>
      {(whole || columns.length < all.length) && (
        <p class="more-columns small">
          <button type="button" class="link" onClick={() => setWhole(!whole)}>
            {whole ? t.review.fewerColumns : t.review.allColumns(all.length)}
          </button>
        </p>
      )}
    </>
  );
}
