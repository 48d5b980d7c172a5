import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseDatabaseUrl } from '../support/database-url';
import { codeOf, messageOf } from '../support/errors';

/** Makes the folders of the SQLite files, for this user alone. */
export function prepareFolders(stores: { databaseUrl: string; dataUrl: string }): void {
  for (const address of [stores.databaseUrl, stores.dataUrl].map((url) => parseDatabaseUrl(url))) {
    if (address.kind === 'sqlite') inHome(dirname(address.path), () => undefined);
  }
}

export const adminTokenFile = (home: string): string => join(home, 'admin-token');

/** The token kept in the home folder, made on first use. */
export function generatedAdminToken(home: string): string {
  const file = adminTokenFile(home);
  return inHome(home, () => {
    if (!existsSync(file)) createWhole(file, `${randomBytes(32).toString('base64url')}\n`);
    const token = readFileSync(file, 'utf8').trim();
    if (token === '') throw new Error(`${file} is empty; delete it to get a new token`);
    return token;
  });
}

/** Instances that start together all end up with the first one's file, never with half of it. */
function createWhole(file: string, content: string): void {
  const draft = `${file}.${randomBytes(4).toString('hex')}`;
  try {
    writeFileSync(draft, content, { mode: 0o600 });
    linkSync(draft, file);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

function inHome<T>(folder: string, work: () => T): T {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return work();
  } catch (error) {
    throw new Error(
      `The folder ${folder} can't be used: ${messageOf(error)}. Make it writable, or set FRESHET_HOME to another.`,
    );
  }
}
