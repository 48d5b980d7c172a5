// Dates in a column that names its `format`, in Luxon's letters.
import { MINUTE } from '../../job/duration';
import { clockTime, type ClockParser, type TimeParts } from './clock-time';
import { ISO_8601, readAnySpelling } from './date-spellings';
import { loadLuxon } from './on-demand';
import { InvalidValue } from './value';

const NUMERIC_PARTS: Record<string, keyof TimeParts> = {
  yyyy: 'year',
  ...{ M: 'month', MM: 'month', d: 'day', dd: 'day' },
  ...{ H: 'hour', HH: 'hour', mm: 'minute', ss: 'second' },
};

export function formatParser(format: string): ClockParser {
  const invalid = new InvalidValue(`Doesn't match the column's \`format\`, '${format}'.`);
  const parse =
    unixParser(format, invalid) ?? numericParser(format, invalid) ?? luxonParser(format, invalid);
  if (/^y+\W*d/.test(format)) return parse;
  // A workbook's date cells arrive as ISO 8601, whatever they look like on the screen.
  return (text) => {
    const time = parse(text);
    return time === invalid && ISO_8601.test(text) ? readAnySpelling(text) : time;
  };
}

function unixParser(format: string, invalid: InvalidValue): ClockParser | undefined {
  if (format !== 'X' && format !== 'x') return undefined;
  const unit = format === 'X' ? 1000 : 1;
  return (text) =>
    /^-?\d{1,15}(\.\d+)?$/.test(text)
      ? { shown: Math.round(Number(text) * unit), offset: 0 }
      : invalid;
}

/** Formats of digits alone are the usual ones, and one pattern reads them far faster than Luxon. */
function numericParser(format: string, invalid: InvalidValue): ClockParser | undefined {
  const tokens = format.match(/([a-z])\1*|[^a-z]/gi) ?? [];
  if (tokens.some((token) => /[a-z']/i.test(token) && !NUMERIC_PARTS[token])) return undefined;
  const pieces = tokens.map((token, index) => {
    const part = NUMERIC_PARTS[token];
    if (!part) return token === ' ' ? '\\s+' : token.replace(/[$()*+.?[\\\]^{|}]/, '\\$&');
    const touches = [tokens[index - 1], tokens[index + 1]].some((next = '') => NUMERIC_PARTS[next]);
    // Spreadsheets drop leading zeros, which is harmless where marks keep the parts apart.
    const digits = part === 'year' ? '4' : touches && token.length === 2 ? '2' : '1,2';
    return `(?<${part}>\\d{${digits}})`;
  });
  const pattern = new RegExp(`^${pieces.join('')}$`);
  return (text) => {
    const parts = pattern.exec(text)?.groups;
    return parts ? clockTime(parts) : invalid;
  };
}

function luxonParser(format: string, invalid: InvalidValue): ClockParser {
  const { DateTime } = loadLuxon();
  const options = { locale: 'en-US', zone: 'utc', setZone: true };
  const parser = DateTime.buildFormatParser(format, options);
  const namesZone = /[Zz]/.test(format.replace(/'[^']*'/g, ''));
  const endsInUtc = /'Z'$/.test(format);
  return (text) => {
    const time = DateTime.fromFormatParser(
      namesZone ? text.replace(/(?<=\d)Z$/, '+00:00') : text,
      parser,
      options,
    );
    if (!time.isValid) return invalid;
    const offset = time.offset * MINUTE;
    return { shown: time.toMillis() + offset, offset: namesZone || endsInUtc ? offset : undefined };
  };
}
