// Puts the figures in bench/results between the marks `<!-- bench NAME -->` and `<!-- /bench -->`
// of docs/performance.md, and draws the plot.
const { readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const prettier = require('prettier');
const { plotOf } = require('./frame/plot');
const { conditionsOf, tableOf } = require('./frame/table');

const PAGE = join(__dirname, '../docs/performance.md');
const PLOTTED = ['sqlite', 'postgres', 'mariadb', 'mirror', 'pages', 'sessions'];

const figuresOf = (name) => require(`./results/${name}.json`);

/** Whole runs alone: what is seen during one, such as a lock or the disk, has no bar. */
function runsOf(name) {
  const figures = figuresOf(name);
  return { ...figures, rows: figures.rows.filter((row) => row.cpuSeconds !== undefined) };
}

async function main() {
  const page = readFileSync(PAGE, 'utf8').replace(
    /(<!-- bench ([\w-]+) -->)[^]*?(<!-- \/bench -->)/g,
    (_, opening, name, closing) => {
      const figures = figuresOf(name);
      const method = `\`npm run bench -- ${name}\`: ${conditionsOf(figures)}`;
      return [opening, tableOf(figures), method, closing].join('\n\n');
    },
  );
  writeFileSync(PAGE, await prettier.format(page, { filepath: PAGE }));
  writeFileSync(join(__dirname, '../docs/performance.svg'), plotOf(PLOTTED.map(runsOf)));
}

void main();
