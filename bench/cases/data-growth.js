const { once } = require('node:events');
const { readFileSync } = require('node:fs');
const { get } = require('node:http');
const { serveCentres } = require('../support/centres');
const { medianOf } = require('../support/service');

const SIZES = { tenth: 'a tenth of the rows', whole: 'a million rows' };
const GROWING = ['A deep page', 'The 20 nearest'];

async function millisecondsOf(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function download({ url, pid }, path) {
  const resident = () =>
    Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1e3;
  let [lines, peakMb] = [0, 0];
  const watch = setInterval(() => (peakMb = Math.max(peakMb, resident())), 50);
  const value = await millisecondsOf(async () => {
    const [response] = await once(get(url + path), 'response');
    for await (const piece of response) for (let at = 0; (at = piece.indexOf(10, at) + 1);) lines++;
  });
  clearInterval(watch);
  return { value, peakMb, result: lines };
}

module.exports = {
  title: 'One typed query at a time, on PostgreSQL',
  unit: 'ms',
  runs: 3,
  targets: GROWING.map((name) => ({
    of: `${name}, ${SIZES.whole}`,
    to: `${name}, ${SIZES.tenth}`,
    atMost: 2,
  })),
  async contenders(bench) {
    const rows = Math.round(1e6 * bench.scale);
    const freshet = await (
      await serveCentres(bench, { tenth: Math.round(rows / 10), whole: rows })
    ).start();
    // With a token, no answer is kept.
    const timing = (name, samples, queryOf) => {
      let asked = 0;
      const sample = () => millisecondsOf(() => freshet.query(`{ data { ${queryOf(asked++)} } }`));
      return { name, run: async () => ({ value: await medianOf(samples, sample) }) };
    };
    const [deep, nearest] = [[], []];
    for (const [table, size] of Object.entries(SIZES)) {
      const sorted = 'orderBy: { capacity: DESC }, first: 20';
      const { data } = await freshet.query(
        `{ data { ${table}(where: { capacity: { lte: 30 } }, ${sorted}) { pageInfo { endCursor } } } }`,
      );
      const after = data[table].pageInfo.endCursor;
      deep.push(
        timing(
          `${GROWING[0]}, ${size}`,
          300,
          () => `${table}(${sorted}, after: "${after}") { nodes { id name } }`,
        ),
      );
      const near = (at) =>
        `near: { lat: ${35 + (at % 30) / 10}, lon: ${126.5 + (at % 7) / 3} }, first: 20`;
      nearest.push(
        timing(
          `${GROWING[1]}, ${size}`,
          300,
          (at) => `${table}(${near(at)}) { nodes { id name distanceMeters } }`,
        ),
      );
    }
    const search = (words) => () => `whole(search: "${words}", first: 20) { nodes { id name } }`;
    const groups = (by) => () => `whole { groups(by: ${by}) { value count } }`;
    return [
      ...deep,
      ...nearest,
      timing('A search that fills its page', 30, search('sunny road')),
      timing('A search that finds nothing, in Latin letters', 3, search('moonlight')),
      timing('A search that finds nothing, in Hangul', 3, search('달빛')),
      timing('Groups of a column with 17 values', 3, groups('region')),
      {
        name: 'A download as CSV',
        work: 'download',
        run: () => download(freshet, '/data/whole.csv'),
      },
    ];
  },
};
