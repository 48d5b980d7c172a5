const { join } = require('node:path');
const { timed } = require('../frame/process');
const { ordersJob, writeOrders } = require('../support/orders');
const { Project } = require('../support/project');

module.exports = {
  title: 'freshet run on one row, in a project that has run before',
  runs: 9,
  async contenders({ folder }) {
    const project = new Project(folder);
    project.writeJob('orders', ordersJob(writeOrders(join(folder, 'orders.csv'), 1)));
    await project.run('orders');
    return [
      { name: 'Freshet', run: () => project.run('orders') },
      { name: 'An empty Node process', run: () => timed(process.execPath, ['-e', '']) },
    ];
  },
};
