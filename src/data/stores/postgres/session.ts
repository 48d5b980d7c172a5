import { pipeline } from 'node:stream/promises';
import { DatabaseError, Query, type Client, type QueryArrayResult } from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import type { ColumnType } from '../../../job/targets/column';
import type { ServerAddress } from '../../../support/database-url';
import type { StoredValue } from '../../columns/value';
import { cancelPostgres } from '../../drivers/cancel';
import { connectToPostgres, EXACT_OUTPUT } from '../../drivers/postgres';
import type { Session, TypedValue } from '../dialect';
import { takeRows, valuesOf } from '../server/cells';
import type { Cell } from '../server/columns';
import { withParameters } from '../sql';
import { spelled } from './syntax';

/**
 * Compiling a statement costs more than it saves, on one that runs once. And by its default costs,
 * which are a spinning disk's, the planner reads a whole table to find one row in a hundred.
 */
export const SETTINGS = `${EXACT_OUTPUT}; SET LOCAL jit = off; SET LOCAL random_page_cost = 1.1`;

const IS_EXACT = `SELECT current_setting('DateStyle') LIKE 'ISO%'
  AND current_setting('extra_float_digits')::int > 0 AND current_setting('bytea_output') = 'hex'`;

function numbered(
  sql: string,
  parameters: readonly TypedValue[],
): { text: string; values: StoredValue[] } {
  const values = parameters.map((parameter) => spelled(parameter.value, parameter));
  const text = values.length > 0 ? withParameters(sql, (index) => `$${index + 1}`) : sql;
  return { text, values };
}

/** Keeps no state on the server between transactions, so it works behind PgBouncer. */
export class PostgresSession implements Session {
  lost = false;
  /** Set by `PostgresTransactions`. */
  inTransaction = false;
  private client!: Client;
  private busy = false;
  /** A reader's statement needs no `SETTINGS`, and so no transaction around it. */
  private isExactByDefault = false;

  constructor(
    private readonly address: ServerAddress,
    private readonly readOnly = false,
  ) {}

  async reconnect(): Promise<void> {
    void this.client?.end();
    const client = await connectToPostgres(this.address);
    client.on('error', () => (this.lost ||= this.client === client));
    this.client = client;
    this.lost = false;
    this.isExactByDefault = this.readOnly && (await this.send(IS_EXACT)).rows[0]![0] === 't';
  }

  /** Only a reader needs them, as it may create no others. A pooler would hand them to other clients. */
  async takesTemporaryTables(): Promise<boolean> {
    if (!this.readOnly) return false;
    const { rows } = await this.send(
      "SELECT pg_backend_pid() WHERE has_database_privilege(current_database(), 'TEMPORARY')",
    );
    return Number(rows[0]?.[0]) === (this.client as Client & { processID: number }).processID;
  }

  async run(sql: string): Promise<number> {
    return (await this.withSettings(sql, [])).rowCount ?? 0;
  }

  async select(
    sql: string,
    parameters: readonly TypedValue[] = [],
    resultTypes?: readonly ColumnType[],
  ): Promise<StoredValue[][]> {
    const { text, values } = numbered(sql, parameters);
    return valuesOf((await this.withSettings(text, values)).rows, resultTypes);
  }

  async each(
    sql: string,
    parameters: readonly TypedValue[],
    resultTypes: readonly ColumnType[],
    take: (row: StoredValue[]) => void,
  ): Promise<void> {
    const config = { ...numbered(sql, parameters), rowMode: 'array' };
    // With a listener, the driver keeps no rows.
    const query = new Query<Cell[]>(config);
    await this.watched(takeRows(this.client.query(query), 'row', resultTypes, take));
  }

  /** The result of the last statement. */
  async send(text: string, values: readonly unknown[] = []): Promise<QueryArrayResult<Cell[]>> {
    const query = { text, values: [...values], rowMode: 'array' as const };
    return [await this.watched(this.client.query<Cell[]>(query))].flat().at(-1)!;
  }

  /** The server takes in each piece while the next is made. */
  async copy(sql: string, pieces: Iterable<Buffer>): Promise<void> {
    const stream = this.client.query(copyFrom(sql));
    await this.watched(pipeline(pieces, stream));
  }

  async cancel(): Promise<void> {
    if (this.busy) await cancelPostgres(this.address, this.client);
  }

  close(): Promise<void> {
    return this.client.end();
  }

  private async withSettings(text: string, values: unknown[]): Promise<QueryArrayResult<Cell[]>> {
    if (this.inTransaction) return this.send(text, values);
    // Statements that are sent together make one transaction, but can take no parameters.
    if (values.length === 0) return this.send(`${SETTINGS}; ${text}`);
    if (this.isExactByDefault) return this.send(text, values);
    await this.send(`BEGIN; ${SETTINGS}`);
    try {
      return await this.send(text, values);
    } finally {
      // After a failed statement this rolls back.
      if (!this.lost) await this.send('COMMIT');
    }
  }

  private async watched<T>(work: Promise<T>): Promise<T> {
    this.busy = true;
    try {
      return await work;
    } catch (error) {
      // Class 08 is a failed connection, and 57P one that the server is ending.
      if (!(error instanceof DatabaseError) || /^(08|57P)/.test(error.code ?? '')) this.lost = true;
      throw error;
    } finally {
      this.busy = false;
    }
  }
}
