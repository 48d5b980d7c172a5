// PostGraphile 4 or 5 as its docs advise for production. It is installed in the folder that is given.
const { createServer } = require('node:http');
const { createRequire } = require('node:module');
const { join } = require('node:path');

const [folder, connectionString] = process.argv.slice(2);
const load = createRequire(join(folder, 'package.json'));
const { postgraphile } = load('postgraphile');
const server = createServer();

async function main() {
  if (load('./node_modules/postgraphile/package.json').version.startsWith('4.')) {
    const options = { disableQueryLog: true, disableDefaultMutations: true, dynamicJson: true };
    const handler = postgraphile(connectionString, 'public', options);
    await handler.getGraphQLSchema();
    server.on('request', handler);
  } else {
    const instance = postgraphile({
      extends: [load('postgraphile/presets/amber').PostGraphileAmberPreset],
      pgServices: [load('postgraphile/adaptors/pg').makePgService({ connectionString })],
    });
    await instance.getSchema();
    await instance.createServ(load('postgraphile/grafserv/node').grafserv).addTo(server);
  }
  server.listen(0, '127.0.0.1', () =>
    console.log(`ready at http://127.0.0.1:${server.address().port}`),
  );
}

void main();
