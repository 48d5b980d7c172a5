// The reader's connections. Each read has one to itself, so a table that the application has locked
// holds up nobody who asks about another. How many reads run at once is decided by the main thread.
import { SECOND } from '../job/duration';
import type { NativeGate } from '../protocol/native-gate';
import { InvalidQuery } from '../protocol/rows';
import { openStore } from '../data/stores/open';
import type { DataStore } from '../data/stores/store';

/** Idle connections beyond this many are closed after a while. */
const ALWAYS_KEPT = 2;
const IDLE_MS = 10 * SECOND;
const CANCEL_EVERY_MS = SECOND;

/** One read, which may be given up at any time. */
export class Errand {
  private isGivenUp = false;
  private connection?: Connection;
  private again?: NodeJS.Timeout;

  /** `isFlagged` looks in shared memory, since a thread that is inside SQLite hears no message. */
  constructor(private readonly isFlagged: () => boolean = () => false) {}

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

  async on<Answer>(connection: Connection, read: Read<Answer>): Promise<Answer> {
    this.connection = connection;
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
    const at = this.idle.findLastIndex((connection) => connection.url === url);
    const connection = at >= 0 ? this.idle.splice(at, 1)[0]! : await this.open(url);
    try {
      return await this.use(connection, errand, read);
    } catch (error) {
      // The server may have dropped the connection while it was idle, or the table may have changed.
      if (error instanceof InvalidQuery || !errand.isWanted) throw error;
      beforeRetry();
      return this.use(await this.open(url), errand, read);
    }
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
    let isBroken = false;
    try {
      return await errand.on(connection, read);
    } catch (error) {
      isBroken = !(error instanceof InvalidQuery);
      throw error;
    } finally {
      if (isBroken || !errand.isWanted || connection.store.isFile)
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
