import { PostgreSqlDriver, PostgreSqlKnexDialect } from '@mikro-orm/postgresql';
import type { Client, ClientConfig } from 'pg';
import type { ServerAddress } from '../../support/database-url';
import { codeOf } from '../../support/errors';
import { openPostgresClient } from '../../support/postgres-client';
import { closeGrants } from '../../support/postgres-grants';
import type { HistoryDialect } from './dialect';
import { ServerLimits } from './server-limits';

// A deadlock, a clash under the server's own isolation level, a wait for a lock that ran out, and
// two instances adding the same new job.
const CONTENTION = ['40P01', '40001', '55P03', '23505'];
// Any number that no other program is likely to lock: "fres" in ASCII.
const MIGRATION_LOCK = 0x66726573;

export function postgresDialect(address: ServerAddress, leaseMs: number): HistoryDialect {
  const limits = new ServerLimits(leaseMs, 1);
  // All local to the transaction, since behind PgBouncer the next one gets another session.
  const opening = `set transaction isolation level read committed;
    set local idle_in_transaction_session_timeout = ${limits.idleMs};
    set local tcp_user_timeout = ${limits.idleMs};
    set local lock_timeout = ${limits.lockWaitMs};
    select floor(extract(epoch from clock_timestamp()) * 1000) as now`;

  class KnexClient extends PostgreSqlKnexDialect {
    declare connectionSettings: ClientConfig;

    async _acquireOnlyConnection(): Promise<Client> {
      const { types } = this.connectionSettings;
      const client = await openPostgresClient(address, { types, stream: () => limits.socket() });
      // The mark by which knex's pool knows not to hand a connection out again.
      const dispose = (): unknown => Object.assign(client, { __knex__disposed: 'It has ended' });
      return client.on('error', dispose).on('end', dispose);
    }
  }

  return {
    options: {
      driver: PostgreSqlDriver,
      dbName: address.options.database,
      schema: address.schema,
      driverOptions: { client: KnexClient },
      pool: limits.pool(limits.answerMs),
    },
    locksRows: true,
    patienceMs: limits.patienceMs,
    isContention: (error) => CONTENTION.includes(codeOf(error) ?? ''),

    async begin(em) {
      const results = await em.execute<{ now: string }[][]>(opening);
      return Number(results.at(-1)?.[0]?.now);
    },

    exclusively: (em, work) =>
      limits.lift(() =>
        em.getConnection().transactional(async (holder) => {
          await holder.raw(`set local idle_in_transaction_session_timeout = 0;
            set local statement_timeout = 0; set local lock_timeout = 0;
            select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
          await work();
        }),
      ),

    keepPrivate: (em) =>
      closeGrants(async (statement) =>
        (await em.execute<Record<string, unknown>[]>(statement)).map(Object.values),
      ),

    async continueIds(em, table, column) {
      await em.execute(
        `select setval(pg_get_serial_sequence(?, ?), max(${column})) from ${table}`,
        [table, column],
      );
    },
  };
}
