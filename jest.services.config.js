// The suites that need an installed service: see scripts/test-servers.
module.exports = {
  ...require('./jest.config'),
  roots: ['<rootDir>/test/services'],
  testPathIgnorePatterns: [],
  // Each file starts several servers, and some must renew leases of a few seconds.
  maxWorkers: 2,
  testSequencer: '<rootDir>/test/support/longest-first.cjs',
};
