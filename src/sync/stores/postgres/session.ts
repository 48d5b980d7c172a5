import { pipeline } from 'node:stream/promises';
import { DatabaseError, escapeLiteral, type Client, type QueryArrayResult } from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import type { ServerAddress } from '../../../support/database-url';
import type { StoredValue } from '../../columns/value';
import { connectToPostgres, EXACT_OUTPUT } from '../../drivers/postgres';
import type { Cell, Session } from '../server/dialect';
import { withParameters } from '../server/sql';
import type { TypedValue } from '../store';

const LONGEST_NAME_BYTES = 63;

export function quote(name: string): string {
  if (Buffer.byteLength(name) <= LONGEST_NAME_BYTES) return `"${name.replaceAll('"', '""')}"`;
  // PostgreSQL would cut it, and two names that start alike would be one column.
  throw new Error(
    `The name ${name} is longer than the ${LONGEST_NAME_BYTES} bytes that PostgreSQL keeps. Choose a shorter one; a column takes the source's name in \`from\`.`,
  );
}

/** Always quoted, so that it takes the type of the column that it meets. */
export const literal = (value: StoredValue): string =>
  value === null ? 'NULL' : escapeLiteral(String(value));

/** Keeps no state on the server between transactions, so it works behind PgBouncer. */
export class PostgresSession implements Session {
  lost = false;
  /** Set by the lock. */
  inTransaction = false;
  private client!: Client;

  constructor(private readonly address: ServerAddress) {}

  async reconnect(): Promise<void> {
    void this.client?.end();
    const client = await connectToPostgres(this.address);
    client.on('error', () => (this.lost ||= this.client === client));
    this.client = client;
    this.lost = false;
  }

  async run(sql: string, values?: readonly unknown[]): Promise<number> {
    return (await this.send(sql, values)).rowCount ?? 0;
  }

  async select(sql: string, parameters: readonly TypedValue[] = []): Promise<Cell[][]> {
    const values = parameters.map(({ value }) => value);
    const text = values.length > 0 ? withParameters(sql, (index) => `$${index + 1}`) : sql;
    if (this.inTransaction) return (await this.send(text, values)).rows;
    await this.send(`BEGIN; ${EXACT_OUTPUT}`);
    try {
      return (await this.send(text, values)).rows;
    } finally {
      // After a failed statement this rolls back.
      if (!this.lost) await this.send('COMMIT');
    }
  }

  /** The result of the last statement. */
  async send(text: string, values: readonly unknown[] = []): Promise<QueryArrayResult<Cell[]>> {
    const query = { text, values: [...values], rowMode: 'array' as const };
    return [await this.watched(this.client.query<Cell[]>(query))].flat().at(-1)!;
  }

  /** The server takes in each piece while the next is made. */
  async copy(sql: string, pieces: Iterable<string>): Promise<void> {
    const stream = this.client.query(copyFrom(sql));
    await this.watched(pipeline(pieces, stream));
  }

  close(): Promise<void> {
    return this.client.end();
  }

  private async watched<T>(work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      // Class 08 is a failed connection, and 57P one that the server is ending.
      if (!(error instanceof DatabaseError) || /^(08|57P)/.test(error.code ?? '')) this.lost = true;
      throw error;
    }
  }
}
