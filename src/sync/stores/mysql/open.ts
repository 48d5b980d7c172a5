import type { ServerAddress } from '../../../support/database-url';
import { backquoted } from '../../drivers/mysql';
import { ServerStore } from '../server/store';
import type { DataStore, StoreOptions } from '../store';
import { MysqlBulk } from './bulk';
import { MysqlLock } from './lock';
import { refusalOf } from './refusal';
import { MysqlSchema } from './schema';
import { literal, MysqlSession } from './session';

export async function openMysql(address: ServerAddress, options: StoreOptions): Promise<DataStore> {
  const session = new MysqlSession(address);
  await session.reconnect();
  return new ServerStore(
    {
      dialect: 'mysql',
      session,
      schema: new MysqlSchema(session, options.readOnly ?? false),
      bulk: new MysqlBulk(session),
      quote: backquoted,
      literal,
      lockOf: (job) => new MysqlLock(session, job),
      refusalOf,
    },
    options,
  );
}
