const { join } = require('node:path');
const { writeOrders } = require('../support/orders');
const { importWithSqlite3, loadWithFreshet } = require('../support/sqlite');

const INPUTS = [
  { work: '1M sorted', millions: 1 },
  { work: '10M sorted', millions: 10 },
  { work: '1M random', millions: 1, randomKeys: true },
  { work: '10M random', millions: 10, randomKeys: true },
];

module.exports = {
  title: 'Ten times the rows into SQLite, and keys in random order',
  runs: 1,
  targets: [
    ...INPUTS.map(({ work, randomKeys }) => ({
      of: `Freshet, ${work}`,
      to: `sqlite3, ${work}`,
      atMost: randomKeys ? 1.25 : 1.5,
    })),
    ...['sorted', 'random'].flatMap((order) => [
      { of: `Freshet, 10M ${order}`, to: `Freshet, 1M ${order}`, field: 'peakMb', atMost: 1.25 },
      { of: `Freshet, 10M ${order}`, field: 'peakMb', atMost: 300 },
    ]),
  ],
  contenders: ({ folder, scale }) =>
    INPUTS.flatMap(({ work, millions, randomKeys }) => {
      const rows = Math.round(millions * 1e6 * scale);
      let path;
      const csv = () => (path ??= writeOrders(join(folder, `${work}.csv`), rows, { randomKeys }));
      return [
        { name: `Freshet, ${work}`, work, run: () => loadWithFreshet(folder, csv(), rows) },
        { name: `sqlite3, ${work}`, work, run: () => importWithSqlite3(folder, csv()) },
      ];
    }),
};
