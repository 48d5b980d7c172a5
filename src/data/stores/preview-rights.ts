// A preview needs no right but SELECT. It stages in scratch tables, so where it may not make those,
// it works in a private SQLite database, into which each table is copied when it is first asked for.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../support/errors';
import { InvalidValue } from '../columns/value';
import { list, raw, sql } from '../sql';
import type { Catalog, Destination, Dialect } from './dialect';
import { FENCES } from './own-tables';
import { openSqlite } from './sqlite/open';
import { DataStore, type StoreOptions } from './store';
import type { FittedRow, StoreColumn, StoredRow, TableShape } from './table';
import { PREVIEW_TABLES, unique } from './work-tables';

const ROWS_AT_ONCE = 5000;

export interface PreviewPlace {
  /** Closing it closes the server's connection too. */
  store: DataStore;
  /** What the preview can't foresee with this role's rights. */
  caveats: string[];
}

export async function placeToPreview(
  server: DataStore,
  options: StoreOptions,
): Promise<PreviewPlace> {
  const caveats: string[] = [];
  let store = server;
  if (
    (await store.has(FENCES)) &&
    !(await succeeds(store.select(sql`SELECT 1 FROM ${raw(FENCES)} LIMIT 1`)))
  ) {
    store = new DataStore(
      hiding(store.dialect, await store.tablesStartingWith('freshet_')),
      options,
    );
    caveats.push(
      "This role may not read Freshet's own tables, so the audit knew nothing of earlier releases.",
    );
  }
  const name = `${PREVIEW_TABLES}${Date.now()}_0_${unique()}`;
  const trial = { name, definitions: ['n INT PRIMARY KEY'], scratch: true, shortLived: true };
  if (await succeeds(store.dialect.schema.createTable(trial))) await store.dropIfFree(name);
  else {
    store = new DataStore(new Copy(store, options).dialect, options);
    caveats.push(
      'This role may create no table, so the preview was made on a copy in SQLite, without foreign keys.',
    );
  }
  return { store, caveats };
}

const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );

/** The same object, but for some of its methods. */
function overriding<T extends object>(original: T, methods: Partial<T>): T {
  return Object.assign(Object.create(original) as T, methods);
}

function hiding(dialect: Dialect, hidden: readonly string[]): Dialect {
  const { catalog } = dialect;
  const visible: Partial<Catalog> = {
    describe: async (table) => (hidden.includes(table) ? undefined : catalog.describe(table)),
    tablesStartingWith: async (prefix) =>
      (await catalog.tablesStartingWith(prefix)).filter((table) => !hidden.includes(table)),
  };
  return { ...dialect, catalog: overriding(catalog, visible) };
}

/** A column of the copy knows the server's, which still decides what fits. */
type CopiedColumn = StoreColumn & { original?: StoreColumn };

class Copy {
  readonly dialect: Dialect;
  private readonly local: Dialect;
  private readonly originals = new Map<string, TableShape>();

  constructor(
    private readonly server: DataStore,
    options: StoreOptions,
  ) {
    // A reader of a file that doesn't exist has an empty database, and its scratch tables go with it.
    const local = (this.local = openSqlite(join(tmpdir(), `freshet-none-${unique()}`), options));
    const { session, catalog, bulk } = local;
    this.dialect = {
      ...local,
      session: overriding(session, {
        run: (statement) => this.copying(() => session.run(statement)),
        select: (...query) => this.copying(() => session.select(...query)),
        close: () => session.close().finally(() => server.close()),
      }),
      catalog: overriding(catalog, {
        describe: (table) => this.describe(table),
        tablesStartingWith: async (prefix) => [
          ...new Set([
            ...(await catalog.tablesStartingWith(prefix)),
            ...(await server.tablesStartingWith(prefix)),
          ]),
        ],
      }),
      bulk: overriding(bulk, { fit: (into, rows) => this.fit(into, rows) }),
    };
  }

  private async copying<T>(statement: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await statement();
      } catch (error) {
        const [, table] = /no such table: (.+)/.exec(messageOf(error)) ?? [];
        if (table === undefined || !(await this.copy(table))) throw error;
      }
    }
  }

  private async describe(table: string): Promise<TableShape | undefined> {
    const { catalog } = this.local;
    if (!(await catalog.describe(table))) await this.copy(table);
    const [shape, original] = [await catalog.describe(table), this.originals.get(table)];
    if (!shape || !original) return shape;
    const columns = shape.columns.map((column, at): CopiedColumn => {
      const own = original.columns[at]!;
      return { ...column, notNull: own.notNull, generated: own.generated, original: own };
    });
    return {
      ...shape,
      columns,
      ours: original.ours,
      unfit: original.unfit,
      uniqueKeys: original.uniqueKeys,
    };
  }

  /** False if the server has no such table either. */
  private async copy(name: string): Promise<boolean> {
    const { server } = this;
    const { schema, catalog, bulk, syntax } = this.local;
    const original = await server.inspect(name);
    if (!original || (await catalog.describe(name))) return false;
    this.originals.set(name, original);
    const definitions = [
      ...original.columns.map(
        (column) => `${syntax.quote(column.name)} ${schema.typeOf(column, [])}`,
      ),
      ...original.uniqueKeys.map((key) => `UNIQUE (${key.map(syntax.quote).join(', ')})`),
    ];
    await schema.createTable({ name, definitions, scratch: true });

    const declared = original.columns.map(({ type }) => type);
    const into = { table: name, columns: (await catalog.describe(name))!.columns, declared };
    const values = list(original.columns.map((column) => server.name(column.name)));
    const rows: StoredRow[] = [];
    // SQLite has written the rows by the time that `append` returns.
    const written: Promise<void>[] = [];
    const { transactions } = server.dialect;
    await transactions.beginSnapshot();
    try {
      await server.each(sql`SELECT ${values} FROM ${server.name(name)}`, declared, (row) => {
        if (rows.push(row) === ROWS_AT_ONCE) written.push(bulk.append(into, rows.splice(0)));
      });
    } finally {
      await transactions.rollBack();
    }
    await Promise.all([...written, bulk.append(into, rows)]);
    return true;
  }

  private async fit(into: Destination, rows: readonly StoredRow[]): Promise<readonly FittedRow[]> {
    const fitted = await this.local.bulk.fit(into, rows);
    const originals = into.columns.map((column: CopiedColumn) => column.original);
    const places = [...originals.keys()].filter((at) => originals[at]);
    if (places.length === 0) return fitted;
    const onServer = {
      table: into.table,
      columns: places.map((at) => originals[at]!),
      declared: places.map((at) => into.declared[at]!),
    };
    const values = rows.map((row) => places.map((at) => row[at]!));
    const judged = await this.server.transaction({ locks: [] }, () =>
      this.server.dialect.bulk.fit(onServer, values),
    );
    return fitted.map((row, index) => {
      const refused = judged[index]!.findIndex((value) => value instanceof InvalidValue);
      return refused < 0 ? row : row.with(places[refused]!, judged[index]![refused]!);
    });
  }
}
