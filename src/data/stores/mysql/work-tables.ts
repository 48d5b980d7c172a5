// mysqldump fails at a table that was dropped, made or truncated after it began. So on MySQL a job
// keeps its work tables, one for each role and set of columns, and only their rows come and go.
import { sql } from '../../sql';
import { digest } from '../sql';
import { fenceOf, isSpare, WorkTables, type NewWorkTable } from '../work-tables';
import type { MysqlSession } from './session';

const ROWS_A_DELETE = 50_000;
/** Beyond this many that a run didn't use, they are taken for those of earlier versions of the job. */
const MOST_SPARE = 24;
/** Copying a smaller first load costs little, and drops no table. */
const RENAMED_FROM_ROWS = 50_000;

export class MysqlWorkTables extends WorkTables {
  private readonly session = this.store.dialect.session as MysqlSession;
  private readonly taken = new Set<string>();
  private hasCreated = false;

  override async create({ role, definitions }: NewWorkTable): Promise<string> {
    const { store, run } = this;
    const inUse = [...this.taken, ...run.needed];
    let name = '';
    // A plan is written without the fence, so a run that froze may still have one reserved.
    for (let copy = 0; !name || inUse.includes(name) || !(await this.session.reserve(name)); copy++)
      name = `${this.prefix}0_${role}_${digest(definitions, 8)}${copy}`;
    this.taken.add(name);

    const found = await store.inspect(name);
    if (!found) {
      this.hasCreated = true;
      await run.transaction(() => store.dialect.schema.createTable({ name, definitions }));
      return name;
    }
    await this.empty(name);
    const own = definitions.filter((text) => !text.startsWith('PRIMARY KEY')).length;
    for (const added of found.columns.slice(own)) {
      await run.transaction(() =>
        store.run(sql`ALTER TABLE ${store.name(name)} DROP COLUMN ${store.name(added.name)}`),
      );
    }
    return name;
  }

  override promotes(rows: number): Promise<boolean> {
    return Promise.resolve(rows >= RENAMED_FROM_ROWS);
  }

  override async clear(): Promise<void> {
    await super.clear();
    const { needed } = this.run;
    if (!this.hasCreated) return;
    const tables = await this.store.tablesStartingWith(this.prefix);
    const spare = tables.filter((table) => !this.taken.has(table) && !needed.includes(table));
    if (spare.length <= MOST_SPARE) return;
    for (const table of spare)
      if (await this.session.reserve(table)) await this.run.transaction(() => this.drop(table));
  }

  protected override async remove(table: string): Promise<void> {
    if (fenceOf(table) > 0) return super.remove(table);
    if (await this.session.reserve(table)) await this.empty(table);
  }

  private drop(table: string): Promise<number> {
    return this.store.run(sql`DROP TABLE IF EXISTS ${this.store.name(table)}`);
  }

  /** Behind the fence, since a later run may have saved the table's name. */
  private async empty(name: string): Promise<void> {
    const { store, run } = this;
    const table = store.name(name);
    while (!(await isSpare(store, name)))
      await run.transaction(() => store.run(sql`DELETE FROM ${table} LIMIT ${ROWS_A_DELETE}`));
  }
}
