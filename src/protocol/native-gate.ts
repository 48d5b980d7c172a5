/** The gate's state is a sum of these: one for each thread that is in a call, and whether it is closed. */
const INSIDE = 2;
const CLOSED = 1;

/**
 * Terminating a thread while better-sqlite3 is about to throw aborts the whole process. So a worker
 * makes its SQLite calls through this gate, and the main thread closes it before it terminates. A
 * thread that the worker starts ends with it, and so uses the same `buffer`.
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
    if (Atomics.add(this.state, 0, INSIDE) & CLOSED) {
      Atomics.sub(this.state, 0, INSIDE);
      for (;;) Atomics.wait(this.state, 0, Atomics.load(this.state, 0));
    }
    this.entered = true;
    try {
      return calls();
    } finally {
      this.entered = false;
      Atomics.sub(this.state, 0, INSIDE);
    }
  }

  /** Lets no new call in. True once none is under way: ask again until then. */
  close(): boolean {
    return Atomics.or(this.state, 0, CLOSED) < INSIDE;
  }
}
