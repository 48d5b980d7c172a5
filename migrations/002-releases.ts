import { SchemaMigration } from './schema-migration';

/** Releases, and what becomes of them. It only adds, so older rows stay as they are. */
export class AddReleases extends SchemaMigration {
  async up(): Promise<void> {
    await this.alterTable('freshet_runs', [
      (table) => table.string('publication', 16),
      (table) => table.text('release_facts', 'mediumtext'),
      (table) => table.text('findings', 'mediumtext'),
      (table) => table.bigInteger('published_at'),
      (table) => table.bigInteger('published_position'),
      (table) => table.bigInteger('decided_by_run_id'),
      (table) => table.string('action', 16),
      (table) => table.bigInteger('acts_on_run_id'),
      (table) => table.text('note', 'mediumtext'),
      (table) => table.text('parked', 'mediumtext'),
      (table) => table.text('rejection_causes', 'mediumtext'),
      (table) => table.text('sealed_params', 'mediumtext'),
      (table) => table.index(['published_position']),
      (table) => table.index(['job_name', 'fence']),
    ]);
    await this.alterTable('freshet_jobs', [
      (table) => table.bigInteger('held_run_id'),
      (table) => table.bigInteger('decision_run_id'),
      (table) => table.bigInteger('data_fence'),
      (table) => table.text('data_clocks', 'mediumtext'),
      (table) => table.bigInteger('data_lost_at'),
      (table) => table.text('parked', 'mediumtext'),
      (table) => table.bigInteger('mended_at'),
      (table) => table.index(['decision_run_id']),
    ]);
    await this.alterTable('freshet_alerts', [
      (table) => table.boolean('hold').notNullable().defaultTo(false),
    ]);

    const counter = { name: 'published', value: 0 };
    this.addSql(
      this.getKnex()('freshet_counters').insert(counter).onConflict('name').ignore().toQuery(),
    );
  }
}
