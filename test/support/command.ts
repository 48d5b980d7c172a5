import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Client, TOKENS } from './client';
import { until, whenDone } from './until';

const CLI = join(__dirname, '../../dist/src/cli/main.js');

/** Starts the real command in a project folder. It is killed if it outlives the test. */
export function spawnCommand(
  folder: string,
  args: string[],
  variables: NodeJS.ProcessEnv = {},
  user = {},
) {
  // The machine's own certificates are slow to load, and no test reaches a host that needs them.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !name.startsWith('FRESHET_') && name !== 'NODE_EXTRA_CA_CERTS',
  );
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd: folder,
    ...user,
    env: { ...Object.fromEntries(inherited), ...variables },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr += text));
  const exited = once(child, 'close').then(([code]) => ({
    code: code as number | null,
    ...output,
  }));
  whenDone(() => (child.kill('SIGKILL'), exited));
  return { child, output, exited };
}

export const command = (folder: string, args: string[], variables?: NodeJS.ProcessEnv) =>
  spawnCommand(folder, args, variables).exited;

/** `freshet start` in a process of its own, once it is ready. */
export async function startProcess(folder: string, variables: NodeJS.ProcessEnv = {}, user = {}) {
  const started = spawnCommand(
    folder,
    ['start'],
    {
      FRESHET_PORT: '0',
      FRESHET_ADMIN_TOKEN: TOKENS.admin,
      FRESHET_VIEWER_TOKEN: TOKENS.viewer,
      FRESHET_PING_TOKEN: TOKENS.ping,
      ...variables,
    },
    user,
  );
  const url = await until(() => {
    if (started.child.exitCode !== null) throw new Error(JSON.stringify(started.output));
    return /ready at (http:\/\/[^\s,]+)/.exec(started.output.stdout)?.[1];
  });
  return Object.assign(new Client(url), started);
}
