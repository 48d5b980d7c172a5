import { storedHomeContract, VERSIONS } from '../compatibility/stored-home';
import { freshDatabase, servers } from '../support/servers';

const dumped = servers.filter(({ name }) => name === 'postgres' || name === 'mariadb');

describe.each(dumped)('on $name', (server) => {
  describe.each(VERSIONS)('the database that %s stored', (version) => {
    storedHomeContract(version, server.name, async (read) => {
      const { url, query } = await freshDatabase(server);
      await query(read('database.sql'));
      return { databaseUrl: url };
    });
  });
});
