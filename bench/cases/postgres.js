const { timed } = require('../frame/process');
const { NAMES, TABLE } = require('../support/orders');
const { TYPES, psql, scratchPostgres } = require('../support/postgres');
const { serverLoads } = require('../support/servers');

module.exports = {
  title: 'A million rows of CSV into PostgreSQL',
  runs: 3,
  targets: [{ of: 'Freshet', to: 'psql \\copy', atMost: 1.5 }],
  async contenders(bench) {
    const { url, sql } = await scratchPostgres(bench);
    const { csv, freshet, peer } = serverLoads(bench, { url, sql, types: TYPES });
    const copy = () => psql(url, `\\copy ${TABLE} FROM '${csv}' CSV HEADER`);
    const pgloader = () =>
      timed('pgloader', [
        ...['--root-dir', bench.folder, '--type', 'csv', '--encoding', 'utf-8'],
        ...['--field', NAMES.join(','), '--with', 'skip header = 1'],
        ...['--with', "fields terminated by ','", csv, `${url}?tablename=${TABLE}`],
      ]);
    return [
      { name: 'Freshet', run: freshet },
      { name: 'psql \\copy', run: () => peer(copy) },
      { name: 'pgloader', runs: 1, run: () => peer(pgloader) },
    ];
  },
};
