// The entry of a thread that a run starts for one long read: see data/stores/aside.ts.
import { parentPort, workerData } from 'node:worker_threads';
import { readHere, type ReadAside } from '../../data/stores/aside';

void readHere(workerData as ReadAside).then((rows) => parentPort!.postMessage(rows));
