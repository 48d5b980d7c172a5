const { mkdirSync, mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { dirname, join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { createFreshet } = require('../../dist/src/server');

const PATIENCE_MS = 120_000;

// One of these could point the service at somebody's real store.
for (const name of Object.keys(process.env)) if (name.startsWith('FRESHET_')) delete process.env[name];

function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

async function until(ask) {
  for (const end = performance.now() + PATIENCE_MS; performance.now() < end; await sleep(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`It never came true: ${ask}`);
}

/** Does the work beside the built service, on a temporary project with these files. */
async function withService(files, options, work) {
  const folder = mkdtempSync(join(tmpdir(), 'freshet-contract-'));
  writeFiles(folder, files);
  const home = join(folder, '.freshet');
  const places = { jobs: join(folder, 'jobs'), home, port: 0, loadTimeout: '1m' };
  const freshet = await createFreshet({ ...places, adminToken: 'admin', logLevel: 'silent', ...options });
  try {
    const url = await freshet.listen();
    await freshet.start();
    const ask = async (query) => {
      const headers = { authorization: 'Bearer admin', 'content-type': 'application/json' };
      const body = JSON.stringify({ query });
      const { data, errors } = await (await fetch(`${url}/graphql`, { method: 'POST', headers, body })).json();
      if (errors) throw new Error(JSON.stringify(errors));
      return data;
    };
    const ended = (id) =>
      until(async () => {
        const { syncRun } = await ask(`{ syncRun(id: ${id}) { status finishedAt } }`);
        return syncRun.finishedAt && syncRun.status;
      });
    const run = async (job) => {
      const { triggerSync } = await ask(`mutation { triggerSync(job: "${job}") { run { id } userErrors { message } } }`);
      if (!triggerSync.run) throw new Error(triggerSync.userErrors[0].message);
      return ended(triggerSync.run.id);
    };
    return await work({ url, folder, home, ask, run, ended, until, stop: freshet.stop });
  } finally {
    await freshet.stop();
    rmSync(folder, { recursive: true });
  }
}

module.exports = { withService, writeFiles };
