const { timed, variable } = require('../frame/process');
const { NAMES, TABLE } = require('../support/orders');
const { scratchDatabase, serverLoads } = require('../support/servers');

const TYPES = {
  key: 'text COLLATE "C"',
  text: 'text',
  integer: 'bigint',
  number: 'double precision',
  boolean: 'boolean',
  date: 'date',
};

const psql = (url, command) => timed('psql', ['-XAt', '-c', command, url]);

module.exports = {
  title: 'A million rows of CSV into PostgreSQL',
  runs: 3,
  targets: [
    { of: 'Freshet', to: 'psql \\copy', atMost: 1.5 },
    { of: 'Again, 1% changed', to: 'psql \\copy', atMost: 2 },
  ],
  async contenders(bench) {
    const server = variable('FRESHET_TEST_POSTGRES_URL');
    const { name, url } = scratchDatabase(server);
    await psql(server, `CREATE DATABASE ${name}`);
    bench.atEnd(() => psql(server, `DROP DATABASE ${name}`));

    const sql = async (command) => (await psql(url, command)).stdout;
    const { csv, freshet, again, peer } = serverLoads(bench, { url, sql, types: TYPES });
    const copy = () => psql(url, `\\copy ${TABLE} FROM '${csv}' CSV HEADER`);
    const pgloader = () =>
      timed('pgloader', [
        ...['--root-dir', bench.folder, '--type', 'csv', '--encoding', 'utf-8'],
        ...['--field', NAMES.join(','), '--with', 'skip header = 1'],
        ...['--with', "fields terminated by ','", csv, `${url}?tablename=${TABLE}`],
      ]);
    return [
      { name: 'Freshet', run: freshet },
      { name: 'Again, 1% changed', work: 'changed', run: again },
      { name: 'psql \\copy', run: () => peer(copy) },
      { name: 'pgloader', runs: 1, run: () => peer(pgloader) },
    ];
  },
};
