// One connection to the data store, and the rules for waiting on it.
//
// Freshet waits for two kinds of lock. Its own named locks make runs take turns: a waiter polls,
// and ends the connection of a holder that has been silent for a lease. The application's locks
// come first: a transaction that could make the application queue behind it waits a second at most,
// rolls back, and tries again later.
import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration, MINUTE, SECOND } from '../../job/duration';
import type { ColumnType } from '../../job/targets/column';
import type { NativeGate } from '../../protocol/native-gate';
import { listed } from '../../support/words';
import type { StoredValue } from '../columns/value';
import { raw, sql, type Sql } from '../sql';
import type { DatabaseKind, Dialect, Syntax, TypedValue } from './dialect';
import type { TableShape } from './table';

export type { TypedValue };

const DEFAULT_PATIENCE_MS = 10 * MINUTE;
const FIRST_BACK_OFF_MS = 250;
const LONGEST_BACK_OFF_MS = 10 * SECOND;

export interface StoreOptions {
  gate: NativeGate;
  /** It changes no table but its own scratch tables. */
  readOnly?: boolean;
  /** Cancels the statement that is under way, and ends a wait for a lock. */
  signal?: AbortSignal;
  /** Asked between and, on SQLite, during a reader's statements. It throws to give up the read. */
  checkWanted?: () => void;
  /** How long to keep trying for a lock. */
  patienceMs?: number;
  /** Told once who keeps a transaction waiting, and of what else a person should see to. */
  onBlocked?: (words: string) => void;
}

export interface Locking {
  locks: readonly string[];
  /** A holder that is silent for this long has frozen. Absent: none is ever evicted. */
  leaseMs?: number;
  /** Called while a lock is awaited. It throws to give up. */
  whileWaiting?: () => Promise<void>;
}

export type StoreReader = Pick<
  DataStore,
  'kind' | 'syntax' | 'quote' | 'name' | 'query' | 'select' | 'number' | 'inspect'
>;

export class ConnectionLost extends Error {
  constructor(cause: unknown) {
    super('The connection to the data store was lost', { cause });
  }
}

export class DataStore {
  readonly kind: DatabaseKind;
  readonly syntax: Syntax;
  /** A table's or column's name, ready to stand in SQL. */
  readonly quote: (name: string) => string;
  private inTransaction = false;
  private cancelling?: Promise<void>;

  constructor(
    readonly dialect: Dialect,
    readonly options: StoreOptions,
  ) {
    this.kind = dialect.kind;
    this.syntax = dialect.syntax;
    this.quote = dialect.syntax.quote;
    options.signal?.addEventListener('abort', this.cancel);
  }

  /** It costs little to open, and may be made or replaced at any time. */
  get isFile(): boolean {
    return this.kind === 'sqlite';
  }

  /** Runs a statement that is text already, with its parameters written `?`. See `Session.select`. */
  query(
    sql: string,
    parameters?: readonly TypedValue[],
    resultTypes?: readonly ColumnType[],
  ): Promise<StoredValue[][]> {
    this.checkWanted();
    return this.connected(() => this.dialect.session.select(sql, parameters, resultTypes));
  }

  /** Each row is an array of values in the form of `resultTypes`. */
  select(query: Sql, resultTypes?: readonly ColumnType[]): Promise<StoredValue[][]> {
    return this.query(
      query.text(() => '?'),
      query.parameters,
      resultTypes,
    );
  }

  /** Throws if the read that is under way has been given up. */
  checkWanted(): void {
    this.options.checkWanted?.();
  }

  /** See `Session.each`. */
  each(
    query: Sql,
    resultTypes: readonly ColumnType[],
    take: (row: StoredValue[]) => void,
  ): Promise<void> {
    const text = query.text(() => '?');
    return this.dialect.session.each(text, query.parameters, resultTypes, take);
  }

  /** The one number that a query gives. */
  async number(query: Sql): Promise<number> {
    const [row] = await this.select(query, ['integer']);
    return Number(row?.[0] ?? 0);
  }

  /** Gives the number of rows affected. It is never sent twice. */
  run(statement: Sql): Promise<number> {
    return this.dialect.session.run(this.spell(statement));
  }

  /** The text with its parameters as literals, since DDL takes no others. */
  spell(statement: Sql): string {
    return statement.text(({ type, value }) =>
      this.spell(this.syntax.literal(value, { name: '', type })),
    );
  }

  /** A table's or column's name, quoted. */
  name(name: string): Sql {
    return raw(this.quote(name));
  }

  /** Undefined if there is no such table. */
  inspect(table: string): Promise<TableShape | undefined> {
    return this.connected(() => this.dialect.catalog.describe(table));
  }

