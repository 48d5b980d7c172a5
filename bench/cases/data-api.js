const { readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { timed, variable } = require('../frame/process');
const { DISTRICTS, serveCentres } = require('../support/centres');
const { Service } = require('../support/service');

const TICKS_A_SECOND = 100;
const FIELDS = 'name address region capacity';

/** For each kind of question: Freshet's query and the peer's. `$v` differs from request to request. */
function questions(rows, peerId) {
  const page = (peer) =>
    `query ($v: String) { page: allCentres(condition: { district: $v }, orderBy: [CAPACITY_DESC, ${peerId.order}], first: 20) { nodes { id: ${peerId.field} ${FIELDS} ${peer} } } }`;
  const ours = (more) =>
    `query ($v: String) { data { page: centres(where: { district: { eq: $v } }, orderBy: { capacity: DESC }, first: 20) { nodes { id ${FIELDS} ${more} } } } }`;
  const districts = { prefix: 'District ', values: DISTRICTS };
  return {
    'the same page again': { ...districts, values: 1, ours: ours(''), peer: page('') },
    'a row by key': {
      ...{ prefix: '', values: rows },
      ours: `query ($v: BigInt) { data { page: centres(where: { id: { eq: $v } }) { nodes { id ${FIELDS} } } } }`,
      peer: `query ($v: BigInt!) { row: ${peerId.byKey}: $v) { id: ${peerId.field} ${FIELDS} } }`,
    },
    'a filtered and sorted page': { ...districts, ours: ours(''), peer: page('') },
    'a page with children': {
      ...districts,
      ours: ours('programs { no title }'),
      peer: page(
        'programs: centresProgramsById { nodes { no title } }'.replace('Id', peerId.suffix),
      ),
    },
  };
}

/** The CPU time of a server and of all the database's processes that serve this bench, on Linux. */
async function cpuOf(service, client) {
  const { rows } = await client.query(
    'SELECT pid FROM pg_stat_activity WHERE datname = current_database()',
  );
  const ticks = (pid) => {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
      return Number(fields[11]) + Number(fields[12]);
    } catch {
      return 0;
    }
  };
  return new Map([service.pid, ...rows.map(({ pid }) => pid)].map((pid) => [pid, ticks(pid)]));
}

function contender(name, work, service, { query, prefix, values }, { folder, client }) {
  const script = join(folder, `${name.replace(/\W/g, '')}.lua`);
  const [head, tail] = JSON.stringify({ query, variables: { v: `${prefix}@` } }).split('@');
  writeFileSync(
    script,
    `wrk.method = 'POST'\nwrk.headers['content-type'] = 'application/json'\nlocal n = os.time()
    request = function() n = (n + 7919) % ${values}; return wrk.format(nil, nil, nil, [[${head}]] .. n .. [[${tail}]]) end`,
  );
  const load = (seconds) =>
    timed('wrk', [
      '-t1',
      '-c16',
      `-d${seconds}s`,
      '--timeout',
      '10s',
      '-s',
      script,
      `${service.url}/graphql`,
    ]);
  let warm;
  async function run() {
    await (warm ??= load(10));
    const before = await cpuOf(service, client);
    const { stdout } = await load(3);
    const after = await cpuOf(service, client);
    if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`Requests failed:\n${stdout}`);
    const ticks = [...after].reduce((sum, [pid, now]) => sum + now - (before.get(pid) ?? 0), 0);
    const reply = JSON.parse(
      await service.send('/graphql', { query, variables: { v: `${prefix}7` } }, {}),
    );
    if (reply.errors) throw new Error(JSON.stringify(reply.errors));
    const { row, page = reply.data.data?.page } = reply.data;
    const listed = (row ? [row] : page.nodes).map(({ programs, ...own }) => [
      Object.values(own).map(String),
      (programs?.nodes ?? programs)?.map(({ title }) => title),
    ]);
    return {
      value: Number(/Requests\/sec:\s*([\d.]+)/.exec(stdout)[1]),
      cpuSeconds: ((ticks / TICKS_A_SECOND) * 10_000) / Number(/(\d+) requests in/.exec(stdout)[1]),
      result: listed,
    };
  }
  return { name, work, run };
}

const KINDS = Object.keys(questions(0, {}));

module.exports = {
  title:
    'Typed queries without a token, on a million rows in PostgreSQL. CPU is for 10,000 requests',
  unit: 'requests/s',
  runs: 3,
  targets: KINDS.map((kind, at) => ({
    of: `Freshet, ${kind}`,
    to: `PostGraphile, ${kind}`,
    atLeast: at === 0 ? 2 : 1,
  })),
  async contenders(bench) {
    const installed = variable('FRESHET_BENCH_POSTGRAPHILE');
    const rows = Math.round(1e6 * bench.scale);
    const { client, url, start } = await serveCentres(bench, { centres: rows });
    // The peer finds children by a foreign key, and needs an index in the column's own collation.
    await client.query(`ALTER TABLE centres_programs ADD FOREIGN KEY (id) REFERENCES centres NOT VALID;
      CREATE INDEX ON centres (district, capacity, id)`);
    const freshet = await start();
    const env = { ...process.env, NODE_ENV: 'production', GRAPHILE_ENV: 'production' };
    const peer = await Service.start(
      [require.resolve('../peers/postgraphile'), installed, url],
      { env },
      bench.atEnd,
    );
    const { version } = require(join(installed, 'node_modules/postgraphile/package.json'));
    const peerId = version.startsWith('4.')
      ? { field: 'id', order: 'ID_DESC', byKey: 'centreById(id', suffix: 'Id' }
      : { field: 'rowId', order: 'ROW_ID_DESC', byKey: 'centreByRowId(rowId', suffix: 'RowId' };
    const shared = { folder: bench.folder, client };
    return Object.entries(questions(rows, peerId)).flatMap(([kind, question]) => [
      contender(`Freshet, ${kind}`, kind, freshet, { ...question, query: question.ours }, shared),
      contender(`PostGraphile, ${kind}`, kind, peer, { ...question, query: question.peer }, shared),
    ]);
  },
};
