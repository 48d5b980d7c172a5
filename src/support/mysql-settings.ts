// Settings of a MySQL or MariaDB server that would refuse Freshet's statements, or cut their results.

const MOST = '18446744073709551615';

/** Assignments for SET. They undo the guards that `--safe-updates` sets for people who type SQL. */
export const NO_TYPING_GUARDS = `sql_safe_updates = 0, sql_select_limit = ${MOST}, max_join_size = ${MOST}, sql_big_selects = 1`;

export const STATEMENT_LOGGING =
  "The server has binlog_format = STATEMENT, under which it refuses Freshet's writes. Set it to ROW or MIXED.";

/**
 * Freshet writes at READ COMMITTED, so as not to lock the application's rows, and such writes can
 * only be logged as rows. False if the server logs statements, and this account may not change that.
 */
export async function logRows(query: (statement: string) => Promise<unknown[]>): Promise<boolean> {
  const found = await query(
    "SELECT 1 FROM DUAL WHERE @@log_bin AND @@sql_log_bin AND @@binlog_format = 'STATEMENT'",
  );
  if (found.length === 0) return true;
  return query("SET SESSION binlog_format = 'ROW'").then(
    () => true,
    () => false,
  );
}
