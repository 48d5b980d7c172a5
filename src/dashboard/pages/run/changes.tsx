import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { CHANGE, CHANGE_OPS, PAGE_INFO } from '../../data/types';
import type { Change, ChangeCounts, Finding, Page } from '../../data/types';
import { useQuery } from '../../data/use-query';
import { linkWith, useAddress } from '../../lib/address';
import { Chips } from '../../parts/chips';
import { Loaded } from '../../parts/loaded';
import { Paged, Pager } from '../../parts/pager';
import { columnsOf } from '../../rows/changed-value';
import { Diff } from '../../rows/diff';
import { RowDialog } from '../../rows/row-dialog';
import { t } from '../../words';
import type { WholeRun } from './query';
import { Tally } from './tally';

const CHANGES = `query ($dataset: String!, $run: ID, $op: ChangeOp, $column: String, $after: String) {
  changes(dataset: $dataset, run: $run, op: $op, column: $column, after: $after, first: 50) {
    nodes { ${CHANGE} } ${PAGE_INFO} } }`;

/** The filter that shows the rows which a finding is about. */
export function filterOn(finding: Finding | undefined): { op: string; column?: string } {
  if (finding?.kind === 'SHRANK') return { op: 'DELETE', column: undefined };
  return { op: 'ALL', column: finding?.column ?? undefined };
}

/** The changes of a discarded or superseded release are gone with it. */
export const hasChanges = ({ publication }: WholeRun): boolean =>
  publication === 'HELD' || publication === 'PUBLISHED' || publication === 'UNDONE';

/** What a release changed, or would. It opens on the rows of its first finding. */
export function Changes({ run, counts }: { run: WholeRun; counts: ChangeCounts }): VNode {
  const { filters } = useAddress();
  const { op: chosen, column } = filters.op ? filters : filterOn(run.findings[0]);
  const op = CHANGE_OPS.find((known) => known === chosen);
  const { dataset, table } = run.job;
  const answer = useQuery<{ changes: Page<Change> }>(
    CHANGES,
    {
      dataset,
      run: run.id,
      op,
      column,
      after: filters.after,
    },
    `${run.publication}`,
  );
  const [opened, open] = useState<Change>();

  const suspect = run.findings.flatMap((finding) => finding.column ?? []);
  // A job need not declare its columns, so they are gathered from the rows as well.
  const columns = useRef(new Set([...suspect, ...(table?.columns ?? [])])).current;
  for (const name of answer.data?.changes.nodes.flatMap(columnsOf) ?? []) columns.add(name);
  if (column) columns.add(column);

  const href = (change: object): string =>
    linkWith({ op: op ?? 'ALL', column, after: undefined, ...change });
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
          rowKey={opened.key}
          change={opened}
          journaled
          onClose={() => open(undefined)}
        />
      )}
    </Paged>
  );
}
