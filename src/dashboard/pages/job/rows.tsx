import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { fetchTable } from '../../data/client';
import { session } from '../../data/session';
import { PAGE_INFO, type OwnTable, type Page, type Row, type Table } from '../../data/types';
import { useQuery } from '../../data/use-query';
import { linkWith, setFilters, useAddress } from '../../lib/address';
import { cellOf } from '../../lib/cells';
import { saveFile } from '../../lib/save';
import { Loaded, Problem } from '../../parts/loaded';
import { Pager } from '../../parts/pager';
import { Scroller } from '../../parts/panel';
import { instantOf, TimeField } from '../../parts/time-field';
import { useAttempt } from '../../parts/use-attempt';
import { Value } from '../../parts/value';
import { argumentsFor, conditionsIn } from '../../rows/filter';
import { KeyLookup } from '../../rows/key-lookup';
import { RowButton, RowDialog } from '../../rows/row-dialog';
import { TableChoice } from '../../rows/table-choice';
import { t } from '../../words';
import { date, number } from '../../words/format';
import type { Job } from './query';
import { RowFilter, type Column } from './row-filter';

const CHOICE = `$job: String, $table: String, $where: JSON, $filter: RowFilter, $search: String,
  $at: DateTime, $includeMissing: Boolean`;
const CHOSEN = `job: $job, table: $table, where: $where, filter: $filter, search: $search,
  at: $at, includeMissing: $includeMissing`;
const ROWS = `query (${CHOICE}, $orderBy: [RowOrder!], $after: String) {
  rows(${CHOSEN}, orderBy: $orderBy, first: 25, after: $after) { nodes keys columns { name type } ${PAGE_INFO} } }`;
// A count reads the whole table, so it is asked for apart, and only after a run of the job.
const COUNT = `query (${CHOICE}) { rows(${CHOSEN}) { totalCount } }`;
const COLUMNS = `query ($job: String, $table: String) { rows(job: $job, table: $table) { columns { name type } } }`;

const LONGEST_CELL = 100;
const TYPING_MS = 250;
const NUMERIC = ['INTEGER', 'NUMBER', 'DECIMAL'];

interface RowPage extends Page<Row> {
  keys: Row[];
  columns: Column[];
}

export function Rows({
  job,
  table: own,
  version,
}: {
  job: Job;
  table: OwnTable;
  version: string;
}): VNode {
  const { filters } = useAddress();
  const table = own.children.find(({ name }) => name === filters.table) ?? own;
  const at = table.keepsChanges ? instantOf(filters.at) : undefined;
  const address = { job: job.name, table: table.name };
  const choice = {
    ...argumentsFor(conditionsIn(filters)),
    search: filters.q?.trim() || undefined,
    at,
    includeMissing: filters.missing ? true : undefined,
  };
  const orderBy = filters.sort
    ? [{ column: filters.sort, direction: filters.desc ? 'DESC' : 'ASC' }]
    : undefined;
  const answer = useQuery<{ rows: RowPage }>(ROWS, {
    ...address,
    ...choice,
    orderBy,
    after: filters.from,
  });
  const count = useQuery<{ rows: { totalCount: number } }>(
    COUNT,
    { ...address, ...choice },
    version,
  ).data?.rows.totalCount;
  const columns =
    useQuery<{ rows: { columns: Column[] } }>(COLUMNS, address, version).data?.rows.columns ?? [];
  const [opened, open] = useState<Row>();
  const reset = {
    where: undefined,
    q: undefined,
    sort: undefined,
    desc: undefined,
    from: undefined,
  };
  return (
    <>
      <TableChoice
        table={own}
        current={table.name}
        href={(name) => linkWith({ ...reset, table: name })}
      />
      <div class="toolbar">
        <RowSearch text={filters.q ?? ''} />
        <div class="buttons">
          {table.marksMissing && (
            <label class="inline">
              <input
                type="checkbox"
                checked={choice.includeMissing ?? false}
                onChange={({ currentTarget }) =>
                  setFilters({ missing: currentTarget.checked ? '1' : undefined, from: undefined })
                }
              />
              {t.rows.withMissing}
            </label>
          )}
          {table.keepsChanges && (
            <TimeField
              label={t.rows.asOf}
              time={at}
              onChange={(time) => setFilters({ at: time, from: undefined })}
            />
          )}
          <KeyLookup table={table} open={open} />
        </div>
      </div>
      <RowFilter columns={columns} />
      {at && (
        <p class="notice busy">
          {t.rows.past(date(at, 'dated'))}{' '}
          <a href={linkWith({ at: undefined, from: undefined })}>{t.rows.present}</a>
        </p>
      )}
      <Loaded answer={answer}>
        {({ rows }) => (
          <div class="card">
            <header>
              <span class="faint" role="status">
                {count !== undefined && t.rows.count(number(count))}
              </span>
              {rows.nodes.length > 0 && (
                <Downloads table={table} choice={{ job: job.name, ...choice, orderBy }} />
              )}
            </header>
            {rows.nodes.length === 0 ? (
              <p class="empty">{t.rows.none}</p>
            ) : (
              <RowTable page={rows} open={open} />
            )}
            <Pager page={rows} filter="from" />
          </div>
        )}
      </Loaded>
      {opened && (
        <RowDialog job={job.name} table={table} rowKey={opened} onClose={() => open(undefined)} />
      )}
    </>
  );
}

