import type { ServerAddress } from '../../../support/database-url';
import { ServerStore } from '../server/store';
import type { DataStore, StoreOptions } from '../store';
import { PostgresBulk } from './bulk';
import { PostgresLock } from './lock';
import { refusalOf } from './refusal';
import { PostgresSchema } from './schema';
import { literal, PostgresSession, quote } from './session';

export async function openPostgres(
  address: ServerAddress,
  options: StoreOptions,
): Promise<DataStore> {
  const session = new PostgresSession(address);
  await session.reconnect();
  return new ServerStore(
    {
      dialect: 'postgres',
      session,
      schema: new PostgresSchema(session),
      bulk: new PostgresBulk(session),
      quote,
      literal,
      lockOf: (job) => new PostgresLock(session, job),
      refusalOf,
    },
    options,
  );
}
