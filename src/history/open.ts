import 'reflect-metadata';
import { MikroORM } from '@mikro-orm/core';
import { parseDatabaseUrl } from '../support/database-url';
import type { HistoryDialect } from './dialects/dialect';
import { ENTITIES } from './entities';
import { History } from './history';
import { migrate } from './migrate';
import { explained } from './store-error';
import { MIGRATIONS_TABLE } from './tables';

export interface HistorySettings {
  databaseUrl: string;
  leaseMs: number;
  /** Stands in for the store's own clock. */
  clock?: () => number;
}

const quiet = (): void => undefined;

/** Connects, and migrates the store if it needs it. */
export async function openHistory(
  settings: HistorySettings,
  warn?: (words: string) => void,
): Promise<History> {
  const dialect = await dialectFor(settings);
  const orm = MikroORM.initSync({
    ...dialect.options,
    driverOptions: {
      ...dialect.options.driverOptions,
      // Knex would print to the console what it also throws.
      log: { warn: quiet, error: quiet },
      compileSqlOnError: false,
    },
    entities: ENTITIES,
    // An application that embeds Freshet may use MikroORM too.
    contextName: 'freshet',
    discovery: { disableDynamicFileAccess: true },
    forceUtcTimezone: true,
    migrations: {
      tableName: MIGRATIONS_TABLE,
      snapshot: false,
      silent: true,
      disableForeignKeys: false,
    },
  });
  const history = new History(orm, dialect, settings.clock);
  try {
    await history.read(() => migrate(orm, dialect));
    const warning = await history.read(async (em) => dialect.keepPrivate?.(em));
    if (warning) warn?.(warning);
    await history.readClock();
    return history;
  } catch (error) {
    await history.close();
    throw explained(error);
  }
}

async function dialectFor({ databaseUrl, leaseMs }: HistorySettings): Promise<HistoryDialect> {
  const address = parseDatabaseUrl(databaseUrl);
  switch (address.kind) {
    case 'sqlite':
      return (await import('./dialects/sqlite.js')).sqliteDialect(address.path);
    case 'postgres':
      return (await import('./dialects/postgres.js')).postgresDialect(address, leaseMs);
    case 'mysql':
      return (await import('./dialects/mysql.js')).mysqlDialect(address.options, leaseMs);
  }
}
