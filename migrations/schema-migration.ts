import type { Knex } from '@mikro-orm/knex';
import { Migration } from '@mikro-orm/migrations';
import { codeOf } from '../src/support/errors';

// MySQL commits each change of schema alone, so a migration that was cut short meets its own work.
const ALREADY_DONE = ['ER_TABLE_EXISTS_ERROR', 'ER_DUP_KEYNAME', 'ER_DUP_FIELDNAME'];

/** A migration written once, with the schema builder, for every store. */
export abstract class SchemaMigration extends Migration {
  protected async createTable(
    name: string,
    build: (table: Knex.CreateTableBuilder) => void,
  ): Promise<void> {
    const knex = this.getKnex();
    const onMysql = (knex.client as Knex.Client).dialect === 'mysql';
    const collation = onMysql ? await this.exactCollation() : undefined;
    const statements = knex.schema.createTable(name, (table) => {
      if (collation) {
        table.engine('InnoDB');
        table.charset('utf8mb4');
        table.collate(collation);
      }
      build(table);
    });
    await this.executeOnce(statements);
  }

  /** Each change is a statement of its own, so that one which is done already hides no other. */
  protected async alterTable(
    name: string,
    changes: ((table: Knex.AlterTableBuilder) => unknown)[],
  ): Promise<void> {
    for (const change of changes) {
      await this.executeOnce(this.getKnex().schema.alterTable(name, change));
    }
  }

  private async executeOnce(statements: Knex.SchemaBuilder): Promise<void> {
    for (const { sql } of statements.toSQL()) {
      await this.execute(sql).catch((error: unknown) => {
        if (!ALREADY_DONE.includes(codeOf(error) ?? '')) throw error;
      });
    }
  }

  /** The default one would make one job of `orders` and `Orders`. MySQL and MariaDB name it apart. */
  private async exactCollation(): Promise<string> {
    const [server] = await this.execute('select version() as version');
    return String(server?.version).includes('MariaDB') ? 'utf8mb4_nopad_bin' : 'utf8mb4_0900_bin';
  }
}
