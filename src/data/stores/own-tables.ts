// The tables that Freshet keeps in every data store, whatever its jobs are.
import type { ColumnType } from '../../job/targets/column';
import { raw, sql } from '../sql';
import { keyedDefinitions } from './create';
import type { DataStore } from './store';
import type { TypedColumn } from './table';

/** It rises with any change to these tables, or to what is saved in them, that a release would misread. */
export const FORMAT = 3;

export const VERSIONS = 'freshet_format';
export const FENCES = 'freshet_fences';
export const CHECKPOINTS = 'freshet_checkpoints';
export const TABLES = 'freshet_tables';
export const RELEASES = 'freshet_releases';
export const LAYOUTS = 'freshet_layouts';
export const KEYS = 'freshet_keys';
export const ORIGINS = 'freshet_origins';
export const FINGERPRINTS = 'freshet_fingerprints';

/** Each table's key, and its other columns. */
export const OWN_TABLES: Record<string, Record<string, ColumnType>[]> = {
  [VERSIONS]: [{ version: 'integer' }, {}],
  [FENCES]: [{ job: 'text' }, { fence: 'integer', state: 'text' }],
  [CHECKPOINTS]: [{ job: 'text' }, { saved: 'text' }],
  [TABLES]: [{ table_name: 'text' }, { saved: 'text' }],
  [KEYS]: [{ id: 'text' }, {}],
  [ORIGINS]: [
    { origin: 'text', target: 'text' },
    { key_values: 'text', met: 'integer', dropped: 'integer', deleted: 'integer' },
  ],
  [FINGERPRINTS]: [
    { job: 'text', block: 'integer' },
    { prints: 'text', key_hashes: 'text', key_values: 'text' },
  ],
  [LAYOUTS]: [
    { table_name: 'text', digest: 'text' },
    { last_release: 'integer', saved: 'text' },
  ],
  [RELEASES]: [
    { table_name: 'text', release_number: 'integer' },
    {
      job: 'text',
      fence: 'integer',
      journaled: 'integer',
      summary: 'text',
      details: 'text',
    },
  ],
};

export function definitionsOfOwn({ dialect }: DataStore, name: string): string[] {
  const [key = [], others = []] = OWN_TABLES[name]!.map((types): TypedColumn[] =>
    Object.entries(types).map(([name, type]) => ({ name, type })),
  );
  return keyedDefinitions(dialect, [...key, ...others], key);
}

/** Zero for a store that Freshet has never written. Throws if this version doesn't know it. */
export async function formatOf(store: DataStore): Promise<number> {
  if (!(await store.has(VERSIONS))) return 0;
  const found = await store.number(sql`SELECT max(version) FROM ${raw(VERSIONS)}`);
  if (found <= FORMAT) return found;
  throw new Error(
    `The data store was written by a newer version of Freshet (its format is ${found}, and this version knows ${FORMAT}). Upgrade Freshet, or restore a backup made by this version.`,
  );
}

/** JSON, with a very large integer as its digits. */
export function savedText(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    typeof item === 'bigint' ? String(item) : item,
  );
}
