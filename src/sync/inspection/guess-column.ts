import type { SampledColumn } from '../../protocol/inspection';
import type { Column } from '../../job/targets/column';
import { DEFAULT_MAX_REJECTED_RATIO } from '../../job/define';
import { counted } from '../../support/words';
import { plainSpelling, provenMark, READS_BOTH_WAYS } from '../../data/columns/numeral';
import { valueReader } from '../../data/columns/reader';
import { CellError, InvalidValue, type StoredValue } from '../../data/columns/value';
import { ExactNumber, jsonNumber } from '../../data/columns/exact-number';
import { NO_VALUE } from '../formats/grid/words';
import { UNCALCULATED } from '../formats/workbook/workbook';

/** What a database's export writes for NULL. Unlike `NA`, it is never text. */
const DUMPED_NULL = '\\N';

export interface GuessedColumn {
  column: SampledColumn;
  /** The sample as it would be stored. Null where a row has no value, or none that fits. */
  stored: StoredValue[];
}

type Guess = Omit<Column, 'from'> & { note?: string };

/** Names of values that tell things apart, and are no amounts. */
export const IDENTIFIER =
  /(^|_)(id|uuid|guid|key|code|cd|no|nr|sku|isbn|ean|fips|serial)(_|$)|(번호|코드|아이디|番号|コード|编号|代码)$/;
const LABEL =
  /(^|_)(zip|zipcode|postcode|postal|plz|phone|tel|fax|version)(_|$)|^(?!.*_of_).*_number$/;
const NUMERAL = /^[-+]?\d[\d.,]*(e[-+]?\d+)?$/i;
const SPACED = /^-?[1-9]\d{0,2}([ ']\d{3})+([.,]\d+)?$/;
const DATE = /^\d{4}-\d\d-\d\d$/;
const INSTANT = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d{1,3}0*)?)?(Z|[-+]\d\d:?\d\d)$/;
const LIKE_A_DATE = /^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4})([T ].*)?$/;

/** A type only where every value has just that one reading, and loses nothing by it. */
export function guessColumn(
  name: string,
  from: string,
  values: unknown[],
  pointMayGroup: boolean,
): GuessedColumn {
  const absent = [...new Set(values.filter(isAbsent).map(String))];
  if (absent.includes(UNCALCULATED.code)) {
    throw new Error(
      `No job was written: the formulas in '${from}' were never calculated, so their rows would be rejected. Open the workbook in a spreadsheet, and save it again.`,
    );
  }
  const present = values.filter((value) => !isAbsent(value));
  const { note, ...found } = guessType(name, present, pointMayGroup);
  const asText = absent.length > 0 ? { nulls: absent } : {};
  const guess = { ...found, ...(asText.nulls && { nulls: [...(found.nulls ?? []), ...absent] }) };
  const typed = values.map(valueReader(guess, { pointMayGroup }));
  const fits = !typed.some((value) => value instanceof InvalidValue);
  const read = fits ? typed : values.map(valueReader(asText));
  const invalid = read.filter((value) => value instanceof InvalidValue);
  if (invalid.length > read.length * DEFAULT_MAX_REJECTED_RATIO) {
    throw new Error(
      `No job was written: no type takes ${counted(invalid.length, 'value')} of '${from}', so no run would count as fresh. ${invalid[0]?.reason}`,
    );
  }
  const stored = read.map((value) => (value instanceof InvalidValue ? null : value));
  return { column: { name, options: { from, ...(fits ? guess : asText) }, note }, stored };
}

const isAbsent = (value: unknown): boolean => value instanceof CellError || value === DUMPED_NULL;

function guessType(name: string, all: unknown[], pointMayGroup: boolean): Guess {
  const distinct = new Set(all.map(plain).filter((value) => value != null && value !== ''));
  const nulls = [...distinct].filter((value) => typeof value === 'string' && NO_VALUE.test(value));
  const values = [...distinct].filter((value) => !nulls.includes(value));
  if (values.length === 0) return {};
  if (values.every((value) => Buffer.isBuffer(value))) return { type: 'bytes' };
  if (values.some((value) => typeof value === 'object')) {
    const nested = [...distinct].every((value) => typeof value === 'object');
    return nested ? { type: 'json' } : {};
  }
  const guess = guessScalar(name, values, pointMayGroup);
  return guess.type && nulls.length > 0 ? { ...guess, nulls: nulls as string[] } : guess;
}

function plain(value: unknown): unknown {
  if (value instanceof ExactNumber) return String(value);
  return typeof value === 'string' ? value.trim() : value;
}

/** `1 340` and `1'340` have one reading, unlike `1,340`. */
function ungrouped(text: string): string {
  const plainly = plainSpelling(text);
  return SPACED.test(plainly)
    ? plainly.replace(/[ ']/g, '')
    : NUMERAL.test(plainly)
      ? plainly
      : text;
}

function guessScalar(name: string, values: unknown[], pointMayGroup: boolean): Guess {
  const texts = values.map((value) => ungrouped(String(value)));
  const every = (pattern: RegExp): boolean => texts.every((text) => pattern.test(text));
  if (every(/^(true|false)$/i)) return { type: 'boolean' };
  if (every(DATE)) return { type: 'date' };
  if (every(INSTANT)) return { type: 'timestamp' };
  if (every(LIKE_A_DATE)) return { note: 'to make it a time, give its format or timezone' };
  if (!every(NUMERAL)) return {};

  if (texts.some((text) => /^[-+]?0\d|^\+/.test(text))) return { note: 'leading zeros or signs' };
  if (IDENTIFIER.test(name) || LABEL.test(name)) return { note: 'named like an id' };
  if (texts.some((text) => /^-?\d{16,}$/.test(text))) return { note: 'too long for an amount' };
  if (every(/^-?\d+$/)) {
    const { length } = texts[0]!;
    const alike = texts.every((text) => text.length === length);
    const isCode = alike && (length >= 8 || (length >= 5 && texts.length >= 10));
    return isCode ? { note: 'all of one length, like ids or dates' } : { type: 'integer' };
  }
  // JSON has one way to write a number.
  if (values.every((value) => typeof value === 'number')) return { type: 'number' };
  return guessDecimals(texts, pointMayGroup);
}

function guessDecimals(texts: string[], pointMayGroup: boolean): Guess {
  const marks = new Set(texts.map(provenMark).filter((mark) => mark !== undefined));
  const [decimal] = marks;
  // Unless the file shows that it writes decimal commas, `1,2` is as likely a list.
  if (!decimal || marks.size > 1 || (decimal === ',' && !pointMayGroup)) {
    return { note: 'if these are numbers, give the type and the decimal mark' };
  }
  const grouping = decimal === '.' ? ',' : '.';
  const plainly = texts.map((text) => text.replaceAll(grouping, '').replace(',', '.'));
  const needsMark =
    decimal === ',' ||
    texts.some((text) => text.includes(',') || (pointMayGroup && READS_BOTH_WAYS.test(text)));
  const isLong = plainly.some((text) => typeof jsonNumber(text) !== 'number');
  const whole = plainly.every((text) => /^-?\d+$/.test(text));
  return { type: isLong ? 'decimal' : whole ? 'integer' : 'number', ...(needsMark && { decimal }) };
}
