import { freshDatabase, servers } from '../support/servers';
import { modelsContract, storeContract } from '../sync/store-contract';
import { bench } from '../sync/store-contract/harness';

describe.each(servers)('the data store on $name', (server) => {
  const newDatabase = async () => (await freshDatabase(server)).url;
  storeContract(newDatabase);
  // These take long, and what they test is the same SQL behind a pooler.
  if (server.name !== 'pgbouncer') modelsContract(newDatabase);

  if (server.kind !== 'mysql') return;
  test("a mirror keeps a row whose key the table's collation spells otherwise", async () => {
    const { sync, sql } = await bench(newDatabase, { mode: 'mirror', columns: { id: {}, v: {} } });
    await sql('CREATE TABLE items (id VARCHAR(9) COLLATE utf8mb4_general_ci PRIMARY KEY, v TEXT)');
    const others = Array.from({ length: 40 }, (_, id) => ({ id, v: 'x' }));
    await sync([{ id: 'a', v: 'x' }, ...others]);
    const { counts } = await sync([{ id: 'A', v: 'x' }, ...others]);
    expect(counts).toMatchObject({ rejected: 1, deleted: 0 });
  });
});
