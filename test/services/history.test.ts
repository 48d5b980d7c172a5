import { Job } from '../../src/history/entities/job';
import { historyContract } from '../cluster/history-contract';
import { instancesContract } from '../cluster/instances-contract';
import { addJob, open, signal } from '../cluster/stores';
import { job as jobFile, project } from '../support/project';
import { relayTo } from '../support/relay';
import { freshDatabase, servers, serviceSetting, type TestDatabase } from '../support/servers';
import { startService } from '../support/service';

describe.each(servers)('$name', (server) => {
  const newStore = async () => (await freshDatabase(server)).url;
  describe('the history', () => historyContract(newStore));
  describe('two instances', () => instancesContract(newStore));

  describe('the connection', () => {
    let database: TestDatabase;
    beforeAll(async () => {
      database = await freshDatabase(server);
      await addJob(await open(database.url), 'job');
    }, 120_000);
    beforeEach(() => database.query('update freshet_jobs set losses = 0'));
    const losses = async () =>
      Number((await database.query('select losses from freshet_jobs'))[0].losses);
    const changed = (parts: Partial<URL>) => Object.assign(new URL(database.url), parts).href;

    test("time is the server's, whatever this machine's clock says", async () => {
      const before = Date.now();
      const skewed = jest.spyOn(Date, 'now').mockReturnValue(before + 600_000);
      const history = await open(database.url).finally(() => skewed.mockRestore());
      expect(Math.abs(history.now() - before)).toBeLessThan(60_000);
    });

    test('a job that was read earlier is as it stands once it is locked', async () => {
      const history = await open(database.url);
      await database.query('update freshet_jobs set held_until = 1');
      const job = await history.transaction(async (tx) => {
        await tx.em.findOne(Job, 'job');
        await database.query('update freshet_jobs set held_until = null');
        return tx.lockJob('job');
      });
      expect(job?.backOffUntil).toBeNull();
    });

    test('an instance frozen in many transactions holds a lock for less than a lease', async () => {
      const leaseMs = 6000;
      const [frozen, healthy] = [
        await open(database.url, { leaseMs }),
        await open(database.url, { leaseMs }),
      ];
      const relay = await relayTo(database.url);
      const behindRelay = await open(relay.url, { leaseMs });
      const [locked, thawed] = [signal(), signal()];
      const holding = frozen.withJob('job', async (_, job) => {
        job.losses += 100;
        locked.give();
        await thawed.given;
        if (job.losses === 100) return;
        throw new Error('It was tried again, on what the other had written.');
      });
      await locked.given;
      const since = performance.now();
      const queued = Array.from({ length: 5 }, signal);
      for (const { give } of queued) {
        void behindRelay.transaction((tx) => (give(), tx.lockJob('job'))).catch(() => undefined);
      }
      await Promise.all(queued.map(({ given }) => given));
      await healthy.readClock();
      relay.fallSilent();

      await healthy.withJob('job', (_, job) => void job.losses++);
      expect(performance.now() - since).toBeLessThan(leaseMs);
      thawed.give();
      await expect(holding).rejects.toThrow(/tried again|history store failed/);
      expect(await losses()).toBe(1);
    });

    test('an instance with the same jobs starts while their rows are locked', async () => {
      const { url, query } = await freshDatabase(server);
      const folder = project({ same: jobFile('run() {}') });
      await (await startService(folder, { databaseUrl: url })).stop();
      await query('begin; select name from freshet_jobs for update');
      const service = await startService(folder, { databaseUrl: url });
      await query('rollback');
      expect(await service.run('same')).toMatchObject({ status: 'SUCCESS' });
    });

    test('work whose connection ends before the commit is done again, once', async () => {
      const relay = await relayTo(database.url);
      const history = await open(relay.url);
      let tries = 0;
      await history.withJob('job', async (tx, job) => {
        job.losses++;
        await tx.em.flush();
        job.problemLevel++;
        if (++tries === 1) relay.cut();
      });
      expect([tries, await losses()]).toEqual([2, 1]);
    });

    test('work whose commit got no answer is not done again', async () => {
      const relay = await relayTo(database.url);
      const history = await open(relay.url);
      void relay.loseCommitAnswer(async () => (await losses()) > 0);
      const work = history.withJob('job', (_, job) => void job.losses++);
      await expect(work).rejects.toThrow('The history store failed');
      expect(await losses()).toBe(1);
    });

    test.each([
      [{ password: 'wrong' }, /authentication failed|Check the user and password/],
      [{ pathname: 'freshet_missing' }, /Create the database first|does not exist|login/],
    ])('%j is refused with the likely fix', async (parts, words) => {
      await expect(open(changed(parts))).rejects.toThrow(words);
    });

    if (server.kind === 'mysql') {
      test('a migration that was cut short is completed', async () => {
        await database.query('delete from freshet_migrations; drop table freshet_job_actions');
        await open(database.url);
        expect(await database.query('select * from freshet_job_actions')).toEqual([]);
      });
    }

    // PgBouncer is set up without TLS.
    if (server.name === 'pgbouncer') return;
    const overTls = (authority: string) =>
      changed({
        hostname: 'localhost',
        search: `sslrootcert=${serviceSetting('FRESHET_TEST_TLS')}/${authority}.pem`,
      });

    test('TLS is used, checked, and given up on when it falls silent', async () => {
      await expect(open(overTls('other-ca'))).rejects.toThrow(/certificate.*Check sslmode/);
      const relay = await relayTo(overTls('ca'));
      const history = await open(relay.url, { leaseMs: 3000 });
      const [row] = await history.read((em) =>
        em.execute<any[]>(
          server.kind === 'postgres'
            ? 'select cipher as "Value" from pg_stat_ssl where pid = pg_backend_pid()'
            : "show session status like 'Ssl_cipher'",
        ),
      );
      expect(row.Value).toMatch(/AES|CHACHA/);
      relay.fallSilent();
      await expect(history.readClock()).rejects.toThrow(/no answer in 4s.*server is up/);
      relay.comeBack();
      await history.readClock();
    });
  });
});
