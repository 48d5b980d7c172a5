const { deepStrictEqual } = require('node:assert');
const { rmSync } = require('node:fs');
const { join } = require('node:path');
const Database = require('better-sqlite3');
const { firstRow } = require('./first-row');
const { timed } = require('../frame/process');
const { CHECKSUMS, TABLE, createTable, ordersJob } = require('./orders');
const { Project } = require('./project');

const TYPES = {
  key: 'TEXT NOT NULL',
  text: 'TEXT',
  integer: 'INT',
  number: 'REAL',
  boolean: 'INT',
  date: 'TEXT',
};

const checksumsIn = (file) => firstRow(file, CHECKSUMS);

/** Times a peer that fills an empty keyed table. `command` gives its program and arguments. */
async function loadWithPeer(folder, command) {
  const file = join(folder, 'peer.db');
  new Database(file).exec(createTable(TYPES)).close();
  try {
    return { ...(await timed(...command(file))), result: checksumsIn(file) };
  } finally {
    rmSync(file);
  }
}

function importWithSqlite3(folder, csv) {
  const dotCommand = `.import --csv --skip 1 '${csv}' ${TABLE}`;
  return loadWithPeer(folder, (file) => ['sqlite3', [file, dotCommand]]);
}

/** Runs a job that reads `csv`, and checks the counts that `expected` names. */
async function sync(project, csv, mode, expected) {
  project.writeJob('orders', ordersJob(csv, mode));
  const sample = await project.run('orders');
  deepStrictEqual(sample.counts, { ...sample.counts, ...expected });
  return { ...sample, result: checksumsIn(project.dataFile) };
}

function loadWithFreshet(folder, csv, rows) {
  const project = new Project(join(folder, 'project'));
  return sync(project, csv, 'mirror', { inserted: rows }).finally(() => project.reset());
}

module.exports = { TYPES, importWithSqlite3, loadWithFreshet, loadWithPeer, sync };
