// All that Freshet knows of earlier formats of the data store. Its tables are upgraded by the first run
// that writes. What a job has saved is upgraded whenever it is read, since readers may come first.
import { hash } from 'node:crypto';
import { inspect } from 'node:util';
import type { SyncJob } from '../../job/define';
import { DAY } from '../../job/duration';
import type { DataClocks } from '../../protocol/release';
import type { JobIdentity } from '../job-state';
import { list, parameter, raw, sql, type Sql } from '../sql';
import {
  CHECKPOINTS,
  definitionsOfOwn,
  FENCES,
  FORMAT,
  formatOf,
  ORIGINS,
  OWN_TABLES,
  RELEASES,
  VERSIONS,
} from './own-tables';
import { digest } from './sql';
import type { DataStore } from './store';

interface Step {
  /** The format that it leads to. */
  format: number;
  /**
   * Changes the store's tables, before its first run writes. It must bear being repeated, since
   * MySQL commits at each change of a table, and the version is written last.
   */
  tables?(store: DataStore): Promise<void>;
  /** Each gives a job's saved JSON in the next format. */
  state?(saved: Old): Old;
  checkpoint?(saved: Old): Old;
}

/** JSON of an earlier format, which has no types here any more. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Old = Record<string, any>;

/** In order. A new store needs none of them. */
const STEPS: Step[] = [
  { format: 2, tables: fromFormat1, state: withoutPass, checkpoint: passOfFormat1 },
  { format: 3, state: stateOfFormat2, checkpoint: checkpointOfFormat2 },
];

export async function upgradeFormat(store: DataStore, leaseMs: number): Promise<void> {
  if ((await formatOf(store)) === FORMAT) return;
  await store.givingWay(FENCES, () =>
    store.transaction({ locks: [`/${VERSIONS}`], leaseMs }, async () => {
      await store.dialect.transactions.shortenWaits();
      const found = await formatOf(store);
      if (found === FORMAT) return;
      await createOwnTables(store);
      // A run of the earlier release that is still under way must write no more.
      await store.run(sql`UPDATE ${raw(FENCES)} SET fence = fence + 1`);
      for (const step of STEPS) if (found > 0 && step.format > found) await step.tables?.(store);
      await store.run(sql`INSERT INTO ${raw(VERSIONS)} (version) VALUES (${FORMAT})`);
    }),
  );
}

/** What a run knows of its job, and earlier formats kept otherwise or not at all. */
export interface KnownToRun {
  /** From the history store. Format 1 had none. */
  clocks?: DataClocks;
  identity: JobIdentity;
  former: JobIdentity;
}

/** A job's state or checkpoint in today's format. Until format 3, none said which it was of. */
export function upgradeSaved(kind: 'state' | 'checkpoint', text: string, known?: KnownToRun): Old {
  // An undo brings old hashes back, so they are looked for whatever the format.
  for (const name of ['definition', 'jobVersion'] as const)
    if (known) text = text.replaceAll(known.former[name], known.identity[name]);
  const { format = 1, ...stored } = JSON.parse(text) as Old;
  let saved: Old = stored;
  for (const step of STEPS) if (step.format > format) saved = step[kind]?.(saved) ?? saved;
  return kind === 'state' && known?.clocks ? { clocks: known.clocks, ...saved } : saved;
}

/** The job's identity as formats 1 and 2 had it, so that an upgrade is not taken for an edit. */
export function formerIdentityOf(job: SyncJob, textHash: string, params: object): JobIdentity {
  const loaded = [job.source, job.transform, job.target];
  const whole = { depth: 16, maxArrayLength: null, maxStringLength: null, sorted: true };
  const code = loaded.filter((piece) => typeof piece === 'function').map(String);
  return {
    definition: hash('sha256', inspect([textHash, params, loaded, code], whole)),
    jobVersion: hash('sha256', JSON.stringify([textHash, params])),
  };
}

async function createOwnTables(store: DataStore): Promise<void> {
  const { schema } = store.dialect;
  for (const name of Object.keys(OWN_TABLES)) {
    if (!(await store.has(name)))
      await schema.createTable({ name, definitions: definitionsOfOwn(store, name) });
  }
  await schema.createIndex(`${RELEASES}_fence`, RELEASES, ['fence']);
  await schema.createIndex(`${ORIGINS}_target`, ORIGINS, ['target']);
}

/** Format 1 wrote each chunk into the live table, and kept the keys that a mirror had seen. */
async function fromFormat1(store: DataStore): Promise<void> {
  if ((await store.inspect(FENCES))?.columns.some(({ name }) => name === 'pass')) {
    await store.run(sql`ALTER TABLE ${raw(FENCES)} DROP COLUMN pass`);
  }
  for (const [job, state] of await store.select(sql`SELECT job, state FROM ${raw(FENCES)}`)) {
    if (state != null) await splitState(store, String(job), String(state));
    if (store.kind === 'sqlite') await splitRowNotes(store, String(job));
  }
  const shared = store.kind === 'sqlite' ? ['freshet_parts', 'freshet_missed'] : [];
  for (const table of [...(await store.tablesStartingWith('freshet_seen')), ...shared]) {
    await store.run(sql`DROP TABLE IF EXISTS ${store.name(table)}`);
  }
}

/** An unfinished pass moves out of the state. */
async function splitState(store: DataStore, job: string, text: string): Promise<void> {
  const { pass, ...state } = JSON.parse(text) as { pass?: object };
  if (!pass) return;
  const name = parameter(job);
  const checkpoint = { ...pass, progressAt: Date.now() };
  await store.run(sql`DELETE FROM ${raw(CHECKPOINTS)} WHERE job = ${name}`);
  await store.run(
    sql`INSERT INTO ${raw(CHECKPOINTS)} (job, saved) VALUES (${name}, ${parameter(JSON.stringify(checkpoint))})`,
  );
  await store.run(
    sql`UPDATE ${raw(FENCES)} SET state = ${parameter(JSON.stringify(state))} WHERE job = ${name}`,
  );
}

