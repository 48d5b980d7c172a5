// jiti can't load decorators, so the simulation takes the product from its build.
const { join } = require('node:path');
const { createJiti } = require('jiti');

const built = join(__dirname, '../../dist/src');
createJiti(__filename, { alias: { '../../src': built, '../../../src': built } })('./scores.ts');
