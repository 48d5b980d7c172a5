import fc from 'fast-check';
import { DateTime } from 'luxon';
import { scheduleInWords } from '../../src/cli/schedule-words';
import { dueSlots } from '../../src/freshness/due-slots';
import { scheduleProblem, slotsOf } from '../../src/freshness/schedule';
import { DAY, HOUR, MINUTE } from '../../src/job/duration';

const SEED = { seed: 20260302, numRuns: 60 };

function slots(schedule: string, timezone: string, from: string, count: number, except?: string[]) {
  const next = slotsOf({ schedule, timezone, except, anchorAt: 0 });
  let time = DateTime.fromISO(from, { zone: timezone }).toMillis();
  return Array.from({ length: count }, () => {
    time = next(time);
    return DateTime.fromMillis(time, { zone: timezone }).toFormat('MM-dd HH:mmZ');
  });
}

test('clocks go forward over a slot: it runs once that day, and the other slots are untouched', () => {
  expect(slots('0 3,15 * * *', 'Europe/Riga', '2026-03-28T12:00', 4)).toEqual([
    '03-28 15:00+2',
    '03-29 04:00+3',
    '03-29 15:00+3',
    '03-30 03:00+3',
  ]);
});

test('clocks go back across a slot: it runs once that day, and the other slots are untouched', () => {
  expect(slots('0 3,15 * * *', 'Europe/Riga', '2026-10-24T16:00', 3)).toEqual([
    '10-25 03:00+3',
    '10-25 15:00+2',
    '10-26 03:00+2',
  ]);
});

test('asked from inside the repeated hour, it does not give that slot again', () => {
  expect(slots('30 1 * * *', 'America/New_York', '2026-11-01T01:10-05:00', 1)).toEqual([
    '11-02 01:30-5',
  ]);
});

test('an hourly job keeps its pace through both changes', () => {
  expect(slots('0 * * * *', 'America/New_York', '2026-11-01T00:30', 3)).toEqual([
    '11-01 01:00-4',
    '11-01 01:00-5',
    '11-01 02:00-5',
  ]);
  expect(slots('0 * * * *', 'America/New_York', '2026-03-08T00:30', 3)).toEqual([
    '03-08 01:00-5',
    '03-08 03:00-4',
    '03-08 04:00-4',
  ]);
});

test.each([
  ['0 9 * * 7', ['03-08 09:00+9']],
  ['0 9 * * MON-FRI', ['03-09 09:00+9']],
  ['0 9 29 2 *', ['02-29 09:00+9']],
  ['@monthly', ['04-01 00:00+9']],
])('%s is read as cron reads it', (schedule, expected) => {
  expect(slots(schedule, 'Asia/Seoul', '2026-03-06T10:00', 1)).toEqual(expected);
});

// The first of March 2026 is a Sunday.
test.each([
  ['0 0 */1 * MON', [2, 9, 16], 'only on Monday'],
  ['0 0 */2 * MON', [9, 23, 13], 'every 2 days in a month, only on Monday'],
  [
    '0 0 3 * */2',
    [3, 3, 3],
    'on day 3 of the month, only on Sunday, Tuesday, Thursday, and Saturday',
  ],
  ['0 0 3,5 * MON', [2, 3, 5], 'on day 3 and 5 of the month, and on Monday'],
  ['0 0 * * SAT-SUN', [7, 8, 14], 'only on Sunday and Saturday'],
  [
    '0 0 * * mon-sun',
    [2, 3, 4],
    'Sunday, Monday, Tuesday, Wednesday, Thursday, Friday, and Saturday',
  ],
  ['0 0 * * FRI-MON', [2, 6, 7], 'only on Sunday, Monday, Friday, and Saturday'],
  ['0 0 * * 0,7', [8, 15, 22], 'only on Sunday'],
  ['0 0 * * 3/2', [4, 6, 8], 'only on Sunday, Wednesday, and Friday'],
  ['0 0 0 ? * L', [7, 14, 21], 'only on Saturday'],
  ['0 0 30-2 * *', [2, 30, 31], 'on day 1, 2, 30, and 31 of the month'],
  ['0 */36 * * *', [2, 3, 4], 'At 00:00, every day'],
  ['@midnight', [2, 3, 4], 'At 00:00, every day'],
])('%s runs on the days %j, and says so', (schedule, days, words) => {
  const found = slots(schedule, 'UTC', '2026-03-01T12:00', 3);
  expect(found.map((slot) => Number(slot.slice(3, 5)))).toEqual(days);
  expect(scheduleInWords({ schedule } as any)).toContain(`${words} (UTC)`);
});

