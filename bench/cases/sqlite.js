const { join } = require('node:path');
const { TABLE, writeOrders } = require('../support/orders');
const { importWithSqlite3, loadWithFreshet, loadWithPeer } = require('../support/sqlite');

module.exports = {
  title: 'A million rows of CSV into SQLite',
  runs: 3,
  targets: [
    { of: 'Freshet', to: 'sqlite3 .import', atMost: 2 },
    { of: 'Freshet, random keys', to: 'sqlite3 .import, random keys', atMost: 2 },
  ],
  contenders({ folder, scale }) {
    const rows = Math.round(1e6 * scale);
    const csv = writeOrders(join(folder, 'orders.csv'), rows);
    const random = writeOrders(join(folder, 'random.csv'), rows, { randomKeys: true });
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
      {
        name: 'Freshet, random keys',
        work: 'random',
        run: () => loadWithFreshet(folder, random, rows),
      },
      {
        name: 'sqlite3 .import, random keys',
        work: 'random',
        run: () => importWithSqlite3(folder, random),
      },
    ];
  },
};
