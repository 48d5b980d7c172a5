// The reader's connections. Each read has one to itself, so a table that the application has locked
// holds up nobody who asks about another. How many reads run at once is decided by the main thread.
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../job/duration';
import type { NativeGate } from '../protocol/native-gate';
import { InvalidQuery } from '../protocol/rows';
import { openStore } from '../data/stores/open';
import { Registry } from '../data/journal/registry';
import type { DataStore } from '../data/stores/store';

/** Idle connections beyond this many are closed after a while. */
const ALWAYS_KEPT = 2;
const IDLE_MS = 10 * SECOND;
const CANCEL_EVERY_MS = SECOND;
/** Well within the half second for which a release waits for a table. */
const LOOK_FOR_WRITERS_MS = 150;

/** One read, which may be given up at any time. */
export class Errand {
  /** Its statement was cancelled to let a table's definition be changed. */
  gaveWay = false;
  private isGivenUp = false;
  private connection?: Connection;
  private again?: NodeJS.Timeout;

  /**
   * It gives way to a change of these tables' definitions. `isFlagged` looks in shared memory, since
   * a thread that is inside SQLite hears no message.
   */
  constructor(
    readonly tables: readonly string[] = [],
    private readonly isFlagged: () => boolean = () => false,
  ) {}

  get isWanted(): boolean {
    return !this.isGivenUp && !this.isFlagged();
  }

  giveUp(): void {
    this.isGivenUp = true;
    if (!this.connection) return;
    void this.connection.store.dialect.session.cancel();
    // One that reaches the server before its statement does cancels nothing, so it is repeated.
    this.again = setTimeout(() => this.giveUp(), CANCEL_EVERY_MS);
  }

  giveWay(): void {
    this.gaveWay = true;
    void this.connection?.store.dialect.session.cancel();
  }

  async on<Answer>(connection: Connection, read: Read<Answer>): Promise<Answer> {
    this.connection = connection;
    this.gaveWay = false;
    connection.user.errand = this;
    try {
      checkWanted(this);
      return await read(connection.store);
    } finally {
      this.connection = connection.user.errand = undefined;
      clearTimeout(this.again);
    }
  }
}

type Read<Answer> = (store: DataStore) => Promise<Answer>;

interface Connection {
  url: string;
  store: DataStore;
  user: { errand?: Errand };
  idleSince: number;
}

function checkWanted(errand: Errand | undefined): void {
  if (errand && !errand.isWanted) throw new Error('The read was given up.');
}

export class Connections {
  /** The one that was used last is at the end. */
  private readonly idle: Connection[] = [];
  /** By database, the reads that have taken a while. */
  private readonly slow = new Map<string, Set<Errand>>();

  constructor(private readonly gate: NativeGate) {
    setInterval(() => this.closeSpare(), IDLE_MS).unref();
  }

  /** With `beforeRetry`, a kept connection will do, and a read that fails is tried once more. */
  async run<Answer>(
    url: string,
    errand: Errand,
    read: Read<Answer>,
    beforeRetry?: () => void,
  ): Promise<Answer> {
    if (!beforeRetry) return this.use(await this.open(url), errand, read);
    let connection = await this.take(url);
    for (let hasFailed = false; ; connection = await this.open(url)) {
      try {
        return await this.use(connection, errand, read);
      } catch (error) {
        // The server may have dropped the connection while it was idle, or the table may have changed.
        const isFinal = error instanceof InvalidQuery || (hasFailed && !errand.gaveWay);
        if (isFinal || !errand.isWanted) throw error;
        hasFailed ||= !errand.gaveWay;
        beforeRetry();
      }
    }
  }

  private async take(url: string): Promise<Connection> {
    const at = this.idle.findLastIndex((connection) => connection.url === url);
    return at >= 0 ? this.idle.splice(at, 1)[0]! : this.open(url);
  }

  /**
   * A release that adds a column must wait until nobody reads its table, which slow reads that
   * overlap would never let happen. So they are cancelled when it waits, and start again behind it.
   */
  private async giveWayToWriters(url: string, errand: Errand): Promise<void> {
    if (this.slow.get(url)?.add(errand)) return;
    const errands = new Set([errand]);
    this.slow.set(url, errands);
    const watch = async (store: DataStore): Promise<void> => {
      for (; errands.size > 0; await sleep(LOOK_FOR_WRITERS_MS)) {
        for (const table of new Set([...errands].flatMap(({ tables }) => tables))) {
          const { querying } = store.dialect;
          const { journal } = new Registry(store, table);
          if (!(await querying.isAwaited(table)) && !(await querying.isAwaited(journal))) continue;
          for (const one of errands) if (one.tables.includes(table)) one.giveWay();
        }
      }
    };
    // If the database can't be asked, the reads themselves will tell.
    await this.run(url, new Errand(), watch, () => undefined).catch(() => undefined);
    this.slow.delete(url);
  }

  private async open(url: string): Promise<Connection> {
    const user: Connection['user'] = {};
    const options = {
      gate: this.gate,
      readOnly: true,
      checkWanted: () => checkWanted(user.errand),
    };
    return { url, store: await openStore(url, options), user, idleSince: 0 };
  }

  private async use<Answer>(
    connection: Connection,
    errand: Errand,
    read: Read<Answer>,
  ): Promise<Answer> {
    const { url } = connection;
    const watch = (): void => void this.giveWayToWriters(url, errand);
    const timer = errand.tables.length > 0 ? setTimeout(watch, LOOK_FOR_WRITERS_MS) : undefined;
    let isBroken = false;
    try {
      return await errand.on(connection, read);
    } catch (error) {
      isBroken = !(error instanceof InvalidQuery);
      throw error;
    } finally {
      clearTimeout(timer);
      this.slow.get(url)?.delete(errand);
      if (isBroken || errand.gaveWay || !errand.isWanted || connection.store.isFile)
        await connection.store.close().catch(() => undefined);
      else this.idle.push(Object.assign(connection, { idleSince: performance.now() }));
    }
  }

  private closeSpare(): void {
    const { idle } = this;
    while (idle.length > ALWAYS_KEPT && performance.now() - idle[0]!.idleSince >= IDLE_MS)
      void idle
        .shift()!
        .store.close()
        .catch(() => undefined);
  }
}
