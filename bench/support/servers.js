const { deepStrictEqual } = require('node:assert');
const { randomBytes } = require('node:crypto');
const { join } = require('node:path');
const { CHECKSUMS, createTable, ordersJob, writeOrders } = require('./orders');
const { Project } = require('./project');

/** A name for a database of the bench's own on the server at `serverUrl`, and its URL. */
function scratchDatabase(serverUrl) {
  const name = `freshet_bench_${randomBytes(4).toString('hex')}`;
  return { name, url: Object.assign(new URL(serverUrl), { pathname: name }).href };
}

/**
 * Freshet's loads into a database server, and a way to time a peer's. `sql` runs a statement in
 * the database at `url`, and gives what it printed.
 */
function serverLoads({ folder, scale }, { url, sql, types }) {
  const rows = Math.round(1e4 * scale) * 100;
  const csv = writeOrders(join(folder, 'orders.csv'), rows);
  const project = new Project(folder, { FRESHET_DATA_URL: url });
  // Freshet's own go too: a table that it remembers is refilled through the audit, not loaded.
  async function dropTables() {
    const names = await sql(`SELECT table_name FROM information_schema.tables
      WHERE table_schema IN ('public', '${new URL(url).pathname.slice(1)}')`);
    if (names.trim()) await sql(`DROP TABLE ${names.trim().split('\n').join(', ')} CASCADE`);
  }
  const checked = async (sample) => ({ ...sample, result: await sql(CHECKSUMS) });

  async function freshet() {
    project.reset();
    await dropTables();
    project.writeJob('orders', ordersJob(csv, 'mirror'));
    const sample = await project.run('orders');
    deepStrictEqual(sample.counts.inserted, rows);
    return checked(sample);
  }
  async function peer(load) {
    await dropTables();
    await sql(createTable(types));
    return checked(await load());
  }
  return { csv, freshet, peer };
}

module.exports = { scratchDatabase, serverLoads };
