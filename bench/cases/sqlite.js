const { join } = require('node:path');
const { TABLE, writeOrders } = require('../support/orders');
const { importWithSqlite3, loadWithFreshet, loadWithPeer } = require('../support/sqlite');

module.exports = {
  title: 'A million rows of CSV into SQLite',
  targets: [{ of: 'Freshet', to: 'sqlite3 .import', atMost: 1.5 }],
  contenders({ folder, scale }) {
    const rows = Math.round(1e6 * scale);
    const csv = writeOrders(join(folder, 'orders.csv'), rows);
    const loop = (file) => [
      process.execPath,
      [require.resolve('../peers/papaparse-loop'), csv, file],
    ];
    const utils = (file) => ['sqlite-utils', ['upsert', file, TABLE, csv, '--csv', '--pk', 'id']];
    return [
      { name: 'Freshet', run: () => loadWithFreshet(folder, csv, rows) },
      { name: 'sqlite3 .import', run: () => importWithSqlite3(folder, csv) },
      { name: 'papaparse loop', run: () => loadWithPeer(folder, loop) },
      { name: 'sqlite-utils upsert', runs: 1, run: () => loadWithPeer(folder, utils) },
    ];
  },
};
