import { NativeGate } from '../../src/protocol/native-gate';
import { openStore } from '../../src/data/stores/open';
import type { DataStore } from '../../src/data/stores/store';

const opened: DataStore[] = [];
afterEach(() => Promise.all(opened.splice(0).map((store) => store.close())));

export async function storeAt(url: string, signal?: AbortSignal) {
  const store = await openStore(url, { gate: new NativeGate(), signal });
  opened.push(store);
  return store;
}
