import type { NativeGate } from '../../../protocol/native-gate';
import type { DatabaseAddress } from '../../../support/database-url';
import type { SourceDatabase } from './database';

export async function openDatabase(
  address: DatabaseAddress,
  gate: NativeGate,
): Promise<SourceDatabase> {
  switch (address.kind) {
    case 'sqlite':
      return (await import('./sqlite.js')).openSqlite(address.path, gate);
    case 'postgres':
      return (await import('./postgres.js')).openPostgres(address);
    case 'mysql':
      return (await import('./mysql.js')).openMysql(address);
  }
}