test("dates in `except` have no slot, by the job's own calendar", () => {
  expect(slots('0 1 * * *', 'Asia/Seoul', '2027-02-07T12:00', 2, ['2027-02-09'])).toEqual([
    '02-08 01:00+9',
    '02-10 01:00+9',
  ]);
});

test('a daily or monthly slot is where the calendar puts it, wherever the question starts', () => {
  const changes = [
    ['America/New_York', '2026-03-08T07:00Z'],
    ['America/New_York', '2026-11-01T06:00Z'],
    ['Australia/Lord_Howe', '2026-04-04T15:00Z'],
    ['America/Santiago', '2026-09-06T04:00Z'],
  ] as const;
  const question = fc.record({
    change: fc.constantFrom(...changes),
    hour: fc.integer({ min: 0, max: 4 }),
    minute: fc.constantFrom(0, 15, 45),
    monthly: fc.boolean(),
    shift: fc.oneof(fc.integer({ min: -180, max: 180 }), fc.integer({ min: -40_000, max: 3000 })),
  });
  fc.assert(
    fc.property(question, ({ change: [zone, at], hour, minute, monthly, shift }) => {
      const after = Date.parse(at) + shift * MINUTE;
      const { day } = DateTime.fromISO(at, { zone });
      const expected = Array.from({ length: 40 }, (_, days) =>
        DateTime.utc(1970).plus(after + (days - 1) * DAY),
      )
        .filter((date) => !monthly || date.day === day)
        .map((date) =>
          DateTime.fromObject(
            { year: date.year, month: date.month, day: date.day, hour, minute },
            { zone },
          ),
        )
        .map((slot) => Math.min(...slot.getPossibleOffsets().map((reading) => reading.toMillis())))
        .find((slot) => slot > after);
      const schedule = `${minute} ${hour} ${monthly ? day : '*'} * *`;
      expect(slotsOf({ schedule, timezone: zone, anchorAt: 0 })(after)).toBe(expected);
    }),
    SEED,
  );
});

test('the due slots are those that stepping through the schedule finds', () => {
  const schedule = fc.constantFrom('7m', '1h', '*/20 9-17 * * MON-FRI', '0 3 * * *');
  fc.assert(
    fc.property(schedule, fc.integer({ min: 0, max: 3 * DAY }), (schedule, downtime) => {
      const spec = { schedule, anchorAt: 123 };
      const next = slotsOf(spec);
      const all = [next(Date.parse('2026-03-06T00:00Z'))];
      const now = all[0]! + downtime;
      while (next(all.at(-1)!) <= now) all.push(next(all.at(-1)!));
      expect(dueSlots(spec, all[0]!, now)).toEqual({
        latest: all.at(-1),
        next: next(now),
        missed: all[1] && { first: all[0], last: all.at(-2), count: all.length - 1, exact: true },
      });
    }),
    SEED,
  );
});

test('a year of slots, one a second, is not stepped through', () => {
  const { latest, missed } = dueSlots({ schedule: '* * * * * *', anchorAt: 0 }, HOUR, 365 * DAY);
  expect(latest).toBe(365 * DAY);
  expect(missed).toMatchObject({ last: latest - 1000, exact: false });
});

test.each([
  ['10', 'five cron fields'],
  ['every day', 'five cron fields'],
  ['0 25 * * *', 'expected range 0-23'],
  ['0 0 31 2 *', 'is not a schedule'],
  ['H 3 * * *', 'uses H'],
  ['0 0 0 15W * ?', "Quartz's 15W is not supported"],
  ['0 0 0 LW * ?', "Quartz's LW is not supported"],
  ['0 0 0 L-2 * ?', "Quartz's L-2 is not supported"],
  ['0 0 0 1 1 ? 2030', 'the year, is not supported'],
  ['0 0 */40 * MON#2', 'no day fits'],
  ['@reboot', 'five cron fields'],
  ['5ms', 'the shortest interval'],
])('the schedule %j is refused', (schedule, words) => {
  expect(scheduleProblem(schedule)).toContain(words);
});
