import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { busyService, DASHBOARD, RULES } from './deploy';

const DOC = join(__dirname, '../../docs/alerts.md');
const namesIn = (file: string) => [
  ...new Set(readFileSync(file, 'utf8').match(/\b(freshet|process|nodejs)_[a-z_]+/g)),
];

let scraped: string;
beforeAll(async () => void (scraped = await (await busyService()).scrape()));

test.each([
  ['rules', RULES],
  ['dashboard', DASHBOARD],
])('every metric in the %s exists', (_what, file) => {
  expect(namesIn(file).length).toBeGreaterThan(5);
  expect(scraped.match(/^\w+/gm)).toEqual(expect.arrayContaining(namesIn(file)));
});

test('the docs list the metrics that there are', () => {
  const served = scraped.match(/(?<=^# TYPE )freshet_\w+/gm)!;
  expect(namesIn(DOC).sort()).toEqual(served.sort());
});
