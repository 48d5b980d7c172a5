// On a fresh machine jest orders files by size, and some of the longest suites are a few lines.
// Started last, one of them would run on alone. Only the chaos run should: it takes every core, and
// would starve another suite's instances of their leases.
const { basename } = require('node:path');
const Sequencer = require('@jest/test-sequencer').default;

const PLACES = { 'store-contract': -3, failover: -2, package: -1, chaos: 1 };
const placeOf = ({ path }) => PLACES[basename(path, '.test.ts')] ?? 0;

module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => placeOf(a) - placeOf(b));
  }
};
