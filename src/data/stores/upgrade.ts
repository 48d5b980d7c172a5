// All that Freshet knows of earlier formats of the data store.
import type { ColumnType } from '../../job/targets/column';
import { createKeyedTable } from './create';
import {
  CHECKPOINTS,
  FENCES,
  FORMAT,
  formatOf,
  OWN_TABLES,
  RELEASES,
  VERSIONS,
} from './own-tables';
import { digest, textLiteral } from './sql';
import type { DataStore } from './store';
import type { TypedColumn } from './table';

interface Step {
  /** The format that it leads to. */
  format: number;
  /**
   * Changes the store's tables, before its first run writes. It must bear being repeated, since
   * MySQL commits at each change of a table, and the version is written last.
   */
  tables?(store: DataStore): Promise<void>;
}

/** In order. A new store needs none of them. */
const STEPS: Step[] = [{ format: 2, tables: fromFormat1 }];

export async function upgradeFormat(store: DataStore, leaseMs: number): Promise<void> {
  if ((await formatOf(store)) === FORMAT) return;
  await store.givingWay(FENCES, () =>
    store.transaction({ locks: [`/${VERSIONS}`], leaseMs }, async () => {
      await store.dialect.transactions.shortenWaits();
      const found = await formatOf(store);
      if (found === FORMAT) return;
      await createOwnTables(store);
      await store.dialect.schema.createIndex(`${RELEASES}_fence`, RELEASES, ['fence']);
      // A run of the earlier release that is still under way must write no more.
      await store.run(`UPDATE ${FENCES} SET fence = fence + 1`);
      for (const step of STEPS) if (found > 0 && step.format > found) await step.tables?.(store);
      await store.run(`INSERT INTO ${VERSIONS} (version) VALUES (${FORMAT})`);
    }),
  );
}

async function createOwnTables(store: DataStore): Promise<void> {
  const typed = (types: Record<string, ColumnType> = {}): TypedColumn[] =>
    Object.entries(types).map(([name, type]) => ({ name, type }));
  for (const [name, [keyTypes, others]] of Object.entries(OWN_TABLES)) {
    if (await store.has(name)) continue;
    const key = typed(keyTypes);
    await createKeyedTable(store.dialect, { name, key, columns: [...key, ...typed(others)] });
  }
}

/** Format 1 wrote each chunk into the live table, and kept the keys that a mirror had seen. */
async function fromFormat1(store: DataStore): Promise<void> {
  if ((await store.inspect(FENCES))?.columns.some(({ name }) => name === 'pass')) {
    await store.run(`ALTER TABLE ${FENCES} DROP COLUMN pass`);
  }
  for (const [job, state] of await store.query(`SELECT job, state FROM ${FENCES}`)) {
    if (state != null) await splitState(store, String(job), String(state));
    if (store.kind === 'sqlite') await splitRowNotes(store, String(job));
  }
  const shared = store.kind === 'sqlite' ? ['freshet_parts', 'freshet_missed'] : [];
  for (const table of [...(await store.tablesStartingWith('freshet_seen')), ...shared]) {
    await store.run(`DROP TABLE IF EXISTS ${store.quote(table)}`);
  }
}

/** An unfinished pass moves out of the state. One into a table has no stage, so it starts again. */
async function splitState(store: DataStore, job: string, text: string): Promise<void> {
  const { pass, ...state } = JSON.parse(text) as { pass?: { misfits: number } };
  if (!pass) return;
  const name = textLiteral(store.dialect, job);
  const json = (value: unknown): string => textLiteral(store.dialect, JSON.stringify(value));
  const checkpoint = { ...pass, invalid: pass.misfits, startedAt: 0, progressAt: Date.now() };
  await store.run(`DELETE FROM ${CHECKPOINTS} WHERE job = ${name}`);
  await store.run(`INSERT INTO ${CHECKPOINTS} (job, saved) VALUES (${name}, ${json(checkpoint)})`);
  await store.run(`UPDATE ${FENCES} SET state = ${json(state)} WHERE job = ${name}`);
}

/** On SQLite all jobs shared two tables, with keys in JSON. Each gets one, as it had on a server. */
async function splitRowNotes(store: DataStore, job: string): Promise<void> {
  const name = textLiteral(store.dialect, job);
  const notes = `SELECT key, max(part) AS part, max(missed) AS missed FROM (
      SELECT key, json_quote(part) AS part, NULL AS missed FROM freshet_parts WHERE job = ${name}
      UNION ALL SELECT key, NULL, 1 FROM freshet_missed WHERE job = ${name}) GROUP BY key`;
  const width = await store.number(`SELECT max(json_array_length(key)) FROM (${notes})`);
  if (width === 0) return;
  const key = Array.from({ length: width }, (_, at) => `key ->> ${at} AS k${at}`);
  await store.run(
    `CREATE TABLE freshet_notes_${digest([job], 12)}_1 AS
     SELECT ${key.join(', ')}, part, missed, NULL AS spared FROM (${notes})
     WHERE json_array_length(key) = ${width}`,
  );
}
