import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { CHANGE, CHANGE_OPS, PAGE_INFO } from '../../data/types';
import type { Change, ChangeCounts, Finding, Page } from '../../data/types';
import { useQuery } from '../../data/use-query';
import { linkWith, useAddress, type Address } from '../../lib/address';
import { Chips } from '../../parts/chips';
import { Loaded } from '../../parts/loaded';
import { Paged, Pager } from '../../parts/pager';
import { columnsOf } from '../../rows/changed-value';
import { Diff } from '../../rows/diff';
import { RowDialog } from '../../rows/row-dialog';
import { TableChoice } from '../../rows/table-choice';
import { t } from '../../words';
import type { WholeRun } from './query';
import { Tally } from './tally';

const CHANGES = `query ($dataset: String!, $child: String, $run: ID, $op: ChangeOp, $column: String, $after: String) {
  changes(dataset: $dataset, table: $child, run: $run, op: $op, column: $column, after: $after, first: 50) {
    nodes { ${CHANGE} } ${PAGE_INFO} } }`;

/** The filter that shows the rows which a finding is about. */
export function filterOn(finding: Finding | undefined): Address['filters'] {
  const table = finding?.table ?? undefined;
  if (finding?.kind === 'SHRANK') return { table, op: 'DELETE', column: undefined };
  return { table, op: 'ALL', column: finding?.column ?? undefined };
}

/** The changes of a discarded or superseded release are gone with it. */
export const hasChanges = ({ publication }: WholeRun): boolean =>
  publication === 'HELD' || publication === 'PUBLISHED' || publication === 'UNDONE';

/** What a release changed, or would. It opens on the rows of its first finding. */
export function Changes({ run, counts }: { run: WholeRun; counts: ChangeCounts }): VNode {
  const { filters } = useAddress();
  const { table: child, op: chosen, column } = filters.op ? filters : filterOn(run.findings[0]);
  const op = CHANGE_OPS.find((known) => known === chosen);
  const { dataset, table } = run.job;
  const answer = useQuery<{ changes: Page<Change> }>(
    CHANGES,
    {
      dataset,
      child,
      run: run.id,
      op,
      column,
      after: filters.after,
    },
    `${run.publication}`,
  );
  const [opened, open] = useState<Change>();

  const suspect = run.findings
    .filter((finding) => (finding.table ?? undefined) === child)
    .flatMap((finding) => finding.column ?? []);
  const shown = table?.children.find(({ name }) => name === child) ?? table;
  // A job need not declare its columns, so they are gathered from the rows as well.
  const columns = useMemo(() => new Set([...suspect, ...(shown?.columns ?? [])]), [child]);
  for (const name of answer.data?.changes.nodes.flatMap(columnsOf) ?? []) columns.add(name);
  if (column) columns.add(column);

  const href = (change: object): string =>
    linkWith({ table: child, op: op ?? 'ALL', column, after: undefined, ...change });
  const chips = [undefined, ...CHANGE_OPS].map((name) => ({
    label: name ? t.review.op[name] : t.all,
    href: href({ op: name ?? 'ALL' }),
    current: name === op,
  }));

  return (
    <Paged>
      <section class="card changes">
        <header>
          <div class="links">
            <h2>{run.publication === 'HELD' ? t.review.wouldChange : t.review.changed}</h2>
            <Tally counts={counts} />
          </div>
          <div class="buttons">
            <TableChoice
              table={table}
              child={child}
              reset={{ op: 'ALL', column: undefined, after: undefined }}
            />
            <Chips label={t.review.kindOfChange} chips={chips} />
            <label class="inline">
              {t.rows.column}
              <select
                class="narrow"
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
            </label>
          </div>
        </header>
        <Loaded answer={answer}>
          {({ changes }) => (
            <>
              {changes.nodes.length === 0 ? (
                <p class="empty">{op || column ? t.review.noSuchChanges : t.review.notRecorded}</p>
              ) : (
                <Diff changes={changes.nodes} suspect={suspect} openRow={open} />
              )}
              <Pager page={changes} filter="after" />
            </>
          )}
        </Loaded>
      </section>
      {opened?.key && (
        <RowDialog
          job={run.job}
          child={child}
          rowKey={opened.key}
          change={opened}
          journaled
          onClose={() => open(undefined)}
        />
      )}
    </Paged>
  );
}
