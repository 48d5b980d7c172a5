// Step 1. Each chunk's rows are appended to the stage, a table with the target's column types and
// no index. The application never sees it. It has two more columns where a pass needs them:
// the row's `each` part, and a mark for a row that holds nothing but a key.
import type { InvalidValue } from '../../columns/value';
import { definitionOf } from '../../stores/create';
import type { Constant, Destination } from '../../stores/dialect';
import { firstInvalid } from '../../stores/rows';
import { allOrNone, writeAllowed } from '../../stores/sql';
import type { DataStore } from '../../stores/store';
import type { Refusal, StoreColumn, StoredRow, TableLayout, TableShape } from '../../stores/table';
import { wholeKeyOf } from './fit';
import { findColumn } from './fixed-columns';
import { constantsOf } from './job-table';
import type { StageRecord, TableRequest } from './state';

export const PART = 'freshet_part';
export const MARK = 'freshet_mark';

/** The source's row of this key was rejected, so the table's row stays. */
export const KEEP = 1;
/** The source says that the row of this key is gone. */
export const REMOVE = 2;
export type Mark = typeof KEEP | typeof REMOVE;

/** A part as it is stored. No part is ''. */
export const partText = (part: string | undefined): string =>
  part === undefined ? '' : JSON.stringify(part);

export interface StageNeeds {
  layout: TableLayout;
  /** The target as it was when the run began. */
  shape: TableShape | undefined;
  marks: boolean;
  parts: boolean;
}

export class Stage {
  private lastKey?: StoredRow;

  private constructor(
    private readonly store: DataStore,
    private readonly own: TableShape,
    /** What its rows are fitted to: the target's columns, where it has them. */
    private readonly columns: StoreColumn[],
    private readonly constants: Constant[],
  ) {}

  /** Outside a transaction: creates the stage, or adds what it lacks. Gives its new record too. */
  static async open(
    request: TableRequest,
    known: StageRecord | undefined,
    needs: StageNeeds,
  ): Promise<{ stage: Stage; record: StageRecord }> {
    const { store, job } = request;
    const { layout } = needs;
    const name = known?.name ?? job.workTable('stage');
    const forNewTable = known?.forNewTable ?? needs.shape === undefined;
    const target = forNewTable ? undefined : needs.shape;
    const fixed = forNewTable ? [...layout.scope, ...layout.present] : [];
    const wanted = definitionsFor(store, needs, target, forNewTable);

    if (!known) {
      const { definition } = store.dialect.syntax.order;
      const definitions = [...wanted.values(), ...(definition ? [definition] : [])];
      await job.transaction(() =>
        store.dialect.schema.createTable({ name, definitions, scratch: job.isPreview }),
      );
    }
    let own = await inspectStage(store, name);
    for (const [column, definition] of wanted) {
      if (findColumn(own.columns, column)) continue;
      await job.turn(name, () => store.run(`ALTER TABLE ${name} ADD COLUMN ${definition}`));
      own = await inspectStage(store, name);
    }

    const columns = layout.columns.map(
      (column) => findColumn(target?.columns, column.name) ?? findColumn(own.columns, column.name)!,
    );
    const record: StageRecord = {
      ...{ name, rows: 0, forNewTable, ascending: true, ...known, layout },
      types: columns.map(({ copyType }) => copyType),
      hasMarks: findColumn(own.columns, MARK) !== undefined,
      hasParts: findColumn(own.columns, PART) !== undefined,
    };
    return { stage: new Stage(store, own, columns, await constantsOf(store, own, fixed)), record };
  }

  /**
   * Inside a transaction: appends the rows that the columns can hold, and counts them in `record`.
   * With a mark, each row is a key alone.
   */
  async append(
    record: StageRecord,
    rows: readonly StoredRow[],
    about: { part?: string; mark?: Mark },
    refuse: (index: number, refusal: Refusal) => void,
  ): Promise<void> {
    if (rows.length === 0) return;
    const { dialect } = this.store;
    const into = this.destination(record, about);
    const fitted = await dialect.bulk.fit(into, rows);
    let valid = fitted as readonly StoredRow[];
    if (fitted !== rows) {
      valid = fitted.filter((row, index): row is StoredRow => {
        const at = row === rows[index] ? -1 : firstInvalid(row);
        if (at < 0) return true;
        refuse(index, { column: into.columns[at]!.name, reason: (row[at] as InvalidValue).reason });
        return false;
      });
    }
    if (about.mark !== KEEP) record.ascending &&= !about.mark && this.ascends(record, valid);
    await writeAllowed(
      valid,
      async (some) => {
        const firstNumber = record.rows + 1;
        const refusal = await allOrNone(dialect, () =>
          dialect.bulk.append({ ...into, firstNumber }, some),
        );
        if (refusal) return refusal;
        record.rows += some.length;
        if (about.mark === REMOVE) record.removals = (record.removals ?? 0) + some.length;
        return undefined;
      },
      (row, refusal) => refuse(fitted.indexOf(row), refusal),
    );
  }

