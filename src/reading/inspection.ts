// What a reader must know of a table before it can ask for rows.
import { SECOND } from '../job/duration';
import type { TableView } from '../protocol/rows';
import { Registry } from '../data/journal/registry';
import type { Index } from '../data/stores/querying';
import type { DataStore } from '../data/stores/store';
import type { TableShape } from '../data/stores/table';

/** How long the application's own change to a table, such as a new index, may go unseen. */
const KEPT_MS = SECOND;

export interface Inspection {
  shape: TableShape;
  indexes: Index[];
  /** The columns that each job has last written, by the job's name. */
  written: Record<string, string[]>;
}

/** Undefined if there is no such table. */
export type Inspect = (store: DataStore, view: TableView) => Promise<Inspection | undefined>;

export const inspect: Inspect = async (store, { jobs }) => {
  const { name, kind } = jobs[0]!.table;
  const shape = await store.inspect(name);
  if (!shape) return undefined;
  const indexes = await store.dialect.querying.indexesOf(name);
  // The database of a watched table may have none of Freshet's tables, or forbid reading them.
  const record = kind === 'table' ? await new Registry(store, name).record() : undefined;
  return { shape, indexes, written: record?.columns ?? {} };
};

/** The catalog takes longer to read than a page does, so what it said is kept for a moment. */
export class Inspections {
  private kept = new Map<string, Inspection>();
  private expiresAt = 0;

  of(url: string): Inspect {
    return async (store, view) => {
      if (performance.now() >= this.expiresAt) this.forget();
      const { kept } = this;
      const key = [url, view.jobs[0]!.table.name, view.version].join('\n');
      const found = kept.get(key) ?? (await inspect(store, view));
      if (found && view.version !== undefined) kept.set(key, found);
      return found;
    };
  }

  forget(): void {
    this.kept = new Map();
    this.expiresAt = performance.now() + KEPT_MS;
  }
}
