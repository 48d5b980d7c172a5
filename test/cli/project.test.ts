import { mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../package.json';
import { unknownJob } from '../../src/cli/job-names';
import { aligned } from '../../src/cli/output';
import { withProgress } from '../../src/cli/progress';
import { nextSlots, scheduleInWords } from '../../src/cli/schedule-words';
import { createLogger } from '../../src/support/logger';
import { Redactor } from '../../src/support/secrets';
import { Database } from '../../src/support/sqlite';
import { Client, TOKENS } from '../support/client';
import { command, spawnCommand } from '../support/command';
import { codeBlocks } from '../support/docs';
import { temporaryFolder, writeFiles } from '../support/files';
import { job, project } from '../support/project';
import { until } from '../support/until';

test("the manual's first steps work, and only `run` makes a store", async () => {
  const folder = temporaryFolder({
    'shops.csv': 'ID,Seats\n007,12\n008,40\n',
    '.gitignore': '.env',
  });
  const said: Record<string, string> = {};
  for (const line of codeBlocks('docs/cli.md', 'sh')[0]!.trim().split('\n')) {
    const args = line.split(' ').slice(1);
    if (args[0] === 'run') expect(readdirSync(folder)).not.toContain('.freshet');
    const { code, stdout, stderr } = await command(folder, args);
    expect({ line, code, stderr }).toEqual({ line, code: 0, stderr: '' });
    said[args[0]!] = stdout;
  }
  expect(said.check).toMatch(/ok +planets +Every 1h/);
  expect(said.preview).toMatch(/would insert 2 rows:\n +id +seats\n +007 +12/);
  expect(said.run).toContain('2 read, 2 inserted');
  expect(said.status).toMatch(/planets +PENDING.*\nshops +FRESH/);
  expect(said.runs).toMatch(/^RUN.*\n1 +shops +SUCCESS +MANUAL.*\n$/);

  writeFiles(folder, { 'freshet.config.ts': '// mine' });
  expect((await command(folder, ['init'])).stdout).toContain('a project already');
  expect(readFileSync(join(folder, 'freshet.config.ts'), 'utf8')).toBe('// mine');
  expect(readFileSync(join(folder, '.gitignore'), 'utf8')).toBe('.env\n.freshet\nnode_modules\n');
}, 180_000);

test.each([
  [['--version'], 0, version],
  [['add', '--help'], 0, 'Examples:'],
  [['staus'], 2, 'Did you mean status?'],
  [['run', 'a', '--params', '[1]'], 2, 'JSON object'],
  [['run', 'a', '--no-wait'], 2, '--url'],
  [['runs', '--status', 'bad'], 2, 'one of QUEUED'],
  [['status', '--url', 'localhost:4000'], 2, 'such as http://'],
  [['preview', 'shosp'], 1, "Did you mean 'shops'?"],
])('freshet %j exits %i', async (args, exit, words) => {
  const { code, stdout, stderr } = await command(project({ shops: '' }), args);
  expect([code, exit === 0 ? stdout : stderr]).toEqual([exit, expect.stringContaining(words)]);
});

test.each([
  ['Hospitals', "Did you mean 'hospitals'?"],
  ['jobs/hospitals.ts', "Did you mean 'hospitals'?"],
  ['hosp', "Did you mean 'hospitals'?"],
  ['weather', 'The jobs are hospitals, rates.'],
])('the job %s is answered with: %s', (name, advice) => {
  expect(unknownJob(name, ['hospitals', 'rates']).message).toContain(advice);
});

describe('check', () => {
  const into = (name: string, more = '') =>
    job(`source: csv('x.csv'), target: table('${name}', { key: 'id', ${more} })`);

  test('names every problem at once, and changes nothing', async () => {
    const folder = project(
      {
        broken: job(`shedule: '1h', run() {}`),
        fits: into('keyed'),
        lacks: into('keyed', 'columns: { id: {}, name: {} }'),
        orphan: into('nowhere', `mode: 'update'`),
        unkeyed: into('plain'),
      },
      { 'freshet.config.ts': `export default { overrides: { fit: { schedule: '1h' } } }` },
    );
    const file = join(folder, 'app.db');
    new Database(file)
      .exec('CREATE TABLE keyed (id TEXT UNIQUE); CREATE TABLE plain (id TEXT)')
      .close();
    const before = [readFileSync(file), readdirSync(folder)];
    const { code, stdout } = await command(folder, ['check', '--json'], {
      FRESHET_DATA_URL: 'sqlite:app.db',
      FRESHET_DATABASE_URL: 'sqlite:freshet.config.ts',
    });
    const { ok, checks } = JSON.parse(stdout);
    expect([code, ok]).toEqual([1, false]);
    expect(Object.fromEntries(checks.map((one: any) => [one.name, one.problem]))).toEqual({
      config: expect.stringContaining("Did you mean 'fits'?"),
      'history store': expect.stringContaining('not a database'),
      'data store': null,
      broken: expect.stringContaining("unknown option 'shedule'"),
      fits: null,
      lacks: expect.stringContaining('lacks 1 column: name'),
      orphan: expect.stringContaining('no job creates it'),
      unkeyed: expect.stringContaining('no unique index'),
    });
    expect(checks.find((one: any) => one.name === 'fits').notes[0]).toMatch(/no file .*x\.csv/);
    expect([readFileSync(file), readdirSync(folder)]).toEqual(before);
  });

  test('reports a bad setting', async () => {
    const { code, stdout } = await command(project({}), ['check'], { FRESHET_PORT: 'http' });
    expect([code, stdout]).toEqual([1, expect.stringMatching(/PROBLEM +config +FRESHET_PORT/)]);
  });

  test.each([
    [{ schedule: '0 3 * * TUE', timezone: 'Asia/Seoul' }, 'At 03:00, only on Tuesday (Asia/Seoul)'],
    [{ schedule: '0 3 * * 7' }, 'At 03:00, only on Sunday (UTC)'],
    [{ schedule: '90m', runAfter: 'a' }, 'Every 1h 30m, and after each good run of a'],
    [{}, 'Only when asked'],
  ])('words the schedule %j', (description, words) => {
    expect(scheduleInWords(description as any)).toBe(words);
  });

  test('gives the next slots in the zone, without the dates left out', () => {
    const weekly = { schedule: '0 3 * * TUE', timezone: 'Asia/Seoul', except: ['2026-03-10'] };
    expect(nextSlots(weekly as any, Date.parse('2026-03-02')).map((slot) => slot.toISO())).toEqual(
      ['03', '17', '24'].map((day) => `2026-03-${day}T03:00:00.000+09:00`),
    );
  });
});

describe('the terminal', () => {
  afterEach(() => jest.restoreAllMocks());

  test.each(['json', 'pretty'] as const)('gets no escape code from a %s log', async (format) => {
    let written = '';
    const output = { write: (line: string) => (written += line) };
    const logger = await createLogger({ level: 'info', format }, new Redactor(), output);
    logger.info('a\x1b[2J\x9b1m\u202e');
    expect(written).toContain(String.raw`a\u001b[2J\u009b1m\u202e`);
  });

  test('gets columns aligned by width, a row a line', () => {
    expect(
      aligned([
        ['도서관', 'a\nb'],
        ['x', 'y'],
      ]),
    ).toEqual(['도서관  a b', 'x       y']);
  });

  test.each([true, false])('shows progress only if it is one: %s', async (isTTY) => {
    jest.replaceProperty(process, 'env', { TERM: 'xterm' });
    const write = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
    const was = process.stderr.isTTY;
    process.stderr.isTTY = isTTY;
    await withProgress('shops', async ({ update }) => update({ done: 1500, total: 3000 }));
    process.stderr.isTTY = was;
    const written = write.mock.calls.map(([text]) => text).join('');
    if (!isTTY) return expect(written).toBe('');
    expect(written).toContain('shops: 1,500 of 3,000 (50%)');
    expect(written.endsWith('\r\x1b[K')).toBe(true);
  });
});

test('start --watch picks up new jobs, replaced files and edited helpers', async () => {
  const titled = (title: string, top = '') => job(`title: ${title}, run() {}`, top);
  const folder = project({ a: titled(`'one'`) });
  const variables = { FRESHET_PORT: '0', FRESHET_ADMIN_TOKEN: TOKENS.admin };
  const { output, child, exited } = spawnCommand(folder, ['start', '--watch'], variables);
  const client = new Client(await until(() => /ready at (http[^,]+)/.exec(output.stdout)?.[1]));
  const titles = (wanted: string) =>
    until(async () => {
      const { jobs } = await client.query('{ jobs { title } }');
      return jobs.map(({ title }: any) => title).join() === wanted;
    });

  mkdirSync(join(folder, 'jobs/lib'));
  writeFiles(folder, {
    'jobs/lib/name.ts': `export const name = 'two';`,
    'jobs/b.ts': titled('name', `import { name } from './lib/name';`),
    draft: titled(`'uno'`),
  });
  renameSync(join(folder, 'draft'), join(folder, 'jobs/a.ts'));
  await titles('uno,two');
  writeFiles(folder, { 'jobs/lib/name.ts': `export const name = 'dos';` });
  await titles('uno,dos');
  child.kill('SIGTERM');
  expect((await exited).code).toBe(0);
});

test('`run` gives a job the variables that the config file set', async () => {
  const folder = project({
    one: job(`run() { if (!process.env.REGION) throw new Error('Unset'); }`),
  });
  writeFiles(folder, { 'freshet.config.ts': `process.env.REGION = 'north'; export default {};` });
  expect((await command(folder, ['run', 'one'])).stdout).toContain('ended SUCCESS');
});
