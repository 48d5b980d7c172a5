import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { CHANGE, PAGE_INFO, type Change, type Instant, type Page, type Row } from '../data/types';
import { useQuery } from '../data/use-query';
import { link } from '../lib/address';
import { Loaded } from '../parts/loaded';
import { When } from '../parts/when';
import { t } from '../words';
import { ChangedValues, OpMark } from './changed-value';

const HISTORY = `query ($dataset: String!, $child: String, $key: JSON, $after: String) {
  changes(dataset: $dataset, table: $child, key: $key, after: $after, first: 50) {
    nodes { ${CHANGE} at cursor run { id } } ${PAGE_INFO} } }`;

interface Recorded extends Change {
  at: Instant;
  cursor: string;
  run: { id: string } | null;
}

interface Props {
  dataset: string;
  child?: string;
  rowKey: Row;
}

/** The recorded changes of one row, oldest first. */
export function RowHistory({ dataset, child, rowKey }: Props): VNode {
  const [cursors, setCursors] = useState<(string | null)[]>([]);
  const answer = useQuery<{ changes: Page<Recorded> }>(HISTORY, {
    dataset,
    child,
    key: rowKey,
    after: cursors.at(-1),
  });
  return (
    <>
      <h3>{t.rows.history}</h3>
      <Loaded answer={answer}>
        {({ changes: { nodes, pageInfo } }) => (
          <>
            {nodes.length === 0 && <p class="faint">{t.rows.noHistory}</p>}
            <ol class="history">
              {nodes.map((change) => (
                <Entry key={change.cursor} change={change} />
              ))}
            </ol>
            <footer class="buttons">
              {cursors.length > 0 && (
                <button onClick={() => setCursors(cursors.slice(0, -1))}>{t.pager.previous}</button>
              )}
              {pageInfo.hasNextPage && (
                <button onClick={() => setCursors([...cursors, pageInfo.endCursor])}>
                  {t.pager.next}
                </button>
              )}
            </footer>
          </>
        )}
      </Loaded>
    </>
  );
}

function Entry({ change }: { change: Recorded }): VNode {
  return (
    <li>
      <div class="links">
        <span class="strong">
          <OpMark op={change.op} /> {t.review.op[change.op]}
        </span>
        <When at={change.at} />
        {change.run && <a href={link('runs', change.run.id)}>{t.run.title(change.run.id)}</a>}
      </div>
      <ChangedValues change={change} />
    </li>
  );
}
