const { existsSync, statSync } = require('node:fs');
const Database = require('better-sqlite3');

const EVERY_MS = 10;

/**
 * Watches a SQLite file as an application that wants to write would. The function that it gives
 * stops it, and tells the longest wait for the write lock and the largest size of file and log.
 */
function watchStore(file) {
  const database = existsSync(file) ? new Database(file, { timeout: 0 }) : undefined;
  const sizeOf = (path) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const seen = { lockSeconds: 0, diskMb: 0 };
  let freeAt = performance.now();
  const timer = setInterval(() => {
    seen.diskMb = Math.max(seen.diskMb, (sizeOf(file) + sizeOf(`${file}-wal`)) / 1e6);
    try {
      database?.exec('BEGIN IMMEDIATE; ROLLBACK');
      freeAt = performance.now();
    } catch (error) {
      if (!error.code.startsWith('SQLITE_BUSY')) throw error;
      seen.lockSeconds = Math.max(seen.lockSeconds, (performance.now() - freeAt) / 1000);
    }
  }, EVERY_MS);
  return () => {
    clearInterval(timer);
    database?.close();
    return seen;
  };
}

module.exports = { watchStore };
