import type { Client } from 'pg';
import type { ServerAddress } from '../../support/database-url';
import { openPostgresClient } from '../../support/postgres-client';
import { CONNECT_TIMEOUT_MS, KEEP_ALIVE_MS, unreachable } from './connecting';

const asText = (text: string): string => text;

/** A client whose values all arrive as the server's own text, so that none is rounded. */
export async function connectToPostgres(address: ServerAddress): Promise<Client> {
  try {
    return await openPostgresClient(address, {
      connectionTimeoutMillis: address.connectTimeoutMs ?? CONNECT_TIMEOUT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
      types: { getTypeParser: () => asText },
    });
  } catch (error) {
    throw unreachable(address, error);
  }
}

/** Set in each transaction, since behind PgBouncer each may get another session. */
export const EXACT_OUTPUT =
  'SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex';
