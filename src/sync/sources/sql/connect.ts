import type { DatabaseAddress } from '../../../support/database-url';
import type { SourceRequest } from '../source';
import type { SourceDatabase } from './database';

/** Once the run stops, the statement under way is cancelled on the server, and no other starts. */
export async function openDatabase(
  address: DatabaseAddress,
  request: SourceRequest,
): Promise<SourceDatabase> {
  const { signal } = request.context;
  const database = await connect(address, request);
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

async function connect(
  address: DatabaseAddress,
  { gate, everyDigit }: SourceRequest,
): Promise<SourceDatabase> {
  switch (address.kind) {
    case 'sqlite':
      return (await import('./sqlite.js')).openSqlite(address.path, gate);
    case 'postgres':
      return (await import('./postgres.js')).openPostgres(address, everyDigit);
    case 'mysql':
      return (await import('./mysql.js')).openMysql(address, everyDigit);
  }
}
