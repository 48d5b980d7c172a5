// Puts the figures in results/ between the marks `<!-- bench NAME -->` and `<!-- /bench -->` of README.md.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const prettier = require('prettier');
const { conditionsOf, tableOf } = require('./frame/table');

const PAGE = join(__dirname, 'README.md');

function sectionOf(name) {
  const command = `\`npm run bench -- ${name}\``;
  const path = join(__dirname, 'results', `${name}.json`);
  if (!existsSync(path)) return `${command} has not been recorded for this version.`;
  const figures = require(path);
  return `${tableOf(figures)}\n\n${command}: ${conditionsOf(figures)}`;
}

async function main() {
  const page = readFileSync(PAGE, 'utf8').replace(
    /(<!-- bench ([\w-]+) -->)[^]*?(<!-- \/bench -->)/g,
    (_, opening, name, closing) => [opening, sectionOf(name), closing].join('\n\n'),
  );
  writeFileSync(PAGE, await prettier.format(page, { filepath: PAGE }));
}

void main();
