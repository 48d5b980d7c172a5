// Long reads on a connection of their own, so that the run can go on meanwhile.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { ColumnType } from '../../job/targets/column';
import { NativeGate } from '../../protocol/native-gate';
import { parseDatabaseUrl } from '../../support/database-url';
import type { StoredValue } from '../columns/value';
import { hostOf, openStore } from './open';

export interface ReadAside {
  url: string;
  gate: SharedArrayBuffer;
  query: string;
  resultTypes: ColumnType[];
}

/** One read at a time. A statement on SQLite blocks its thread, so there they get another. */
export class Aside {
  private thread?: Worker;
  private readonly ending = new AbortController();

  constructor(private readonly url: string) {}

  async read(what: Omit<ReadAside, 'url'>): Promise<StoredValue[][]> {
    const { url, ending } = this;
    ending.signal.throwIfAborted();
    if (parseDatabaseUrl(url).kind !== 'sqlite') return readHere({ ...what, url }, ending.signal);
    this.thread ??= new Worker(require.resolve('#threads/aside'));
    this.thread.postMessage({ ...what, url });
    const [rows] = (await once(this.thread, 'message')) as [StoredValue[][]];
    return rows;
  }

  /** Cancels a server's read. The thread ends once its own is done. */
  close(): void {
    this.ending.abort();
    this.thread?.postMessage(null);
  }
}

export async function readHere(read: ReadAside, signal?: AbortSignal): Promise<StoredValue[][]> {
  const gate = new NativeGate(read.gate);
  const store = await openStore(read.url, { gate, signal, readOnly: true });
  try {
    // It defines the functions that SQLite lacks.
    await hostOf(store);
    signal?.throwIfAborted();
    return await store.query(read.query, [], read.resultTypes);
  } finally {
    await store.close();
  }
}
