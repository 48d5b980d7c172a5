const { merges, whereDifferent } = require('../support/merges');
const { createTable } = require('../support/orders');
const { TYPES, psql, scratchPostgres } = require('../support/postgres');

module.exports = {
  title: 'A million rows with 1% changed, into PostgreSQL',
  runs: 3,
  targets: [
    { of: 'Freshet', to: 'By hand', atMost: 0.5 },
    { of: 'WAL', to: 'WAL, first load', atMost: 0.1 },
  ],
  async contenders(bench) {
    const { url, sql } = await scratchPostgres(bench);
    const { input, freshet, byHand } = merges(bench, { url, sql });
    const from = input('orders.csv');
    const merge = (table, csv) =>
      psql(
        url,
        `BEGIN; CREATE TEMP TABLE incoming (LIKE ${table})`,
        `\\copy incoming FROM '${csv}' CSV HEADER`,
        // Rows that are equal are left out first, or the upsert would lock each of them.
        `ANALYZE incoming;
          INSERT INTO ${table} SELECT i.* FROM incoming i LEFT JOIN ${table} t USING (id)
            WHERE (i.*) IS DISTINCT FROM (t.*) ${whereDifferent(table)};
          DELETE FROM ${table} t WHERE NOT EXISTS (SELECT FROM incoming i WHERE i.id = t.id);
          COMMIT`,
      );

    const megabytes = [];
    const ours = freshet('Freshet', from, undefined, async (run) => {
      const before = (await sql('SELECT pg_current_wal_insert_lsn()')).trim();
      const sample = await run();
      megabytes.push(Number(await sql(`SELECT pg_current_wal_insert_lsn() - '${before}'`)) / 1e6);
      return sample;
    });
    // After a checkpoint, the first change to a page logs all of it.
    async function afterCheckpoint() {
      await psql(Object.assign(new URL(url), { username: 'admin' }).href, 'CHECKPOINT');
      await ours.run();
      return megabytes.at(-1);
    }
    const wal = (name, measure) => ({
      name,
      unit: 'MB',
      runs: 1,
      run: async () => ({ value: await measure() }),
    });
    return [
      ours,
      byHand('By hand', from, createTable(TYPES), merge),
      wal('WAL, first load', () => megabytes[0]),
      wal('WAL', () => megabytes[1]),
      wal('WAL, after a checkpoint', afterCheckpoint),
    ];
  },
};
