import { exec } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { parse, validate } from 'graphql';
import { globSync } from 'tinyglobby';
import WebSocket from 'ws';
import { schema } from '../src/api/graphql/schema';
import { VARIABLES } from '../src/config/layers';
import { configSchema } from '../src/config/schema';
import { problemsIn } from '../src/job/validation/common';
import { jobProblems } from '../src/job/validation/job';
import { TOKENS } from './support/client';
import { codeBlocks, ROOT } from './support/docs';
import { evaluate } from './support/evaluate';
import { job, project } from './support/project';
import { startService, stillClock } from './support/service';
import { until, whenDone } from './support/until';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const OTHER_PAGES = ['CHANGELOG.md', ...globSync('{bench,test/chaos}/**/README.md', { cwd: ROOT })];
const textOf = (page: string) => readFileSync(join(ROOT, page), 'utf8');

async function shell(script: string, url: string) {
  const env = { ...process.env, FRESHET_URL: url, FRESHET_TOKEN: TOKENS.ping };
  const { stdout } = await promisify(exec)(script.replace('http://127.0.0.1:4000', url), { env });
  return JSON.parse(stdout);
}

test('every link between pages leads somewhere, and the README lists every page', () => {
  const anchorsOf = (page: string) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading!
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...PAGES, ...OTHER_PAGES].flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !textOf('README.md').includes(`(${page})`))).toEqual([]);
});

test('every query in the docs fits the schema', () => {
  // Those of site.md need a project's own schema, which the site's test has.
  const pages = PAGES.filter((page) => page !== 'docs/site.md');
  const queries = pages.flatMap((page) => codeBlocks(page, 'graphql'));
  expect(queries.length).toBeGreaterThan(2);
  expect(queries.flatMap((query) => validate(schema, parse(query)))).toEqual([]);
});

test('every whole job file and config in the docs is valid', () => {
  const kinds = {
    defineJob: jobProblems,
    defineConfig: (config: unknown) => problemsIn(configSchema, config),
  };
  const examples = PAGES.flatMap((page) =>
    codeBlocks(page, 'ts').flatMap((code) => {
      const kind = /export default (defineJob|defineConfig)\(/.exec(code)?.[1];
      return kind ? { page, problems: kinds[kind](evaluate(code).default) } : [];
    }),
  );
  expect(examples.length).toBeGreaterThan(10);
  expect(examples.filter(({ problems }) => problems.length > 0)).toEqual([]);
});

test('every setting is documented, and the example config is valid', () => {
  const names = [...Object.keys(configSchema.shape), ...Object.keys(VARIABLES)];
  expect(names.filter((name) => !textOf('docs/configuration.md').includes(`\`${name}\``))).toEqual(
    [],
  );
  expect(
    configSchema.safeParse(evaluate(codeBlocks('docs/configuration.md', 'ts')[0]!).default).error,
  ).toBeUndefined();
});

test("the example jobs run at the start, and the README's query gets the README's answer", async () => {
  const folder = project({});
  cpSync(join(ROOT, 'jobs'), join(folder, 'jobs'), { recursive: true });
  expect(codeBlocks('README.md', 'ts')[0]).toBe(textOf('jobs/stations.ts'));
  // The samples are dated by the real clock, and events from the future would be rejected.
  const today = new Date().toISOString();
  const service = await startService(folder, { clock: stillClock(today).now });
  const { jobs } = await service.query('{ jobs { name } }');
  expect(jobs.length).toBeGreaterThan(2);
  for (const { name } of jobs) {
    expect(await service.endedRuns(name, 1)).toMatchObject([{ status: 'SUCCESS' }]);
  }
  const curl = codeBlocks('README.md', 'sh').find((block) => block.startsWith('curl'))!;
  const answer = codeBlocks('README.md', 'json')[0]!.replace(/[\d-]+T[\d:.]+Z/, today);
  expect(await shell(curl, service.url)).toEqual(JSON.parse(answer));
});

test('the jobs and the ping in the docs run', async () => {
  const [countries, mail] = codeBlocks('docs/jobs.md', 'ts');
  const [rates] = codeBlocks('docs/freshness.md', 'ts');
  const [, nightly, wrapped] = codeBlocks('docs/existing-jobs.md', 'ts');
  const service = await startService(project({ countries, mail, rates, wrapped, nightly } as any), {
    clock: stillClock().now,
  });
  expect(
    await Promise.all(['countries', 'mail', 'rates', 'wrapped'].map((name) => service.run(name))),
  ).toMatchObject([
    { status: 'SUCCESS', counts: { inserted: 1, filtered: 1 } },
    { status: 'PARTIAL' },
    { status: 'SUCCESS' },
    { status: 'SUCCESS', log: [{ message: 'exported\n' }] },
  ]);
  expect(await shell(codeBlocks('docs/existing-jobs.md', 'sh')[1]!, service.url)).toMatchObject({
    status: 'SUCCESS',
  });
});

test('Apollo Client shows "as of", and misses no alert while the server restarts', async () => {
  const [{ asOf }, { watchAlerts }] = codeBlocks('docs/site.md', 'ts').slice(0, 2).map(evaluate);
  const clock = stillClock('2026-03-02T12:00:00Z');
  const folder = project({
    feed: job(`external: true, public: 'statistics', freshness: { staleAfter: '1h' }`),
  });
  const settings = { clock: clock.now, digest: false } as const;
  const first = await startService(folder, settings);
  expect(await asOf(first.url, 'feed')).toBe('No data yet');
  await first.ping('feed');
  clock.advance('1h');
  expect(await asOf(first.url, 'feed')).toMatch(/^As of [23] March 2026 \(out of date\)$/);

  Object.assign(globalThis, { WebSocket });
  const warnings = jest.spyOn(console, 'warn').mockImplementation(() => {});
  const heard: string[] = [];
  const stopWatching = watchAlerts(first.url, TOKENS.viewer, ({ id, kind }: any) =>
    heard.push(`${id} ${kind}`),
  );
  whenDone(stopWatching);
  await until(() => heard.length === 1);
  await first.stop();
  const elsewhere = await startService(folder, settings);
  await elsewhere.ping('feed');
  clock.advance('1h');
  await startService(folder, { ...settings, port: Number(new URL(first.url).port) });
  await until(() => heard.length >= 3);
  expect(heard).toEqual(['1 STALE', '2 RECOVERED', '3 STALE']);
  expect(warnings).toHaveBeenCalledWith(expect.stringContaining('No alerts for now'));
});
