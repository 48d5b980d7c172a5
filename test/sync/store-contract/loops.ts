// Finds the statements that read a table again for each row of another. It counts rows or reads
// the query plan, so it needs neither a clock nor tables large enough to be slow.
import { MysqlSession } from '../../../src/data/stores/mysql/session';
import { PostgresSession } from '../../../src/data/stores/postgres/session';
import { Connection } from '../../../src/data/stores/sqlite/connection';

const USES_WORK_TABLE = /^\s*(SELECT|INSERT|UPDATE|DELETE)\b[^]*freshet_(work|preview)_\w+ /;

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

/** Watches every store until mocks are restored. No statement should handle more than `mostRows`. */
export function watchForLoops(mostRows: number) {
  const seen = { statements: 0, looping: [] as string[] };
  type Check<Session> = (session: Session, sql: string, run: () => unknown) => Promise<boolean>;
  function watch<Session>({ prototype }: { prototype: Session }, loops: Check<Session>) {
    for (const method of ['run', 'select']) {
      const original = (prototype as any)[method];
      jest.spyOn(prototype as any, method).mockImplementation(async function (
        this: Session,
        ...args: any[]
      ) {
        let result;
        const run = () => (result ??= original.apply(this, args));
        if (USES_WORK_TABLE.test(args[0])) {
          seen.statements++;
          if (await loops(this, args[0], run)) seen.looping.push(args[0]);
        }
        return run();
      });
    }
  }
  watch(Connection, async (connection, sql) => repeatsAScan(connection, sql));
  watch(PostgresSession, async (session, sql) => (await rowsOnPostgres(session, sql)) > mostRows);
  watch(MysqlSession, async (session, _, run) => {
    const before = await rowsReadOnMysql(session);
    await run();
    return (await rowsReadOnMysql(session)) - before > mostRows;
  });
  return seen;
}
