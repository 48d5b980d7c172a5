// A source that has hardly changed, mirrored by a running server and merged by hand. It has two
// versions, which differ in one row of a hundred, and each run brings its table from one to the other.
const { deepStrictEqual } = require('node:assert');
const { linkSync, rmSync } = require('node:fs');
const { join } = require('node:path');
const { CHECKSUMS, NAMES, TABLE, ordersJob, writeOrders } = require('./orders');
const { Project } = require('./project');
const { startFreshet } = require('./service');

const VALUES = NAMES.slice(1);

const tableOf = (contender) => `orders_${contender.toLowerCase().replace(/\W+/g, '_')}`;

/** `sql` runs a statement in the data store, and gives what it printed. */
function merges({ folder, scale, atEnd }, { url, sql }) {
  const rows = Math.round(1e3 * scale) * 1000;
  const project = new Project(folder, url ? { FRESHET_DATA_URL: url } : {});
  const expected = new Map();
  let service;

  /** Both versions of one input, written when first asked for. */
  function input(name, options = {}, write = writeOrders) {
    const files = [];
    const fileOf = (version) =>
      (files[version] ??= write(join(folder, `${version}-${name}`), rows, {
        ...options,
        ...(version ? { revised: true } : { reordered: false }),
      }));
    return { name, fileOf, keys: options.randomKeys ? 'random' : 'sorted' };
  }

  /** `bring` takes a table to a version. The first call loads it, and is not timed. */
  function contender(name, table, { fileOf, keys }, bring) {
    let version;
    async function run() {
      if (version === undefined) await bring(await fileOf((version = 0)), true);
      const sample = await bring(await fileOf((version = 1 - version)), false);
      const sums = await sql(CHECKSUMS.replace(TABLE, table));
      if (!expected.has(keys + version)) expected.set(keys + version, sums);
      deepStrictEqual(sums, expected.get(keys + version), `${name} left other rows.`);
      return sample;
    }
    return { name, run };
  }

  /** `job` gives the job's `source` and the like, for a file. `around` may measure more of a run. */
  function freshet(name, from, job, around = (run) => run()) {
    const table = tableOf(name);
    const path = join(folder, `${table}-${from.name}`);
    project.writeJob(table, ordersJob(path, 'mirror', { table, fields: job?.(path) }));
    return contender(name, table, from, async (file, isFirst) => {
      rmSync(path, { force: true });
      linkSync(file, path);
      service ??= await startFreshet(project, atEnd);
      return around(async () => {
        const began = Date.now();
        const { finishedAt, counts } = await service.succeeded(await service.trigger(table));
        const changed = counts.inserted + counts.updated + counts.deleted;
        deepStrictEqual(changed, isFirst ? rows : rows / 100);
        return { value: (Date.parse(finishedAt) - began) / 1000 };
      }, isFirst);
    });
  }

  /** `merge` takes the table and the file. */
  function byHand(name, from, create, merge) {
    const table = tableOf(name);
    return contender(name, table, from, async (file, isFirst) => {
      if (isFirst) await sql(create.replace(TABLE, table));
      const { value } = await merge(table, file);
      return { value };
    });
  }
  return { project, input, freshet, byHand };
}

/** The end of an upsert that leaves equal rows alone, in SQLite and PostgreSQL. */
const whereDifferent = (table) => {
  const of = (row) => VALUES.map((name) => `${row}.${name}`).join(', ');
  return `ON CONFLICT (id) DO UPDATE SET (${VALUES.join(', ')}) = (${of('excluded')})
    WHERE (${of(table)}) IS DISTINCT FROM (${of('excluded')})`;
};

module.exports = { VALUES, merges, whereDifferent };
