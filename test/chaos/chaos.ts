import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectTo } from '../support/connect';
import { startOwnServer } from '../support/own-servers';
import {
  alertsToHear,
  changesAmiss,
  checkAll,
  checkSafety,
  figures,
  publishesToHear,
  rowsAmiss,
  type Findings,
} from './check';
import { Instance, TOKEN } from './instance';
import { INSTANCES, LEASE_MS, planFaults, type Fault, type FaultKind } from './plan';
import { Reader } from './reader';
import { Subscriber } from './subscriber';
import { COPY, LOG, SYNCS, Workload } from './workload';

const PATIENCE_MS = 300_000;
const MOST_SKEW_MS = 600_000;
const AIM_MS = 3000;
// The triggers make a publish take at least this long.
const PUBLISH_MS = 400;

export interface ChaosOptions {
  store: string;
  faults: number;
  seed: number;
  /** What all faults have in common, in place of the usual mix. */
  alike?: Partial<Fault>;
  /** The folder of the package under test. */
  product?: string;
  /** How often to look for a breach, which ends the faults. By default, less often in a long run. */
  checkEveryMs?: number;
  /** Ends the faults early. What happened until then is still checked. */
  signal?: AbortSignal;
  onFault?: (done: number) => void;
}

const isClean = (findings: Findings) => Object.values(findings).flat().length === 0;

async function comesTrue(ask: () => Promise<boolean>) {
  const giveUpAt = performance.now() + PATIENCE_MS;
  while (performance.now() < giveUpAt) {
    if (await ask().catch(() => false)) return true;
    await sleep(500);
  }
  return false;
}

/** A step fails while the database is away, and is left for the next time. */
async function repeat(milliseconds: number, signal: AbortSignal, step: () => unknown) {
  while (await sleep(milliseconds, true, { signal }).catch(() => false)) {
    await Promise.resolve(step()).catch(() => undefined);
  }
}

