import { lstatSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * Where compiled code is kept, if anywhere. A compiler's own choice is shared by all users of the
 * machine, who could read the secrets in a file, or plant code to be run.
 */
export function cacheFolder(): string | undefined {
  const user = process.getuid?.();
  const folder = join(tmpdir(), `freshet-compiled-${user ?? 'files'}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return user === undefined || lstatSync(folder).uid === user ? folder : undefined;
  } catch {
    return undefined;
  }
}

/** Where Node, from version 22 on, keeps the modules that it has compiled. */
export const compileCacheFolder = (): string | undefined =>
  process.env.NODE_COMPILE_CACHE ?? cacheFolder();
