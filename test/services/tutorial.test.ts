import { exec } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../support/docs';
import { temporaryFolder } from '../support/files';

test('each step of the tutorial prints what it says', async () => {
  const tools = temporaryFolder({
    npx: `#!/bin/sh\nshift\nexec "${process.execPath}" "${ROOT}/dist/src/cli/main.js" "$@"\n`,
  });
  chmodSync(join(tools, 'npx'), 0o755);
  const options = { cwd: temporaryFolder(), env: { PATH: `${tools}:${process.env.PATH}` } };
  const page = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');
  const steps = [...page.matchAll(/^```sh\n(.*?)^```\n\n```text\n(.*?)\n```$/gms)];
  expect(steps).toHaveLength(page.split('```sh').length - 1);

  for (const [, script, shown] of steps) {
    // A run that is held exits with 1.
    const { stdout } = await promisify(exec)(`${script} true`, options);
    const pieces = shown!.split('…').map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    expect(stdout).toMatch(new RegExp(pieces.join('.*'), 's'));
  }
}, 180_000);
