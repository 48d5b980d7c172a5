import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  CHANGE,
  PAGE_INFO,
  type Change,
  type Instant,
  type Page,
  type Row,
  type Table,
} from '../data/types';
import { useQuery } from '../data/use-query';
import { link } from '../lib/address';
import { Loaded } from '../parts/loaded';
import { When } from '../parts/when';
import { t } from '../words';
import { date } from '../words/format';
import { ChangedValues, OpMark } from './changed-value';

const HISTORY = `query ($job: String, $table: String, $key: JSON, $after: String) {
  changes(job: $job, table: $table, key: $key, newestFirst: true, after: $after, first: 50) {
    nodes { ${CHANGE} missing at cursor run { id } } recordedSince pruned ${PAGE_INFO} } }`;

interface Recorded extends Change {
  at: Instant;
  cursor: string;
  run: { id: string } | null;
}

interface History extends Page<Recorded> {
  recordedSince: Instant | null;
  pruned: boolean;
}

interface Props {
  job: string;
  table: Table;
  rowKey: Row;
}

/** The recorded changes of one row, newest first. */
export function RowHistory(props: Props): VNode {
  const { keepsChanges, key } = props.table;
  const obstacle = !keepsChanges ? t.rows.noJournal : key.length === 0 && t.rows.noKey;
  return (
    <>
      <h3>{t.rows.history}</h3>
      {obstacle ? <p class="faint">{obstacle}</p> : <Entries {...props} />}
    </>
  );
}

function Entries({ job, table, rowKey }: Props): VNode {
  const [cursors, setCursors] = useState<(string | null)[]>([]);
  const answer = useQuery<{ changes: History }>(HISTORY, {
    job,
    table: table.name,
    key: rowKey,
    after: cursors.at(-1),
  });
  return (
    <Loaded answer={answer}>
      {({ changes: { nodes, pageInfo, recordedSince, pruned } }) => (
        <>
          {nodes.length === 0 && <p class="faint">{t.rows.noHistory}</p>}
          <ol class="history">
            {nodes.map((change) => (
              <Entry key={change.cursor} change={change} />
            ))}
          </ol>
          {!pageInfo.hasNextPage && recordedSince && (
            <p class={pruned ? 'notice' : 'faint small'}>
              {t.rows[pruned ? 'pruned' : 'recorded'](date(recordedSince))}
            </p>
          )}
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
  );
}

function Entry({ change }: { change: Recorded }): VNode {
  return (
    <li>
      <div class="links">
        <span class="strong">
          <OpMark op={change.op} /> {change.missing ? t.rows.markedMissing : t.review.op[change.op]}
        </span>
        <When at={change.at} />
        {change.run && <a href={link('runs', change.run.id)}>{t.run.title(change.run.id)}</a>}
      </div>
      <ChangedValues change={change} />
    </li>
  );
}
