import { types } from 'node:util';
import type { Column } from '../../job/targets/column';
import { messageOf } from '../../support/errors';
import { readBytes } from './bytes';
import { dateReader, timestampReader } from './dates';
import { PrintedDouble } from './exact-number';
import { jsonText } from './json-text';
import { ALREADY_ROUNDED, decimalReader, integerReader, numberReader } from './numbers';
import { loadJsonFormat } from './on-demand';
import { CellError, InvalidValue, type SourceHints, type ValueReader } from './value';

const BOOLEANS = new Map<string, number>([
  ...['true', 't', 'yes', 'y', 'on', '1'].map((word) => [word, 1] as const),
  ...['false', 'f', 'no', 'n', 'off', '0'].map((word) => [word, 0] as const),
]);

const NOT_A_BOOLEAN = new InvalidValue(
  'Not true or false, yes or no, 1 or 0. Map other words in `transform`, or list them in `nulls`.',
);
const CELL_ERROR = new InvalidValue(
  'The cell holds an error, or a formula with no saved result. Mend the workbook, or list it in `nulls`.',
);
const BROKEN_TEXT = new InvalidValue('The text holds half of a character (a lone surrogate).');
const NOT_TEXT = new InvalidValue('Not text. Turn it into a string in `transform`.');
const BYTES_AS_TEXT = new InvalidValue("Not text. Use type 'bytes', or decode it in `transform`.");

/** Turns a source's values into what a column stores. Make one for each column of each run. */
export function valueReader(column: Column, hints: SourceHints = {}): ValueReader {
  const read = typeReader(column, hints);
  const nulls = column.nulls?.length ? new Set(column.nulls.map((text) => text.trim())) : undefined;
  const keepsSpaces = (column.type ?? 'text') === 'text';
  const empty = column.type === 'bytes' && hints.hasNulls ? '' : null;
  return (value) => {
    if (typeof value === 'string') {
      if (nulls?.has(value.trim())) return null;
      const text = keepsSpaces ? value : value.trim();
      return text === '' ? empty : read(text);
    }
    if (value instanceof PrintedDouble && column.type !== 'decimal') value = value.valueOf();
    if (value == null || (typeof value === 'number' && nulls?.has(String(value)))) return null;
    if (value instanceof CellError) return nulls?.has(value.code) ? null : CELL_ERROR;
    return read(value);
  };
}

function typeReader(column: Column, hints: SourceHints): ValueReader {
  switch (column.type ?? 'text') {
    case 'text':
      return readText;
    case 'integer':
      return integerReader(column.decimal, hints);
    case 'number':
      return numberReader(column.decimal, hints);
    case 'decimal':
      return decimalReader(column.decimal, hints);
    case 'bytes':
      return readBytes;
    case 'boolean':
      return readBoolean;
    case 'date':
      return dateReader(column);
    case 'timestamp':
      return timestampReader(column, hints);
    case 'json':
      return jsonReader();
  }
}

function readText(value: unknown): string | InvalidValue {
  if (typeof value === 'string') return value.isWellFormed() ? value : BROKEN_TEXT;
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return ALREADY_ROUNDED;
  if (types.isDate(value)) return Number.isNaN(value.getTime()) ? NOT_TEXT : value.toISOString();
  if (ArrayBuffer.isView(value)) return BYTES_AS_TEXT;
  const text = jsonText(value);
  // Such as a URL, whose JSON is a string.
  return typeof text === 'string' && text.startsWith('"') ? (JSON.parse(text) as string) : text;
}

function readBoolean(value: unknown): number | InvalidValue {
  const known = typeof value === 'string' ? BOOLEANS.get(value) : undefined;
  if (known !== undefined) return known;
  if (!['string', 'boolean', 'number', 'bigint'].includes(typeof value)) return NOT_A_BOOLEAN;
  return BOOLEANS.get(String(value).toLowerCase()) ?? NOT_A_BOOLEAN;
}

function jsonReader(): ValueReader {
  const { parseJson } = loadJsonFormat();
  return (value) => {
    if (typeof value !== 'string') return jsonText(value);
    try {
      return jsonText(parseJson(value));
    } catch (error) {
      return new InvalidValue(`Not JSON: ${messageOf(error)}`);
    }
  };
}
