// The recipe for quotas in docs/apis.md, in real processes whose clock is moved on a day at a time.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, HOUR } from '../../src/job/duration';
import { startProcess } from '../support/command';
import { httpServer } from '../support/http-server';
import { project } from '../support/project';
import { until } from '../support/until';
import { records } from '../sync/apis/read';
import { recipe } from '../sync/apis/recipe';

const [PAGES, CALLS_A_DAY, KILLED_AT] = [25, 10, 15];
const QUOTA_USED_UP = `<OpenAPI_ServiceResponse><cmmMsgHeader><errMsg>SERVICE ERROR</errMsg>
  <returnAuthMsg>LIMITED_NUMBER_OF_SERVICE_REQUESTS_EXCEEDS_ERROR</returnAuthMsg>
  <returnReasonCode>22</returnReasonCode></cmmMsgHeader></OpenAPI_ServiceResponse>`;

test("a pass of three days' quota ends by itself, through a kill and a restart", async () => {
  let skew = 0;
  const callsByDay = new Map<number, number>();
  const answered: number[] = [];
  let hangs = false;
  const { url } = await httpServer(({ query: { pageNo, numOfRows } }) => {
    const day = Math.floor((Date.now() + skew + 9 * HOUR) / DAY);
    if (callsByDay.set(day, (callsByDay.get(day) ?? 0) + 1).get(day)! > CALLS_A_DAY)
      return QUOTA_USED_UP;
    if (+pageNo === KILLED_AT && !hangs) return void (hangs = true);
    answered.push(+pageNo);
    const item = records(PAGES * 10).splice((+pageNo - 1) * +numOfRows, +numOfRows);
    const body = { totalCount: PAGES * 10, items: { item } };
    return { response: { header: { resultCode: '00' }, body } };
  });

  const folder = project({ pharmacies: recipe('Quotas', url) });
  const setClock = (iso: string) =>
    writeFileSync(join(folder, 'skew'), String((skew = Date.parse(iso) - Date.now())));
  const start = () =>
    startProcess(folder, {
      NODE_OPTIONS: `--require ${join(__dirname, '../cluster/skewed-clock.cjs')}`,
      CLOCK_SKEW_FILE: join(folder, 'skew'),
      FRESHET_LEASE: '3s',
    });
  const parked = async () =>
    (await server.query('{ jobs { parked { done total until } } }')).jobs[0].parked;

  setClock('2026-03-03T12:00+09:00');
  let server = await start();
  await server.trigger('pharmacies');
  expect(await until(parked)).toEqual({ done: 100, total: 250, until: '2026-03-03T15:01:00.000Z' });
  expect(await server.alerts()).toEqual([]);

  setClock('2026-03-04T00:01+09:00');
  await until(() => hangs);
  server.child.kill('SIGKILL');
  await server.exited;
  server = await start();
  await until(async () => (await parked())?.done === 190);
  server.child.kill('SIGTERM');
  await server.exited;

  setClock('2026-03-05T00:01+09:00');
  server = await start();
  const last = await until(async () =>
    (await server.runs('pharmacies')).find(({ status }) => status === 'SUCCESS'),
  );
  expect(last.counts).toMatchObject({ read: 250, inserted: 250 });
  expect(answered).toEqual(records(PAGES).map(({ id }) => id));
  expect(await server.freshness('pharmacies')).toMatchObject({
    state: 'FRESH',
    lastSuccessAt: expect.stringMatching(/^2026-03-03T03:00/),
  });
  expect(await parked()).toBeNull();
});
