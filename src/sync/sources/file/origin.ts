import type { FileHandle } from 'node:fs/promises';
import type { IncomingHttpHeaders } from 'node:http';
import type { Json } from '../../../support/json';

export interface Bytes {
  chunks: AsyncIterable<Buffer>;
  /** The same bytes, where they are a file on disk. */
  file?: FileHandle;
}

/** A file, opened where it lies. */
export interface Origin {
  /** Absent: it hasn't changed since the last good pass. */
  bytes?: Bytes;
  /** Equal in two runs only if every byte is. */
  identity?: string;
  memory?: Json;
  /** Of a download. */
  headers?: IncomingHttpHeaders;
  /** Throws if a file on disk is no longer as it was when it was opened. */
  checkUnchanged?: () => Promise<void>;
  close: () => void | Promise<void>;
}
