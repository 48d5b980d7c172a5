// An ESLint rule that refuses import cycles. Unlike eslint-plugin-import's, it counts imports of
// types too: they cost nothing at run time, but tangle the code for its reader just the same.
const { existsSync, readFileSync } = require('node:fs');
const { dirname, relative, resolve } = require('node:path');
const ts = require('typescript');

function importsIn(file, text) {
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName, pos }) => {
    if (!fileName.startsWith('.')) return [];
    const base = resolve(dirname(file), fileName.replace(/\.js$/, ''));
    const target = ['.ts', '.tsx', '/index.ts'].map((end) => base + end).find(existsSync);
    return target ? [{ target, pos }] : [];
  });
}

const known = new Map();
function importsOf(file) {
  if (!known.has(file)) known.set(file, importsIn(file, readFileSync(file, 'utf8')));
  return known.get(file);
}

/** The shortest chain of imports from one file to another, if there is one. */
function chainBetween(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    for (const { target } of importsOf(file)) {
      if (!chains.has(target)) chains.set(target, [...chain, target]);
    }
  }
}

module.exports = {
  create: ({ filename, sourceCode, cwd, report }) => ({
    Program() {
      known.set(filename, importsIn(filename, sourceCode.text));
      for (const { target, pos } of importsOf(filename)) {
        const chain = chainBetween(target, filename);
        if (!chain) continue;
        const names = [filename, ...chain].map((file) => relative(cwd, file));
        report({
          loc: sourceCode.getLocFromIndex(pos),
          message: `Import cycle: ${names.join(' → ')}`,
        });
      }
    },
  }),
};
