// npm run stored-home [-- URL]: keeps a small home as this version writes it, for every later one to
// open. With the URL of an empty database on PostgreSQL or MariaDB, it keeps that instead of SQLite.
const { once } = require('node:events');
const { cpSync, rmSync } = require('node:fs');
const { createServer } = require('node:http');
const { hostname } = require('node:os');
const { join } = require('node:path');
const { version } = require('../../package.json');
const { dumpServer, dumpSqlite } = require('./dump');
const { withService, writeFiles } = require('./with-service');

const databaseUrl = process.argv[2];
const store = databaseUrl ? (databaseUrl.startsWith('postgres') ? 'postgres' : 'mariadb') : '';
const PLACE = join(__dirname, '../../test/compatibility/homes', version, store);
const HOUR = 3_600_000;
const DAY = 24 * HOUR;

function job(options) {
  const definition = `defineJob({\n  ${options.join(',\n  ')},\n})`;
  const used = ['changes', 'csv', 'defineJob', 'http', 'json', 'sessions', 'sql', 'table'].filter((name) => definition.includes(`${name}(`));
  return `import { ${used.join(', ')} } from 'freshet';\n\nexport default ${definition};\n`;
}
const shops = (from, to) =>
  `id,name\n${Array.from({ length: to - from + 1 }, (_, n) => `${from + n},Shop ${from + n}\n`).join('')}`;

/** Twenty fares, in euros or cents. Those in `raised` cost one more, and have lost their second stop. */
function fares({ raised = [], unit = 1 } = {}) {
  const rows = Array.from({ length: 20 }, (_, at) => {
    const id = at + 1;
    const stops = [{ no: 1 }, { no: 2 }].slice(0, raised.includes(id) ? 1 : 2);
    return { id, price: ((id + 0.25 + Number(raised.includes(id))) * unit).toFixed(2), stops };
  });
  return `${JSON.stringify(rows)}\n`;
}

/** Sixty buoys. Those in `swapped` have their coordinates the wrong way round. */
function buoys(swapped = []) {
  const rows = Array.from({ length: 60 }, (_, id) => {
    const place = [(5140 + id) / 100, (480 + 3 * id) / 100];
    return `${id},${swapped.includes(id) ? place.reverse() : place}\n`;
  });
  return `id,lat,lon\n${rows.join('')}`;
}

const LOOK_UP = `async transform(row, { fetch }) {
    const { id } = row.after ?? row;
    return { id, place: (await fetch(process.env.LOOKUP_URL, { params: { id } })).place };
  }`;

