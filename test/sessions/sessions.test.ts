import fc from 'fast-check';
import { sessions } from '../../src';
import { targetProblems } from '../../src/job/validation/target';
import { isoTime, timeOf } from '../../src/sync/targets/sessions/iso-time';
import { anyOrder } from './any-order';
import { sessionsContract } from './contract';
import { charges, events, newSqlite, RULE } from './harness';

sessionsContract(newSqlite);
anyOrder(newSqlite, 40);

test('states match whatever their case or spacing, and a rule that never matches says so', async () => {
  const { feed, spans } = await charges(newSqlite);
  const source = events('OFF@0 On@1 off@2').map((event) => ({ ...event, s: ` ${event.s}` }));
  const run = await feed(source, { active: ['charging'] });
  expect(run.reason).toBe('No session yet: of 3 events, none has an active state (charging).');
  await feed([]);
  expect(await spans()).toEqual(['1-2']);
});

test.each([
  ['another key', { key: ['id', 's'] }, /kept by \(id text\).*drop the tables/],
  ['another zone', { time: { from: 'at', timezone: 'Asia/Seoul' } }, /could be kept twice/],
])('%s than that of the kept events is refused', async (_, options, message) => {
  const { feed } = await charges(newSqlite);
  await feed(events('on@1'));
  await expect(feed(events('on@1'), options)).rejects.toThrow(message);
});

test('a table that is not of sessions, or has lost its events, is left alone', async () => {
  const { feed, sql } = await charges(newSqlite);
  await feed(events('on@1'));
  await sql('DROP TABLE freshet_events_charges');
  await expect(feed(events('off@2'))).rejects.toThrow('are gone');
  await sql('DROP TABLE charges');
  await sql('CREATE TABLE charges (id TEXT)');
  await expect(feed(events('off@2'))).rejects.toThrow('was not made for sessions');
});

test('a source that lacks a column fails, and names those that it has', async () => {
  const { feed } = await charges(newSqlite, { state: 'status' });
  const run = await feed(events('on@1'));
  expect(run).toMatchObject({
    status: 'FAILED',
    reason: expect.stringMatching(/"status".*id, at, s/),
  });
});

test.each([
  [{ idle: ['on'] }, "target.idle: 'on' is also in active"],
  [{ active: 'on' }, 'target.active: must be a list of states'],
  [{ maxGap: 'long' }, 'target.maxGap: "long" is not a duration'],
  [{ time: { from: 'at', format: 'YYYYMMDD' } }, 'target.time.format:'],
  [{ exclude: [{ from: 'March' }] }, 'must be a date, or a time with its zone'],
  [{ exclude: [{ from: '2032-01-02', to: '2032-01-01' }] }, 'must end after it starts'],
  [{ key: 'tag' }, "target.key: the name 'tag' is taken"],
  [{ carry: { Events: { take: 'sum' } } }, "target.carry: the name 'Events' is taken"],
  [{ carry: { v: { take: 'sum', type: 'text' } } }, "target.carry.v: 'sum' needs the type"],
  [{ carry: { v: { take: 'last', format: 'yyyy' } } }, 'target.carry.v.format: has no effect'],
  [{ timeout: '1h' }, "unknown option 'timeout'"],
])('the options %j are refused', (options, message) => {
  const target = sessions('charges', { ...RULE, ...(options as object) });
  expect(targetProblems({ target })).toEqual([expect.stringContaining(message)]);
});

test('times are read and spelled as Date does it, in every year', () => {
  const years = { min: new Date('0001-01-01'), max: new Date('9999-12-30'), noInvalidDate: true };
  const property = fc.property(fc.date(years), fc.nat(86_400_000), (date, later) => {
    for (const time of [date.getTime(), date.getTime() + later]) {
      const iso = new Date(time).toISOString();
      expect([timeOf(iso), isoTime(time)]).toEqual([time, iso]);
    }
  });
  fc.assert(property, { seed: 6 });
});

describe('a state that the job does not name', () => {
  /** Twenty devices report each state in turn, a minute apart. */
  const polls = (from: number, states: string) =>
    Array.from({ length: 20 }, (_, id) =>
      events(
        states.replace(/\w+/g, (state, at) => `${state}@${from + at}`),
        `d${id}`,
      ),
    ).flat();

  test('is not fresh where it has replaced a known one, until the job names it', async () => {
    const { feed, spans } = await charges(newSqlite);
    await feed(polls(0, 'off on off'));
    const renamed = await feed(polls(100, 'busy off'));
    expect(renamed.status).toBe('INCOMPLETE');
    expect(renamed.reason).toMatch(/"on" has not come since .* add "busy" to `active`/);
    expect((await feed([])).status).toBe('INCOMPLETE');
    expect((await feed([], { active: ['on', 'busy'] })).status).toBe('SUCCESS');
    expect(await spans()).toHaveLength(40);
  });

  test('is found within one file too, and `force` accepts it', async () => {
    const { feed } = await charges(newSqlite);
    const all = [...polls(0, 'off on off'), ...polls(100, 'on free')];
    expect((await feed(all)).reason).toContain('add "free" to `idle`');
    await feed(all, {}, { task: { force: true } });
    expect((await feed(all)).status).toBe('SUCCESS');
  });

  test('is fine beside the known ones, when it is rare, and when it has always come', async () => {
    const { feed } = await charges(newSqlite);
    const statuses = [];
    for (const rows of [
      polls(0, 'fault off on off'),
      polls(100, 'fault fault'),
      polls(200, 'reserved on off'),
      events('odd@300 odd@301'),
    ])
      statuses.push((await feed(rows)).status);
    expect(new Set(statuses)).toEqual(new Set(['SUCCESS']));
  });
});
