// Dates in a column that names no format. Only what can be read in one way is read.
import { clockTime, type ClockTime, type TimeParts } from './clock-time';
import { InvalidValue } from './value';

const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const LONGEST = 80;

export const ISO_8601 =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(Z|[-+]\d\d(?::?\d\d)?)?)?$/;
const COMPACT =
  /^((?:19|20)\d\d)(\d\d)(\d\d)(?:[T ]?(\d\d)(\d\d)(\d\d)(?:\.(\d+))?(Z|[-+]\d{4})?)?$/;

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const DATES = [
  /^(?<year>\d{4})(?<mark>[-/.]) ?(?<month>\d\d?)\k<mark> ?(?<day>\d\d?)\.?/,
  /^(?<year>\d{4}) ?[년年] ?(?<month>\d\d?) ?[월月] ?(?<day>\d\d?) ?[일日]/,
  /^(?<first>\d\d?)(?<mark>[-/.]) ?(?<second>\d\d?)\k<mark> ?(?<year>\d{4})/,
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?<name>[a-z]{3,9})\.?,?[-/ ]?(?<year>\d{4})/i,
  /^(?<name>[a-z]{3,9})\.?[-/ ](?<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(?<year>\d{4})/i,
  /^(?<year>\d{4})[-/ ](?<name>[a-z]{3,9})[-/ ](?<day>\d\d?)/i,
];
const TIME =
  /^(?:T|,? (?:at )?)(?:(?<before>오전|오후) )?(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d{1,9}))?)?(?: ?(?<after>[ap])\.?m\.?)?(?: ?(?<offset>Z|UTC|GMT|(?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?))?$/i;

const UNKNOWN = new InvalidValue(
  "Not a date in a spelling that can be read in only one way. Set the column's `format`, such as 'dd/MM/yy HH:mm' or 'X' for Unix seconds; if it stands for no value, list it in `nulls`.",
);

export function readAnySpelling(text: string): ClockTime | InvalidValue {
  const [whole, year, month, day, hour, minute, second, fraction, offset] =
    ISO_8601.exec(text) ?? COMPACT.exec(text) ?? [];
  if (whole) return clockTime({ year, month, day, hour, minute, second, fraction, offset });
  if (text.length > LONGEST) return UNKNOWN;

  const spelling = text.normalize('NFKC').replace(/\s+/g, ' ').replace(WEEKDAY, '');
  for (const pattern of DATES) {
    const match = pattern.exec(spelling);
    if (!match?.groups) continue;
    const time = timeParts(spelling.slice(match[0].length));
    if (!time) return UNKNOWN;
    const date = dateParts(match.groups);
    return date instanceof InvalidValue ? date : clockTime({ ...date, ...time });
  }
  return UNKNOWN;
}

function dateParts(groups: Record<string, string | undefined>): TimeParts | InvalidValue {
  const { year, month, day, name, first, second, mark } = groups;
  if (name) {
    const index = MONTHS.findIndex((full) => full.startsWith(name.toLowerCase()));
    return index < 0 ? UNKNOWN : { year, month: String(index + 1), day };
  }
  if (!first) return { year, month, day };
  if (Number(second) > 12) return { year, month: first, day: second };
  if (Number(first) > 12 || Number(first) === Number(second)) {
    return { year, month: second, day: first };
  }
  return new InvalidValue(
    `The day or the month could come first. Set the column's \`format\`, such as 'dd${mark}MM${mark}yyyy' or 'MM${mark}dd${mark}yyyy'.`,
  );
}

function timeParts(text: string): TimeParts | undefined {
  if (text === '') return {};
  const groups = TIME.exec(text)?.groups;
  const half = groups?.before ?? groups?.after?.toLowerCase();
  if (!groups || !half) return groups;
  if (Number(groups.hour) > 12) return undefined;
  const hour = (Number(groups.hour) % 12) + (half === 'p' || half === '오후' ? 12 : 0);
  return { ...groups, hour: String(hour) };
}
