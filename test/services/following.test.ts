import { followingContract } from '../releases/following-contract';
import { freshDatabase, servers } from '../support/servers';

describe.each(servers)('$name', (server) => {
  followingContract(async () => (await freshDatabase(server)).url);
});