const FILES = {
  'jobs/shops.ts': job([
    "source: csv('shops.csv')",
    'chunkSize: 10',
    "transform: (row) => (row.id === process.env.CUT_AT ? row.no.such : row)",
    "target: table('shops', { key: 'id', mode: 'mirror' })",
  ]),
  'jobs/shops.csv': shops(1, 20),
  'jobs/kinds.ts': job([
    "source: csv('kinds.csv')",
    'maxRejectedRatio: 0.5',
    `target: table('kinds', {
    key: 'id',
    groupBy: ['open'],
    timeColumn: 'at',
    columns: {
      id: { type: 'integer' },
      name: {},
      price: { type: 'number' },
      open: { type: 'boolean' },
      day: { type: 'date' },
      at: { type: 'timestamp' },
      tags: { type: 'json' },
    },
  })`,
  ]),
  'jobs/kinds.csv': `id,name,price,open,day,at,tags
9007199254740993,O'Neil 도서관,0.1,true,2026-02-28,2026-03-01T10:00:00Z,[1]
2,007,,false,,,
three,,,,,,
`,
  'jobs/charges.ts': job([
    "source: csv('charges.csv')",
    "target: sessions('charges', { key: 'plug', time: 'at', state: 'state', active: ['on'], idle: ['off'] })",
  ]),
  'jobs/charges.csv': `plug,at,state
a,2026-03-01T08:00:00Z,off
a,2026-03-01T09:00:00Z,on
a,2026-03-01T09:40:00Z,on
a,2026-03-01T10:00:00Z,off
b,2026-03-01T11:00:00Z,on
`,
  'jobs/regions.ts': job([
    "source: http(process.env.REGIONS_URL, { each: { region: ['north', 'south'] } })",
    "target: table('regions', { key: 'id', mode: 'mirror', maxShrink: 0.5 })",
  ]),
  'jobs/fares.ts': job([
    "source: json('fares.json')",
    `target: table('fares', {
    key: 'id',
    mode: 'mirror',
    columns: { id: { type: 'integer' }, price: { type: 'decimal' } },
    children: { stops: table('stops', { key: 'no', parentKey: { fare_id: 'id' } }) },
  })`,
  ]),
  'jobs/fares.json': fares(),
  'jobs/follower.ts': job([
    "source: changes('fares')",
    "target: table('fares_copy', { key: 'id', audit: 'off' })",
  ]),
  'jobs/listed.ts': job([
    'source: () => [1, 2, 3, 4, 5].map((id) => ({ id }))',
    LOOK_UP,
    "target: table('listed', { key: 'id', mode: 'mirror' })",
  ]),
  'jobs/located.ts': job(["source: changes('fares')", 'chunkSize: 5', LOOK_UP, "target: table('located', { key: 'id' })"]),
  'jobs/newer.ts': job([
    "source: sql('SELECT id, price FROM fares', { key: 'id', cursor: 'id' })",
    "target: table('newer', { key: 'id' })",
  ]),
  'jobs/asking.ts': job(['source: ({ since }) => (since ? [] : [{ id: 1 }])', "target: table('asking', { key: 'id' })"]),
  'jobs/buoys.ts': job([
    "source: csv('buoys.csv')",
    "target: table('buoys', { key: 'id', mode: 'mirror', columns: { id: {}, lat: { type: 'number' }, lon: { type: 'number' } } })",
  ]),
  'jobs/buoys.csv': buoys(),
  'jobs/many.ts': job([
    'source: () => Array.from({ length: 1000 }, (_, id) => ({ id }))',
    "target: table('many', { key: 'id', mode: 'mirror' })",
  ]),
  'jobs/tides.ts': job(['external: true', "schedule: '30d'"]),
  'jobs/outside.ts': job(['external: true', "freshness: { staleAfter: '1d' }"]),
  'jobs/paused.ts': job(["schedule: '0 3 * * *'", 'run() {}']),
};

const QUERY = `{
  syncRuns(first: 100) { nodes { id job { name } status trigger requestedBy params startedAt finishedAt reason
    publication action actsOn { id } note findings { kind column rows }
    counts { read inserted updated unchanged deleted filtered duplicates rejected }
    log { at level message } rejectedRows { location column value reason } } }
  alerts { nodes { id kind at message jobs { name } run { id } } }
  freshness { job { name } state stale lastSuccessAt lastChangedAt sourceTime staleAt lastRun { id }
    rhythm { usualGapSeconds changes } }
  statistics(dataset: "kinds") { dataUpdatedAt rowCount groups(by: "open") { value count } }
  shops: rows(dataset: "shops") { nodes }
  kinds: rows(dataset: "kinds") { nodes }
  charges: rows(dataset: "charges") { nodes }
  fares: rows(dataset: "fares") { nodes }
  stops: rows(dataset: "fares", table: "stops") { nodes }
  changes(dataset: "fares") { nodes { op at key before after run { id } } }
  jobs(names: ["fares"]) { heldRun { id } }
  buoys: jobs(names: ["buoys"]) { heldRun { id } }
}`.replace(/\s+/g, ' ');

let lookUpsLeft = 0;
let now = Date.parse('2026-03-02T00:00:00Z');

