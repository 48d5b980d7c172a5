import { freshDatabase, servers } from '../support/servers';
import { shortWayContract } from '../sync/store-contract/short-way';

describe.each(servers.filter(({ name }) => name !== 'pgbouncer'))('on $name', (server) => {
  shortWayContract(async () => (await freshDatabase(server)).url, [true]);
});
