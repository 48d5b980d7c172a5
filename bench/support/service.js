const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { Agent, request } = require('node:http');
const { createInterface } = require('node:readline');
const { text } = require('node:stream/consumers');
const { setTimeout: sleep } = require('node:timers/promises');
const { median } = require('../frame/measure');
const { CLI } = require('./project');

const TOKEN = 'bench-admin-token';
const agent = new Agent({ keepAlive: true });

/** A server in a process of its own, which prints its URL when it is ready. */
class Service {
  static async start(args, options, atEnd) {
    const child = spawn(process.execPath, args, {
      ...options,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const exited = once(child, 'exit');
    const service = Object.assign(new Service(), {
      pid: child.pid,
      stop: () => (child.kill(), exited),
    });
    atEnd(service.stop);
    service.url = await new Promise((resolve, reject) => {
      createInterface({ input: child.stdout }).on('line', (line) => {
        const url = /ready at (http:\/\/[\d.:]+)/.exec(line)?.[1];
        if (url) resolve(url);
      });
      exited.then(() => reject(new Error(`${args[0]} ended before it was ready.`)));
    });
    return service;
  }

  async send(path, body, headers = { authorization: `Bearer ${TOKEN}` }) {
    const options = {
      agent,
      method: body ? 'POST' : 'GET',
      headers: { ...headers, 'content-type': 'application/json' },
    };
    const asked = request(this.url + path, options).end(JSON.stringify(body));
    const [response] = await once(asked, 'response').catch((error) => {
      // The server closes an idle connection, which a bench that was writing its input has not seen.
      if (asked.reusedSocket && error.code === 'ECONNRESET') return [];
      throw error;
    });
    if (!response) return this.send(path, body, headers);
    const reply = await text(response);
    if (response.statusCode !== 200)
      throw new Error(`${path} gave ${response.statusCode}: ${reply}`);
    return reply;
  }

  async query(query, headers) {
    const { data, errors } = JSON.parse(await this.send('/graphql', { query }, headers));
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  }

  async trigger(job) {
    const mutation = `mutation { triggerSync(job: "${job}") { run { id } userErrors { message } } }`;
    const { run, userErrors } = (await this.query(mutation)).triggerSync;
    if (!run) throw new Error(`${job} was not started: ${userErrors[0].message}`);
    return run.id;
  }

  /** The run, which must succeed. Asked for seldom, so that the asking is not what is measured. */
  async succeeded(id) {
    for (;;) {
      await sleep(200);
      const { syncRun } = await this.query(
        `{ syncRun(id: ${id}) { status reason finishedAt counts { inserted updated deleted } log { message } } }`,
      );
      if (syncRun.status === 'SUCCESS') return syncRun;
      if (syncRun.finishedAt)
        throw new Error(`Run ${id} ended ${syncRun.status}: ${syncRun.reason}`);
    }
  }
}

function startFreshet({ folder, env }, atEnd) {
  const variables = { ...env, FRESHET_PORT: '0', FRESHET_ADMIN_TOKEN: TOKEN };
  return Service.start([CLI, 'start'], { cwd: folder, env: variables }, atEnd);
}

const jobText = (options) =>
  `import { defineJob } from 'freshet';\nexport default defineJob({ ${options} });`;

/** The median of `count` samples, taken one after another. */
async function medianOf(count, sample) {
  const samples = [];
  while (samples.length < count) samples.push(await sample());
  return median(samples);
}

const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

module.exports = { TOKEN, Service, jobText, medianOf, percentile, startFreshet };
