import type { ForeignKey } from '../table';
import type { Connection } from './connection';
import { literal, quote } from './syntax';

export function foreignKeys(
  connection: Connection,
  table: string,
  side: 'child' | 'parent',
): ForeignKey[] {
  const [own, other] = side === 'child' ? ['s.name', 'f."table"'] : ['f."table"', 's.name'];
  // One that names no columns refers to the primary key.
  const found = connection.all<[string, string, number]>(
    `SELECT ${other}, json_group_array(json_array(f."from", ifnull(f."to",
         (SELECT name FROM pragma_table_info(f."table") WHERE pk = f.seq + 1)))),
       f.on_delete IN ('CASCADE', 'SET NULL', 'SET DEFAULT')
     FROM sqlite_schema s, pragma_foreign_key_list(s.name) f
     WHERE s.type = 'table' AND ${own} = ? COLLATE NOCASE
     GROUP BY s.name, f.id`,
    [table],
  );
  return found.map(([name, pairs, cascades]) => ({
    other: { name, sql: quote(name) },
    toItself: name.toLowerCase() === table.toLowerCase(),
    pairs: JSON.parse(pairs) as ForeignKey['pairs'],
    cascades: cascades === 1,
    readable: true,
  }));
}

/**
 * SQLite checks a deferred foreign key at COMMIT, where one row would fail its whole release, and
 * has no way to make it immediate. So triggers that only this connection has check each row at once.
 */
export function checkForeignKeysAtOnce(connection: Connection, table: string): void {
  const deferring = connection.all(
    "SELECT 1 FROM sqlite_schema WHERE name = ? COLLATE NOCASE AND sql LIKE '%DEFERRED%'",
    [table],
  );
  if (deferring.length === 0) return;
  foreignKeys(connection, table, 'child').forEach(({ other, pairs }, index) => {
    const columns = pairs.map(([from]) => quote(from));
    const refers = pairs.map(([from, to]) => `p.${quote(to)} = new.${quote(from)}`).join(' AND ');
    const isOrphan = [
      ...columns.map((column) => `new.${column} IS NOT NULL`),
      `NOT EXISTS (SELECT 1 FROM ${other.sql} p WHERE ${refers})`,
    ].join(' AND ');
    const reason = `${other.name} has no row with this ${pairs.map(([from]) => from).join(', ')}`;
    for (const event of ['INSERT', `UPDATE OF ${columns.join(', ')}`]) {
      connection.exec(
        `CREATE TEMP TRIGGER IF NOT EXISTS ${quote(`freshet_${event.slice(0, 6)}_${index}_${table}`)}
         AFTER ${event} ON main.${quote(table)} WHEN ${isOrphan}
         BEGIN SELECT RAISE(ABORT, ${literal(reason)}); END`,
      );
    }
  });
}
