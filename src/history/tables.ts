export const MIGRATIONS_TABLE = 'freshet_migrations';

/** For those who must name them all without loading the entities, which is slow. */
export const HISTORY_TABLES = [
  ...['freshet_jobs', 'freshet_job_actions', 'freshet_runs', 'freshet_statistics'],
  ...['freshet_alerts', 'freshet_channels', 'freshet_deliveries'],
  ...['freshet_counters', 'freshet_instances', MIGRATIONS_TABLE],
];
