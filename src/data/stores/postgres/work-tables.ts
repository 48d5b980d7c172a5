// On PostgreSQL work tables are unlogged. So they cost no WAL, and logical replication never sends
// their rows to a subscriber, which would stop at a table that it doesn't have.
//
// A crash empties an unlogged table. One that must outlast its run is therefore made logged, by a
// rewrite that replication doesn't see. And a run that a crash has robbed commits nothing more.
import { closeGrants } from '../../../support/postgres-grants';
import { listed } from '../../../support/words';
import { list, parameter, raw, sql } from '../../sql';
import { FENCES } from '../own-tables';
import { OUR_COMMENT } from '../server/columns';
import { unique, WORK_TABLES, WorkTables, type NewWorkTable } from '../work-tables';

/** Unlogged too, with one row. So its value changes with each crash or failover. */
const UPTIME = 'freshet_uptime';

/** The publications that send a table that Freshet makes, without anyone having added it. */
export const PUBLICATIONS = sql`SELECT pubname FROM pg_publication WHERE puballtables
  UNION SELECT pubname FROM pg_publication_tables
  WHERE schemaname = current_schema() AND tablename = ${parameter(FENCES)} ORDER BY 1`;

const DUMPS = sql`SELECT count(*) FROM pg_stat_activity
  WHERE application_name = 'pg_dump' AND datname = current_database()`;

class DumpUnderWay extends Error {}

export class PostgresWorkTables extends WorkTables {
  private uptime?: string;
  /** Under a publication: Freshet's tables as the run found them. */
  private replicated?: Set<string>;

  override async begin(resumed: readonly string[]): Promise<void> {
    const warning = await closeGrants((statement) => this.store.select(raw(statement)));
    if (warning) this.store.warn(warning);
    if (await this.isPublished()) this.replicated = new Set(await this.outlines());
    if (resumed.length === 0) return;
    await this.noteUptime();
    if (this.replicated) await this.run.transaction(() => this.set('UNLOGGED', resumed));
  }

  override async create(table: NewWorkTable): Promise<string> {
    await this.noteUptime();
    return super.create(table);
  }

  override async beforeCommit(kept: readonly string[]): Promise<void> {
    if (this.uptime !== undefined && this.uptime !== (await this.readUptime())) {
      throw new Error(
        'The database has crashed or failed over, and lost the rows that were read. Nothing more was published. Run the job again.',
      );
    }
    await this.set('LOGGED', kept);
  }

  /** A subscriber gets no rows by a rename. */
  override async promotes(): Promise<boolean> {
    return !(await this.isPublished());
  }

  override async clear(): Promise<void> {
    await super.clear();
    const { needed } = this.run;
    if (needed.length > 0) await this.ifFree(() => this.set('LOGGED', needed));
    const { replicated } = this;
    const news =
      replicated && (await this.outlines()).filter((outline) => !replicated.has(outline));
    if (!news?.length) return;
    const tables = news.map((outline) => outline.replace(/ \d+$/, ''));
    this.store.warn(
      `A publication sends ${listed(tables)}, whose columns are new. A subscriber stops at a table or column that it lacks: give it them, and refresh its subscription.`,
    );
  }

  /** pg_dump lists the tables and then locks them, and fails if one has gone in between. */
  protected override remove(table: string): Promise<void> {
    const { store } = this;
    return this.ifFree(async () => {
      await store.run(sql`DROP TABLE IF EXISTS ${store.name(table)}`);
      if ((await store.number(DUMPS)) > 0) throw new DumpUnderWay();
    });
  }

  /** What can't be done at once is left for a later run. */
  private async ifFree(work: () => Promise<void>): Promise<void> {
    const { transactions } = this.store.dialect;
    await this.store
      .transaction({ locks: [] }, () => transactions.shortenWaits().then(work))
      .catch((error: unknown) => {
        if (!(error instanceof DumpUnderWay) && !transactions.gaveWay(error)) throw error;
      });
  }

  /** Each lasting table that Freshet made, and how many columns it has had. */
  private async outlines(): Promise<string[]> {
    const rows = await this.store.select(
      sql`SELECT relname || ' ' || relnatts FROM pg_class JOIN pg_description ON objoid = oid AND objsubid = 0
        WHERE starts_with(description, ${parameter(OUR_COMMENT)}) AND relpersistence = 'p'
        AND NOT starts_with(relname, ${parameter(WORK_TABLES)}) AND pg_table_is_visible(oid) ORDER BY 1`,
    );
    return rows.map(String);
  }

  private async isPublished(): Promise<boolean> {
    return (await this.store.select(PUBLICATIONS)).length > 0;
  }

  private async set(wanted: 'LOGGED' | 'UNLOGGED', tables: readonly string[]): Promise<void> {
    if (tables.length === 0) return;
    const { store } = this;
    const others = await store.select(
      sql`SELECT relname FROM pg_class WHERE relname IN (${list(tables.map((name) => parameter(name)))})
        AND relpersistence = ${parameter(wanted === 'LOGGED' ? 'u' : 'p')} AND pg_table_is_visible(oid)`,
    );
    for (const [name] of others)
      await store.run(sql`ALTER TABLE ${store.name(String(name))} SET ${raw(wanted)}`);
  }

  private async noteUptime(): Promise<void> {
    const { store } = this;
    this.uptime ??= (await store.has(UPTIME)) ? await this.readUptime() : undefined;
    this.uptime ??= await store.transaction({ locks: [`/${UPTIME}`] }, async () => {
      if (!(await store.has(UPTIME))) {
        const definitions = ['mark text'];
        await store.dialect.schema.createTable({ name: UPTIME, definitions, shortLived: true });
      }
      await store.run(
        sql`INSERT INTO ${raw(UPTIME)} SELECT ${parameter(unique())}
          WHERE NOT EXISTS (SELECT FROM ${raw(UPTIME)})`,
      );
      return this.readUptime();
    });
  }

  private async readUptime(): Promise<string | undefined> {
    const [row] = await this.store.select(sql`SELECT mark FROM ${raw(UPTIME)}`);
    return row && String(row[0]);
  }
}
