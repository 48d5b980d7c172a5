import { watchContract } from '../databases/watch-contract';
import { freshDatabase, servers } from '../support/servers';
import { readerOf } from './roles';

describe.each(servers.filter(({ name }) => name !== 'pgbouncer'))('$name', (server) => {
  watchContract(async () => {
    const database = await freshDatabase(server);
    // The server counts a session's writes up to ten seconds later, unless it is asked to.
    const flush = server.kind === 'postgres' ? '; SELECT pg_stat_force_next_flush()' : '';
    const query = (sql: string) => database.query(sql + flush);
    return { url: database.url, readerUrl: await readerOf(server, database), query };
  });
});
