import { backquoted as quote } from '../../drivers/mysql';
import {
  RefusedRow,
  type Bulk,
  type Cell,
  type Columns,
  type RowsOf,
  type ServerColumn,
} from '../server/dialect';
import { allOf } from '../server/sql';
import { picked, slices } from '../rows';
import type { StoredRow } from '../table';
import { loaded } from './load';
import { WRONG_CHARACTERS } from './refusal';
import { errnoOf, literal, type MysqlSession } from './session';

const STATEMENT_LENGTH = 262_144;
// From a thousand on, MariaDB turns a list into a table, and may then pass the index by.
const KEYS_A_LIST = 999;
// Each row is compared with each WHEN.
const ROWS_A_CASE = 100;

const names = (columns: readonly ServerColumn[]): string =>
  columns.map(({ name }) => quote(name)).join(', ');

function values(columns: readonly ServerColumn[], row: StoredRow): string {
  let text = '';
  for (let index = 0; index < columns.length; index++) {
    text += (index > 0 ? ',' : '') + literal(row[index]!, columns[index]!.capacity.kind);
  }
  return text;
}

export class MysqlBulk implements Bulk {
  constructor(private readonly session: MysqlSession) {}

  async find(rows: RowsOf, keys: readonly StoredRow[], expression?: string): Promise<Cell[][]> {
    const whole = rows.columns.map(
      ({ name, baseType }) => quote(name) + (baseType === 'bit' ? ' + 0' : ''),
    );
    const selected = expression ?? whole.join(', ');
    // Queued at once, so that each is sent as soon as the one before it is answered.
    const lists = [...slices(keys, KEYS_A_LIST)].map((slice) =>
      this.findListed(rows, slice, selected),
    );
    return (await Promise.all(lists)).flat();
  }

  joined(columns: readonly ServerColumn[], lead: string, forNull: string): string {
    const parts = columns.map(({ name, capacity }) => {
      const value =
        capacity.kind === 'timestamp' ? `REPLACE(${quote(name)}, ' ', 'T'), 'Z'` : quote(name);
      return `IFNULL(CONCAT('${lead}', ${value}), '${forNull}')`;
    });
    return `CONCAT(${parts.join(', ')})`;
  }

  async insert({ table, columns, plain }: RowsOf, rows: readonly StoredRow[]): Promise<void> {
    const into = { table: quote(table), names: names(columns), columns };
    if (plain && this.session.loads && (await loaded(this.session, into, rows))) return;
    await this.runAll(insertions(`INSERT INTO ${quote(table)} (${names(columns)})`, columns, rows));
  }

  async update(of: RowsOf, set: readonly number[], rows: readonly StoredRow[]): Promise<void> {
    const { table, columns } = of;
    // An upsert is far quicker, but uses up a generated id for each row.
    if (!of.plain || of.where.length > 0)
      return void (await this.runAll(this.updates(of, set, rows)));
    const updated = set.map((at) => quote(columns[at]!.name));
    const tail = ` ON DUPLICATE KEY UPDATE ${updated.map((name) => `${name} = VALUES(${name})`).join(', ')}`;
    await this.runAll(
      insertions(`INSERT INTO ${quote(table)} (${names(columns)})`, columns, rows, '', tail),
    );
  }

  insertNew(into: Columns, rows: readonly StoredRow[], fixed: [string, string][]): Promise<number> {
    const columns = [names(into.columns), ...fixed.map(([name]) => name)].join(', ');
    const constants = fixed.map(([, value]) => `,${value}`).join('');
    const head = `INSERT IGNORE INTO ${quote(into.table)} (${columns})`;
    return this.runAll(insertions(head, into.columns, rows, constants));
  }

  among(columns: readonly ServerColumn[], keys: readonly StoredRow[]): string {
    const spell = (key: StoredRow): string =>
      columns.length > 1 ? `(${values(columns, key)})` : values(columns, key);
    const lists = [...slices(keys, KEYS_A_LIST)].map((slice) => slice.map(spell).join());
    return `(${lists.map((list) => `(${names(columns)}) IN (${list})`).join(' OR ')})`;
  }

  orSet(table: string, _key: readonly string[], assignment: string): string {
    return `ON DUPLICATE KEY UPDATE ${table}.${assignment}`;
  }

  /** No column of MySQL's is of that kind. */
  fitOther(_column: ServerColumn, texts: string[]): Promise<string[]> {
    return Promise.resolve(texts);
  }

  private async findListed(rows: RowsOf, keys: StoredRow[], selected: string): Promise<Cell[][]> {
    const { table, columns, key, where } = rows;
    const keyColumns = key.map((at) => columns[at]!);
    try {
      return await this.session.select(
        `SELECT ${selected} FROM ${quote(table)}
         WHERE ${allOf([this.among(keyColumns, keys), ...where])}`,
      );
    } catch (error) {
      if (!WRONG_CHARACTERS.includes(errnoOf(error) as number)) throw error;
      // Some key has characters that the column can't hold, so no row has that key.
      if (keys.length === 1) return [];
      const first = await this.findListed(rows, keys.slice(0, keys.length >> 1), selected);
      return first.concat(await this.findListed(rows, keys.slice(keys.length >> 1), selected));
    }
  }

  private *updates(
    of: RowsOf,
    set: readonly number[],
    rows: readonly StoredRow[],
  ): Generator<string> {
    const { table, columns, key, where } = of;
    const keyColumns = key.map((at) => columns[at]!);
    for (const slice of slices(rows, ROWS_A_CASE)) {
      const keys = slice.map((row) => picked(row, key));
      const tests = keys.map((own) => `(${names(keyColumns)}) = (${values(keyColumns, own)})`);
      const assignments = set.map((at) => {
        const { name, capacity } = columns[at]!;
        const cases = slice.map(
          (row, n) => `WHEN ${tests[n]} THEN ${literal(row[at]!, capacity.kind)}`,
        );
        return `${quote(name)} = CASE ${cases.join(' ')} END`;
      });
      yield `UPDATE ${quote(table)} SET ${assignments.join(', ')}
        WHERE ${allOf([this.among(keyColumns, keys), ...where])}`;
    }
  }

  /** Makes each statement while the server runs the one before. Counts the rows affected. */
  private async runAll(statements: Iterable<string>): Promise<number> {
    const { session } = this;
    let affected = 0;
    let running = Promise.resolve(0);
    for (const sql of statements) {
      affected += await running;
      if (
        sql.length * 3 >= session.packetSize &&
        Buffer.byteLength(sql) + 2 >= session.packetSize
      ) {
        throw new RefusedRow("The row is larger than the server's max_allowed_packet.");
      }
      running = session.run(sql);
    }
    return affected + (await running);
  }
}

function* insertions(
  head: string,
  columns: readonly ServerColumn[],
  rows: readonly StoredRow[],
  constants = '',
  tail = '',
): Generator<string> {
  let list = '';
  for (const row of rows) {
    list += `${list && ','}(${values(columns, row)}${constants})`;
    if (list.length < STATEMENT_LENGTH) continue;
    yield `${head} VALUES ${list}${tail}`;
    list = '';
  }
  if (list !== '') yield `${head} VALUES ${list}${tail}`;
}
