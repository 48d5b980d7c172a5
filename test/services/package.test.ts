// Installs the package as its users do, so it needs git and an npm registry. It does so under this
// Node and under those in FRESHET_TEST_NODES. Nothing is compiled: on Node 20, better-sqlite3's
// install script is handed this checkout's binary, and later Nodes must do without a compiler.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Client, TOKENS } from '../support/client';
import { ROOT } from '../support/docs';
import { temporaryFolder, writeFiles } from '../support/files';
import { until, whenDone } from '../support/until';

jest.setTimeout(900_000);

const [prebuilds, repository, packed] = [temporaryFolder(), temporaryFolder(), temporaryFolder()];
const inherited = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^FRESHET_/.test(name))),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};

const others = process.env.FRESHET_TEST_NODES?.split(delimiter).filter(Boolean) ?? [];
const nodes = [process.execPath, ...others].map((path) => {
  const major = parseInt(execFileSync(path, ['-p', 'process.versions.node']).toString());
  const driver =
    major < 22
      ? { npm_config_better_sqlite3_local_prebuilds: prebuilds }
      : {
          npm_config_build_from_source: 'better-sqlite3',
          npm_config_nodedir: dirname(dirname(path)),
          CC: 'false',
          CXX: 'false',
        };
  const PATH = `${dirname(path)}${delimiter}${process.env.PATH}`;
  return { major, isThisOne: path === process.execPath, env: { ...inherited, ...driver, PATH } };
});

const shell =
  (env: NodeJS.ProcessEnv) =>
  async (cwd: string, file: string, ...args: string[]) => {
    const { stdout } = await promisify(execFile)(file, args, { cwd, env }).catch((error) => {
      throw new Error(error.message + error.stdout);
    });
    return stdout;
  };
const sh = shell(inherited);

async function packDriver() {
  const manifest = require.resolve('better-sqlite3/package.json');
  const { version } = JSON.parse(readFileSync(manifest, 'utf8'));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  const binary = 'build/Release/better_sqlite3.node';
  await sh(dirname(manifest), 'tar', '-czf', join(prebuilds, name), binary);
}

let tarball: string;
beforeAll(async () => {
  if (nodes[0]!.major < 22) await packDriver();

  // The working tree as a clean clone would have it.
  const listed = await sh(
    ROOT,
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  );
  for (const file of listed.split('\0').filter((file) => file && existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  const git = (...args: string[]) =>
    sh(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args);
  await git('init', '-q');
  await git('add', '.');
  await git('commit', '-qm', 'All of it');

  symlinkSync(join(ROOT, 'node_modules'), join(repository, 'node_modules'));
  await sh(repository, 'npm', 'pack', '--pack-destination', packed);
  tarball = join(packed, readdirSync(packed)[0]!);
});

const USE = `runJob('jobs/planets.ts').then((run) =>
  console.log(run.rows.length, typeof createFreshet, typeof defineJob));`;
const IMPORTS = `import { defineJob } from 'freshet';
import { createFreshet } from 'freshet/server';
import { runJob } from 'freshet/testing';
`;
const USERS = {
  'use.mjs': IMPORTS + USE,
  'use.cjs': IMPORTS.replace(/import (.*) from (.*);/g, 'const $1 = require($2);') + USE,
  'use.mts': IMPORTS + USE,
  'use.cts': IMPORTS + USE,
};

// From git it is built anew, which takes minutes, so only the first and the last Node do that.
const installs = [
  ...nodes.map((node) => ({ ...node, from: 'a tarball', type: 'commonjs' })),
  ...nodes
    .filter((_, at) => at === 0 || at === nodes.length - 1)
    .map((node) => ({ ...node, from: 'a git URL', type: 'module' })),
];

test.each(installs)('on Node $major, from $from, it syncs and serves', async (install) => {
  const { major, isThisOne, env, from, type } = install;
  const sh = shell(env);
  const folder = temporaryFolder({ 'package.json': JSON.stringify({ type, private: true }) });
  const source =
    from === 'a git URL'
      ? [`git+file://${repository}`]
      : [tarball, `--ignore-scripts=${major >= 22}`];
  await sh(folder, 'npm', 'install', ...source, '@types/node@20');
  const freshet = join(folder, 'node_modules/.bin/freshet');
  await sh(folder, freshet, 'init');

  const server = spawn(freshet, ['start'], {
    cwd: folder,
    env: { ...env, FRESHET_PORT: '0', FRESHET_ADMIN_TOKEN: TOKENS.admin },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  whenDone(() => server.kill('SIGKILL'));
  let log = '';
  server.stdout.on('data', (text) => (log += text));
  const client = new Client(await until(() => /ready at (http[^,]+)/.exec(log)?.[1]));
  expect(await client.endedRuns('planets', 1)).toMatchObject([
    { status: 'SUCCESS', counts: { inserted: 8 } },
  ]);

  writeFiles(folder, USERS);
  for (const user of ['use.mjs', 'use.cjs']) {
    expect(await sh(folder, 'node', user)).toBe('8 function function\n');
  }
  // Without skipLibCheck, so that a declaration which needs a missing package fails.
  const tsc = [require.resolve('typescript/bin/tsc'), '--noEmit', '--strict', '--lib', 'es2023'];
  const resolution =
    type === 'module' ? ['--module', 'nodenext'] : ['--module', 'commonjs', '--target', 'es2022'];
  const files = ['use.mts', 'use.cts', 'jobs/planets.ts', 'freshet.config.ts'];
  if (isThisOne) await sh(folder, 'node', ...tsc, ...resolution, ...files);

  const page = await (await fetch(client.url)).text();
  const script = await fetch(`${client.url}/${/assets\/[\w.-]+\.js/.exec(page)?.[0]}`);
  expect(script.headers.get('content-type')).toContain('javascript');
  await script.arrayBuffer();
  server.kill('SIGTERM');
  expect(await once(server, 'exit')).toEqual([0, null]);
  expect(await sh(folder, freshet, 'run', 'planets')).toContain('SUCCESS');
});
