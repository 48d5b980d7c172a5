// npm run bench:audit -- [PART…]. Measures what the audit holds, and puts each part's table between
// the marks `<!-- audit PART -->` and `<!-- /audit -->` of README.md beside this file.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { format } from 'prettier';
import { belibPolls, KEYS, unpack } from '../../test/audit/support/histories';
import { replay } from '../../test/audit/support/pipeline';
import { cost } from './cost';
import { lively } from './lively';
import { plantedFaults, plantedSlips } from './planted';
import { scored } from './replayed';
import { outOf } from './table';

const PAGE = join(__dirname, 'README.md');

function dataFolder(): string {
  const data = process.env.FRESHET_TEST_DATA;
  if (data) return data;
  throw new Error('Name the test data in FRESHET_TEST_DATA: see docs/contributing.md.');
}

const histories = (folder: string) =>
  Object.keys(KEYS).map((name) => unpack(dataFolder(), name as keyof typeof KEYS, folder));

async function replayed(folder: string): Promise<string[][]> {
  const replays: Parameters<typeof scored>[0] = [];
  for (const history of histories(folder))
    replays.push([history.name, await replay(history, folder)]);
  const polls = await replay(belibPolls(dataFolder(), folder), folder);
  const held = polls.filter(({ findings }) => findings.some(({ holds }) => holds !== 'nothing'));
  return [...scored(replays), ["Belib' polls", '', '', '', outOf(held.length, polls.length)]];
}

const PARTS: Record<string, (folder: string) => Promise<string[][]>> = {
  histories: replayed,
  planted: (folder) => plantedFaults(histories(folder)),
  slips: (folder) => plantedSlips(histories(folder)),
  lively: () => lively(),
  cost,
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
