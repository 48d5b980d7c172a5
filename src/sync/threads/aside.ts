// The entry of a thread that a run starts for its long reads: see data/stores/aside.ts.
import { on } from 'node:events';
import { parentPort, type MessagePort } from 'node:worker_threads';
import { readHere, type ReadAside } from '../../data/stores/aside';

async function serve(port: MessagePort): Promise<void> {
  for await (const [read] of on(port, 'message') as AsyncIterable<[ReadAside | null]>) {
    if (!read) break;
    port.postMessage(await readHere(read));
  }
}

void serve(parentPort!);
