const { timed, variable } = require('../frame/process');
const { TABLE } = require('../support/orders');
const { scratchDatabase, serverLoads } = require('../support/servers');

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

module.exports = {
  title: 'A million rows of CSV into MariaDB',
  runs: 3,
  targets: [{ of: 'Freshet', to: 'LOAD DATA', atMost: 1.5 }],
  async contenders(bench) {
    const server = variable('FRESHET_TEST_MARIADB_URL');
    const { name, url } = scratchDatabase(server);
    await mariadb(server, `CREATE DATABASE ${name}`);
    bench.atEnd(() => mariadb(server, `DROP DATABASE ${name}`));

    const sql = async (statement) => (await mariadb(url, statement)).stdout;
    const { csv, freshet, again, peer } = serverLoads(bench, { url, sql, types: TYPES });
    const load = `LOAD DATA LOCAL INFILE '${csv}' INTO TABLE ${TABLE} CHARACTER SET utf8mb4
      FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' IGNORE 1 LINES`;
    return [
      { name: 'Freshet', run: freshet },
      { name: 'Again, 1% changed', work: 'changed', run: again },
      { name: 'LOAD DATA', run: () => peer(() => mariadb(url, load)) },
    ];
  },
};
