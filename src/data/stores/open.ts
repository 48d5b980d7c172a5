import { parseDatabaseUrl } from '../../support/database-url';
import type { Dialect } from './dialect';
import type { Host } from './host';
import { DataStore, type StoreOptions } from './store';
import { WorkTables, type Worker } from './work-tables';

export async function openStore(url: string, options: StoreOptions): Promise<DataStore> {
  return new DataStore(await connect(url, options), options);
}

/** Each driver is loaded when it is needed, since every run pays for what its worker loads. */
async function connect(url: string, options: StoreOptions): Promise<Dialect> {
  const address = parseDatabaseUrl(url);
  switch (address.kind) {
    case 'sqlite':
      return (await import('./sqlite/open.js')).openSqlite(address.path, options);
    case 'postgres':
      return (await import('./postgres/open.js')).openPostgres(address, options.readOnly);
    case 'mysql':
      return (await import('./mysql/open.js')).openMysql(address);
  }
}

/** Loaded when it is needed, since most runs ask none of this. */
export async function hostOf(store: DataStore): Promise<Host> {
  switch (store.kind) {
    case 'sqlite':
      return new (await import('./sqlite/host.js')).SqliteHost(store);
    case 'postgres':
      return new (await import('./postgres/host.js')).PostgresHost(store);
    case 'mysql':
      return new (await import('./mysql/host.js')).MysqlHost(store);
  }
}

export async function workTablesOf(store: DataStore, run: Worker): Promise<WorkTables> {
  switch (store.kind) {
    case 'sqlite':
      return new WorkTables(store, run);
    case 'postgres':
      return new (await import('./postgres/work-tables.js')).PostgresWorkTables(store, run);
    case 'mysql':
      return new (await import('./mysql/work-tables.js')).MysqlWorkTables(store, run);
  }
}
