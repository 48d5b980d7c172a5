import { createHash } from 'node:crypto';
import { open, type FileHandle } from 'node:fs/promises';
import { codeOf, messageOf } from '../../../support/errors';
import type { Origin } from './origin';

const READ_SIZE = 256 * 1024;
const HASH_READ_SIZE = 1024 * 1024;

export async function openLocalFile(path: string, signal: AbortSignal): Promise<Origin> {
  const file = await open(path).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw new Error(`${path} can't be read: ${messageOf(error)}.`);
    throw new Error(`There is no file ${path}. A relative path starts from the job's file.`);
  });
  try {
    const before = await file.stat();
    if (!before.isFile()) throw new Error(`${path} is not a file.`);
    const checkUnchanged = async (): Promise<void> => {
      const { size, mtimeMs } = await file.stat();
      if (size === before.size && mtimeMs === before.mtimeMs) return;
      throw new Error(
        `${path} changed while it was read. Have it written under another name, then renamed.`,
      );
    };
    async function* chunks(): AsyncGenerator<Buffer> {
      yield* chunksOf(file);
      await checkUnchanged();
    }
    const identity = await hashOf(file, signal);
    return {
      bytes: { chunks: chunks(), file },
      identity,
      checkUnchanged,
      close: () => file.close(),
    };
  } catch (error) {
    await file.close();
    throw error;
  }
}

/** Keeps one read ahead, so that the disk and the parser work side by side. */
async function* chunksOf(file: FileHandle): AsyncGenerator<Buffer> {
  const readAt = (position: number): Promise<Buffer> => {
    const reading = file
      .read(Buffer.allocUnsafe(READ_SIZE), 0, READ_SIZE, position)
      .then(({ buffer, bytesRead }) => buffer.subarray(0, bytesRead));
    // Its failure is met when it is awaited, if it ever is.
    reading.catch(() => undefined);
    return reading;
  };
  for (let position = 0, next = readAt(0); ;) {
    const chunk = await next;
    if (chunk.length === 0) return;
    next = readAt((position += chunk.length));
    yield chunk;
  }
}

async function hashOf(file: FileHandle, signal: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  const buffer = Buffer.allocUnsafe(HASH_READ_SIZE);
  for (let position = 0; ;) {
    signal.throwIfAborted();
    const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
    if (bytesRead === 0) return hash.digest('hex');
    hash.update(buffer.subarray(0, bytesRead));
    position += bytesRead;
  }
}
