// A job's state and checkpoint are kept as JSON. Whoever reads them gets them in today's format, and
// checked, since a cursor or a clock of the wrong kind would skip rows in silence.
import { messageOf } from '../../support/errors';
import { isRecord } from '../../support/json';
import { parameter, raw, sql } from '../sql';
import { CHECKPOINTS, FENCES, FORMAT, savedText } from './own-tables';
import type { DataStore } from './store';
import { upgradeSaved, type KnownToRun } from './upgrade';

export interface Saved<State, Checkpoint> {
  state?: State;
  checkpoint?: Checkpoint;
}

export class DamagedState extends Error {}

/** The `typeof` of each field, or its values. With `?` it may be absent. Other fields are the target's. */
interface Form {
  [field: string]: 'string' | 'number' | 'boolean' | readonly string[] | Form;
}

const FORMS = {
  state: {
    'fence?': 'number',
    'caughtUp?': 'string',
    'generation?': 'string',
    'rereadSince?': 'number',
    'memory?': { definition: 'string', incremental: 'boolean', 'size?': 'number' },
    'clocks?': {
      'readAt?': 'number',
      'since?': 'number',
      'changedAt?': 'number',
      'sourceTime?': 'number',
    },
  },
  checkpoint: {
    state: ['reading', 'parked'],
    fence: 'number',
    expiresAt: 'number',
    'bookmark?': { 'written?': 'string' },
    pass: {
      definition: 'string',
      startedAt: 'number',
      stats: { counts: { read: 'number', rejected: 'number' }, rejectedRows: {} },
      target: {},
    },
  },
} satisfies Record<string, Form>;

const PLACES = {
  state: { table: FENCES, column: 'state', cure: `set that column to NULL` },
  checkpoint: { table: CHECKPOINTS, column: 'saved', cure: `delete that row` },
};

export async function readSaved<State, Checkpoint>(
  store: DataStore,
  job: string,
  known?: KnownToRun,
): Promise<Saved<State, Checkpoint>> {
  async function read<T>(kind: keyof typeof FORMS): Promise<T | undefined> {
    const { table, column, cure } = PLACES[kind];
    if (!(await store.has(table))) return undefined;
    const [row] = await store.select(
      sql`SELECT ${raw(column)} FROM ${raw(table)} WHERE job = ${parameter(job)}`,
    );
    if (row?.[0] == null) return undefined;
    try {
      const saved = upgradeSaved(kind, String(row[0]), known);
      check(saved, FORMS[kind], kind);
      return saved as T;
    } catch (error) {
      throw new DamagedState(
        `The ${kind} of ${job} in ${table}.${column} is damaged: ${messageOf(error)}. Restore a backup, or ${cure}, and the job reads its source from the start.`,
      );
    }
  }
  // In this order, since a pass that ends between the two then shows as ended, and not as nothing.
  const checkpoint = await read<Checkpoint>('checkpoint');
  return { state: await read<State>('state'), checkpoint };
}

/** A state or a checkpoint, as it is kept. */
export const textToSave = (saved: unknown): string =>
  savedText({ ...(saved as object), format: FORMAT });

function check(value: unknown, form: Form[string], path: string): void {
  const fail = (wanted: string): never => {
    throw new Error(`${path} is not ${wanted}`);
  };
  if (typeof form === 'string') return typeof value === form ? undefined : fail(`a ${form}`);
  if (Array.isArray(form)) return form.includes(value) ? undefined : fail(form.join(' or '));
  if (!isRecord(value) && !Array.isArray(value)) fail('an object');
  for (const [field, inner] of Object.entries(form as Form)) {
    const name = field.replace('?', '');
    const found = (value as Record<string, unknown>)[name];
    if (found != null || name === field) check(found, inner, `${path}.${name}`);
  }
}
