import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createJiti } from 'jiti';
import { cacheFolder } from './cache-folder';
import { messageOf } from './errors';
import { isRecord } from './json';

/** Runs a user's TypeScript or JavaScript file, and gives its default export, as yet unchecked. */
export async function importUserFile(
  path: string,
  modules: Record<string, unknown>,
): Promise<unknown> {
  try {
    // Compiled whatever its type: Node's own loader would not know the modules handed in.
    const exported: unknown = await createJiti(path, {
      virtualModules: modules,
      fsCache: cacheFolder() ?? false,
    }).evalModule(readFileSync(path, 'utf8'), {
      filename: path,
      async: true,
      forceTranspile: true,
    });
    return isRecord(exported) && 'default' in exported ? exported.default : exported;
  } catch (error) {
    const cause = messageOf(error).replace(/\s*\n\s*/g, ' ');
    throw new Error(`${basename(path)} could not be loaded: ${cause}`);
  }
}
