import { typedContract } from '../api/typed/contract';
import { freshDatabase, servers } from '../support/servers';

describe.each(servers)('the typed API on $name', (server) => {
  // Behind a pooler it is the same SQL.
  typedContract(
    async () => (await freshDatabase(server)).url,
    server.name === 'pgbouncer' ? 10 : 40,
  );
});
