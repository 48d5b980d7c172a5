// Closing a connection doesn't end its statement: a server that waits for a lock doesn't notice
// that its client has gone. So the statement is cancelled first, through a second connection.
// The cancelled statement fails with the server's error, and its connection stays usable.
// Neither function throws: a server that can't be reached now can't be told anything.
import { once } from 'node:events';
import type { Connection as MysqlConnection } from 'mysql2/promise';
import type { Client, Connection } from 'pg';
import type { ServerAddress } from '../../support/database-url';
import { CONNECT_TIMEOUT_MS } from './connecting';

/** What `pg` has and its published types leave out. */
interface BackendKey {
  processID: number;
  secretKey: number;
}
interface Wire extends Connection {
  connect(portOrPath: number | string, host?: string): void;
  requestSsl(): void;
  cancel(processID: number, secretKey: number): void;
}

/**
 * Sends the protocol's CancelRequest. Unlike `pg_cancel_backend` it needs no free connection,
 * and PgBouncer passes it on to whichever session serves the client.
 */
export async function cancelPostgres({ options }: ServerAddress, client: Client): Promise<void> {
  const { host, port, ssl } = options;
  const { processID, secretKey } = client as unknown as BackendKey;
  const wire = new (await import('pg')).Connection({ ssl }) as Wire;
  const signal = AbortSignal.timeout(CONNECT_TIMEOUT_MS);
  wire.on('error', () => undefined);
  if (ssl) wire.once('connect', () => wire.requestSsl());
  wire.once(ssl ? 'sslconnect' : 'connect', () => wire.cancel(processID, secretKey));
  if (host.startsWith('/')) wire.connect(`${host}/.s.PGSQL.${port}`);
  else wire.connect(port, host);
  // The server answers by hanging up. PgBouncer drops a request whose sender hangs up first.
  await once(wire, 'end', { signal }).catch(() => undefined);
  wire.stream.destroy();
}

/** Runs `KILL QUERY`, which any user may do to a connection of their own. */
export async function cancelMysql(
  address: ServerAddress,
  connection: MysqlConnection,
): Promise<void> {
  const { connectToMysql } = await import('./mysql.js');
  const second = await connectToMysql(address).catch(() => undefined);
  await second?.query(`KILL QUERY ${connection.threadId}`).catch(() => undefined);
  await second?.end().catch(() => second.destroy());
}
