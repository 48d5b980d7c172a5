import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestDatabase } from '../support/connect';
import { seeded } from './plan';

export const ROWS = 200;
/** Keys up to this one never leave a source, so no mirror may ever delete them. */
export const LAST_LASTING_KEY = 190;
export const MIRRORS = ['mirror_1', 'mirror_2', 'mirror_3', 'mirror_4'];
/** They read only what changed, so a row that they miss is never made up for. */
export const FOLLOWERS = ['follower_1', 'follower_2'];
export const SYNCS = [...MIRRORS, ...FOLLOWERS];
/** They follow the journals of the first two mirrors: one keeps a copy, and one logs every version. */
export const [COPY, LOG] = ['copy', 'log'];

const jobFile = (options: string) => `import { appendFileSync } from 'node:fs';
import { changes, csv, defineJob, sql, table } from 'freshet';
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
let rows = 0;
export default defineJob({ ${options} });`;

const COLUMNS = `audit: 'off',
  columns: { id: { type: 'integer' }, version: { type: 'integer' }, fence: { type: 'integer' } }`;

const following = (mirror: string, target: string) => `runAfter: '${mirror}', retries: 2,
  retryDelay: '10ms', chunkSize: 50, source: changes('${mirror}'), target: ${target}`;

// Each chunk starts a line, since a kill may cut the last one short.
const TO_LOG = `{ write: (changes) => appendFileSync('${LOG}',
  changes.map(({ after }) => (after ? '\\n' + after.id + ',' + after.fence : '')).join('')) }`;

// The pause is at a chunk's last row, so that a run that wakes from a freeze writes at once.
const sync = (name: string, seconds: number, source: string, mode: string) => `
  schedule: '${seconds}s', retries: 2, retryDelay: '10ms', chunkSize: 20, source: ${source},
  async transform(row) {
    if (++rows % 20 === 0) await sleep(400);
    return { ...row, fence: globalThis.fenceOfRun };
  },
  target: table('${name}', { key: 'id', mode: '${mode}', ${COLUMNS} })`;

function jobs(): Record<string, string> {
  const changes = `sql('select id, version from upstream',
    { url: process.env.FRESHET_DATABASE_URL, key: 'id', cursor: 'version' })`;
  const some = (count: number, name: string, options: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => [`${name}_${index + 1}`, options(index)]);
  return Object.fromEntries([
    ...MIRRORS.map((name, index) => [name, sync(name, 10 + index, `csv('rows.csv')`, 'mirror')]),
    ...FOLLOWERS.map((name, index) => [name, sync(name, 14 + index, changes, 'upsert')]),
    ...some(6, 'quick', (index) => `schedule: '${25 + index}s', run() {}`),
    ...some(3, 'slow', (index) => `schedule: '${17 + index}s', retries: 1, run: () => sleep(3000)`),
    // Stale between any two runs, to keep alerts coming.
    ...some(3, 'flapping', () => `schedule: '15s', freshness: { staleAfter: '4s' }, run() {}`),
    [COPY, following(MIRRORS[0]!, `table('${COPY}', { key: 'id', ${COLUMNS} })`)],
    [LOG, following(MIRRORS[1]!, TO_LOG)],
  ]);
}

/** Twenty jobs, and the sources of those that sync. */
export class Workload {
  readonly jobNames = Object.keys(jobs());
  /** Versions by key. */
  readonly file = new Map<number, number>();
  private readonly random: () => number;
  private version = 0;

  constructor(
    private readonly folder: string,
    private readonly database: TestDatabase,
    seed: number,
  ) {
    this.random = seeded(-seed);
  }

  async create() {
    mkdirSync(join(this.folder, 'jobs'));
    for (const [name, options] of Object.entries(jobs())) {
      writeFileSync(join(this.folder, `jobs/${name}.mjs`), jobFile(options));
    }
    const config = `module.exports = { loadTimeout: '2m', shutdownGrace: '500ms', concurrency: 4 };`;
    writeFileSync(join(this.folder, 'freshet.config.js'), config);
    this.changeFile();
    const rows = [...this.file].map(([id, version]) => `(${id}, ${version})`);
    await this.database
      .query(`create table upstream (id bigint primary key, version bigint not null);
      insert into upstream values ${rows.join(', ')}`);
  }

  /** Changes every row, and swaps the last few for others. */
  changeFile() {
    const version = ++this.version;
    this.file.clear();
    for (let row = 1; row <= ROWS; row++) {
      this.file.set(row <= LAST_LASTING_KEY ? row : row + (version % 5) * ROWS, version);
    }
    const path = join(this.folder, 'jobs/rows.csv');
    writeFileSync(`${path}.new`, ['id,version', ...this.file, ''].join('\n'));
    renameSync(`${path}.new`, path);
  }

  /** Adds rows that never change again, and changes some of the first. */
  async changeTable() {
    const version = ++this.version;
    const added = Array.from({ length: 10 }, (_, row) => `(${version * 1000 + row}, ${version})`);
    await this.database.query(`insert into upstream values ${added.join(', ')}`);
    await this.database.query(`update upstream set version = ${++this.version}
      where id <= ${ROWS} and id % 20 = ${Math.floor(this.random() * 20)}`);
  }

  /**
   * From now on the database itself notes each row that is written, and each checkpoint and release
   * with its run's fence and the one that stood. Publishing is slowed, so that faults fall within it.
   */
  async audit() {
    const { query, url } = this.database;
    const onPostgres = url.startsWith('postgres');
    const trigger = (table: string, event: string, ...statements: string[]) => {
      const name = `${table}_${event}`;
      const head = `create trigger ${name} after ${event} on ${table} for each row`;
      const body = statements.map((statement) => `${statement};`).join(' ');
      return query(
        onPostgres
          ? `create function ${name}() returns trigger language plpgsql
              as $$ begin ${body} return null; end $$; ${head} execute function ${name}()`
          : `${head} begin ${body} end`,
      );
    };
    await query(`create table audit (position serial primary key, job varchar(20), id bigint, fence bigint);
      create table fenced (position serial primary key, job varchar(20), fence bigint, standing bigint)`);

    const noteFence = (fence: string) => `insert into fenced (job, fence, standing)
      values (new.job, ${fence}, (select fence from freshet_fences where job = new.job))`;
    const saved = onPostgres
      ? `(new.saved::json ->> 'fence')::bigint`
      : `json_value(new.saved, '$.fence')`;
    await trigger('freshet_releases', 'insert', noteFence('new.fence'));
    await trigger('freshet_checkpoints', 'insert', noteFence(saved));
    // A checkpoint names the run that last changed it. Tidying up saves it again as it is.
    const ifChanged = `if new.saved <> old.saved then ${noteFence(saved)}; end if`;
    await trigger('freshet_checkpoints', 'update', ifChanged);

    const pause = `${onPostgres ? 'perform pg_sleep' : 'do sleep'}(0.002)`;
    for (const job of SYNCS) {
      for (const event of ['insert', 'update', 'delete']) {
        const row = event === 'delete' ? 'old.id, null' : 'new.id, new.fence';
        await trigger(
          job,
          event,
          `insert into audit (job, id, fence) values ('${job}', ${row})`,
          pause,
        );
      }
    }
  }
}
