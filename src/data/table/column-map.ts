import type { Column, ColumnType } from '../../job/targets/column';
import {
  keyOf,
  OWN_KEY,
  RESERVED_NAME,
  type TableOptions,
  type TableTarget,
} from '../../job/targets/table';
import { looseName } from '../columns/names';
import type { FixedColumn, TableLayout, TableShape, TypedColumn } from '../stores/table';
import { findColumn, fixedColumns } from './fixed-columns';

const MOST_COLUMNS = 1000;
/** The types that hold an integer. */
const WIDER: ColumnType[] = ['number', 'decimal', 'text'];

export interface MappedColumn extends TypedColumn {
  options: Column;
  /** The names that the source may have for it. */
  wanted: readonly string[];
  isKey: boolean;
  /** Whether the source must have it at all. */
  expected: boolean;
  widens?: true;
}

/** Which columns a job writes, under the names and types that its table has for them. */
export class ColumnMap {
  readonly options: TableOptions;
  /** It only grows, and only for a job that declares none. */
  readonly columns: MappedColumn[] = [];
  readonly scope: FixedColumn[];
  /** Those of the scope that the source may give too. They are checked, not written. */
  readonly scopeColumns: MappedColumn[];
  /** Positions in `columns`. */
  readonly key: number[];
  /** The source's fields that go to child tables. */
  readonly lists: string[];

  constructor(
    readonly target: TableTarget,
    readonly shape: TableShape | undefined,
    /** For a child table: its columns for the parent's key, which no item fills. */
    private readonly parentKey: readonly string[] = [],
  ) {
    this.options = target.options;
    this.lists = Object.keys(this.options.children ?? {});
    const key = keyOf(this.options);
    const { columns, groupBy = [], timeColumn, scope = {}, missing } = this.options;
    const fixed = { ...scope, ...missing?.set };
    const own = this.options.key === false ? Object.entries(OWN_KEY) : [];
    for (const [name, type] of own)
      this.columns.push({ ...this.mapped(name, { type }, false), wanted: [] });
    const named = [
      own.length > 0 ? [] : key,
      groupBy.filter((name) => !Object.hasOwn(fixed, name)),
      timeColumn ?? [],
    ];
    const declared = columns ?? Object.fromEntries(named.flat().map((name) => [name, {}]));
    for (const [name, options] of Object.entries(declared)) {
      if (!Object.hasOwn(scope, name)) this.columns.push(this.mapped(name, options, true));
    }
    this.key = key
      .filter((name) => !Object.hasOwn(scope, name))
      .map((name) => this.columns.indexOf(findColumn(this.columns, name)!));

    const typedInJob = Object.entries(columns ?? {}).flatMap(([name, { type }]) =>
      type ? [{ name, type }] : [],
    );
    this.scope = fixedColumns(scope, [...(shape?.columns ?? []), ...typedInJob]);
    this.scopeColumns = Object.keys(scope).flatMap((name, index) =>
      columns && !Object.hasOwn(columns, name)
        ? []
        : [this.mapped(name, { ...columns?.[name], type: this.scope[index]!.type }, false)],
    );
  }

  /** Whether it writes a `decimal`, or may once it has met the source's columns. */
  get hasDecimals(): boolean {
    const adoptable = this.takesEveryColumn ? (this.shape?.columns ?? []) : [];
    return [...this.columns, ...adoptable].some(({ type }) => type === 'decimal');
  }

  get takesEveryColumn(): boolean {
    return this.options.columns === undefined;
  }

  /** The source's names that something reads, as `looseName` spells them. */
  takenNames(): Set<string> {
    const all = [...this.columns, ...this.scopeColumns];
    const read = [...all.flatMap(({ wanted }) => wanted), ...this.lists, ...this.parentKey];
    const own = this.options.key === false ? keyOf(this.options) : [];
    return new Set([...read, ...own].map(looseName));
  }

  /** Adds a column for each of the source's names that none reads yet, and gives those names. */
  adopt(names: readonly string[]): string[] {
    const taken = this.takenNames();
    const adopted: string[] = [];
    for (const name of names) {
      if (looseName(name) === '' || taken.has(looseName(name))) continue;
      if (RESERVED_NAME.test(name) || this.columns.length >= MOST_COLUMNS) {
        const fault = RESERVED_NAME.test(name)
          ? `the column ${name}, and names that start with freshet_ are reserved`
          : `more than ${MOST_COLUMNS} columns`;
        throw new Error(`The source has ${fault}. Name those to keep in \`columns\`.`);
      }
      taken.add(looseName(name));
      const existing = this.shape?.columns.find((had) => looseName(had.name) === looseName(name));
      this.columns.push(this.mapped(existing?.name ?? name, { from: name }, false));
      adopted.push(name);
    }
    return adopted;
  }

  layout(): TableLayout {
    const marks = this.options.missing?.set ?? {};
    const known = [...this.columns, ...(this.shape?.columns ?? [])];
    const whenPresent = Object.entries(marks)
      .filter(([name]) => !findColumn(this.columns, name))
      .map(([name, mark]) => {
        const [{ type }] = fixedColumns({ [name]: mark }, known) as [FixedColumn];
        const value = typeof mark === 'boolean' ? !mark : null;
        return fixedColumns({ [name]: value }, [...known, { name, type }])[0]!;
      });
    return {
      table: this.target.name,
      columns: this.columns.map(({ name, type, isKey, options, widens }) => ({
        name,
        type,
        was: options.was,
        widens,
        updated: !isKey && !options.keep,
        compared: !isKey && !options.keep && !options.volatile,
      })),
      key: this.key,
      scope: this.scope,
      missing: fixedColumns(marks, known),
      present: whenPresent,
    };
  }

  private mapped(name: string, options: Column, expected: boolean): MappedColumn {
    const named = findColumn(this.shape?.columns, name);
    const existing = named ?? findColumn(this.shape?.columns, options.was ?? name);
    const isKey = keyOf(this.options).includes(name);
    // Where the table's types are not this job's to choose, a column without one takes the table's.
    const defers = !this.shape?.ours || this.takesEveryColumn || this.options.mode === 'update';
    const type = options.type ?? (defers ? existing?.type : undefined) ?? 'text';
    // Only a type that the job states. And in mode `update`, the key is another job's.
    const mayWiden = this.shape?.ours && !(isKey && this.options.mode === 'update');
    const isWider = mayWiden && existing?.type === 'integer' && WIDER.includes(options.type!);
    return {
      name: named?.name ?? name,
      type,
      options: { ...options, type },
      wanted: [options.from ?? [name, ...(options.was ? [options.was] : [])]].flat(),
      ...(isWider && { widens: true }),
      isKey,
      expected,
    };
  }
}
