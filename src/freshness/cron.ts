// Reads a cron expression as Vixie cron and Quartz do. cron-parser finds the times, but it refuses
// some common spellings and has a rule of its own for the two day fields. So the fields are first
// rewritten in a plain form, from which both the slots and their description in words are made.
import { CronExpressionParser } from 'cron-parser';
import { DAY } from '../job/duration';

export interface Cron {
  /** Five fields, or six with the seconds first. */
  fields: string[];
  /** Whether a day must fit both day fields. Otherwise it is enough to fit one. */
  needsBothDays: boolean;
}

interface FieldRange {
  min: number;
  max: number;
  names?: string[];
}

const MONTHS = 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ');
const HOURS: FieldRange = { min: 0, max: 23 };
const WEEKDAY: FieldRange = { min: 0, max: 7, names: 'SUN MON TUE WED THU FRI SAT'.split(' ') };
const RANGES: FieldRange[] = [
  { min: 0, max: 59 },
  { min: 0, max: 59 },
  HOURS,
  { min: 1, max: 31 },
  { min: 1, max: 12, names: MONTHS },
  WEEKDAY,
];

const SHORTHANDS = new Map([
  ['@YEARLY', '0 0 1 1 *'],
  ['@ANNUALLY', '0 0 1 1 *'],
  ['@MONTHLY', '0 0 1 * *'],
  ['@WEEKLY', '0 0 * * 0'],
  ['@WEEKDAYS', '0 0 * * 1-5'],
  ['@WEEKENDS', '0 0 * * 0,6'],
  ['@DAILY', '0 0 * * *'],
  ['@MIDNIGHT', '0 0 * * *'],
  ['@HOURLY', '0 * * * *'],
  ['@MINUTELY', '* * * * *'],
  ['@SECONDLY', '* * * * * *'],
]);

// After 28 years, dates fall on the same weekdays again.
const LONGEST_SEARCH_MS = 28 * 366 * DAY;

export function readCron(expression: string): Cron {
  const text = expression.trim().toUpperCase();
  const written = (SHORTHANDS.get(text) ?? text).split(/\s+/);
  if (written.length === 7) throw new Error("Quartz's seventh field, the year, is not supported");
  if (written.length < 5 || written.length > 6) throw new Error('it needs five or six fields');
  const [day = '', , weekday = ''] = written.slice(-3);
  // H is drawn anew at each reading, so instances would disagree.
  if (/(^|[\s,])H/.test(text)) throw new Error('it uses H, which is not supported: name the time');
  if (/W|L-/.test(day)) throw new Error(`Quartz's ${day} is not supported`);

  const ranges = RANGES.slice(-written.length);
  const fields = written.map((field, at) => plainField(field, ranges[at]!));
  const restrictsBoth = fields.at(-3) !== '*' && fields.at(-1) !== '*';
  return { fields, needsBothDays: restrictsBoth && (day[0] === '*' || weekday[0] === '*') };
}

/** The field as it was written if that is plain already, and otherwise a list of its values. */
function plainField(field: string, range: FieldRange): string {
  if (['?', '*/1'].includes(field)) return '*';
  // In Quartz, the last day of the week.
  if (field === 'L' && range === WEEKDAY) return 'SAT';
  const items = field.split(',').map((item) => itemOf(item, range));
  // `L`, `#` and mistakes are left to cron-parser.
  if (field === '*' || !items.every((item) => item !== undefined)) return field;
  const values = items.flatMap((item) => item.values);
  const distinct = [...new Set(values)].sort((a, b) => a - b);
  const isPlain = distinct.length === values.length && items.every((item) => item.isPlain);
  return isPlain ? field : distinct.join(',');
}

function itemOf(
  item: string,
  range: FieldRange,
): { values: number[]; isPlain: boolean } | undefined {
  const { min, max, names = [] } = range;
  const [, from = '', to, step] = /^(\*|\w+)(?:-(\w+))?(?:\/([1-9]\d*))?$/.exec(item) ?? [];
  const valueOf = (word: string): number =>
    /^\d+$/.test(word) ? Number(word) : names.includes(word) ? names.indexOf(word) + min : NaN;
  const first = from === '*' ? min : valueOf(from);
  const last = to !== undefined ? valueOf(to) : from === '*' || step ? max : first;
  if (![first, last].every((value) => value >= min && value <= max)) return undefined;

  // A range may run past the end and start again, as FRI-MON does. Sunday is both 0 and 7.
  const cycle = range === WEEKDAY ? 7 : max - min + 1;
  const end = last < first ? last + cycle : last;
  const values: number[] = [];
  for (let value = first; value <= end; value += Number(step ?? 1)) {
    values.push(((value - min) % cycle) + min);
  }
  // Words such as "every 90 minutes" or "every 5 months" would promise a pace that cron doesn't keep.
  const isEvenStep = step === undefined || (names.length === 0 && values.length > 1);
  return { values, isPlain: first <= last && isEvenStep };
}

/** Gives the first time after another at which the fields match, on a clock with no zone. */
export function matchesOf({ fields, needsBothDays }: Cron): (after: number) => number {
  if (!needsBothDays) return stepper(fields);
  const [byDay, byWeekday] = [stepper(fields.with(-1, '*')), stepper(fields.with(-3, '*'))];
  return (after) => {
    for (let time = byDay(after); time < after + LONGEST_SEARCH_MS;) {
      const fitting = byWeekday(time - 1);
      if (fitting === time) return time;
      time = byDay(fitting - 1);
    }
    throw new Error('no day fits both of its day fields');
  };
}

function stepper(fields: string[]): (after: number) => number {
  const cron = CronExpressionParser.parse(fields.join(' '), { tz: 'UTC' });
  return (after) => {
    cron.reset(new Date(after));
    return cron.next().getTime();
  };
}

export function isForEveryHour({ fields }: Cron): boolean {
  const items = (fields.at(-4) ?? '').split(',');
  return items.flatMap((item) => itemOf(item, HOURS)?.values ?? []).length === 24;
}