  /** Inside a transaction, before any other rows: those that an earlier pass couldn't publish. */
  async retry(record: StageRecord, owed: StageRecord): Promise<void> {
    const { store } = this;
    const { order } = store.dialect.syntax;
    const names = owed.layout.columns.map(({ name }) => store.quote(name));
    const numbered = (sql: string): string =>
      [...names, ...(order.definition ? [sql] : [])].join(', ');
    record.rows = record.retried = await store.run(
      `INSERT INTO ${record.name} (${numbered(order.name)})
       SELECT ${numbered(`row_number() OVER (ORDER BY ${order.name})`)} FROM ${owed.name}
       ORDER BY ${order.name}`,
    );
    record.ascending = false;
  }

  private destination(
    { name, layout }: StageRecord,
    { part, mark }: { part?: string; mark?: Mark },
  ): Destination {
    const positions = mark ? layout.key : [...layout.columns.keys()];
    const extra = (column: string, value: string | number | undefined): Constant[] =>
      value === undefined ? [] : [{ column: findColumn(this.own.columns, column)!, value }];
    return {
      table: name,
      columns: positions.map((at) => this.columns[at]!),
      declared: positions.map((at) => layout.columns[at]!.type),
      constants: [
        ...this.constants,
        ...extra(PART, part === undefined ? part : partText(part)),
        ...extra(MARK, mark),
      ],
    };
  }

  /** Keys that only rise can't repeat, which spares the plan a sort of them all. */
  private ascends(
    { layout: { key }, rows: staged }: StageRecord,
    rows: readonly StoredRow[],
  ): boolean {
    // Under a collation, keys that differ here may be one there.
    if (key.some((at) => /COLLATE "(NOCASE|RTRIM)"/i.test(this.columns[at]!.copyType)))
      return false;
    let last = this.lastKey;
    if (!last && staged > 0) return false;
    for (const row of rows) {
      if (last) {
        let place = 0;
        while (place < key.length - 1 && last[key[place]!] === row[key[place]!]) place++;
        if (!(last[key[place]!]! < row[key[place]!]!)) return false;
      }
      last = row;
    }
    this.lastKey = last;
    return true;
  }
}

/** By name. A stage that will become the table has that table's columns, in their order. */
function definitionsFor(
  store: DataStore,
  { layout, marks, parts }: StageNeeds,
  target: TableShape | undefined,
  forNewTable: boolean,
): Map<string, string> {
  const { dialect } = store;
  const key = forNewTable ? wholeKeyOf(layout) : [];
  const columns = [
    ...(forNewTable ? [...layout.scope, ...layout.columns, ...layout.present] : layout.columns),
    ...(parts ? [{ name: PART, type: 'text' } as const] : []),
    ...(marks ? [{ name: MARK, type: 'integer' } as const] : []),
  ];
  return new Map(
    columns.map((column) => {
      const own = findColumn(target?.columns, column.name);
      const copy = own && `${store.quote(own.name)} ${own.copyType}`;
      return [column.name, copy ?? definitionOf(dialect, column, key)];
    }),
  );
}

export async function inspectStage(store: DataStore, name: string): Promise<TableShape> {
  const shape = await store.inspect(name);
  if (shape) return shape;
  throw new Error(`The rows that were read are gone: someone has dropped the table ${name}.`);
}

/** Why the stage can't be published into the table as it now is, if it can't. */
export async function whyStale(
  store: DataStore,
  { name, rows, layout, types, forNewTable }: StageRecord,
  target: TableShape | undefined,
): Promise<string | undefined> {
  if (!target && !forNewTable) return `the table ${layout.table} was dropped`;
  const retyped = layout.columns.find(
    (column, at) => (findColumn(target?.columns, column.name)?.copyType ?? types[at]) !== types[at],
  );
  if (retyped) return `the column ${retyped.name} got another type`;
  const found = (await store.has(name)) && (await store.number(`SELECT count(*) FROM ${name}`));
  return found === rows ? undefined : `the table ${name}, which holds them, was changed`;
}
