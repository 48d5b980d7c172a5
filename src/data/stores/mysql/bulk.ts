import { Readable } from 'node:stream';
import { backquoted as quote } from '../../drivers/mysql';
import { RefusedRow, type Bulk, type Destination } from '../dialect';
import type { ServerColumn } from '../server/columns';
import { fitRows } from '../server/fit';
import { namesOf, tabSeparated } from '../server/tab-separated';
import type { FittedRow, StoredRow } from '../table';
import type { MysqlSession } from './session';
import { dateTime, literal } from './syntax';

const STATEMENT_LENGTH = 262_144;

export class MysqlBulk implements Bulk {
  constructor(private readonly session: MysqlSession) {}

  fit(into: Destination, rows: readonly StoredRow[]): Promise<FittedRow[]> {
    return Promise.resolve(fitRows(into, rows));
  }

  async append(into: Destination, rows: readonly StoredRow[]): Promise<void> {
    const { session } = this;
    if (!into.replaceBy && session.loads && (await this.load(into, rows))) return;
    // Each statement is made while the server runs the one before.
    let running: Promise<unknown> = Promise.resolve();
    for (const sql of insertions(into, rows)) {
      await running;
      const { packetSize } = session;
      if (sql.length * 3 >= packetSize && Buffer.byteLength(sql) + 2 >= packetSize) {
        throw new RefusedRow("The row is larger than the server's max_allowed_packet.");
      }
      running = session.run(sql);
    }
    await running;
  }

  /**
   * LOAD DATA is the quickest way, but turns errors into warnings. So unless every row went in
   * without one, this undoes them all and gives false.
   */
  private async load(into: Destination, rows: readonly StoredRow[]): Promise<boolean> {
    const { session } = this;
    const times = (into.columns as ServerColumn[]).flatMap(({ capacity }, at) =>
      capacity.kind === 'timestamp' ? at : [],
    );
    const spelled = (row: StoredRow): StoredRow =>
      row.map((value, at) =>
        times.includes(at) && value !== null ? dateTime(String(value)) : value,
      );

    function* pieces(): Generator<Buffer> {
      for (const piece of tabSeparated(into, times.length > 0 ? rows.map(spelled) : rows)) {
        // The server would hang up.
        if (piece.length * 3 >= session.packetSize) return;
        yield piece;
      }
    }

    // It would take the digits of bits or bytes for text.
    if (
      (
        [...into.columns, ...(into.constants ?? []).map(({ column }) => column)] as ServerColumn[]
      ).some(({ baseType, type }) => baseType === 'bit' || type === 'bytes')
    )
      return false;
    await session.run('SAVEPOINT freshet_load');
    const { affectedRows, warningStatus } = await session.load(
      `LOAD DATA LOCAL INFILE 'rows' INTO TABLE ${quote(into.table)} CHARACTER SET utf8mb4
       (${namesOf(into).map(quote).join(', ')})`,
      () => Readable.from(pieces()),
    );
    if (affectedRows === rows.length && warningStatus === 0) return true;
    await session.run('ROLLBACK TO SAVEPOINT freshet_load');
    return false;
  }
}

function* insertions(into: Destination, rows: readonly StoredRow[]): Generator<string> {
  const { constants = [], replaceBy } = into;
  const names = namesOf(into).map(quote);
  const kinds = (into.columns as ServerColumn[]).map(({ capacity }) => capacity.kind);
  const head = `INSERT INTO ${quote(into.table)} (${names.join(', ')}) VALUES`;
  const replaced = names.filter((_, at) => replaceBy && !replaceBy.includes(at));
  const tail = replaceBy
    ? `ON DUPLICATE KEY UPDATE ${replaced.map((name) => `${name} = VALUES(${name})`).join(', ')}`
    : '';
  const rest = constants
    .map(({ column, value }) => `,${literal(value, (column as ServerColumn).capacity.kind)}`)
    .join('');
  let number = into.firstNumber;
  let list = '';
  for (const row of rows) {
    list += list ? ',(' : '(';
    for (let at = 0; at < kinds.length; at++) {
      list += (at > 0 ? ',' : '') + literal(row[at]!, kinds[at]!);
    }
    list += number === undefined ? `${rest})` : `${rest},${number++})`;
    if (list.length < STATEMENT_LENGTH) continue;
    yield `${head} ${list} ${tail}`;
    list = '';
  }
  if (list !== '') yield `${head} ${list} ${tail}`;
}
