const { join } = require('node:path');
const { writeOrders } = require('../support/orders');
const { Project } = require('../support/project');
const { sync } = require('../support/sqlite');
const { watchStore } = require('../support/watch-store');

module.exports = {
  title: 'A million rows that all change, as a mirror in SQLite',
  runs: 3,
  targets: [{ of: 'All changed', to: 'First load', atMost: 3 }],
  contenders({ folder, scale }) {
    const rows = Math.round(1e4 * scale) * 100;
    const csv = join(folder, 'orders.csv');
    const project = new Project(folder);
    const watched = {};

    async function mirror(name, options, counts) {
      writeOrders(csv, rows, options);
      const stop = watchStore(project.dataFile);
      return sync(project, csv, 'mirror', counts).finally(() => (watched[name] = stop()));
    }
    const step = (name, work, options, counts) => ({
      name,
      work,
      run: () => mirror(name, options, counts),
    });
    const seen = (name, of, field, unit) => ({
      name,
      unit,
      work: 'watching',
      run: () => ({ value: watched[of][field] }),
    });
    const first = step('First load', 'load', {}, { inserted: rows });
    return [
      { ...first, run: () => (project.reset(), first.run()) },
      step('1% changed', 'some', { changeEvery: 100 }, { updated: rows / 100 }),
      step('All changed', 'all', { daysLater: 1 }, { updated: rows }),
      seen('Write lock, 1% changed', '1% changed', 'lockSeconds', 's'),
      seen('Write lock, all changed', 'All changed', 'lockSeconds', 's'),
      seen('Disk, first load', 'First load', 'diskMb', 'MB'),
      seen('Disk, 1% changed', '1% changed', 'diskMb', 'MB'),
      seen('Disk, all changed', 'All changed', 'diskMb', 'MB'),
    ];
  },
};
