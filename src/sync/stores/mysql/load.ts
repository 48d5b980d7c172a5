import { Readable } from 'node:stream';
import type { ServerColumn } from '../server/dialect';
import { tabSeparated } from '../server/tab-separated';
import type { StoredRow } from '../table';
import { dateTime, type MysqlSession } from './session';

/**
 * Inserts the rows by LOAD DATA, which is the quickest but turns errors into warnings. So unless
 * every row went in without one, it undoes them all and gives false.
 */
export async function loaded(
  session: MysqlSession,
  into: { table: string; names: string; columns: readonly ServerColumn[] },
  rows: readonly StoredRow[],
): Promise<boolean> {
  const times = into.columns.flatMap(({ capacity }, at) =>
    capacity.kind === 'timestamp' ? at : [],
  );
  const spelled = (row: StoredRow): StoredRow =>
    row.map((value, at) =>
      times.includes(at) && value !== null ? dateTime(String(value)) : value,
    );

  function* pieces(): Generator<Buffer> {
    for (const piece of tabSeparated(times.length > 0 ? rows.map(spelled) : rows)) {
      // The server would hang up.
      if (piece.length * 3 >= session.packetSize) return;
      yield Buffer.from(piece);
    }
  }

  await session.run('SAVEPOINT freshet_load');
  const { affectedRows, warningStatus } = await session.load(
    `LOAD DATA LOCAL INFILE 'rows' INTO TABLE ${into.table} CHARACTER SET utf8mb4 (${into.names})`,
    () => Readable.from(pieces()),
  );
  if (affectedRows === rows.length && warningStatus === 0) return true;
  await session.run('ROLLBACK TO SAVEPOINT freshet_load');
  return false;
}
