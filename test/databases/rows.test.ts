import { join } from 'node:path';
import { Database } from '../../src/support/sqlite';
import { temporaryFolder } from '../support/files';
import { rowsContract } from './rows-contract';

const path = join(temporaryFolder(), 'app.db');
const sqlite = new Database(path);
afterAll(() => sqlite.close());

rowsContract('sqlite', async () => ({
  url: `sqlite:${path}`,
  query: async (text) => [sqlite.prepare(text).run()],
}));
