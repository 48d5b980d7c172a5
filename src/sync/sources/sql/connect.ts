import type { NativeGate } from '../../../protocol/native-gate';
import type { DatabaseAddress } from '../../../support/database-url';
import type { SourceDatabase } from './database';

/** Once `signal` aborts, the statement under way is cancelled on the server, and no other starts. */
export async function openDatabase(
  address: DatabaseAddress,
  gate: NativeGate,
  signal: AbortSignal,
): Promise<SourceDatabase> {
  const database = await connect(address, gate);
  return {
    ...database,
    async select(sql, mostBytes) {
      signal.throwIfAborted();
      let cancelling: Promise<void> | undefined;
      const cancel = (): void => void (cancelling = database.cancel?.());
      signal.addEventListener('abort', cancel);
      try {
        return await database.select(sql, mostBytes);
      } finally {
        signal.removeEventListener('abort', cancel);
        await cancelling;
      }
    },
  };
}

async function connect(address: DatabaseAddress, gate: NativeGate): Promise<SourceDatabase> {
  switch (address.kind) {
    case 'sqlite':
      return (await import('./sqlite.js')).openSqlite(address.path, gate);
    case 'postgres':
      return (await import('./postgres.js')).openPostgres(address);
    case 'mysql':
      return (await import('./mysql.js')).openMysql(address);
  }
}
