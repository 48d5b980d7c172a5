import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import type { ThreadData } from '../../protocol/messages';
import { NativeGate } from '../../protocol/native-gate';

/** A worker's two links to the main thread. */
export function connectToMainThread(): { port: MessagePort; gate: NativeGate } {
  if (!parentPort) throw new Error('This file is the entry of a worker thread.');
  return { port: parentPort, gate: new NativeGate((workerData as ThreadData).gate) };
}