  tablesStartingWith(prefix: string): Promise<string[]> {
    return this.connected(() => this.dialect.catalog.tablesStartingWith(prefix));
  }

  async has(table: string): Promise<boolean> {
    return (await this.tablesStartingWith(table)).includes(table);
  }

  /** Holds the locks, does the work and commits durably. If the work throws, nothing of it stays. */
  async transaction<T>(locking: Locking, work: () => Promise<T>): Promise<T> {
    await this.connected(() => this.acquire(locking));
    return this.committing(work);
  }

  /** All that the work reads is of one moment, and so of one release. */
  async snapshot<T>(work: () => Promise<T>): Promise<T> {
    await this.connected(() => this.dialect.transactions.beginSnapshot());
    return this.committing(work);
  }

  private async committing<T>(work: () => Promise<T>): Promise<T> {
    const { session, transactions } = this.dialect;
    this.inTransaction = true;
    try {
      const result = await work();
      await transactions.commit();
      return result;
    } catch (error) {
      await transactions.rollBack().catch(() => undefined);
      throw session.lost ? new ConnectionLost(error) : error;
    } finally {
      this.inTransaction = false;
    }
  }

  /** Repeats a transaction that has shortened its waits, for as long as it has to give way. */
  async givingWay<T>(
    tables: string | readonly string[],
    transaction: () => Promise<T>,
  ): Promise<T> {
    const { transactions } = this.dialect;
    const { signal, onBlocked } = this.options;
    const startedAt = performance.now();
    for (let pause = FIRST_BACK_OFF_MS; ; pause = Math.min(2 * pause, LONGEST_BACK_OFF_MS)) {
      try {
        return await transaction();
      } catch (error) {
        if (!transactions.gaveWay(error)) throw error;
      }
      const blockers = new Set<string>();
      for (const name of [tables].flat())
        for (const blocker of await transactions.blockers(name)) blockers.add(blocker);
      const table = [tables].flat().join(' or ');
      const who = listed([...blockers], 3) || 'another connection';
      this.giveUpAfter(startedAt, `The table ${table} is locked by ${who}`);
      if (pause === FIRST_BACK_OFF_MS)
        onBlocked?.(`Waiting for ${table}, which is locked by ${who}.`);
      await sleep(pause, undefined, { signal });
    }
  }

  /** Drops one of Freshet's own tables, unless something such as a dump is using it. */
  async dropIfFree(table: string): Promise<void> {
    const { transactions } = this.dialect;
    await this.transaction({ locks: [table] }, async () => {
      await transactions.shortenWaits();
      await this.run(sql`DROP TABLE IF EXISTS ${this.name(table)}`);
    }).catch((error: unknown) => {
      if (!transactions.gaveWay(error)) throw error;
    });
  }

  warn(words: string): void {
    this.options.onBlocked?.(words);
  }

  async close(): Promise<void> {
    this.options.signal?.removeEventListener('abort', this.cancel);
    await this.cancelling;
    await this.dialect.session.close();
  }

  private readonly cancel = (): void => {
    this.cancelling = this.dialect.session.cancel();
  };

  private async acquire({ locks, leaseMs = Infinity, whileWaiting }: Locking): Promise<void> {
    const { transactions } = this.dialect;
    // A cancel that is still on its way would hit this transaction.
    await this.cancelling;
    const startedAt = performance.now();
    for (let taken; (taken = await transactions.begin(locks)) !== undefined;) {
      this.options.signal?.throwIfAborted();
      // The holder is asked for first, so that a successor who has come since is never ended.
      const holder = await transactions.holder(taken);
      await whileWaiting?.();
      if (holder && Math.min(holder.idleMs, performance.now() - startedAt) >= leaseMs) {
        await transactions.evict(taken, holder.id);
      }
      this.giveUpAfter(
        startedAt,
        'Another program or run has held the write lock of the data store',
      );
    }
  }

  private giveUpAfter(startedAt: number, trouble: string): void {
    const patience = Math.min(this.options.patienceMs ?? Infinity, DEFAULT_PATIENCE_MS);
    if (performance.now() - startedAt < patience) return;
    throw new Error(`${trouble} for ${formatDuration(patience)}. End its transaction.`);
  }

  /**
   * Outside a transaction, tries once more if the connection turns out to have been dropped.
   * Inside one, a new connection would carry on without the transaction and its fence.
   */
  private async connected<T>(work: () => Promise<T>): Promise<T> {
    const { session } = this.dialect;
    try {
      return await work();
    } catch (error) {
      if (this.inTransaction || !session.lost) throw error;
      await session.reconnect();
      return work();
    }
  }
}
