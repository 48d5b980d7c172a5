import { parseDatabaseUrl } from '../../support/database-url';
import type { Dialect } from './dialect';
import { DataStore, type StoreOptions } from './store';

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
