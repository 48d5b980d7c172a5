import type { VNode } from 'preact';
import { now } from '../../data/clock';
import { linkWith, useAddress } from '../../lib/address';
import { DAY, HOUR } from '../../lib/time';
import { Chips } from '../../parts/chips';
import { Loaded } from '../../parts/loaded';
import { Pager } from '../../parts/pager';
import { t } from '../../words';
import { span } from '../../words/format';
import { Lanes } from './lanes';
import type { Job, Table } from './query';
import { RowFilter } from './row-filter';
import { lanesOf } from './sessions';
import { useRows } from './use-rows';

const SPANS = { day: DAY, week: 7 * DAY, all: Infinity };
const SESSIONS_A_PAGE = 500;

interface Props {
  job: Job;
  table: Table;
  /** The time of the newest event, where the timeline ends. */
  sourceTime: string | null | undefined;
}

export function Timeline({ job, table, sourceTime }: Props): VNode {
  const { filters } = useAddress();
  const names = Object.keys(SPANS) as (keyof typeof SPANS)[];
  const chosen = names.find((name) => name === filters.span) ?? 'day';
  const end = Math.min(sourceTime ? Date.parse(sourceTime) : Infinity, now());
  // On the hour, so that the question stays the same from one run to the next.
  const from = Math.floor((end - SPANS[chosen]) / HOUR) * HOUR;
  const answer = useRows(job, SESSIONS_A_PAGE, chosen === 'all' ? {} : { from: new Date(from) });
  const chips = names.map((name) => ({
    label: name === 'all' ? t.all : t.timeline.last(span(SPANS[name])),
    href: linkWith({ span: name, from: undefined }),
    current: name === chosen,
  }));
  return (
    <>
      <div class="toolbar">
        <Chips label={t.timeline.span} chips={chips} />
        <RowFilter columns={table.key} />
      </div>
      <Loaded answer={answer}>
        {({ rows }) => (
          <div class="card">
            {rows.nodes.length === 0 ? (
              <p class="empty">{t.timeline.none}</p>
            ) : (
              <Lanes
                lanes={lanesOf(rows.nodes, table.key)}
                from={from}
                end={end}
                partial={rows.pageInfo.hasNextPage || filters.from !== undefined}
              />
            )}
            <Pager page={rows} filter="from" note={rows.pageInfo.hasNextPage && t.timeline.cut} />
          </div>
        )}
      </Loaded>
    </>
  );
}
