import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { openHistory } from '../../src/history/open';
import { parseDatabaseUrl, type ServerAddress } from '../../src/support/database-url';
import { messageOf } from '../../src/support/errors';
import { connectToMysql } from '../../src/data/drivers/mysql';
import { whenDone } from '../support/until';

const packet = (sequence: number, text: string) =>
  Buffer.concat([Buffer.from([text.length, 0, 0, sequence]), Buffer.from(text, 'latin1')]);

// Protocol 10, with the capabilities PROTOCOL_41, SECURE_CONNECTION and PLUGIN_AUTH.
const GREETING = `\x0a8.0.0\0\x01\0\0\0saltsalt\0\x00\x82\x21\x02\0\x08\0\x15${'\0'.repeat(10)}saltsaltsalt\0mysql_native_password\0`;

test.each([
  ['the history', (url: string) => openHistory({ databaseUrl: url, leaseMs: 15_000 })],
  ['a worker', (url: string) => connectToMysql(parseDatabaseUrl(url) as ServerAddress)],
])('%s sends no password in clear to a MySQL server that asks for it', async (_, connect) => {
  let received = '';
  const server = createServer((socket) => {
    socket.on('error', () => {}).write(packet(0, GREETING));
    socket.on('data', (bytes) => {
      received += bytes.toString('latin1');
      if (bytes[3] === 1) socket.write(packet(2, '\xfemysql_clear_password\0'));
      else socket.destroy();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  whenDone(() => server.close());

  const { port } = server.address() as AddressInfo;
  const reason = await connect(`mysql://me:hunter2@127.0.0.1:${port}/app`).catch(messageOf);
  expect(received).not.toContain('hunter2');
  expect(reason).toContain('mysql_clear_password');
});
