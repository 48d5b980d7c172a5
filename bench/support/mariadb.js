const { timed, variable } = require('../frame/process');
const { scratchDatabase } = require('./servers');

const TYPES = {
  key: 'varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin',
  text: 'longtext CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin',
  integer: 'bigint',
  number: 'double',
  boolean: 'boolean',
  date: 'date',
};

function mariadb(url, statement) {
  const { hostname, port, username, password, pathname } = new URL(url);
  const args = [
    ...['--no-defaults', '--local-infile', '--default-character-set=utf8mb4', '-BN'],
    ...['-h', hostname, '-P', port || '3306', '-u', decodeURIComponent(username)],
    ...['-e', statement, pathname.slice(1)],
  ];
  return timed('mariadb', args, {
    env: { ...process.env, MYSQL_PWD: decodeURIComponent(password) },
  });
}

const loadInto = (table, csv) => `LOAD DATA LOCAL INFILE '${csv}' INTO TABLE ${table}
  CHARACTER SET utf8mb4 FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' IGNORE 1 LINES`;

/** A database for one case. `sql` runs a statement there, and gives what it printed. */
async function scratchMariadb({ atEnd }) {
  const server = variable('FRESHET_TEST_MARIADB_URL');
  const { name, url } = scratchDatabase(server);
  await mariadb(server, `CREATE DATABASE ${name}`);
  atEnd(() => mariadb(server, `DROP DATABASE ${name}`));
  return { url, sql: async (statement) => (await mariadb(url, statement)).stdout };
}

module.exports = { TYPES, loadInto, mariadb, scratchMariadb };
