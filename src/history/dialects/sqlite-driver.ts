// MikroORM's own package for SQLite pins a release of better-sqlite3 that doesn't run on today's
// Node. This driver joins the same parts of MikroORM to the release that support/sqlite.ts picks.
import {
  AbstractSqlDriver,
  BaseSqliteConnection,
  BaseSqlitePlatform,
  BaseSqliteSchemaHelper,
  BetterSqliteKnexDialect,
  ExceptionConverter,
  TableNotFoundException,
  type Configuration,
  type DriverException,
} from '@mikro-orm/knex';
import { escape } from 'sqlstring-sqlite';
import { Database } from '../../support/sqlite';

class KnexClient extends BetterSqliteKnexDialect {
  override _driver(): typeof Database {
    return Database;
  }
}

class Connection extends BaseSqliteConnection {
  override createKnex(): void {
    // MikroORM hands knex a name or a class, but declares only the first.
    this.client = this.createKnexClient(KnexClient as unknown as string);
    this.connected = true;
  }
}

class SchemaHelper extends BaseSqliteSchemaHelper {}

/** A missing table is told by its class. All other errors are told by their codes. */
class Exceptions extends ExceptionConverter {
  override convertException(error: Error): DriverException {
    return error.message.includes('no such table:')
      ? new TableNotFoundException(error)
      : super.convertException(error);
  }
}

class Platform extends BaseSqlitePlatform {
  protected override readonly schemaHelper: SchemaHelper = new SchemaHelper(this);
  protected override readonly exceptionConverter = new Exceptions();

  /** The inherited method escapes with backslashes, which SQLite takes literally. */
  override escape(value: unknown): string {
    return escape(value, true, this.timezone);
  }
}

export class SqliteDriver extends AbstractSqlDriver<Connection> {
  constructor(config: Configuration) {
    super(config, new Platform(), Connection, ['knex', 'better-sqlite3']);
  }
}
