const { TYPES, loadInto, mariadb, scratchMariadb } = require('../support/mariadb');
const { TABLE } = require('../support/orders');
const { serverLoads } = require('../support/servers');

module.exports = {
  title: 'A million rows of CSV into MariaDB',
  runs: 3,
  targets: [{ of: 'Freshet', to: 'LOAD DATA', atMost: 1.5 }],
  async contenders(bench) {
    const { url, sql } = await scratchMariadb(bench);
    const { csv, freshet, peer } = serverLoads(bench, { url, sql, types: TYPES });
    return [
      { name: 'Freshet', run: freshet },
      { name: 'LOAD DATA', run: () => peer(() => mariadb(url, loadInto(TABLE, csv))) },
    ];
  },
};
