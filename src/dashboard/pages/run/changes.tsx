// What a run changed, and what waits for a decision. The address says which of the two is on show,
// and for which table, finding, kind of change and column.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { holdsRelease } from '../../data/standing';
import { CHANGE, CHANGE_COUNTS, CHANGE_OPS, PAGE_INFO } from '../../data/types';
import type { Change, ChangeCounts, OwnTable, Page, Table } from '../../data/types';
import { useQuery } from '../../data/use-query';
import { link, useAddress, type Address } from '../../lib/address';
import { Chips } from '../../parts/chips';
import { Loaded } from '../../parts/loaded';
import { Paged, Pager } from '../../parts/pager';
import { columnsOf } from '../../rows/changed-value';
import { Diff } from '../../rows/diff';
import { RowDialog } from '../../rows/row-dialog';
import { TableChoice } from '../../rows/table-choice';
import { t } from '../../words';
import { findingSentence } from '../../words/sentence';
import { HeldRows, type HeldChange } from './held-rows';
import { hasPublished, type WholeFinding, type WholeRun } from './query';
import { Tally } from './tally';

const TABLES = `query ($id: ID!, $held: Boolean) { syncRun(id: $id) { tables(held: $held) { table ${CHANGE_COUNTS} } } }`;
const CHANGES = `query ($run: ID, $held: Boolean, $table: String, $finding: String, $op: ChangeOp,
    $column: String, $after: String, $plotted: String!, $plots: Boolean!) {
  changes(run: $run, held: $held, table: $table, finding: $finding, op: $op, column: $column, after: $after, first: 50) {
    nodes { ${CHANGE} missing earlierValues(column: $plotted) @include(if: $plots) } version ${PAGE_INFO} } }`;

type Filters = Address['filters'];
type TableCounts = ChangeCounts & { table: string };

const NOTHING = { inserted: 0, updated: 0, deleted: 0 };
const LOSSES = ['SHRANK', 'VANISHED'];
const ABOUT_NO_ROWS = ['NEW_COLUMN', 'UNUSUAL_COUNT', 'STALLED', 'GAP'];

/** The rows of a finding are known while they wait. Afterwards, only their kind of change or their column is. */
function filtersOf(run: WholeRun, finding: WholeFinding): Filters | undefined {
  const { id, kind, holds, columns } = finding;
  const table = finding.table ?? run.job.table?.name;
  if (run.waiting && holds !== 'NOTHING') return { table, finding: id };
  const wasPublished = hasPublished(run) && (holds === 'NOTHING' || run.publishedAt === null);
  if (!wasPublished || ABOUT_NO_ROWS.includes(kind) || !run.job.table?.keepsChanges)
    return undefined;
  const view = { table, view: 'published' };
  return LOSSES.includes(kind) ? { ...view, op: 'DELETE' } : { ...view, column: columns[0] };
}

export function linkToRowsOf(run: WholeRun, finding: WholeFinding): string | undefined {
  const filters = filtersOf(run, finding);
  return filters && link('runs', run.id, filters);
}

export function showChanges(): void {
  const list = document.querySelector('.changes')?.closest<HTMLElement>('.paged');
  list?.focus({ preventScroll: true });
  list?.scrollIntoView();
}

const sumOf = (counts: ChangeCounts): number => counts.inserted + counts.updated + counts.deleted;

/** It opens on the rows of the first finding, or else on the first table that has changes. */
export function Changes({ run, table: own }: { run: WholeRun; table: OwnTable }): VNode {
  const asked = useAddress().filters;
  const isGone =
    asked.finding !== undefined && !run.findings.some(({ id }) => id === asked.finding);
  const first = run.findings.map((finding) => filtersOf(run, finding)).find(Boolean);
  const chosen = run.findings.find(({ id }) => id === asked.finding);
  let filters = (asked.table ?? asked.view) && !isGone ? asked : (first ?? {});
  if (chosen && !run.waiting) filters = filtersOf(run, chosen) ?? {};

  const hasBoth = run.waiting !== null && run.publishedAt !== null;
  const held = run.waiting !== null && !(hasBoth && filters.view === 'published');
  const version = held ? run.waiting!.version : 'published';
  const answer = useQuery<{ syncRun: { tables: TableCounts[] | null } }>(
    TABLES,
    { id: run.id, held },
    version,
  );
  const views = (['waiting', 'published'] as const).map((view) => ({
    label: t.review.views[view],
    count: sumOf((view === 'waiting' ? run.waiting : run.release) ?? NOTHING),
    href: link('runs', run.id, { view }),
    current: held === (view === 'waiting'),
  }));
  return (
    <Paged>
      {hasBoth && <Chips label={t.review.diff} chips={views} />}
      <section class="card changes">
        <Loaded answer={answer}>
          {({ syncRun: { tables } }) => {
            const countsOf = (name: string): TableCounts | undefined =>
              tables?.find(({ table }) => table === name);
            const name = filters.table ?? tables?.find((counts) => sumOf(counts) > 0)?.table;
            const table = own.children.find((child) => child.name === name) ?? own;
            const isRecorded = held || (tables !== null && table.keepsChanges);
            const view = held ? 'waiting' : 'published';
            return (
              <>
                <header>
                  <div class="links">
                    <h2>{held ? t.review.wouldChange : t.review.changed}</h2>
                    <Tally counts={countsOf(table.name) ?? run.release ?? NOTHING} />
                  </div>
                  {tables && (
                    <TableChoice
                      table={own}
                      current={table.name}
                      href={(table) => link('runs', run.id, { view, table })}
                      countOf={(name) => sumOf(countsOf(name) ?? NOTHING)}
                    />
                  )}
                </header>
                {isRecorded ? (
                  <List
                    key={table.name}
                    {...{ run, table, held, version }}
                    filters={{ ...filters, view, table: table.name }}
                    isEmpty={sumOf(countsOf(table.name) ?? NOTHING) === 0}
                  />
                ) : (
                  <p class="empty">
                    {table.keepsChanges ? t.review.notRecorded : t.rows.noJournal}
                  </p>
                )}
              </>
            );
          }}
        </Loaded>
      </section>
    </Paged>
  );
}

