import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runChaos } from '../chaos/chaos';
import type { Fault } from '../chaos/plan';
import { temporaryFolder } from '../support/files';
import { servers } from '../support/servers';

jest.setTimeout(600_000);

const ROOT = join(__dirname, '../..');

test.each(servers.filter(({ name }) => name === 'postgres' || name === 'mariadb'))(
  'every promise holds through twenty faults on $name',
  async ({ name }) => {
    const { findings, figures } = await runChaos({ store: name, faults: 20, seed: 1 });
    expect(Object.entries(findings).filter(([, breaches]) => breaches.length > 0)).toEqual([]);
    expect(figures['rows written']).toBeGreaterThan(0);
  },
);

/** A run of a copy of the package with one piece of code replaced. It ends at the first breach. */
async function findingsWithout(
  file: string,
  code: string,
  replacement: string,
  alike: Partial<Fault> = { kind: 'SIGSTOP' },
) {
  const product = temporaryFolder();
  for (const name of ['dist', 'package.json', 'schema.graphql']) {
    cpSync(join(ROOT, name), join(product, name), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(product, 'node_modules'));
  const path = join(product, 'dist/src', file);
  const whole = readFileSync(path, 'utf8');
  expect(whole).toContain(code);
  writeFileSync(path, whole.replace(code, replacement));

  const store = servers[0]!.name;
  const { findings, logs } = await runChaos({
    store,
    faults: 2000,
    checkEveryMs: 2000,
    seed: 1,
    alike,
    product,
  });
  rmSync(logs, { recursive: true, force: true });
  return findings;
}

test('the checker fails a product without the fence', async () => {
  const check = 'if ((await this.standingFence()) !== fence)';
  const findings = await findingsWithout('data/stores/job-store.js', check, 'if (false)', {
    // Between two chunks, and for long enough that a successor starts.
    kind: 'SIGSTOP',
    step: 'STAGING',
    size: 1,
  });
  expect(findings['nothing was written under an old fence']).not.toEqual([]);
  expect(findings['no slot ran twice']).toEqual([]);
});

test('the checker fails a product that claims a slot without the lock', async () => {
  const findings = await findingsWithout('history/transaction.js', 'lockMode, ', '');
  expect(findings['no slot ran twice']).not.toEqual([]);
});

test('the checker fails a product that commits a release piece by piece', async () => {
  const findings = await findingsWithout(
    'data/stores/sql.js',
    'RELEASE SAVEPOINT freshet',
    'COMMIT; BEGIN',
    // A freeze could first break the fence, whose lock such a commit also lets go of.
    { kind: 'skew' },
  );
  expect(findings['no reader saw a mixture of releases']).not.toEqual([]);
});