/** Runs instances on a server of their own under faults, and judges what they left. */
export async function runChaos(options: ChaosOptions) {
  const { seed, product = join(__dirname, '../..') } = options;
  const server = await startOwnServer(options.store);
  const database = connectTo(server.url);
  const folder = mkdtempSync(join(tmpdir(), 'freshet-chaos-'));
  const workload = new Workload(folder, database, seed);
  const instances = Array.from(
    { length: INSTANCES },
    (_, index) =>
      new Instance(`instance-${index + 1}`, { product, folder, databaseUrl: server.url }),
  );
  const [subscriber, site] = [new Subscriber('staleAlerts'), new Subscriber('published')];
  const reader = new Reader();
  const evidence = {
    database,
    folder,
    file: workload.file,
    heard: subscriber.heard,
    published: site.heard,
    reader,
    lastWrite: 0,
  };
  const [calm, over] = [new AbortController(), new AbortController()];
  options.signal?.addEventListener('abort', () => calm.abort());
  const faults: Partial<Record<FaultKind, number>> = {};
  const hits: Record<string, number> = {};
  let done = 0;
  let restarts = Promise.resolve();

  async function inflict(instance: Instance, { kind, step, afterMs, size }: Fault) {
    // These two don't take the instance down, so they fall in the peace before its next fault.
    await sleep(kind === 'skew' || kind === 'restart' ? afterMs / 4 : afterMs);
    if ((kind === 'SIGSTOP' || kind === 'SIGKILL') && (await instance.reaches(step, AIM_MS))) {
      if (step === 'PUBLISHING') await sleep(afterMs % PUBLISH_MS);
      hits[`${kind} while ${step}`] = (hits[`${kind} while ${step}`] ?? 0) + 1;
    }
    if (kind === 'skew') instance.skew((size * 2 - 1) * MOST_SKEW_MS);
    else if (kind === 'SIGSTOP') await instance.freeze(LEASE_MS * (1.05 + 2.5 * size ** 3));
    else if (kind === 'restart') {
      restarts = restarts.then(async () => {
        await server.stop();
        await sleep(size * LEASE_MS);
        await server.start();
      });
      restarts.catch(() => calm.abort());
    } else {
      await instance.end(kind);
      await instance.start();
    }
    faults[kind] = (faults[kind] ?? 0) + 1;
    done++;
    options.onFault?.(done);
  }

  async function lagging(jobs: string[], since: number) {
    const rows = await database.query(
      `select name from freshet_jobs where last_success_started_at > ${since}`,
    );
    return jobs.filter((job) => !rows.some(({ name }) => name === job));
  }

  /** Each job runs once more. One that lost runs in a row is held back, unless it is asked for. */
  async function settle(): Promise<string[]> {
    const since = Date.now();
    const held = `select name from freshet_jobs where held_until > ${since} and lease_run_id is null`;
    await comesTrue(async () => {
      for (const { name } of await database.query(held)) await trigger(instances[0]!, name);
      return (await lagging(workload.jobNames, since)).length === 0;
    });
    await comesTrue(
      async () => [...(await changesAmiss(evidence)), ...(await rowsAmiss(evidence))].length === 0,
    );
    const idle = (await lagging(workload.jobNames, since)).map((job) => `${job} never ran again`);
    for (const [{ heard }, owed] of [
      [subscriber, alertsToHear],
      [site, publishesToHear],
    ] as const) {
      const newest = (await owed(database)).at(-1) ?? 0;
      if (!(await comesTrue(async () => heard.includes(newest))))
        idle.push(`a subscriber never heard of ${newest}`);
    }
    return idle;
  }

  try {
    await workload.create();
    await Promise.all(instances.map((instance) => instance.start()));
    if (!(await comesTrue(async () => (await lagging([...SYNCS, COPY, LOG], 0)).length === 0))) {
      throw new Error(`The syncs don't run even without faults: see the logs in ${folder}.`);
    }
    await workload.audit();

    const startedAt = performance.now();
    const following = Promise.all([
      subscriber.follow(instances, over.signal),
      site.follow(instances, over.signal, (await publishesToHear(database))[0]),
      reader.watch(server.url, over.signal),
    ]);
    const background = Promise.all([
      repeat(20_000, calm.signal, () => workload.changeFile()),
      repeat(3000, calm.signal, () => workload.changeTable()),
      repeat(options.checkEveryMs ?? 5000 + options.faults * 20, calm.signal, async () => {
        if (!isClean(await checkSafety(evidence))) calm.abort();
      }),
    ]);
    const plan = planFaults(options.faults, seed, options.alike);
    const lanes = instances.map(async (instance, lane) => {
      for (const fault of plan[lane]!) if (!calm.signal.aborted) await inflict(instance, fault);
    });
    // Not before all have stopped, or one could start an instance that nobody ends.
    await Promise.allSettled(lanes.map((lane) => lane.catch(() => calm.abort())));
    await Promise.all(lanes);
    await restarts;
    calm.abort();
    await background;
    const seconds = Math.round((performance.now() - startedAt) / 1000);

    await comesTrue(async () => Boolean(await database.query('select 1')));
    evidence.lastWrite = Number(
      (await database.query('select max(position) as n from audit'))[0].n,
    );
    const canSettle = instances.every(({ isUp }) => isUp) && isClean(await checkSafety(evidence));
    const unsettled = canSettle ? await settle() : ['not tried, after what was broken'];
    over.abort();
    await following;
    await Promise.all(instances.map((instance) => instance.end('SIGTERM')));
    const findings: Findings = {
      ...(await checkAll(evidence)),
      'all went on after the faults': unsettled,
      'no instance ended unasked or badly': instances.flatMap(({ misbehaviour }) => misbehaviour),
    };
    const passed = isClean(findings);
    const counts = { ...(await figures(evidence)), connections: subscriber.connections, ...hits };
    if (passed) rmSync(folder, { recursive: true });
    return { passed, findings, faults, seconds, figures: counts, logs: folder };
  } finally {
    [calm, over].forEach((controller) => controller.abort());
    await Promise.all(instances.map((instance) => instance.end('SIGKILL')));
    await restarts.catch(() => undefined);
    await database.close().catch(() => undefined);
    await server.remove();
  }
}

async function trigger({ url }: Instance, job: string) {
  const response = await fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${TOKEN}` },
    body: JSON.stringify({ query: `mutation { triggerSync(job: "${job}") { run { id } } }` }),
  });
  await response.text();
}
