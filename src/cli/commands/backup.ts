import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { adminTokenFile } from '../../config/home';
import { settingsOf } from '../../config/settings';
import { parseDatabaseUrl } from '../../support/database-url';
import { messageOf } from '../../support/errors';
import { Database } from '../../support/sqlite';
import { print } from '../output';
import { readConfig } from '../project';

// In smaller steps, SQLite would start again after each write of the server's, and might never end.
const ALL_PAGES = 0x7fffffff;

/** Writes a folder that can stand in for the home folder. It holds up no running server. */
export async function backup(folder: string): Promise<number> {
  const { databaseUrl, dataUrl, home } = settingsOf(await readConfig());
  const [history, data] = [fileOf(databaseUrl, 'history'), fileOf(dataUrl, 'data')];
  if (!existsSync(history)) {
    throw new Error(`There is no history store at ${history}. Check FRESHET_HOME.`);
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (readdirSync(folder).length > 0) {
    throw new Error(`${folder} is not empty, and a backup overwrites nothing. Name a new folder.`);
  }

  const draft = join(folder, 'unfinished');
  mkdirSync(draft, { mode: 0o700 });
  try {
    // Rows are committed before their run is recorded. So with the history copied first, the copied
    // tables hold all that the copied history claims.
    await copy(history, join(draft, 'history.db'));
    if (existsSync(data)) await copy(data, join(draft, 'data.db'));
    if (existsSync(adminTokenFile(home))) copyFileSync(adminTokenFile(home), adminTokenFile(draft));
    // history.db sorts last: a backup that has it is whole.
    for (const name of readdirSync(draft).sort()) renameSync(join(draft, name), join(folder, name));
  } finally {
    rmSync(draft, { recursive: true });
  }
  print(`Backed up to ${folder}. To restore, stop Freshet and put it in the place of ${home}.`);
  return 0;
}

function fileOf(url: string, store: string): string {
  const address = parseDatabaseUrl(url);
  if (address.kind === 'sqlite') return address.path;
  const tool = address.kind === 'postgres' ? 'pg_dump' : 'mysqldump --single-transaction';
  throw new Error(
    `This command copies SQLite files, and the ${store} store is ${address.label}. Use ${tool}, and copy the history before the data.`,
  );
}

/** One moment of a database, with what is still in its WAL file. */
async function copy(from: string, to: string): Promise<void> {
  try {
    await withFile(from, async (source) => {
      // Reads now, so that a file that can't be read is an error and not an endless wait.
      source.pragma('schema_version');
      await source.backup(to, { progress: () => ALL_PAGES });
    });
    const verdict = await withFile(to, (copied) =>
      copied.pragma('quick_check(1)', { simple: true }),
    );
    if (verdict !== 'ok') throw new Error(`it is damaged (${String(verdict)})`);
  } catch (error) {
    throw new Error(`${from} could not be backed up: ${messageOf(error)}. No backup was made.`);
  }
}

async function withFile<T>(path: string, work: (file: Database) => T): Promise<T> {
  const file = new Database(path, { fileMustExist: true });
  try {
    return await work(file);
  } finally {
    file.close();
  }
}
