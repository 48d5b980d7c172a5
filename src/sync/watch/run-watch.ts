// A `watch` job's run: it looks at a table that another program fills, and holds that against the
// last look. It writes nothing, so what it learns goes to the history with its report.
import { basename, dirname } from 'node:path';
import { openStore } from '../../data/stores/open';
import { digest } from '../../data/stores/sql';
import type { WatchJob, WatchOptions } from '../../job/define';
import { noCounts, type RunOutcome, type TableStatistics } from '../../protocol/outcome';
import { findingId, type DataClocks } from '../../protocol/release';
import type { Look, WatchMemory } from '../../protocol/watch';
import { parseDatabaseUrl, withAbsolutePaths } from '../../support/database-url';
import { regularStep } from '../../support/series';
import type { RunEnvironment } from '../run-environment';
import * as compare from './compare';
import { WatchedTable } from './look';

interface Seen {
  /** Absent if there is no such table. */
  look?: Look;
  times: number[];
}

const NO_ROWS: Look = { rows: 0, checksum: '', columns: [], groups: [] };

export async function runWatch({ watch }: WatchJob, run: RunEnvironment): Promise<RunOutcome> {
  const { task, gate, redactor } = run;
  if (watch.url) redactor.addFromUrl(watch.url);
  const url = watch.url ? withAbsolutePaths(watch.url, dirname(task.job.path)) : task.dataUrl;
  const address = parseDatabaseUrl(url);
  // Neither a new password nor a new host makes it another table.
  const database = address.kind === 'sqlite' ? basename(address.path) : address.options.database;
  const subject = digest([database, watch.table], 16);
  const memory = task.watched?.subject === subject ? task.watched : undefined;

  const store = await openStore(url, { gate, signal: run.stop, readOnly: true });
  let seen: Seen;
  try {
    const table = await WatchedTable.open(store, watch);
    seen = { look: await table?.look(memory?.look), times: (await table?.times(run.now())) ?? [] };
  } finally {
    await store.close();
  }
  return judge(watch, seen, { subject, memory }, run);
}

function judge(
  watch: WatchOptions,
  { look: found, times }: Seen,
  { subject, memory }: { subject: string; memory?: WatchMemory },
  { task, now: clock }: RunEnvironment,
): RunOutcome {
  const { groupBy = [], maxShrink, timeColumn } = watch;
  const look = found ?? NO_ROWS;
  const counts = { ...noCounts(), read: look.rows, unchanged: look.rows };
  const report = { counts, statistics: statisticsOf(look, groupBy) };

  const shrank = memory && compare.shrank(memory, look.rows, maxShrink);
  const missing = `There is no table ${watch.table}, or Freshet may not see it.`;
  if (!task.force && (!found || shrank)) {
    const findings = found && shrank && [shrank];
    const reason = findings?.[0]?.message ?? missing;
    return { ...report, status: 'INCOMPLETE', reason, findings, changed: false };
  }

  const now = clock();
  const change = memory ? compare.changeBetween(memory.look, look, timeColumn) : 'data';
  const groups = compare.groupClocks(memory, look, change, now);
  const lost =
    memory && !task.force
      ? [...compare.emptied(memory.look, look), ...compare.vanished(memory.look, look, groupBy)]
      : [];
  // What has emptied or vanished once is told. If it does so again, that is how the table behaves.
  const findings = lost.filter((finding) => !memory?.fickle.includes(findingId(finding)));
  if (memory) findings.push(...compare.stalled(memory, groups, look));

  const clocks: DataClocks = {
    readAt: now,
    since: task.now,
    changedAt: change === 'none' ? memory!.clocks.changedAt : now,
    sourceChangedAt: change === 'data' ? now : memory!.clocks.sourceChangedAt,
    sourceTime: times.at(-1) ?? null,
  };
  const earlier = shrank ? [] : (memory?.sizes ?? []);
  const sizes = change === 'data' ? compare.withSize(earlier, look.rows) : earlier;
  const fickle = [...new Set([...(memory?.fickle ?? []), ...lost.map(findingId)])];
  return {
    ...report,
    status: 'SUCCESS',
    reason: found ? findings.map(({ message }) => message).join(' ') || undefined : missing,
    findings,
    changed: change !== 'none',
    timeStepMs: regularStep(times),
    data: {
      fence: task.fence,
      clocks,
      groups: groups.map(({ column, value, changedAt, stalled }) => ({
        ...{ column, value, changedAt, stalled },
      })),
      releases: [],
    },
    watched: { subject, look, sizes, fickle, groups, clocks },
  };
}

function statisticsOf({ rows, groups }: Look, groupBy: readonly string[]): TableStatistics {
  const counts = (name: string): TableStatistics['groups'][string] =>
    groups.flatMap(({ column, value, rows: count }) => (column === name ? { value, count } : []));
  return {
    rowCount: rows,
    groups: Object.fromEntries(groupBy.map((name) => [name, counts(name)])),
  };
}
