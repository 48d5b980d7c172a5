import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Row } from '../../data/types';
import { useQuery } from '../../data/use-query';
import { useAddress } from '../../lib/address';
import { cellOf } from '../../lib/cells';
import { Loaded } from '../../parts/loaded';
import { Pager } from '../../parts/pager';
import { Scroller } from '../../parts/panel';
import { Value } from '../../parts/value';
import { filterFor } from '../../rows/filter';
import { RowButton, RowDialog } from '../../rows/row-dialog';
import { TableChoice } from '../../rows/table-choice';
import { t } from '../../words';
import { number } from '../../words/format';
import type { Job, OwnTable, Table } from './query';
import { RowFilter } from './row-filter';
import { useRows } from './use-rows';

const COUNT = 'query ($dataset: String) { statistics(dataset: $dataset) { rowCount } }';
const LONGEST_CELL = 100;

export function Rows({ job, table: own }: { job: Job; table: OwnTable }): VNode {
  const child = useAddress().filters.table;
  const table = own.children.find(({ name }) => name === child) ?? own;
  const answer = useRows(job, 25);
  const count = useQuery<{ statistics: { rowCount: number | null } }>(COUNT, {
    dataset: job.dataset,
  }).data?.statistics.rowCount;
  const seen = Object.keys(answer.data?.rows.nodes[0] ?? {});
  const columns = seen.length > 0 ? seen : (table.columns ?? table.key);
  return (
    <>
      <div class="toolbar">
        <TableChoice table={own} child={child} reset={filterFor(undefined)} />
        <RowFilter columns={columns} />
        {count != null && !child && <span class="faint">{t.rows.count(number(count))}</span>}
      </div>
      <Loaded answer={answer}>
        {({ rows }) => (
          <div class="card">
            {rows.nodes.length === 0 && <p class="empty">{t.rows.none}</p>}
            {rows.nodes.length > 0 && (
              <RowTable rows={rows.nodes} columns={columns} job={job} table={table} child={child} />
            )}
            <Pager page={rows} filter="from" />
          </div>
        )}
      </Loaded>
    </>
  );
}

interface Props {
  rows: Row[];
  columns: string[];
  job: Job;
  table: Table;
  child?: string;
}

function RowTable({ rows, columns, job, table, child }: Props): VNode {
  const [opened, open] = useState<Row>();
  const numeric = new Set(
    columns.filter((name) => rows.some((row) => typeof row[name] === 'number')),
  );
  const align = (name: string): string => (numeric.has(name) ? 'number' : '');
  // A key has many sessions, which their start tells apart.
  const identity = table.kind === 'SESSIONS' ? [...table.key, 'started_at'] : table.key;
  const keyOf = (row: Row): Row =>
    Object.fromEntries(identity.map((name) => [name, cellOf(row, name)]));
  return (
    <>
      <Scroller label={t.job.tabs.rows}>
        <table class="rows">
          <thead>
            <tr>
              {columns.map((name) => (
                <th key={name} class={align(name)}>
                  <Value of={name} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr onClick={() => getSelection()?.isCollapsed !== false && open(keyOf(row))}>
                {columns.map((name, index) => {
                  const value = <Value of={cellOf(row, name)} longest={LONGEST_CELL} />;
                  return (
                    <td key={name} class={align(name)}>
                      {index > 0 ? (
                        value
                      ) : (
                        <RowButton rowKey={keyOf(row)} open={() => open(keyOf(row))}>
                          {value}
                        </RowButton>
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {opened && (
        <RowDialog
          job={job}
          child={child}
          rowKey={opened}
          journaled={table.kind === 'TABLE'}
          onClose={() => open(undefined)}
        />
      )}
    </>
  );
}
