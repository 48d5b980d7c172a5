import type { ServerAddress } from '../../../support/database-url';
import type { Dialect } from '../dialect';
import { PostgresBulk } from './bulk';
import { PostgresCatalog } from './catalog';
import { refusalOf } from './refusal';
import { PostgresSchema } from './schema';
import { PostgresSession } from './session';
import { querying } from './querying';
import { syntax } from './syntax';
import { PostgresTransactions } from './transactions';

export async function openPostgres(address: ServerAddress, readOnly?: boolean): Promise<Dialect> {
  const session = new PostgresSession(address, readOnly);
  await session.reconnect();
  return {
    kind: 'postgres',
    session,
    transactions: new PostgresTransactions(session),
    catalog: new PostgresCatalog(session),
    schema: new PostgresSchema(session),
    bulk: new PostgresBulk(session),
    syntax,
    querying: querying(session),
    refusalOf,
    checkAtOnce: async () => void (await session.run('SET CONSTRAINTS ALL IMMEDIATE')),
  };
}
