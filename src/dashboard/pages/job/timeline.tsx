import type { VNode } from 'preact';
import { now } from '../../data/clock';
import { PAGE_INFO, type Page, type Row, type Table } from '../../data/types';
import { useQuery } from '../../data/use-query';
import { linkWith, useAddress } from '../../lib/address';
import { DAY, HOUR } from '../../lib/time';
import { Chips, type Chip } from '../../parts/chips';
import { Loaded } from '../../parts/loaded';
import { Pager } from '../../parts/pager';
import { argumentsFor, conditionsIn } from '../../rows/filter';
import { t } from '../../words';
import { span } from '../../words/format';
import { Lanes } from './lanes';
import type { Job } from './query';
import { RowFilter, type Column } from './row-filter';
import { lanesOf } from './sessions';

const SESSIONS = `query ($job: String, $where: JSON, $tagged: JSON, $filter: RowFilter, $after: String) {
  all: rows(job: $job, where: $where, filter: $filter) { groups(by: "tags") { value count } }
  rows(job: $job, where: $tagged, filter: $filter, first: 500, after: $after) { nodes ${PAGE_INFO} } }`;
const COLUMNS = 'query ($job: String) { rows(job: $job) { columns { name type } } }';

/** The sessions that have one list of tags, which is given as JSON. */
interface Group {
  value: string;
  count: number;
}

const SPANS = { day: DAY, week: 7 * DAY, all: Infinity };

export function Timeline({ job, table }: { job: Job; table: Table }): VNode {
  const { filters } = useAddress();
  const { tag } = filters;
  const names = Object.keys(SPANS) as (keyof typeof SPANS)[];
  const chosen = names.find((name) => name === filters.span) ?? 'day';
  // It ends at the newest event.
  const end = Math.min(job.sourceTime ? Date.parse(job.sourceTime) : Infinity, now());
  // On the hour, so that the question stays the same from one run to the next.
  const from = Math.floor((end - SPANS[chosen]) / HOUR) * HOUR;
  const { where: equal, filter } = argumentsFor(conditionsIn(filters));
  const where = chosen === 'all' ? equal : { ...equal, from: new Date(from) };
  const answer = useQuery<{ all: { groups: Group[] }; rows: Page<Row> }>(SESSIONS, {
    job: job.name,
    where,
    tagged: { ...where, tag },
    filter,
    after: filters.from,
  });
  const { columns = [] } =
    useQuery<{ rows: { columns: Column[] } }>(COLUMNS, { job: job.name }, `${job.sourceTime}`).data
      ?.rows ?? {};
  const chips = names.map((name) => ({
    label: name === 'all' ? t.all : t.timeline.last(span(SPANS[name])),
    href: linkWith({ span: name, from: undefined }),
    current: name === chosen,
  }));
  return (
    <>
      <div class="toolbar">
        <Chips label={t.timeline.span} chips={chips} />
        <RowFilter columns={columns} />
      </div>
      <Loaded answer={answer}>
        {({ all, rows }) => (
          <>
            <Chips label={t.timeline.tags} chips={tagChips(all.groups, tag)} />
            <div class="card">
              {rows.nodes.length === 0 ? (
                <p class="empty">{t.timeline.none}</p>
              ) : (
                <Lanes lanes={lanesOf(rows.nodes, table.key)} from={from} end={end} />
              )}
              <Pager page={rows} filter="from" note={rows.pageInfo.hasNextPage && t.timeline.cut} />
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}

function tagChips(groups: Group[], chosen: string | undefined): Chip[] {
  const lists = groups.map(({ value, count }) => ({ tags: JSON.parse(value) as string[], count }));
  const names = new Set([...lists.flatMap(({ tags }) => tags), chosen ?? []].flat().sort());
  return [undefined, ...names].map((name) => ({
    label: name ?? t.all,
    count: lists
      .filter(({ tags }) => name === undefined || tags.includes(name))
      .reduce((sum, { count }) => sum + count, 0),
    href: linkWith({ tag: name, from: undefined }),
    current: name === chosen,
  }));
}
