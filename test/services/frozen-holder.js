// Writes a row in the table's turn, says so, and commits when it is told to. The test freezes it between.
const { once } = require('node:events');
const { claimJob } = require('../../dist/src/data/stores/job-store');
const { openStore } = require('../../dist/src/data/stores/open');

async function hold({ url }) {
  const store = await openStore(url, {});
  const job = await claimJob(store, {
    job: 'job',
    fence: 1,
    leaseMs: 15_000,
    workTablesIn: () => [],
  });
  await job.turn('items', async () => {
    await store.query("INSERT INTO items VALUES (1, 'old holder')");
    process.send('holding');
    await once(process, 'message');
  });
}

once(process, 'message')
  .then(([task]) => hold(task))
  .then(
    () => 'committed',
    (error) => error.message,
  )
  .then((outcome) => process.send(outcome, () => process.exit()));
