import type { Options } from '@mikro-orm/core';
import type { SqlEntityManager } from '@mikro-orm/knex';

export type EntityManager = SqlEntityManager;

/** All that differs between the databases that can hold the history. */
export interface HistoryDialect {
  options: Pick<
    Options,
    'driver' | 'dbName' | 'schema' | 'driverOptions' | 'pool' | 'useBatchInserts'
  >;
  /** False where a transaction locks the whole store. */
  locksRows: boolean;
  /** How long work is tried again while another transaction is in its way. */
  patienceMs: number;
  /** Opens each transaction. Gives the database's time, if it has a clock of its own. */
  begin: (em: EntityManager) => Promise<number | undefined>;
  /** Whether a transaction failed only because another was in its way. */
  isContention: (error: unknown) => boolean;
  /** Does the work, however long it takes, while no other instance does. */
  exclusively: (em: EntityManager, work: () => Promise<void>) => Promise<void>;
  /** Takes back other roles' rights on Freshet's tables. Gives a warning if it can't. */
  keepPrivate?: (em: EntityManager) => Promise<string | undefined>;
  /** After rows came with ids of their own: makes the ids that follow higher than those. */
  continueIds?: (em: EntityManager, table: string, column: string) => Promise<void>;
}
