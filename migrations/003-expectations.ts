import { SchemaMigration } from './schema-migration';

/** What Freshet learns to expect of each source. It only adds, so older rows stay as they are. */
export class AddExpectations extends SchemaMigration {
  async up(): Promise<void> {
    await this.alterTable('freshet_jobs', [
      (table) => table.bigInteger('source_changed_at'),
      (table) => table.bigInteger('source_modified_at'),
      (table) => table.bigInteger('waiting_since'),
      (table) => table.bigInteger('held_rows').notNullable().defaultTo(0),
      (table) => table.bigInteger('undeleted_since'),
      (table) => table.bigInteger('time_step_ms'),
      (table) => table.bigInteger('excused_until'),
      (table) => table.text('rhythm', 'mediumtext'),
      (table) => table.text('group_clocks', 'mediumtext'),
      (table) => table.text('told_findings', 'mediumtext'),
      (table) => table.bigInteger('rows_lost_at'),
    ]);
    // The next look at the data store then learns how many rows such a job holds.
    await this.execute('update freshet_jobs set data_fence = null where held_run_id is not null');
    await this.alterTable('freshet_runs', [(table) => table.text('choice', 'mediumtext')]);
    await this.alterTable('freshet_alerts', [(table) => table.text('downstream', 'mediumtext')]);
    await this.alterTable('freshet_statistics', [
      (table) => table.text('writes'),
      (table) => table.bigInteger('rows_left'),
      (table) => table.text('watched', 'longtext'),
    ]);
  }
}