interface Props {
  run: WholeRun;
  table: Table;
  held: boolean;
  version: string;
  filters: Filters;
  isEmpty: boolean;
}

function List({ run, table, held, version, filters, isEmpty }: Props): VNode {
  const { view, column } = filters;
  const op = CHANGE_OPS.find((known) => known === filters.op);
  const ofTable = run.findings.filter((one) => (one.table ?? run.job.table?.name) === table.name);
  const finding = held ? ofTable.find(({ id }) => id === filters.finding) : undefined;
  const suspect = [
    ...new Set(
      [
        column ?? [],
        finding?.columns ?? [],
        ...ofTable.filter(({ kind }) => !ABOUT_NO_ROWS.includes(kind)).map((one) => one.columns),
      ].flat(),
    ),
  ];
  // Without a key, a row can be neither opened nor named in a decision.
  const hasKey = table.key.length > 0;
  const byRow = held && hasKey && !holdsRelease(run);
  // A cursor is good for one version only, so after a decision the list starts again.
  const cursor = `after-${version.slice(0, 12)}`;
  const answer = useQuery<{ changes: Page<HeldChange> & { version: string | null } }>(
    CHANGES,
    {
      ...{ run: run.id, held, table: table.name, finding: finding?.id, op, column },
      ...{
        after: useAddress().filters[cursor],
        plotted: suspect[0] ?? '',
        plots: byRow && suspect.length > 0,
      },
    },
    version,
  );
  const [opened, open] = useState<Change>();

  // A job need not declare its columns, so they are gathered from the rows as well.
  const columns = useMemo(() => new Set([...suspect, ...(table.columns ?? [])]), []);
  for (const name of answer.data?.changes.nodes.flatMap(columnsOf) ?? []) columns.add(name);
  if (column) columns.add(column);

  const href = (change: Filters): string =>
    link('runs', run.id, { view, table: table.name, finding: finding?.id, op, column, ...change });
  const chips = [undefined, ...CHANGE_OPS].map((name) => ({
    label: name ? t.review.op[name] : t.all,
    href: href({ op: name }),
    current: name === op,
  }));
  const findings = held ? ofTable.filter(({ holds }) => holds !== 'NOTHING') : [];
  const none = (op ?? column ?? finding) || isEmpty ? t.review.noSuchChanges : t.review.notRecorded;

  return (
    <>
      <div class="buttons filters">
        {findings.length > 0 && (
          <select
            class="finding-choice"
            aria-label={t.review.findings}
            value={finding?.id ?? ''}
            onChange={(event) => location.assign(href({ finding: event.currentTarget.value }))}
          >
            <option value="">{t.review.allThatWaits}</option>
            {findings.map((one) => (
              <option key={one.id} value={one.id}>
                {findingSentence(one)}
              </option>
            ))}
          </select>
        )}
        <Chips label={t.review.kindOfChange} chips={chips} />
        <select
          class="narrow"
          aria-label={t.rows.column}
          value={column ?? ''}
          onChange={(event) => location.assign(href({ column: event.currentTarget.value }))}
        >
          <option value="">{t.review.anyColumn}</option>
          {[...columns].map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <Loaded answer={answer}>
        {({ changes }) => {
          // To its job, a row that is marked as missing is deleted.
          const rows = changes.nodes.map((one): HeldChange =>
            one.missing ? { ...one, op: 'DELETE' } : one,
          );
          const diff = { changes: rows, suspect, openRow: hasKey ? open : undefined };
          return (
            <>
              {rows.length === 0 && <p class="empty">{none}</p>}
              {rows.length > 0 &&
                (byRow ? (
                  <HeldRows run={run} version={changes.version} {...diff} />
                ) : (
                  <Diff {...diff} />
                ))}
              <Pager page={changes} filter={cursor} />
            </>
          );
        }}
      </Loaded>
      {opened?.key && (
        <RowDialog
          job={run.job.name}
          table={table}
          rowKey={opened.key}
          change={opened}
          onClose={() => open(undefined)}
        />
      )}
    </>
  );
}
