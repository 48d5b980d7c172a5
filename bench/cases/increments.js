const { deepStrictEqual } = require('node:assert');
const { rmSync } = require('node:fs');
const { join } = require('node:path');
const Database = require('better-sqlite3');
const { firstRow } = require('../support/first-row');
const { TABLE, ordersJob, writeOrders } = require('../support/orders');
const { Project } = require('../support/project');
const { medianOf, startFreshet } = require('../support/service');

const ROWS = 100;
const SIZES = { '1M': 1e6, '10M': 1e7 };
const WORKS = ['100 rows by cursor', 'A page of changes', 'Undoing that run'];

const cursorJob = (source) => `import { defineJob, sql, table } from 'freshet';
export default defineJob({
  source: sql('SELECT id, status, version FROM updates', {
    url: 'sqlite:${source}', key: 'id', cursor: 'version',
  }),
  target: table('${TABLE}', { key: 'id', columns: { id: {}, status: {} } }),
});`;

async function millisecondsOf(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** A large table, and a job that follows a small source into it. */
async function contendersAt(folder, size, rows, atEnd) {
  const project = new Project(join(folder, size));
  const csv = writeOrders(join(project.folder, 'orders.csv'), rows);
  project.writeJob('orders', ordersJob(csv));
  await project.run('orders');
  rmSync(csv);
  const source = new Database(join(project.folder, 'source.db'));
  atEnd(() => source.close());
  source.exec('CREATE TABLE updates (id TEXT PRIMARY KEY, status TEXT, version INT)');
  project.writeJob('updates', cursorJob(source.name));

  let version = 0;
  let last;
  async function increment() {
    const put = source.prepare('REPLACE INTO updates VALUES (?, ?, ?)');
    for (let at = 0; at < ROWS; at++) {
      const id = `K${String(Math.floor((at * rows) / ROWS)).padStart(10, '0')}`;
      put.run(id, `step ${++version}`, version);
    }
    last = await project.run('updates');
    return { ...last, result: last.counts.updated };
  }
  await increment();

  async function page() {
    const service = await startFreshet(project, atEnd);
    const ask = async () => {
      const { changes } = await service.query(
        `{ changes(dataset: "${TABLE}", run: ${last.id}) { nodes { op key before after } } }`,
      );
      deepStrictEqual(changes.nodes.length, ROWS);
    };
    const value = await medianOf(51, () => millisecondsOf(ask));
    await service.stop();
    return { value, result: ROWS };
  }
  async function undo() {
    const sample = await project.command('undo', last.id);
    return { ...sample, result: sample.counts.updated };
  }
  async function count() {
    const sql = `SELECT count(*) FROM ${TABLE}`;
    return { value: await millisecondsOf(() => firstRow(project.dataFile, sql)) };
  }
  return [
    { name: `${WORKS[0]}, ${size}`, run: increment },
    { name: `${WORKS[1]}, ${size}`, unit: 'ms', run: page },
    { name: `${WORKS[2]}, ${size}`, run: undo },
    { name: `Counting the rows, ${size}`, unit: 'ms', work: 'count', run: count },
  ];
}

module.exports = {
  title: 'A small change to a large table in SQLite',
  targets: WORKS.map((work) => ({ of: `${work}, 10M`, to: `${work}, 1M`, atMost: 1.5 })),
  async contenders({ folder, scale, atEnd }) {
    const all = [];
    for (const [size, rows] of Object.entries(SIZES))
      all.push(...(await contendersAt(folder, size, Math.round(rows * scale), atEnd)));
    return all;
  },
};
