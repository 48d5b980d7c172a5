import type { ColumnType } from '../../../job/targets/column';
import type { Json } from '../../../support/json';
import type { StoredValue } from '../../columns/value';
import { refuseNewerFormat } from '../format';
import type { Claim, DataStore, DatabaseKind, JobStore, StoreOptions, TypedValue } from '../store';
import type { TableLayout, TableShape, TableWriter, TypedColumn } from '../table';
import { valueOf } from './cells';
import { Fence, healing } from './fence';
import { dropSeenKeysBefore } from './key-tables';
import type { Server } from './dialect';
import { ServerWriter } from './writer';

/** The data store on a database server. */
export class ServerStore implements DataStore {
  readonly dialect: DatabaseKind;
  readonly quote: Server['quote'];
  private readonly fences: Fence[] = [];

  constructor(
    private readonly server: Server,
    private readonly options: StoreOptions,
  ) {
    this.dialect = server.dialect;
    this.quote = server.quote;
  }

  async query(
    sql: string,
    parameters: readonly TypedValue[] = [],
    resultTypes: readonly ColumnType[] = [],
  ): Promise<StoredValue[][]> {
    const rows = await this.connected(() => this.server.session.select(sql, parameters));
    return rows.map((row) => row.map((cell, index) => valueOf(cell, resultTypes[index])));
  }

  async inspect(table: string): Promise<TableShape | undefined> {
    const found = await this.connected(() => this.server.schema.describe(table));
    if (!found) return undefined;
    const { ours, columns, uniqueKeys, cascadesTo } = found;
    return {
      ours,
      columns: columns.map(({ name, type }) => ({ name, type })),
      uniqueKeys,
      cascadesTo,
    };
  }

  async claim(claim: Claim): Promise<JobStore> {
    if (this.options.readOnly) throw new Error('The data store was opened only to be read.');
    const { schema } = this.server;
    const own = await this.connected(() => schema.tablesStartingWith('freshet_f'));
    const versioned = own.includes('freshet_format');
    if (versioned) {
      refuseNewerFormat((await this.query('SELECT max(version) FROM freshet_format'))[0]?.[0]);
    }
    // Once they are there, no right to create tables is needed.
    if (!versioned || !own.includes('freshet_fences')) await schema.createOwnTables();
    const fence = new Fence(this.server, claim, this.options.signal);
    this.fences.push(fence);
    return new ServerJobStore(this.server, claim.job, fence, await fence.raise());
  }

  close(): Promise<void> {
    return this.server.session.close();
  }

  /** A new connection would carry on outside the transaction and its fence, so none is made in one. */
  private connected<T>(work: () => Promise<T>): Promise<T> {
    return this.fences.some(({ isHeld }) => isHeld) ? work() : healing(this.server.session, work);
  }
}

class ServerJobStore implements JobStore {
  private forgot = false;

  constructor(
    private readonly server: Server,
    private readonly job: string,
    private readonly fence: Fence,
    readonly state: Json | undefined,
  ) {}

  async transaction<T>(work: () => Promise<T>): Promise<T> {
    this.forgot = false;
    const result = await this.fence.transaction(work);
    // Only housekeeping: what stays goes with the next pass's.
    if (this.forgot)
      await dropSeenKeysBefore(this.server, this.job, this.fence.pass).catch(() => {});
    return result;
  }

  saveState(state: Json): Promise<void> {
    return this.fence.saveState(state);
  }

  forgetSeenKeys(): Promise<void> {
    this.forgot = true;
    return this.fence.nextPass();
  }

  async createTable({ table, scope, columns, key, present }: TableLayout): Promise<void> {
    await this.checkFence();
    const unique = [...scope, ...key.map((position) => columns[position]!)].map(({ name }) => name);
    await this.server.schema.createTable(table, [...scope, ...columns, ...present], unique);
  }

  async addColumns(table: string, columns: readonly TypedColumn[]): Promise<void> {
    await this.checkFence();
    for (const column of columns) await this.server.schema.addColumn(table, column);
  }

  async writer(layout: TableLayout): Promise<TableWriter> {
    const { server } = this;
    const table = await healing(server.session, () => server.schema.describe(layout.table));
    if (!table) throw new Error(`The table ${layout.table} is gone.`);
    if (table.unfit) throw new Error(`The table ${layout.table} ${table.unfit}.`);
    return new ServerWriter(server, this.job, this.fence, layout, table);
  }

  private checkFence(): Promise<void> {
    return this.fence.transaction(() => Promise.resolve());
  }
}
