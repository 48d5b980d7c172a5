import { execFileSync, spawnSync } from 'node:child_process';
import { Database } from '../../src/support/sqlite';

/** Root ignores permission bits, so its children run as nobody. */
export const UNPRIVILEGED = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};

const works = (program: string, args: string[], user = {}) =>
  spawnSync(program, args, user).status === 0 ? test : test.skip;
/** Skipped where there is no prlimit, which is Linux's. */
export const testWithFileLimit = works('prlimit', ['--version']);
/** Skipped where nobody can't read this checkout. */
export const testUnprivileged = works('test', ['-r', __filename], UNPRIVILEGED);

/** Makes a process's writes past this offset of any file fail, as on a full disk. */
export function limitFileSize(pid: number | undefined, bytes: number | 'unlimited') {
  execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
}

/** Takes a file's write lock, as a forgotten `sqlite3` shell would. Gives the way to let go. */
export function lock(path: string) {
  const database = new Database(path).exec('BEGIN IMMEDIATE');
  return () => void database.close();
}

/** The first value of a query's answer. */
export function valueIn(path: string, sql: string): any {
  const database = new Database(path, { fileMustExist: true });
  try {
    const statement = database.prepare(sql);
    return statement.reader ? statement.pluck().get() : statement.run();
  } finally {
    database.close();
  }
}
