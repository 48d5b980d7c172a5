import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { preset } from '@graphql-codegen/client-preset';
import { codegen } from '@graphql-codegen/core';
import { buildSchema, parse, validate } from 'graphql';
import ts from 'typescript';
import { command } from '../support/command';
import { codeBlocks, exampleFiles, linkPackages } from '../support/docs';
import { evaluate } from '../support/evaluate';
import { project } from '../support/project';
import { startService } from '../support/service';

const files = exampleFiles('docs/site.md');
const site = files['src/centres.ts']!;
const CENTRES = Array.from({ length: 30 }, (_, id) => ({
  ...{ id, name: `${id % 10 ? 'Sunny' : '햇살'} ${id}`, region: id < 25 ? 'Seoul' : 'Busan' },
  ...{ capacity: id, lat: 37.5 + id / 100, lon: 127, programs: [{ no: 1, title: `Art ${id}` }] },
}));
const folder = project({}, { ...files, 'jobs/centres.json': JSON.stringify(CENTRES) });
const read = (path: string) => readFileSync(join(folder, path), 'utf8');

/** What `graphql-codegen` does with the recipe's config. Its own loaders need a newer Node. */
async function generate(source: string) {
  const { schema, generates } = evaluate(files['codegen.ts']!).default;
  const [[baseOutputDir, { config }]] = Object.entries<any>(generates) as [[string, any]];
  const documents = [...source.matchAll(/graphql\(`(.*?)`\)/gs)].map(([, rawSDL]) => ({
    ...{ rawSDL, document: parse(rawSDL!), location: 'src/centres.ts' },
  }));
  const outputs = await preset.buildGeneratesSection({
    ...{ baseOutputDir, config, documents, presetConfig: {}, plugins: [], pluginMap: {} },
    ...{ schema: parse(read(schema)), schemaAst: buildSchema(read(schema)) },
  });
  for (const output of outputs) {
    const text = await codegen(output);
    mkdirSync(dirname(join(folder, output.filename)), { recursive: true });
    writeFileSync(join(folder, output.filename), text);
  }
}

beforeAll(async () => {
  linkPackages(folder, '@apollo', '@graphql-typed-document-node', 'graphql', 'rxjs');
  writeFileSync(
    join(folder, 'schema.graphql'),
    (await command(folder, ['schema', '--public'])).stdout,
  );
  await generate(site);
});

test('the list, the search, the map and the detail page work, and a misspelt field fails the type check', async () => {
  const misspelt = join(folder, 'src/misspelt.ts');
  writeFileSync(
    misspelt,
    site
      .replace('centres.nodes[0]', 'centres.nodes[0]?.nmae')
      .replace('{ eq: region }', '{ eq: 7 }'),
  );
  const program = ts.createProgram([join(folder, 'src/centres.ts'), misspelt], {
    ...{ strict: true, skipLibCheck: true, types: [], outDir: join(folder, 'built') },
    target: ts.ScriptTarget.ES2022,
    ...{ module: ts.ModuleKind.Node20, moduleResolution: ts.ModuleResolutionKind.Node16 },
  });
  const problemsIn = (path: string) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(path))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '));
  expect(problemsIn(join(folder, 'src/centres.ts'))).toEqual([]);
  expect(problemsIn(misspelt)).toEqual(
    expect.arrayContaining([
      expect.stringContaining("'number' is not assignable to type"),
      expect.stringContaining("Property 'nmae' does not exist"),
    ]),
  );
  program.emit();

  const service = await startService(folder);
  await service.run('centres');
  const centres = jest.requireActual(join(folder, 'built/centres.js')).centresAt(service.url);
  const first = await centres.list({ region: 'Seoul' });
  expect(first).toMatchObject({
    stale: false,
    totalCount: 25,
    groups: [{ value: 'Seoul', count: 25 }],
  });
  const ids = ({ nodes }: any) => nodes.map(({ id }: any) => id);
  expect(ids(await centres.list({ region: 'Seoul', after: first.pageInfo.endCursor }))).toEqual([
    4, 3, 2, 1, 0,
  ]);
  expect(ids(await centres.list({ search: '햇살' }))).toEqual([20, 10, 0]);
  expect(ids({ nodes: await centres.map(37.551, 127) })).toEqual([5, 6, 4]);
  expect(await centres.detail(7)).toMatchObject({
    name: 'Sunny 7',
    programs: [{ no: 1, title: 'Art 7' }],
  });
});

test('a misspelt field in a query fails the generator', async () => {
  await expect(generate(site.replace(/^ +capacity$/m, 'nmae'))).rejects.toThrow(
    'Cannot query field "nmae"',
  );
});

test("the queries of docs/site.md fit this project's schema", () => {
  const schema = buildSchema(read('schema.graphql'));
  const queries = codeBlocks('docs/site.md', 'graphql');
  expect(queries.map((query) => validate(schema, parse(query)))).toEqual([[], []]);
});
