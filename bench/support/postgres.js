const { timed, variable } = require('../frame/process');
const { scratchDatabase } = require('./servers');

const TYPES = {
  key: 'text COLLATE "C"',
  text: 'text',
  integer: 'bigint',
  number: 'double precision',
  boolean: 'boolean',
  date: 'date',
};

const psql = (url, ...commands) =>
  timed('psql', ['-XAt', '-v', 'ON_ERROR_STOP=1', ...commands.flatMap((one) => ['-c', one]), url]);

/** A database for one case. `sql` runs a statement there, and gives what it printed. */
async function scratchPostgres({ atEnd }) {
  const server = variable('FRESHET_TEST_POSTGRES_URL');
  const { name, url } = scratchDatabase(server);
  await psql(server, `CREATE DATABASE ${name}`);
  atEnd(() => psql(server, `DROP DATABASE ${name}`));
  return { url, sql: async (command) => (await psql(url, command)).stdout };
}

module.exports = { TYPES, psql, scratchPostgres };
