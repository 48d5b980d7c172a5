const { rmSync } = require('node:fs');
const { join } = require('node:path');
const { timed } = require('../frame/process');
const { merges, whereDifferent } = require('../support/merges');
const { TABLE, createTable, writeOrders } = require('../support/orders');
const { TYPES } = require('../support/sqlite');

const ORDERS = { sorted: {}, 'random keys': { randomKeys: true }, reordered: { reordered: true } };
const OTHERS = ['transform', 'NDJSON', 'sql', 'function'];

const sqlite3 = (file, ...commands) => timed('sqlite3', ['-bail', file, ...commands]);

/** The orders as another database has them. */
async function writeDatabase(path, rows, options) {
  const csv = writeOrders(`${path}.csv`, rows, options);
  await sqlite3(path, createTable(TYPES), `.import --csv --skip 1 '${csv}' ${TABLE}`);
  rmSync(csv);
  return path;
}

const JOBS = {
  transform: (path) => `source: csv(${JSON.stringify(path)}),
    transform: (row) => ({ ...row, email: row.email.toLowerCase() })`,
  NDJSON: (path) => `source: ndjson(${JSON.stringify(path)})`,
  sql: (path) => `source: sql('SELECT * FROM ${TABLE}', { url: 'sqlite:${path}', key: 'id' })`,
  function: (path) => `async *source() {
    let rest = '';
    for await (const text of createReadStream(${JSON.stringify(path)}, 'utf8')) {
      const lines = (rest + text).split('\\n');
      rest = lines.pop();
      yield* lines.map((line) => JSON.parse(line));
    }
  }`,
};

module.exports = {
  title: 'A million rows with 1% changed, into SQLite',
  runs: 3,
  targets: [
    ...Object.keys(ORDERS).map((order) => ({
      of: `Freshet, ${order}`,
      to: `By hand, ${order}`,
      atMost: 0.5,
    })),
    ...OTHERS.map((other) => ({ of: `Freshet, ${other}`, to: 'By hand, sorted', atMost: 1 })),
  ],
  contenders(bench) {
    const file = join(bench.folder, 'data.db');
    const sql = async (statement) => (await sqlite3(file, '.timeout 60000', statement)).stdout;
    const { input, freshet, byHand } = merges(bench, { url: `sqlite:${file}`, sql });
    const merge = (table, csv) =>
      sqlite3(
        file,
        'PRAGMA journal_mode = WAL',
        `CREATE TEMP TABLE incoming AS SELECT * FROM ${table} LIMIT 0`,
        `.import --csv --skip 1 --schema temp '${csv}' incoming`,
        `BEGIN; INSERT INTO ${table} SELECT * FROM incoming WHERE true ${whereDifferent(table)};
          DELETE FROM ${table} WHERE id NOT IN (SELECT id FROM incoming); COMMIT`,
      );

    const inputs = Object.entries(ORDERS).map(([order, options], at) => [
      order,
      input(`${at}.csv`, options),
    ]);
    const lines = input('orders.ndjson', { asJson: true });
    const sources = {
      transform: inputs[0][1],
      NDJSON: lines,
      sql: input('orders.db', {}, writeDatabase),
      function: lines,
    };
    return [
      ...inputs.flatMap(([order, from]) => [
        freshet(`Freshet, ${order}`, from),
        byHand(`By hand, ${order}`, from, createTable(TYPES), merge),
      ]),
      ...OTHERS.map((other) => freshet(`Freshet, ${other}`, sources[other], JOBS[other])),
    ];
  },
};
