// npm run bench:audit -- [PART…]. Measures what the audit holds, and puts each part's table between
// the marks `<!-- audit PART -->` and `<!-- /audit -->` of docs/audit.md.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { format } from 'prettier';
import { LIVELY_FEEDS } from '../../test/audit/support/feeds';
import { belibPolls, KEYS, unpack } from '../../test/audit/support/histories';
import { MemoryTable } from '../../test/audit/support/memory-table';
import { replay } from '../../test/audit/support/pipeline';
import { seeded } from '../../test/audit/support/random';
import { plantedFaults } from './planted';

const PAGE = join(__dirname, '../../docs/audit.md');
// The tests use the first few seeds.
const SEEDS = Array.from({ length: 20 }, (_, at) => 1000 + at);
const RUNS = 70;

const shown = (count: number) => count.toLocaleString('en-US');
const outOf = (held: number, all: number) => (all === 0 ? '' : `${shown(held)} of ${shown(all)}`);

function dataFolder(): string {
  const data = process.env.FRESHET_TEST_DATA;
  if (data) return data;
  throw new Error('Name the test data in FRESHET_TEST_DATA: see docs/contributing.md.');
}

const histories = (folder: string) =>
  Object.keys(KEYS).map((name) => unpack(dataFolder(), name as keyof typeof KEYS, folder));

async function replayed(folder: string): Promise<string[][]> {
  const line = (name: string, releases: Awaited<ReturnType<typeof replay>>) => [
    name,
    ...[['incident'], ['lasting', 'shrunk'], ['ordinary']].map((labels) => {
      const labelled = releases.filter(({ label }) => labels.includes(label));
      return outOf(labelled.filter(({ findings }) => findings.length > 0).length, labelled.length);
    }),
  ];
  const lines = [['History', 'Incidents held', 'Lasting changes held', 'Ordinary releases held']];
  const all = [];
  for (const history of histories(folder)) {
    const releases = await replay(history, folder);
    for (const { path, label, findings } of releases) {
      const kinds = findings.map(({ kind, column = '' }) => `${kind} ${column}`).join(', ');
      if (kinds) console.log(`${history.name} ${basename(path)}, ${label}: ${kinds}`);
    }
    lines.push(line(history.name, releases));
    all.push(...releases);
  }
  const polls = await replay(belibPolls(dataFolder(), folder), folder);
  return [...lines, line('**All seven**', all), line("Belib' polls", polls)];
}

async function lively(): Promise<string[][]> {
  const lines = [['Made-up feed', 'Runs held']];
  for (const [name, feed] of Object.entries(LIVELY_FEEDS)) {
    let held = 0;
    for (const seed of SEEDS) {
      const [table, rowsOf] = [new MemoryTable(), feed(seeded(seed))];
      for (let run = 0; run < RUNS; run++) {
        if ((await table.publish(rowsOf(run))).length > 0) held++;
      }
    }
    lines.push([name[0]!.toUpperCase() + name.slice(1), outOf(held, SEEDS.length * RUNS)]);
  }
  return lines;
}

const PARTS: Record<string, (folder: string) => Promise<string[][]>> = {
  histories: replayed,
  planted: (folder) => plantedFaults(histories(folder)),
  lively,
};

async function main(names: string[]): Promise<void> {
  for (const name of names.length > 0 ? names : Object.keys(PARTS)) {
    const part = PARTS[name];
    if (!part) {
      throw new Error(`There is no part '${name}'. There are: ${Object.keys(PARTS).join(', ')}.`);
    }
    const folder = mkdtempSync(join(tmpdir(), 'freshet-bench-'));
    const [head, ...body] = await part(folder).finally(() => rmSync(folder, { recursive: true }));
    const lines = [head!, head!.map(() => '---'), ...body].map((cells) => `|${cells.join('|')}|`);
    const table = await format(lines.join('\n'), { parser: 'markdown' });
    console.log(table);
    const marks = new RegExp(`(<!-- audit ${name} -->)[^]*?(<!-- /audit -->)`);
    const page = readFileSync(PAGE, 'utf8');
    writeFileSync(
      PAGE,
      page.replace(marks, (_, opening, closing) => `${opening}\n\n${table}\n${closing}`),
    );
  }
}

main(process.argv.slice(2)).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
