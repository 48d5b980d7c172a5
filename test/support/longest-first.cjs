// On a fresh machine jest orders files by size, and some of the longest suites are a few lines.
// Started last, one of them would run on alone. The chaos run goes beside the stores' contract, which
// has no leases that it could starve.
const { basename } = require('node:path');
const Sequencer = require('@jest/test-sequencer').default;

const PLACES = { 'store-contract': -4, chaos: -3, failover: -2, package: -1 };
const placeOf = ({ path }) => PLACES[basename(path, '.test.ts')] ?? 0;

module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => placeOf(a) - placeOf(b));
  }
};
