import { createHash } from 'node:crypto';
import {
  AbstractSqlDriver,
  MySqlConnection,
  MySqlKnexDialect,
  MySqlPlatform,
  type Configuration,
} from '@mikro-orm/knex';
import { createConnection, type Connection } from 'mysql2';
import { SECOND } from '../../job/duration';
import type { ServerOptions } from '../../support/database-url';
import { codeOf } from '../../support/errors';
import { logRows, NO_TYPING_GUARDS, STATEMENT_LOGGING } from '../../support/mysql-settings';
import type { HistoryDialect } from './dialect';
import { ServerLimits } from './server-limits';

// A deadlock, a wait for a lock that ran out, and two instances adding the same new job.
const CONTENTION = ['ER_LOCK_DEADLOCK', 'ER_LOCK_WAIT_TIMEOUT', 'ER_DUP_ENTRY'];
const LONGEST_MIGRATION_SECONDS = 3600;

const ignore = (): void => undefined;

/** In place of MikroORM's package, which pins a mysql2 that sends a password in clear when asked. */
class MySqlDriver extends AbstractSqlDriver<MySqlConnection, MySqlPlatform> {
  constructor(config: Configuration) {
    super(config, new MySqlPlatform(), MySqlConnection, ['knex', 'mysql2']);
  }
}

export function mysqlDialect(server: ServerOptions, leaseMs: number): HistoryDialect {
  const limits = new ServerLimits(leaseMs, SECOND);
  // MySQL has no time-out for idle transactions alone, so any idle connection is dropped this soon.
  const idle = limits.idleMs / SECOND;
  // Such a name holds for the whole server, and has at most 64 characters.
  const digest = createHash('sha256').update(server.database).digest('hex').slice(0, 32);
  const migrationLock = `'freshet_migration_${digest}'`;
  const session = [
    // Values are escaped with backslashes, which a server's own sql_mode may turn off.
    `set names utf8mb4, time_zone = '+00:00', autocommit = 1, ${NO_TYPING_GUARDS},
      sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION',
      wait_timeout = ${idle}, net_read_timeout = ${idle}, net_write_timeout = ${idle},
      innodb_lock_wait_timeout = ${limits.lockWaitMs / SECOND}`,
    'set session transaction isolation level read committed',
  ];

  /** Knex's own stops listening to a connection that it lets go, whose next error ends the process. */
  class Client extends MySqlKnexDialect {
    async acquireRawConnection(): Promise<Connection> {
      const { host, port, socketPath: path } = server;
      const stream = limits.socket().connect(path ? { path } : { host, port });
      const connection = createConnection({
        ...server,
        charset: 'utf8mb4',
        timezone: 'Z',
        supportBigNumbers: true,
        stream,
        connectTimeout: 0,
      });
      connection.on('error', ignore);
      try {
        for (const statement of session) await connection.promise().query(statement);
        const query = async (text: string): Promise<unknown[]> =>
          (await connection.promise().query(text))[0] as [];
        if (!(await logRows(query))) throw new Error(STATEMENT_LOGGING);
        return connection;
      } catch (error) {
        stream.destroy();
        throw error;
      }
    }

    destroyRawConnection(connection: Connection): void {
      connection.end(ignore);
    }
  }

  return {
    options: {
      driver: MySqlDriver,
      dbName: server.database,
      driverOptions: { client: Client },
      // MySQL tells only the first id that a statement generates.
      useBatchInserts: false,
      pool: limits.pool(limits.idleMs),
    },
    locksRows: true,
    patienceMs: limits.patienceMs,
    isContention: (error) => CONTENTION.includes(codeOf(error) ?? ''),

    async begin(em) {
      const [row] = await em.execute<{ now: string }[]>(
        'select floor(unix_timestamp(now(3)) * 1000) as now',
      );
      return Number(row?.now);
    },

    exclusively: (em, work) =>
      limits.lift(() =>
        em.getConnection().transactional(async (holder) => {
          await holder.raw(`set wait_timeout = ${LONGEST_MIGRATION_SECONDS}`);
          try {
            const [rows] = await holder.raw<{ held: unknown }[][]>(
              `select get_lock(${migrationLock}, ${LONGEST_MIGRATION_SECONDS}) as held`,
            );
            if (Number(rows?.[0]?.held) !== 1) {
              throw new Error('Another instance is still migrating the history store. Stop it.');
            }
            await work();
          } finally {
            await holder.raw(`do release_lock(${migrationLock})`);
            await holder.raw(`set wait_timeout = ${idle}`);
          }
        }),
      ),
  };
}
