// On a fresh machine jest orders files by size, and some of the longest suites are a few lines.
// Started last, one of them would run on alone.
const { basename } = require('node:path');
const Sequencer = require('@jest/test-sequencer').default;

const LONGEST = ['store-contract', 'package', 'chaos', 'failover', 'file-limits', 'history'];
const isLong = ({ path }) => LONGEST.includes(basename(path, '.test.ts'));

module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => isLong(b) - isLong(a));
  }
};