/** A search reads the whole table, so it waits for a pause in the typing. */
function RowSearch({ text }: { text: string }): VNode {
  const [typed, setTyped] = useState(text);
  const timer = useRef<number>(undefined);
  useLayoutEffect(() => setTyped(text), [text]);
  useLayoutEffect(() => () => clearTimeout(timer.current), []);
  function type(q: string): void {
    setTyped(q);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setFilters({ q, from: undefined }), TYPING_MS);
  }
  return (
    <span class="search">
      <input
        type="search"
        aria-label={t.rows.search}
        placeholder={t.rows.search}
        value={typed}
        onInput={(event) => type(event.currentTarget.value)}
      />
    </span>
  );
}

/** All the rows that match, in their order. A plain link couldn't carry the token. */
function Downloads({ table, choice }: { table: Table; choice: object }): VNode {
  const { attempt, busy, problem } = useAttempt();
  async function download(file: string): Promise<void> {
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(choice)) {
      if (value !== undefined)
        search.set(name, typeof value === 'string' ? value : JSON.stringify(value));
    }
    saveFile(file, await fetchTable(session.value?.token ?? null, file, search));
  }
  return (
    <div class="buttons">
      <span class="faint">{busy ? t.rows.downloading : t.rows.download}</span>
      {['csv', 'ndjson'].map((format) => (
        <button
          key={format}
          class="slim"
          aria-disabled={busy}
          onClick={() => attempt(() => download(`${table.name}.${format}`))}
        >
          {format.toUpperCase()}
        </button>
      ))}
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}

function RowTable({ page, open }: { page: RowPage; open: (key: Row) => void }): VNode {
  const { sort, desc } = useAddress().filters;
  const { nodes, keys, columns } = page;
  const align = ({ type }: Column): string => (NUMERIC.includes(type) ? 'number' : '');

  function heading(column: Column): VNode {
    const order = column.name !== sort ? undefined : desc ? 'descending' : 'ascending';
    // Up, then down, then the key's order again.
    const next = {
      sort: order === 'descending' ? undefined : column.name,
      desc: order === 'ascending' ? '1' : undefined,
    };
    const name = <Value of={column.name} />;
    return (
      <th key={column.name} class={align(column)} aria-sort={order}>
        {column.type === 'JSON' ? (
          name
        ) : (
          <a class="plain" href={linkWith({ ...next, from: undefined })} title={t.rows.sort}>
            {name}
          </a>
        )}
      </th>
    );
  }

  return (
    <Scroller label={t.job.tabs.rows}>
      <table class="rows">
        <thead>
          <tr>{columns.map(heading)}</tr>
        </thead>
        <tbody>
          {nodes.map((row, at) => (
            <tr onClick={() => getSelection()?.isCollapsed !== false && open(keys[at]!)}>
              {columns.map((column, index) => {
                const value = <Value of={cellOf(row, column.name)} longest={LONGEST_CELL} />;
                return (
                  <td key={column.name} class={align(column)}>
                    {index > 0 ? (
                      value
                    ) : (
                      <RowButton rowKey={keys[at]!} open={() => open(keys[at]!)}>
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
  );
}
