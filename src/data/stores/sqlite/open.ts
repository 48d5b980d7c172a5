import { codeOf, messageOf } from '../../../support/errors';
import type { Dialect } from '../dialect';
import type { StoreOptions } from '../store';
import type { Refusal } from '../table';
import { SqliteBulk } from './bulk';
import { SqliteCatalog } from './catalog';
import { Connection } from './connection';
import { explained } from './fault';
import { checkForeignKeysAtOnce } from './foreign-keys';
import { SqliteSchema } from './schema';
import { querying } from './querying';
import { syntax } from './syntax';
import { SqliteTransactions } from './transactions';

const REFUSALS = /^SQLITE_(CONSTRAINT|MISMATCH|TOOBIG)/;
const NAMED_COLUMN = /^(?:NOT NULL|UNIQUE) constraint failed: [^.]+\.([^,]+)$/;

export function openSqlite(path: string, options: StoreOptions): Dialect {
  const connection = connect(path, options);
  return {
    kind: 'sqlite',
    session: connection,
    transactions: new SqliteTransactions(connection),
    catalog: new SqliteCatalog(connection),
    schema: new SqliteSchema(connection),
    bulk: new SqliteBulk(connection),
    syntax,
    querying: querying(connection),
    refusalOf(error): Refusal | undefined {
      // A trigger can also roll back the whole transaction.
      if (!REFUSALS.test(codeOf(error) ?? '') || !connection.inTransaction) return undefined;
      const reason = messageOf(error);
      return { reason, column: NAMED_COLUMN.exec(reason)?.[1] };
    },
    checkAtOnce: (table) => Promise.resolve(checkForeignKeysAtOnce(connection, table)),
  };
}

function connect(path: string, options: StoreOptions): Connection {
  try {
    return new Connection(path, options);
  } catch (cause) {
    throw (
      explained(cause, path) ?? new Error(`The data store ${path} could not be opened`, { cause })
    );
  }
}
