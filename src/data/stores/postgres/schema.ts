import type { ColumnType } from '../../../job/targets/column';
import { RESERVED_NAME } from '../../../job/targets/table';
import { codeOf } from '../../../support/errors';
import { CANNOT_REPLICATE, DEFAULT_GRANTS, GRANTEE } from '../../../support/postgres-grants';
import type { JoinRole, NewTable, Schema } from '../dialect';
import { OUR_COMMENT } from '../server/columns';
import type { TypedColumn } from '../table';
import type { PostgresSession } from './session';
import { literal, quote } from './syntax';

const TYPES: Record<ColumnType, string> = {
  text: 'text',
  integer: 'bigint',
  number: 'double precision',
  decimal: 'numeric',
  bytes: 'bytea',
  boolean: 'boolean',
  date: 'date',
  timestamp: 'timestamptz',
  json: 'jsonb',
};

const PROGRAM_LIMIT_EXCEEDED = '54000';

const list = (names: readonly string[]): string => names.map(quote).join(', ');

export class PostgresSchema implements Schema {
  readonly transactional = true;
  readonly rowNumberType = 'bigint';

  constructor(private readonly session: PostgresSession) {}

  typeOf({ name, type }: TypedColumn, key: readonly TypedColumn[]): string {
    // Keys sort by their bytes, as on the other stores. That is also the fastest.
    const inKey = key.some((column) => column.name === name);
    return type === 'text' && inKey ? 'text COLLATE "C"' : TYPES[type];
  }

  async createTable({ name, definitions, scratch, shortLived }: NewTable): Promise<void> {
    const { session } = this;
    const kind =
      scratch && (await session.takesTemporaryTables()) ? 'TEMP' : shortLived ? 'UNLOGGED' : '';
    // Autovacuum holds a lock, and a publish waits too briefly to make it let go.
    const storage = shortLived ? 'WITH (autovacuum_enabled = false)' : '';
    const { rows } = await session.send(
      `CREATE ${kind} TABLE ${quote(name)} (${definitions.join(', ')}) ${storage};
       COMMENT ON TABLE ${quote(name)} IS '${OUR_COMMENT}';
       SELECT DISTINCT ${GRANTEE} FROM pg_class, aclexplode(relacl)
       WHERE oid = to_regclass(${literal(quote(name))}) AND grantee <> relowner AND ${CANNOT_REPLICATE}`,
    );
    // Default privileges are meant for the application's tables.
    if (RESERVED_NAME.test(name) && rows.length > 0)
      await session.run(`REVOKE ALL ON ${quote(name)} FROM ${rows.join(', ')}`);
  }

  async createIndex(name: string, table: string, columns: readonly string[]): Promise<void> {
    // IF NOT EXISTS would lock the table before it looks.
    const [found] = (await this.session.send('SELECT to_regclass($1)', [name])).rows[0]!;
    if (found === null) {
      await this.session.run(`CREATE INDEX ${name} ON ${quote(table)} (${list(columns)})`);
    }
  }

  async promote(
    stage: string,
    table: string,
    key: readonly string[],
    drop: string[],
  ): Promise<void> {
    const changes = [
      ...drop.map((name) => `DROP COLUMN ${name}`),
      `ADD PRIMARY KEY (${list(key)})`,
      'RESET (autovacuum_enabled)',
      'SET LOGGED',
    ];
    await this.session.run(
      `ALTER TABLE ${quote(stage)} RENAME TO ${quote(table)};
       ALTER TABLE ${quote(table)} ${changes.join(', ')}`,
    );
    // It gets the rights that it would have had, if it had been created under this name.
    const { rows } = await this.session.send(
      `SELECT privilege_type, ${GRANTEE}, is_grantable ${DEFAULT_GRANTS}`,
    );
    const grants = rows.map(
      ([right, role, passesOn]) =>
        `GRANT ${String(right)} ON ${quote(table)} TO ${String(role)} ${passesOn === 't' ? 'WITH GRANT OPTION' : ''}`,
    );
    if (grants.length > 0) await this.session.run(grants.join('; '));
  }

  async widenColumn(
    table: string,
    column: TypedColumn,
    key: readonly TypedColumn[],
  ): Promise<void> {
    await this.session.run(
      `ALTER TABLE ${quote(table)} ALTER COLUMN ${quote(column.name)} TYPE ${this.typeOf(column, key)}`,
    );
  }

  /** It joins by hashing, once it knows how large the tables are and how many rows pass their marks. */
  async prepareJoins(table: string, key: readonly string[], role: JoinRole): Promise<void> {
    if (role === 'empty plan') return;
    const { rows } = await this.session.send(
      "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass($1) AND starts_with(attname, 'freshet_')",
      [quote(table)],
    );
    const columns = new Set([...key, ...rows.map(String)]);
    await this.session.run(`ANALYZE ${quote(table)} (${list([...columns])})`);
    if (role === 'filled plan') await this.indexPlan(table, key);
  }

  /** After a join on several columns it expects one row, and would read the whole plan for each. */
  private async indexPlan(plan: string, key: readonly string[]): Promise<void> {
    try {
      await this.createIndex(`${plan}_key`, plan, key);
    } catch (error) {
      // A key that is too long for any index is left for the table to refuse, with its row alone.
      if (codeOf(error) !== PROGRAM_LIMIT_EXCEEDED || this.session.inTransaction) throw error;
    }
  }
}
