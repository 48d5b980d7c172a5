import { createConnection, type Connection, type TypeCast } from 'mysql2/promise';
import type { ServerAddress } from '../../support/database-url';
import { NO_TYPING_GUARDS } from '../../support/mysql-settings';
import { CONNECT_TIMEOUT_MS, KEEP_ALIVE_MS, unreachable } from './connecting';

// The driver's own parser misreads the last of 16 digits, as in 9.123456789012343.
const floatsAsText: TypeCast = (field, parse) =>
  field.type === 'DOUBLE' || field.type === 'FLOAT' ? field.string('ascii') : parse();

/**
 * A connection in UTC whose rows are arrays. Integers of up to 32 bits arrive as numbers, bytes as
 * buffers, and all else as the server's own text, so that nothing is rounded.
 */
export async function connectToMysql(address: ServerAddress): Promise<Connection> {
  let connection: Connection | undefined;
  try {
    connection = await createConnection({
      ...address.options,
      charset: 'utf8mb4',
      connectTimeout: address.connectTimeoutMs ?? CONNECT_TIMEOUT_MS,
      keepAliveInitialDelay: KEEP_ALIVE_MS,
      rowsAsArray: true,
      supportBigNumbers: true,
      bigNumberStrings: true,
      dateStrings: true,
      jsonStrings: true,
      typeCast: floatsAsText,
    });
    // Unheard, a dropped connection would end the thread. The next statement reports it.
    connection.on('error', () => undefined);
    // In a zone with summer time, two instants an hour apart have the same TIMESTAMP text.
    // Results are labelled with this collation, and the driver doesn't know MariaDB's newer ones.
    await connection.query(
      `SET time_zone = '+00:00', ${NO_TYPING_GUARDS}, NAMES utf8mb4 COLLATE utf8mb4_general_ci`,
    );
    return connection;
  } catch (error) {
    connection?.destroy();
    throw unreachable(address, error);
  }
}

export const backquoted = (name: string): string => `\`${name.replaceAll('`', '``')}\``;
