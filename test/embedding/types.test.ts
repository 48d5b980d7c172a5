import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { codeBlocks, exampleFiles, linkPackages } from '../support/docs';
import { temporaryFolder } from '../support/files';
import { job } from '../support/project';

const source = `source: csv('a.csv')`;
const into = (options: string) => `${source}, target: table('t', { ${options} })`;
const COLUMNS = `columns: { id: {}, name: {} }`;

const RIGHT = [
  into(`key: 'anything'`),
  `transform: (row, { reject }) => row.id ?? reject('no id'), ${into(`key: ['id', 'name'], ${COLUMNS}`)}`,
  `async run({ log, since }) { log(since); return { processed: 1 }; }`,
  `schedule: '1d', external: true`,
];
const WRONG = [
  [`shedule: '1h', run() {}`, "Did you mean to write 'schedule'?"],
  [`freshness: { staleAftr: '1h' }, run() {}`, "Did you mean to write 'staleAfter'?"],
  [into(`key: 'nam', ${COLUMNS}`), `Did you mean '"name"'?`],
  [into(`key: ['id', 'city'], ${COLUMNS}`), `'"city"' is not assignable`],
  [into(`key: 'id', timeColumn: 'at', ${COLUMNS}`), `'"at"' is not assignable`],
  [into(`key: 'id', mode: 'miror'`), `Did you mean '"mirror"'?`],
  [into(`key: 'id', columns: { id: { type: 'int' } }`), `'"int"' is not assignable`],
  [
    `source: csv('a', { encodng: 'x' }), target: { write() {} }`,
    "Did you mean to write 'encoding'?",
  ],
  [source, "Property 'target' is missing"],
  [`external: true, retries: 2`, "'retries' does not exist in type 'ExternalJob'"],
];

const schema = (shape: string) => `import { z } from 'zod';
  import { optionsOf } from './node_modules/freshet/dist/src/job/validation/options';
  optionsOf<{ mode?: 'a' | 'b'; names: readonly string[] }>()({ ${shape} });`;
const [MODE, NAMES] = [`mode: z.enum(['a', 'b']).optional()`, 'names: z.array(z.string())'];
const UNTIED = [
  [MODE, "'names' is missing"],
  [`${MODE}, ${NAMES}, more: z.string()`, 'its type has no such option'],
  [`mode: z.enum(['a']).optional(), ${NAMES}`, 'take different values'],
  [`mode: z.string().optional(), ${NAMES}`, 'take different values'],
  [`mode: z.enum(['a', 'b']), ${NAMES}`, 'take different values'],
  [`${MODE}, ${NAMES}.optional()`, 'take different values'],
];

let errors: string[];
beforeAll(async () => {
  const files = {
    ...Object.fromEntries(RIGHT.map((options, at) => [`right${at}.ts`, job(options)])),
    ...Object.fromEntries(WRONG.map(([options], at) => [`wrong${at}.ts`, job(options!)])),
    ...Object.fromEntries(UNTIED.map(([shape], at) => [`wrong-schema${at}.ts`, schema(shape!)])),
    'right-schema.ts': schema(`${MODE}, ${NAMES}`),
    'right-manual.ts': exampleFiles('docs/jobs.md')['jobs/shops.ts']!,
    // The recipe that needs generated types is compiled in site.test.ts.
    ...Object.fromEntries(
      codeBlocks('docs/site.md', 'ts')
        .filter((code) => code !== exampleFiles('docs/site.md')['src/centres.ts'])
        .map((code, at) => [`right-site${at}.mts`, code]),
    ),
  };
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'node16',
    lib: ['es2023', 'dom'],
    types: [],
    skipLibCheck: true,
  };
  const folder = temporaryFolder({
    ...files,
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  linkPackages(folder, '@apollo', 'graphql-ws', 'zod');
  const tsc = [require.resolve('typescript/bin/tsc')];
  const { stdout } = await promisify(execFile)(process.execPath, tsc, { cwd: folder }).catch(
    (failed) => failed,
  );
  errors = stdout.split(/^(?=\S)/m);
});

test("right jobs compile, and so does the manual's code for a site", () => {
  expect(errors.filter((error) => !error.startsWith('wrong'))).toEqual([]);
});

test.each(WRONG.map((entry, at) => [...entry, at]))('%s fails with: %s', (_, words, at) => {
  const own = errors.filter((error) => error.startsWith(`wrong${at}.ts`));
  expect(own).toEqual([expect.stringContaining(words as string)]);
  expect(own[0]!.trim().split('\n').length).toBeLessThanOrEqual(4);
});

test.each(UNTIED.map((entry, at) => [...entry, at]))(
  'the schema %s fails with: %s',
  (_, words, at) => {
    const own = errors.filter((error) => error.startsWith(`wrong-schema${at}.ts`));
    expect(own).toEqual([expect.stringContaining(words as string)]);
  },
);
