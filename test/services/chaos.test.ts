import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runChaos, type ChaosOptions } from '../chaos/chaos';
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

/** A run of a copy of the package with one piece of code taken out. It ends at the first breach. */
async function findingsWithout(file: string, code: string, kinds: ChaosOptions['kinds']) {
  const product = temporaryFolder();
  for (const name of ['dist', 'package.json', 'schema.graphql']) {
    cpSync(join(ROOT, name), join(product, name), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(product, 'node_modules'));
  const path = join(product, 'dist/src', file);
  const whole = readFileSync(path, 'utf8');
  expect(whole).toContain(code);
  writeFileSync(path, whole.replace(code, code.startsWith('if') ? 'if (false)' : ''));

  const store = servers[0]!.name;
  const { findings, logs } = await runChaos({ store, faults: 200, seed: 1, kinds, product });
  rmSync(logs, { recursive: true, force: true });
  return findings;
}

test('the checker fails a product without the fence', async () => {
  const check = 'if (Number(standing) !== this.claim.fence)';
  const findings = await findingsWithout('sync/stores/server/fence.js', check, ['SIGSTOP']);
  expect(findings['no row was written under an old fence']).not.toEqual([]);
  expect(findings['no slot ran twice']).toEqual([]);
});

test('the checker fails a product that claims a slot without the lock', async () => {
  const findings = await findingsWithout('history/transaction.js', 'lockMode, ', ['SIGSTOP']);
  expect(findings['no slot ran twice']).not.toEqual([]);
});
