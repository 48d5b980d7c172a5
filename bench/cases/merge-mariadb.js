const { TYPES, loadInto, mariadb, scratchMariadb } = require('../support/mariadb');
const { VALUES, merges } = require('../support/merges');
const { createTable } = require('../support/orders');

module.exports = {
  title: 'A million rows with 1% changed, into MariaDB',
  runs: 3,
  targets: [{ of: 'Freshet', to: 'By hand', atMost: 0.5 }],
  async contenders(bench) {
    const { url, sql } = await scratchMariadb(bench);
    const { input, freshet, byHand } = merges(bench, { url, sql });
    const from = input('orders.csv');
    const merge = (table, csv) =>
      mariadb(
        url,
        `CREATE TEMPORARY TABLE incoming LIKE ${table}; ${loadInto('incoming', csv)}; BEGIN;
          INSERT INTO ${table} SELECT * FROM incoming
            ON DUPLICATE KEY UPDATE ${VALUES.map((name) => `${name} = VALUES(${name})`).join(', ')};
          DELETE t FROM ${table} t LEFT JOIN incoming i USING (id) WHERE i.id IS NULL; COMMIT`,
      );
    return [freshet('Freshet', from), byHand('By hand', from, createTable(TYPES), merge)];
  },
};