/* eslint-disable @typescript-eslint/no-unsafe-assignment, @typescript-eslint/no-unsafe-member-access, @typescript-eslint/no-unsafe-argument -- see `Old` */

function withoutPass({ pass: _moved, ...state }: Old): Old {
  return state;
}

/** One that wrote into a table has no stage, so it starts again. */
function passOfFormat1(pass: Old): Old {
  if (pass.misfits === undefined) return pass;
  const { counts, accepted, insertedByPart = [] } = pass;
  const wroteTable = !accepted && insertedByPart.length + counts.updated + counts.unchanged > 0;
  const position = wroteTable ? undefined : pass.position;
  const lacking = { hasParams: false, backfill: false, inherits: false, startedAt: 0, fence: 0 };
  return { ...lacking, ...pass, invalid: pass.misfits, position };
}

function stateOfFormat2({ epoch, habits, held, intent, notes, ...state }: Old): Old {
  const staged = ({ pass, ...ended }: Old): Old => ({
    ...{ ...ended, state: 'staged', wasParked: pass.kept, pass: passOfFormat2(pass) },
    end: { ...ended.end, habits: undefined, traits: ended.end.habits },
  });
  return {
    ...state,
    generation: epoch,
    traits: habits && { jobVersion: habits.edition, value: habits.value },
    held: held && holdOfFormat2({ ...held, ended: staged(held.ended) }),
    intent: intent && { ...intent, ended: staged(intent.ended) },
    notes: notes && { ...notes, owed: undefined, refused: notes.owed },
  };
}

/** A hold was one pass with its stage. The diff beside it has all that is needed to approve it. */
function holdOfFormat2({ ended, journal, childJournals = [], overtaken: _, ...held }: Old): Old {
  const { stats, target } = ended.pass;
  const shelved = ({ layout, forNewTable }: Old, { name, columns }: Old): Old => ({
    ...{ layout, journal: name, columns, isNew: forNewTable },
  });
  const unchanged = Math.max(stats.accepted - held.changes.inserted - held.changes.updated, 0);
  const pass = {
    ...ended.pass,
    target: {},
    stats: { ...stats, counts: { ...stats.counts, unchanged } },
  };
  const version = String(held.run.fence);
  return {
    ...{ ...held, version },
    findings: (held.findings as Old[]).map((finding) => ({ ...finding, holds: 'release' })),
    mode: target.sweeps && !ended.hasCursor ? 'mirror' : undefined,
    pass: { ended: { ...ended, pass }, verdicts: [], version },
    parent: shelved(target.stage, journal),
    children: (childJournals as Old[]).map((one, at) => shelved(target.stage.children[at], one)),
  };
}

/** A position of null was the source's beginning. */
function checkpointOfFormat2(pass: Old): Old {
  const { kept, position, paid, total, fence, progressAt } = pass;
  const { expiresAt = progressAt + 3 * DAY } = pass;
  return {
    ...{ state: kept ? 'parked' : 'reading', pass: passOfFormat2(pass), total, fence, expiresAt },
    bookmark:
      position === undefined ? undefined : { position: position ?? undefined, written: paid },
  };
}

/** A pass was one flat object. */
function passOfFormat2(pass: Old): Old {
  const pick = (names: string): Old =>
    Object.fromEntries(names.split(' ').map((name) => [name, pass[name]]));
  return {
    ...pick('definition full hasParams backfill startedAt inherits'),
    jobVersion: pass.edition ?? '',
    generation: pass.epoch,
    stats: {
      counts: { held: 0, ...pass.counts },
      ...pick('rejectedRows rejectionCauses accepted offered invalid excused keyless'),
      ...pick('presumedKeys rekeyed changed sourceTime'),
    },
    target: pick('stage sweeps salvaged'),
  };
}

/** On SQLite all jobs shared two tables, with keys in JSON. Each gets one, as it had on a server. */
async function splitRowNotes(store: DataStore, job: string): Promise<void> {
  const name = parameter(job);
  const notes = sql`SELECT key, max(part) AS part, max(missed) AS missed FROM (
      SELECT key, json_quote(part) AS part, NULL AS missed FROM freshet_parts WHERE job = ${name}
      UNION ALL SELECT key, NULL, 1 FROM freshet_missed WHERE job = ${name}) GROUP BY key`;
  const width = await store.number(sql`SELECT max(json_array_length(key)) FROM (${notes})`);
  if (width === 0) return;
  const key = Array.from({ length: width }, (_, at) => sql`key ->> ${at} AS k${at}`);
  await store.run(sql`CREATE TABLE freshet_notes_${raw(digest([job], 12))}_1 AS
     SELECT ${list(key)}, part, missed, NULL AS spared FROM (${notes})
     WHERE json_array_length(key) = ${width}`);
}

/**
 * Format 1 kept a mirror's notes under another name, with one more column. Only a run knows the name
 * that they have today. Does nothing if `earlier` is not of that format.
 */
export async function takeOverRowNotes(
  store: DataStore,
  earlier: string,
  table: string,
  key: readonly Sql[],
): Promise<void> {
  const names = (await store.inspect(earlier))?.columns.map(({ name }) => name);
  const columns = sql`${list(key)}, part, missed`;
  if (names?.join(', ') !== `${store.spell(columns)}, spared`) return;
  await store.run(
    sql`INSERT INTO ${raw(table)} (${columns}) SELECT ${columns} FROM ${raw(earlier)}`,
  );
}