async function keep({ url, folder, home, ask, run, ended, until, stop }) {
  async function runTo(name, expected) {
    const status = await run(name);
    if (status !== expected) throw new Error(`${name} ended ${status}, not ${expected}.`);
  }
  await ask('mutation { pauseJob(job: "paused", note: "Until the audit.") { job { name } } }');
  await fetch(`${url}/ping/outside?token=admin`);
  await runTo('kinds', 'PARTIAL');
  await runTo('charges', 'SUCCESS');
  await runTo('regions', 'SUCCESS');
  await runTo('shops', 'SUCCESS');

  // A first load, a release, one that is undone, and one that is held. The follower has seen the first two.
  await runTo('fares', 'SUCCESS');
  writeFiles(folder, { 'jobs/fares.json': fares({ raised: [1] }) });
  await runTo('fares', 'SUCCESS');
  await runTo('follower', 'SUCCESS');
  writeFiles(folder, { 'jobs/fares.json': fares({ raised: [1, 2] }) });
  await runTo('fares', 'SUCCESS');
  const [last] = (await ask('{ syncRuns(job: "fares") { nodes { id } } }')).syncRuns.nodes;
  const { undoRun } = await ask(`mutation { undoRun(id: ${last.id}, note: "A slip.") { run { id } } }`);
  if ((await ended(undoRun.run.id)) !== 'SUCCESS') throw new Error('The undo failed.');
  writeFiles(folder, { 'jobs/fares.json': fares({ raised: [1], unit: 100 }) });
  await runTo('fares', 'INCOMPLETE');

  // Two rows are held, and one of them is discarded.
  await runTo('buoys', 'SUCCESS');
  writeFiles(folder, { 'jobs/buoys.csv': buoys([11, 12]) });
  await runTo('buoys', 'PARTIAL');
  const [{ heldRun }] = (await ask('{ jobs(names: ["buoys"]) { heldRun { id } } }')).jobs;
  const { discardRun } = await ask(`mutation { discardRun(id: ${heldRun.id}, keys: [{ id: "12" }]) { run { id } } }`);
  if ((await ended(discardRun.run.id)) !== 'SUCCESS') throw new Error('The discard failed.');

  // Enough rows for fingerprints, and enough changes for a rhythm.
  await runTo('many', 'SUCCESS');
  for (let change = 0; change < 12; change++, now += HOUR) {
    const headers = { 'content-type': 'application/json' };
    await fetch(`${url}/ping/tides?token=admin`, { method: 'POST', headers, body: '{"changed":true}' });
  }

  // A cursor, a `since`, and two passes that a quota parks: in the first chunk, and in the second.
  await runTo('newer', 'SUCCESS');
  await runTo('asking', 'SUCCESS');
  lookUpsLeft = 3;
  await runTo('listed', 'INCOMPLETE');
  lookUpsLeft = 7;
  await runTo('located', 'INCOMPLETE');

  // The next pass breaks off after two chunks, and leaves its checkpoint.
  writeFiles(folder, { 'jobs/shops.csv': shops(2, 40) });
  await runTo('shops', 'FAILED');

  now += 2 * DAY;
  // The alerts and slots that came meanwhile must be on record now, or whoever opens the home would add them.
  const isNow = (time) => Date.parse(time) === now;
  await until(async () => (await ask('{ alerts(kind: DIGEST) { nodes { at } } }')).alerts.nodes.some(({ at }) => isNow(at)));
  await until(async () => (await ask('{ syncRuns(status: SKIPPED) { nodes { finishedAt } } }')).syncRuns.nodes.some(({ finishedAt }) => isNow(finishedAt)));
  const answers = { now: new Date(now).toISOString(), query: QUERY, data: await ask(QUERY) };
  await stop();

  rmSync(join(PLACE, 'jobs'), { recursive: true, force: true });
  cpSync(join(folder, 'jobs'), join(PLACE, 'jobs'), { recursive: true });
  // A stack in a run's log names this machine's folders.
  const anywhere = (text) =>
    text
      .replaceAll(join(__dirname, '../..'), '/freshet')
      .replaceAll(folder, '/project')
      .replace(/[\w./-]*\/node_modules\//g, '/node_modules/')
      .replaceAll(`'${hostname()}:`, "'host:");
  const dumps = databaseUrl
    ? { 'database.sql': dumpServer(databaseUrl) }
    : { 'history.sql': dumpSqlite(join(home, 'history.db')), 'data.sql': dumpSqlite(join(home, 'data.db')) };
  const files = { ...dumps, 'answers.json': `${JSON.stringify(answers, null, 1)}\n` };
  writeFiles(PLACE, Object.fromEntries(Object.entries(files).map(([name, text]) => [name, anywhere(text)])));
}

async function main() {
  const regions = createServer(({ url }, response) => {
    if (url.startsWith('/look-up')) {
      if (lookUpsLeft-- <= 0) response.writeHead(429, { 'retry-after': 60 * 3600 });
      return response.end('{"place":"before"}');
    }
    const region = url.split('=')[1];
    response.end(JSON.stringify([1, 2].map((number) => ({ id: `${region} ${number}` }))));
  });
  await once(regions.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${regions.address().port}/`;
  Object.assign(process.env, { CUT_AT: '25', REGIONS_URL: origin, LOOKUP_URL: `${origin}look-up` });
  await withService(FILES, { clock: () => now, databaseUrl }, keep).finally(() => regions.close());
}

void main();
