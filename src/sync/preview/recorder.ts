import { inspect } from 'node:util';
import { PREVIEW_SAMPLE_SIZE, type Preview, type ShownRow } from '../../protocol/preview';
import type { CustomTarget } from '../../job/targets';
import type { DataStore, JobStore } from '../stores/store';
import type { StoredRow, SweepOrder, TableLayout, TableWriter, TypedColumn } from '../stores/table';
import { overriding } from './overriding';

/** Notes the first changes of each kind on their way into a scratch store. */
export class Recorder {
  readonly preview: Preview = {
    createsTable: false,
    newColumns: [],
    inserted: [],
    updated: [],
    deleted: [],
  };

  inPlaceOfCustomTarget(): CustomTarget {
    return {
      write: (rows) =>
        keep(this.preview.inserted, rows, (row) =>
          Object.fromEntries(Object.entries(row).map(([name, value]) => [name, textOf(value)])),
        ),
    };
  }

  watching(store: DataStore): DataStore {
    return overriding(store, {
      claim: async (claim) => this.watchingJob(store, await store.claim(claim)),
    });
  }

  private watchingJob(store: DataStore, job: JobStore): JobStore {
    const noteColumns = (columns: readonly TypedColumn[]): void =>
      void this.preview.newColumns.push(...columns.map(({ name }) => name));
    return overriding(job, {
      createTable: (layout) => {
        this.preview.createsTable = true;
        noteColumns([...layout.scope, ...layout.columns, ...layout.present]);
        return job.createTable(layout);
      },
      addColumns: (table, columns) => {
        noteColumns(columns);
        return job.addColumns(table, columns);
      },
      writer: async (layout) => this.watchingWriter(store, layout, await job.writer(layout)),
    });
  }

  private watchingWriter(store: DataStore, layout: TableLayout, writer: TableWriter): TableWriter {
    const { inserted, updated } = this.preview;
    const all = [...layout.columns.keys()];
    const stored = new WeakMap<StoredRow, StoredRow>();
    const change = (row: StoredRow): Preview['updated'][number] => {
      const old = stored.get(row) ?? row;
      const differing = all.filter(
        (at) => layout.columns[at]!.updated && textOf(old[at]) !== textOf(row[at]),
      );
      return {
        key: shown(layout.columns, row, layout.key),
        before: shown(layout.columns, old, differing),
        after: shown(layout.columns, row, differing),
      };
    };
    return overriding(writer, {
      async match(rows, part) {
        const matches = await writer.match(rows, part);
        matches.forEach((match, at) => Array.isArray(match) && stored.set(rows[at]!, match));
        return matches;
      },
      async insert(rows, part) {
        const refusal = await writer.insert(rows, part);
        if (!refusal) keep(inserted, rows, (row) => shown(layout.columns, row, all));
        return refusal;
      },
      async update(rows) {
        const refusal = await writer.update(rows);
        if (!refusal) keep(updated, rows, change);
        return refusal;
      },
      sweep: (orders) => this.sweep(store, layout, writer, orders),
    });
  }

  /** A sweep tells only how many rows went, so a trigger notes which. */
  private async sweep(
    store: DataStore,
    { table, columns, missing }: TableLayout,
    writer: TableWriter,
    orders: readonly SweepOrder[],
  ): Promise<number> {
    const names = columns.map(({ name }) => store.quote(name));
    await store.query(`CREATE TEMP TABLE freshet_gone (${names.join(', ')})`);
    await store.query(
      `CREATE TEMP TRIGGER freshet_note_gone AFTER ${missing.length > 0 ? 'UPDATE' : 'DELETE'}
       ON ${store.quote(table)} WHEN (SELECT COUNT(*) FROM freshet_gone) < ${PREVIEW_SAMPLE_SIZE}
       BEGIN INSERT INTO freshet_gone VALUES (${names.map((name) => `old.${name}`).join(', ')}); END`,
    );
    const count = await writer.sweep(orders);
    const gone = await store.query('SELECT * FROM freshet_gone');
    keep(this.preview.deleted, gone, (row) => shown(columns, row, [...columns.keys()]));
    return count;
  }
}

function keep<Item, Kept>(
  sample: Kept[],
  items: readonly Item[],
  show: (item: Item) => Kept,
): void {
  sample.push(...items.slice(0, PREVIEW_SAMPLE_SIZE - sample.length).map(show));
}

function shown(columns: readonly TypedColumn[], row: StoredRow, at: readonly number[]): ShownRow {
  return Object.fromEntries(
    at.map((position) => {
      const { name, type } = columns[position]!;
      const value = row[position] ?? null;
      return [name, textOf(type === 'boolean' && value !== null ? value !== 0 : value)];
    }),
  );
}

function textOf(value: unknown): string | null {
  if (value == null) return null;
  if (typeof value === 'string' || typeof value === 'bigint') return String(value);
  return inspect(value, { breakLength: Infinity });
}
