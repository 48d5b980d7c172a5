// Childcare centres all over a country, with two programs each, in PostgreSQL and served by Freshet.
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Client } = require('pg');
const { variable } = require('../frame/process');
const { Project } = require('./project');
const { scratchDatabase } = require('./servers');
const { startFreshet } = require('./service');

const DISTRICTS = 5000;
const INDEXES = [['district', 'capacity'], ['capacity'], ['lat', 'lon'], ['region']];

const jobText = (name, indexes) => `import { defineJob, table } from 'freshet';
  export default defineJob({ public: 'rows', source: () => [{ id: 0, name: 'First', address: 'Here', region: 'Region 0', district: 'None', capacity: 0, lat: 36, lon: 127, programs: [{ no: 1, title: 'Art' }] }],
    target: table('${name}', { key: 'id', indexes: ${JSON.stringify(indexes)},
      search: ['name', 'address'], point: { lat: 'lat', lon: 'lon' },
      columns: { id: { type: 'integer' }, name: {}, address: {}, region: {}, district: {},
        capacity: { type: 'integer' }, lat: { type: 'number' }, lon: { type: 'number' } },
      children: { programs: table('${name}_programs', { key: 'no', columns: { no: { type: 'integer' }, title: {} } }) } }) });`;

/** `sizes` gives each table's name and its number of rows. Freshet makes the tables and their indexes. */
async function serveCentres({ folder, atEnd }, sizes) {
  const serverUrl = variable('FRESHET_TEST_POSTGRES_URL');
  const { name: database, url } = scratchDatabase(serverUrl);
  const [server, client] = [new Client(serverUrl), new Client(url)];
  await server.connect();
  await server.query(`CREATE DATABASE ${database}`);
  atEnd(() => server.query(`DROP DATABASE ${database} WITH (FORCE)`).finally(() => server.end()));
  await client.connect();
  atEnd(() => client.end());

  const project = new Project(folder, { FRESHET_DATA_URL: url });
  for (const [name, rows] of Object.entries(sizes)) {
    project.writeJob(name, jobText(name, []));
    await project.run(name);
    await client.query(`SELECT setseed(0.27);
      INSERT INTO ${name} (id, name, address, region, district, capacity, lat, lon)
        SELECT n, (ARRAY['햇살', 'Sunny', '푸른숲', 'Little Stars'])[1 + n % 4] || ' 어린이집 ' || n,
          n % 997 || ' ' || initcap(left(md5(n::text), 12)) || ' Road', 'Region ' || n % 17,
          'District ' || n % ${DISTRICTS}, floor(random() * 300), 34.5 + random() * 4, 126 + random() * 3.5
        FROM generate_series(1, ${rows - 1}) n;
      INSERT INTO ${name}_programs (id, no, title)
        SELECT n, no, 'Program ' || no FROM generate_series(1, ${rows - 1}) n, generate_series(1, 2) no`);
    project.writeJob(name, jobText(name, INDEXES));
    await project.run(name);
  }
  // All the load comes from one address.
  writeFileSync(
    join(folder, 'freshet.config.js'),
    'export default { rateLimits: { strangers: 1e7 } };',
  );
  const start = async () => (await client.query('VACUUM ANALYZE'), startFreshet(project, atEnd));
  return { client, url, start };
}

module.exports = { DISTRICTS, serveCentres };
