import { once } from 'node:events';
import type { ChangeOp } from '../../protocol/changes';
import type { Publication } from '../../protocol/release';
import type { JsonObject } from '../../support/json';
import { printable } from '../../support/printable';
import { counted, listed } from '../../support/words';
import { EXIT } from '../exit';
import { print } from '../output';
import { changesAsCsv, csvHeader } from '../releases/change-csv';
import { changesAsTable, changesInWords } from '../releases/change-text';
import { withRelease } from '../releases/open';
import type { ChangeRecord, Release } from '../releases/release';
import type { RemoteFlags } from '../remote';
import type { RunRecord } from '../run-record';
import { findingsInWords } from '../run-text';

const SHOWN_BY_DEFAULT = 50;
const LARGEST_PAGE = 1000;

const FATES: Record<Publication, string> = {
  PUBLISHED: 'was published',
  HELD: 'is held',
  DISCARDED: 'was discarded',
  SUPERSEDED: 'was superseded by a later release',
  UNDONE: 'was published, and then undone',
};

export interface DiffFlags extends RemoteFlags {
  table?: string;
  op?: ChangeOp;
  column?: string;
  finding?: string;
  /** Of a run that also left rows waiting: what it published. */
  published?: boolean;
  limit?: number;
  json?: boolean;
  csv?: boolean;
}

export function diff(id: number, flags: DiffFlags): Promise<number> {
  const show = flags.json ? showJson : flags.csv ? showCsv : showInWords;
  return withRelease(id, flags, async (release) => {
    const { run, tables } = release;
    if (flags.table !== undefined && !tables.includes(flags.table))
      throw new Error(`${run.job.name} writes no such table. It has ${listed(tables) || 'none'}.`);
    const heldRun = flags.published ? null : release.heldRun;
    await show({ ...release, heldRun }, flags);
    return EXIT.good;
  });
}

/** A page at a time, so that a release of any size takes the same memory. */
async function* pagesOf(
  { run, heldRun, tables, changes }: Release,
  { table: only, op, column, finding, limit = Infinity }: DiffFlags,
): AsyncGenerator<ChangeRecord[]> {
  const held = heldRun !== null;
  // What was never published is gone once it no longer waits.
  if (!held && run.publication !== 'PUBLISHED' && run.publication !== 'UNDONE') return;
  let left = limit;
  for (const table of only === undefined ? tables : [only]) {
    for (let after: string | undefined; left > 0;) {
      const first = Math.min(left, LARGEST_PAGE);
      const { nodes, pageInfo } = await changes({ table, op, column, held, finding, after, first });
      if (nodes.length > 0)
        yield table === tables[0] ? nodes : nodes.map((change) => ({ table, ...change }));
      left -= nodes.length;
      if (!pageInfo.hasNextPage) break;
      after = pageInfo.endCursor ?? undefined;
    }
  }
}

/** Waits for a slow reader. One that has gone, as `head` does, ends the command. */
async function write(text: string): Promise<void> {
  if (process.stdout.write(text)) return;
  await once(process.stdout, 'drain').catch(() => process.exit(EXIT.good));
}

async function showJson(release: Release, flags: DiffFlags): Promise<void> {
  const { run, heldRun } = release;
  const { id, job, publication, release: counts } = run;
  const about = {
    id,
    job: job.name,
    publication,
    release: counts,
    findings: (heldRun ?? run).findings,
  };
  const waiting = heldRun && { waiting: heldRun.waiting, version: heldRun.waiting?.version };
  const head = JSON.stringify({ ...about, ...waiting });
  let pending = `${head.slice(0, -1)},"changes":[`;
  for await (const page of pagesOf(release, flags)) {
    await write(printable(pending + page.map((change) => `\n${JSON.stringify(change)}`).join()));
    pending = ',';
  }
  await write(printable(`${pending === ',' ? '' : pending}]}\n`));
}

async function showCsv(release: Release, flags: DiffFlags): Promise<void> {
  // Each table has a key of its own, so in one file for several it takes one cell.
  const { tables } = release;
  const keyCells = ({ key, table = tables[0]! }: ChangeRecord): JsonObject =>
    flags.table === undefined && tables.length > 1 ? { table, key } : key;
  let started = false;
  for await (const page of pagesOf(release, flags)) {
    const header = started ? '' : csvHeader(Object.keys(keyCells(page[0]!)));
    await write(header + changesAsCsv(page, keyCells));
    started = true;
  }
  if (!started) await write(csvHeader([]));
}

async function showInWords(release: Release, flags: DiffFlags): Promise<void> {
  const { run, heldRun } = release;
  const { limit = SHOWN_BY_DEFAULT } = flags;
  print(headline(run, heldRun), ...findingsInWords((heldRun ?? run).findings));
  let shown = 0;
  for await (const page of pagesOf(release, { ...flags, limit })) {
    print('', ...changesAsTable(page));
    shown += page.length;
  }
  if (shown === limit) {
    print(
      '',
      `These are the first ${counted(limit, 'change')}. For more, use --limit, --csv or --json.`,
    );
  } else if (shown === 0 && run.publication)
    print(whyNone(heldRun ? 'HELD' : run.publication, flags));
  if (heldRun) {
    print(
      '',
      `Publish it with \`freshet approve ${run.id}\`, or drop it with \`freshet discard ${run.id}\`.`,
      `For one row, add --key. To be sure that it does just this, add --expect ${heldRun.waiting?.version}.`,
    );
  }
}

function headline(
  { id, job, publication, release, counts, finishedAt }: RunRecord,
  heldRun: RunRecord | null,
): string {
  const run = `${job.name}: run ${id}`;
  if (heldRun?.waiting) {
    const changes = changesInWords(heldRun.waiting);
    if (publication === 'HELD') return `${run} is held (${changes}).`;
    const rest =
      publication === 'PUBLISHED' ? ' For the rows that it published, add --published.' : '';
    return `${run} left rows that are held (${changes}).${rest}`;
  }
  if (!publication && counts.held > 0) return `${run} left rows waiting, which no longer do.`;
  if (!publication) return `${run} ${finishedAt ? 'made no release' : 'has not ended yet'}.`;
  return `${run} ${FATES[publication]}${release ? ` (${changesInWords(release)})` : ''}.`;
}

function whyNone(publication: Publication, { table, op, column, finding }: DiffFlags): string {
  if (['DISCARDED', 'SUPERSEDED'].includes(publication)) return 'Its rows were not kept.';
  if (publication === 'HELD' || (table ?? op ?? column ?? finding))
    return 'It has no such changes.';
  return 'No changes of it are on record. A first load has none, nor has a table with keepChanges: false.';
}
