const { mkdirSync, rmSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { timed } = require('../frame/process');

const CLI = join(__dirname, '../..', require('../../package.json').bin.freshet);

/** A Freshet project in a folder of its own, with default settings but for `variables`. */
class Project {
  constructor(folder, variables = {}) {
    this.folder = folder;
    this.dataFile = join(folder, '.freshet/data.db');
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('FRESHET_'));
    this.env = { ...Object.fromEntries(inherited), ...variables };
    mkdirSync(join(folder, 'jobs'), { recursive: true });
  }

  writeJob(name, text) {
    writeFileSync(join(this.folder, 'jobs', `${name}.ts`), text);
  }

  /** Removes the history and the data, so that the next run is the project's first. */
  reset() {
    rmSync(join(this.folder, '.freshet'), { recursive: true, force: true });
  }

  /** Times the whole process of `freshet run`, which must succeed. */
  run(job) {
    return this.command('run', job);
  }

  /** The same for any command that makes a run. */
  async command(...args) {
    const options = { cwd: this.folder, env: this.env };
    const sample = await timed(process.execPath, [CLI, ...args, '--json'], options);
    const { id, status, counts } = JSON.parse(sample.stdout);
    if (status !== 'SUCCESS') throw new Error(`freshet ${args.join(' ')} gave ${sample.stdout}`);
    return { ...sample, id, counts };
  }
}

module.exports = { CLI, Project };
