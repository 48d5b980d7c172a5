import { spawn, type ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createWriteStream, writeFileSync, type WriteStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { within } from '../../src/support/timers';
import { LEASE_MS } from './plan';

export const TOKEN = 'chaos-admin';
const PRELOADED = ['../cluster/skewed-clock.cjs', 'witness.cjs'];
const PATIENCE_MS = 120_000;

/** One `freshet start`, started again whenever it ends, as a supervisor would. */
export class Instance {
  url = '';
  /** Each time that it ended unasked, or didn't end well when asked. */
  readonly misbehaviour: string[] = [];
  private readonly steps = new EventEmitter();
  private child?: ChildProcess;
  private readonly log: WriteStream;
  private readonly skewFile: string;

  constructor(
    private readonly name: string,
    private readonly setup: { product: string; folder: string; databaseUrl: string },
  ) {
    this.log = createWriteStream(join(setup.folder, `${name}.log`));
    this.skewFile = join(setup.folder, `${name}.skew`);
    this.skew(0);
  }

  get isUp() {
    return this.child !== undefined;
  }

  /** A start fails while the database is away. */
  async start() {
    const giveUpAt = performance.now() + PATIENCE_MS;
    while (!(await within(PATIENCE_MS, this.launch()))) {
      if (performance.now() > giveUpAt) throw new Error(`${this.name} doesn't start: see its log.`);
      await sleep(500);
    }
  }

  /** True as soon as one of its runs is at this step, and false if none comes to it in time. */
  reaches(step: string, milliseconds: number) {
    return once(this.steps, step, { signal: AbortSignal.timeout(milliseconds) }).then(
      () => true,
      () => false,
    );
  }

  skew(milliseconds: number) {
    writeFileSync(this.skewFile, String(Math.round(milliseconds)));
  }

  async freeze(milliseconds: number) {
    const { child } = this;
    this.signal('SIGSTOP');
    await sleep(milliseconds);
    if (child === this.child) this.signal('SIGCONT');
  }

  async end(signal: 'SIGKILL' | 'SIGTERM') {
    const { child } = this;
    if (!child) return;
    const exited = once(child, 'exit');
    this.signal(signal);
    this.child = undefined;
    const result = await within(PATIENCE_MS, exited);
    child.kill('SIGKILL');
    if (signal === 'SIGTERM' && result?.[0] !== 0) {
      this.misbehaviour.push(`${this.name} answered SIGTERM with ${result ?? 'no exit'}`);
    }
  }

  private signal(signal: NodeJS.Signals) {
    this.log.write(`${new Date().toISOString()} ${signal}\n`);
    this.child?.kill(signal);
  }

  private launch() {
    const { product, folder, databaseUrl } = this.setup;
    const preloads = PRELOADED.flatMap((file) => ['--require', join(__dirname, file)]);
    const command = [...preloads, join(product, 'dist/src/cli/main.js'), 'start'];
    const env = {
      FRESHET_DATABASE_URL: databaseUrl,
      FRESHET_LEASE: `${LEASE_MS}ms`,
      FRESHET_PORT: '0',
      FRESHET_ADMIN_TOKEN: TOKEN,
      CLOCK_SKEW_FILE: this.skewFile,
    };
    // Detached, or the system hangs up on a frozen one when the shell that started the run exits.
    const options = { cwd: folder, env, detached: true };
    const child = (this.child = spawn(process.execPath, command, options));
    const kill = () => child.kill('SIGKILL');
    process.on('exit', kill);
    createInterface({ input: child.stderr }).on('line', (line) => {
      if (line.startsWith('step ')) this.steps.emit(line.slice(5));
      else this.log.write(`${line}\n`);
    });
    return new Promise<boolean>((resolve) => {
      let ready = false;
      createInterface({ input: child.stdout }).on('line', (line) => {
        this.log.write(`${line}\n`);
        const url = /ready at (http:\/\/[^\s,]+)/.exec(line)?.[1];
        if (!url) return;
        this.url = url;
        resolve((ready = true));
      });
      child.on('exit', (code, signal) => {
        process.off('exit', kill);
        resolve(false);
        if (this.child !== child) return;
        this.child = undefined;
        if (ready) this.misbehaviour.push(`${this.name} ended by itself with ${code ?? signal}`);
      });
    });
  }
}
