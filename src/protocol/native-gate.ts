const OPEN = 0;
const INSIDE = 1;
const CLOSING = 2;
const CLOSED = 3;

/**
 * Terminating a thread while better-sqlite3 is about to throw aborts the whole process. So a worker
 * makes its SQLite calls through this gate, and the main thread closes it before it terminates.
 */
export class NativeGate {
  private readonly state: Int32Array;
  private entered = false;

  constructor(readonly buffer: SharedArrayBuffer = new SharedArrayBuffer(4)) {
    this.state = new Int32Array(buffer);
  }

  /** Runs synchronous driver calls. Once the gate is closed it parks the thread instead. */
  pass<T>(calls: () => T): T {
    if (this.entered) return calls();
    if (Atomics.compareExchange(this.state, 0, OPEN, INSIDE) !== OPEN) {
      Atomics.wait(this.state, 0, CLOSED);
    }
    this.entered = true;
    try {
      return calls();
    } finally {
      this.entered = false;
      if (Atomics.compareExchange(this.state, 0, INSIDE, OPEN) === CLOSING) {
        Atomics.store(this.state, 0, CLOSED);
      }
    }
  }

  /** Lets no new call in. True once none is under way: ask again until then. */
  close(): boolean {
    Atomics.compareExchange(this.state, 0, INSIDE, CLOSING);
    Atomics.compareExchange(this.state, 0, OPEN, CLOSED);
    return Atomics.load(this.state, 0) === CLOSED;
  }
}
