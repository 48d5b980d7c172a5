const { join } = require('node:path');
const { writeOrders } = require('../support/orders');
const { Project } = require('../support/project');
const { sync } = require('../support/sqlite');

module.exports = {
  title: 'Ten million rows into SQLite',
  runs: 1,
  targets: [
    { of: 'First load', field: 'peakMb', atMost: 400 },
    { of: '1% changed', field: 'peakMb', atMost: 400 },
  ],
  contenders({ folder, scale }) {
    const rows = Math.round(1e4 * scale) * 1000;
    const project = new Project(folder);
    const mirror = (options, counts) =>
      sync(project, writeOrders(join(folder, 'orders.csv'), rows, options), 'mirror', counts);
    const changes = { updated: (8 * rows) / 1000, inserted: rows / 1000, deleted: rows / 1000 };
    return [
      { name: 'First load', run: () => (project.reset(), mirror({}, { inserted: rows })) },
      { name: '1% changed', work: 'changed', run: () => mirror({ revised: true }, changes) },
    ];
  },
};
