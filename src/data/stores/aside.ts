// A long read on a connection of its own, so that the run can go on meanwhile.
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

/** A statement on SQLite blocks its thread, so there it gets another. That can't be cancelled. */
export async function readAside(read: ReadAside, signal: AbortSignal): Promise<StoredValue[][]> {
  if (parseDatabaseUrl(read.url).kind !== 'sqlite') return readHere(read, signal);
  const thread = new Worker(require.resolve('#threads/aside'), { workerData: read });
  const [rows] = (await once(thread, 'message')) as [StoredValue[][]];
  return rows;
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
