// The one place that loads the SQLite driver. No release of better-sqlite3 serves every Node that
// Freshet runs on: 13 ships its binaries but crashes Node 20, and 12 needs an install script and
// doesn't build on Node 26. So both are optional dependencies, and Node's version picks one.
import type BetterSqlite3 from 'better-sqlite3';

const PACKAGE = parseInt(process.versions.node) >= 22 ? 'better-sqlite3-13' : 'better-sqlite3';

function load(): typeof BetterSqlite3 {
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    return require(PACKAGE) as typeof BetterSqlite3;
  } catch (cause) {
    throw new Error(
      `The SQLite driver (${PACKAGE}) is not installed. Install Freshet again under this version of Node, with its optional dependencies. Node 20 also needs install scripts, and a compiler where no binary can be downloaded`,
      { cause },
    );
  }
}

export const Database: typeof BetterSqlite3 = load();
export type Database = BetterSqlite3.Database;
export type Statement = BetterSqlite3.Statement;
export type RunResult = BetterSqlite3.RunResult;
