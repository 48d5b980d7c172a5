// Finds the statements that read a table again for each row of another. It counts rows or reads
// the query plan, so it needs neither a clock nor tables large enough to be slow.
import { ENTRY, PLANNED, ROW, STAGED } from '../../../src/data/sql';
import type { MysqlSession } from '../../../src/data/stores/mysql/session';
import type { PostgresSession } from '../../../src/data/stores/postgres/session';
import type { Connection } from '../../../src/data/stores/sqlite/connection';
import { watchStatements, type Statement } from './statements';

/** In SQLite's plan, a loop that follows another, or is in a correlated subquery, is repeated. */
function repeatsAScan(connection: Connection, sql: string) {
  const steps = connection.all<[number, number, number, string]>(`EXPLAIN QUERY PLAN ${sql}`);
  return steps.some(([, parent, , text], at) => {
    const readsAll = /^SCAN \w\b|^SEARCH t USING .*\(shop=\?\)$/.test(text);
    const isRepeated = steps
      .slice(0, at)
      .some(([id, above, , other]) =>
        id === parent ? other.startsWith('CORRELATED') : above === parent && /^S[CE]A/.test(other),
      );
    return readsAll && isRepeated;
  });
}

/** The most rows that one step of the statement handles. The statement is then taken back. */
async function rowsOnPostgres(session: PostgresSession, sql: string) {
  const [begin, end] = session.inTransaction
    ? ['SAVEPOINT counting', 'ROLLBACK TO counting']
    : ['BEGIN', 'ROLLBACK'];
  await session.send(begin);
  const explained = await session
    .send(`EXPLAIN (ANALYZE, FORMAT JSON) ${sql}`)
    .finally(() => session.send(end));
  const most = (step: any): number =>
    Math.max(
      step['Actual Loops'] * (step['Actual Rows'] + (step['Rows Removed by Filter'] ?? 0)),
      ...(step.Plans ?? []).map(most),
    );
  return most(JSON.parse(String(explained.rows[0]![0]))[0].Plan);
}

async function rowsReadOnMysql(session: MysqlSession) {
  const counters = await session.select("SHOW SESSION STATUS LIKE 'Handler_read%'");
  return counters.reduce((sum, [, count]) => sum + Number(count), 0);
}

async function loops({ store, text, run }: Statement, mostRows: number) {
  const { session } = store.dialect;
  if (store.kind === 'sqlite') return repeatsAScan(session as Connection, text);
  if (store.kind === 'postgres')
    return (await rowsOnPostgres(session as PostgresSession, text)) > mostRows;
  const before = await rowsReadOnMysql(session as MysqlSession);
  await run();
  return (await rowsReadOnMysql(session as MysqlSession)) - before > mostRows;
}

/** Watches every store until mocks are restored. No statement should handle more than `mostRows`. */
export function watchForLoops(mostRows: number) {
  const seen = { statements: 0, looping: [] as string[] };
  watchStatements(async (statement) => {
    if (![STAGED, PLANNED, ENTRY, ROW].some(statement.names)) return;
    seen.statements++;
    if (await loops(statement, mostRows)) seen.looping.push(statement.text);
  });
  return seen;
}
