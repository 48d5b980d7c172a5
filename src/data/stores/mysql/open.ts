import type { ServerAddress } from '../../../support/database-url';
import type { Dialect } from '../dialect';
import { MysqlBulk } from './bulk';
import { MysqlCatalog } from './catalog';
import { refusalOf } from './refusal';
import { MysqlSchema } from './schema';
import { MysqlSession } from './session';
import { querying } from './querying';
import { syntax } from './syntax';
import { MysqlTransactions } from './transactions';

export async function openMysql(address: ServerAddress): Promise<Dialect> {
  const session = new MysqlSession(address);
  await session.reconnect();
  return {
    kind: 'mysql',
    session,
    transactions: new MysqlTransactions(session),
    catalog: new MysqlCatalog(session),
    schema: new MysqlSchema(session),
    bulk: new MysqlBulk(session),
    syntax,
    querying: querying(session),
    refusalOf,
    // It has no deferred constraints.
    checkAtOnce: () => Promise.resolve(),
  };
}
