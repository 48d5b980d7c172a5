// `freshet/testing`. Jobs run in real workers, so this side needs no `import()`, which jest forbids.
import { existsSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Row } from './job/context';
import { tablesOf, type TableDescription } from './job/description';
import { MINUTE } from './job/duration';
import type { RunTask } from './protocol/messages';
import type { OutcomeStatus, RejectedRow, RunCounts, RunOutcome } from './protocol/outcome';
import type { Finding } from './protocol/release';
import { loadJobs, type LocalJob } from './scheduler/catalog/catalog';
import { DataReader } from './scheduler/threads/data-reader';
import { Threads } from './scheduler/threads/threads';
import { runUnrecorded } from './scheduler/threads/unrecorded';
import type { JsonObject } from './support/json';

export interface TestOptions {
  /** Stand in for the job's source. */
  rows?: Iterable<Row>;
  /** Is read in place of the file or URL that the job names, with the same options. */
  file?: string | URL;
  params?: JsonObject;
  /** The job's `since`. Default: null. */
  since?: Date;
  full?: boolean;
  force?: boolean;
}

export interface TestRun {
  status: OutcomeStatus;
  reason: string | null;
  counts: RunCounts;
  rejectedRows: RejectedRow[];
  /** `HELD` if the audit kept the release back. Null if there was nothing to publish. */
  publication: RunOutcome['publication'] | null;
  findings: Finding[];
  /** The job's rows in its table after the run, by key, as the API's `rows` gives them. */
  rows: Row[];
  /** The same for each child table, by its name. */
  children: Record<string, Row[]>;
  log: string[];
}

export interface TestStore {
  /** The SQLite file, for making a table of your own beforehand. */
  path: string;
  /** Runs the job in this file once. It throws only if the job is not valid. */
  run: (jobFile: string | URL, options?: TestOptions) => Promise<TestRun>;
  /** Removes the store. */
  close: () => Promise<void>;
}

const PAGE_SIZE = 1000;

/** A temporary data store, for several runs in a row. */
export function createTestStore(): TestStore {
  const folder = mkdtempSync(join(tmpdir(), 'freshet-test-store-'));
  const path = join(folder, 'data.db');
  const dataUrl = `sqlite:${path}`;
  const threads = new Threads();

  async function run(jobFile: string | URL, options: TestOptions = {}): Promise<TestRun> {
    const { params = {}, full = false, force = false, since } = options;
    const standIn = standInOf(options);
    const job = await loadJob(pathOf(jobFile), threads);
    const task = { dataUrl, params, full, force, since: since?.getTime() ?? null, standIn };
    const log: string[] = [];
    const ending = await runUnrecorded(job, task, threads, {
      onLog: ({ message }) => log.push(message),
    });
    const table = job.description?.table;
    const reader = new DataReader(threads, dataUrl);
    const [rows = [], ...lists] = await Promise.all(
      tablesOf(table).map((one) => allRows(reader, one)),
    ).finally(() => reader.close());
    const children = Object.fromEntries(
      table?.children?.map(({ name }, at) => [name, lists[at]]) ?? [],
    );
    const { status, reason = null, counts, rejectedRows = [] } = ending;
    const { publication = null, findings = [] } = ending;
    // Under jest, a worker's objects are of another realm, and would fail strict comparisons.
    const plain = JSON.stringify({
      status,
      reason,
      counts,
      rejectedRows,
      publication,
      findings,
      rows,
      children,
      log,
    });
    return JSON.parse(plain) as TestRun;
  }

  return { path, run, close: () => rm(folder, { recursive: true, force: true }) };
}

/** Runs the job in this file once, against a new temporary store. */
export async function runJob(jobFile: string | URL, options?: TestOptions): Promise<TestRun> {
  const store = createTestStore();
  try {
    return await store.run(jobFile, options);
  } finally {
    await store.close();
  }
}

function pathOf(file: string | URL): string {
  if (typeof file === 'string') return resolve(file);
  if (typeof file.href === 'string') return fileURLToPath(file.href);
  throw new Error("Give the path of the job's file, such as 'jobs/planets.ts', not its export.");
}

function standInOf({ rows, file }: TestOptions): RunTask['standIn'] {
  if (rows && file) throw new Error('Give `rows` or `file`, not both.');
  if (rows) return { rows: [...rows] };
  return file ? { file: pathOf(file) } : undefined;
}

async function loadJob(path: string, threads: Threads): Promise<LocalJob> {
  const settings = { jobsFolder: dirname(path), loadTimeoutMs: MINUTE, overrides: {} };
  const name = basename(path, extname(path));
  const [job] = existsSync(path) ? await loadJobs(settings, threads, name) : [];
  if (job) return job;
  throw new Error(
    `There is no job file at ${path}. A relative path starts from the working folder.`,
  );
}

async function allRows(reader: DataReader, table: TableDescription): Promise<Row[]> {
  const rows: Row[] = [];
  for (let after: string | undefined; ;) {
    const page = await reader.ask('rows', {
      tables: [table],
      where: {},
      first: PAGE_SIZE,
      after,
    });
    rows.push(...page.rows);
    if (!page.hasNextPage) return rows;
    after = page.endCursor ?? undefined;
  }
}
