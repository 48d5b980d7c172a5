const { join } = require('node:path');
const { variable } = require('../frame/process');
const { ordersJob, writeOrders } = require('../support/orders');
const { Project } = require('../support/project');

module.exports = {
  title: 'freshet run on one row, in a project that has run before',
  runs: 15,
  targets: [{ of: 'Freshet', to: 'Freshet 0.1.0', atMost: 0.6 }],
  async contenders({ folder }) {
    const csv = writeOrders(join(folder, 'orders.csv'), 1);
    const baseline = join(variable('FRESHET_BENCH_BASELINE'), 'dist/src/cli/main.js');
    const projects = {
      Freshet: new Project(join(folder, 'new')),
      'Freshet 0.1.0': new Project(join(folder, 'old'), {}, baseline),
    };
    for (const project of Object.values(projects)) {
      project.writeJob('orders', ordersJob(csv));
      await project.run('orders');
    }
    return Object.entries(projects).map(([name, project]) => ({
      name,
      async run() {
        const sample = await project.run('orders');
        return { ...sample, result: sample.counts.unchanged };
      },
    }));
  },
};
