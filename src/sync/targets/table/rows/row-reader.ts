import type { Row } from '../../../../job/context';
import type { LocalZone } from '../../../../job/local-zone';
import type { CutLine } from '../../../formats/sieve';
import type { Batch } from '../../../sources/source';
import type { Rows } from '../../../pass/chunk';
import { findSourceName, looseName } from '../../../../data/columns/names';
import { valueReader } from '../../../../data/columns/reader';
import { InvalidValue, type StoredValue, type ValueReader } from '../../../../data/columns/value';
import type { StoredRow } from '../../../../data/stores/table';
import { findColumn } from '../../../../data/table/fixed-columns';
import { Hasher } from '../../../../support/hasher';
import { WORDS } from '../../../release/fingerprints/blocks';
import type { Fingerprints, Sifted } from '../../../release/fingerprints/fingerprints';
import type { MappedColumn, ColumnMap } from '../../../../data/table/column-map';
import { hasRules, withRules } from './column-rules';
import { giveKeys, NO_ROW } from './keyless';

const NO_KEY = new InvalidValue('The key has no value.');
const REQUIRED = new InvalidValue('A value is required.');
const MICROSECONDS = /:\d\d[.,]\d{3}0*[1-9]/;
const TOO_FINE = new InvalidValue(
  "A timestamp is cut to the millisecond, which could make two keys one. Declare it as 'text'.",
);

export interface ReadRows {
  rows: StoredRow[];
  /** The index in the chunk of each of `rows`. */
  indexes: number[];
  /** The key of each row that was rejected, or undefined where that is what failed. */
  rejectedKeys: (StoredRow | undefined)[];
  /** Present if the records were fingerprinted. Those that were passed over are not among `rows`. */
  sifted?: Sifted;
  /** For the records that were passed over: rows that have nothing but their `timeColumn`. */
  times: StoredRow[];
}

/** Where a row keeps a column's value: the first of these fields that it has. */
type Fields = readonly (string | number)[];

/** Turns a chunk's rows into typed ones in the order of the map's columns. */
export class RowReader {
  // Kept for the whole run, since a reader learns from the values that it has met.
  private readonly readers = new Map<MappedColumn, ValueReader>();
  private pointMayGroup?: boolean;
  /** How a value of this row is read depends on the other rows, so it can have no fingerprint. */
  private needsContext = false;
  private bound?: { signature: string; fields: Fields[] };

  constructor(
    private readonly map: ColumnMap,
    private readonly localZone?: LocalZone,
  ) {}

  read(chunk: Rows, names: readonly string[], fingerprints?: Fingerprints): ReadRows {
    const { columns: written, scopeColumns, key } = this.map;
    const columns = [...written, ...scopeColumns];
    // Another file of the source may write its numbers otherwise.
    if (chunk.batch.pointMayGroup !== this.pointMayGroup) this.readers.clear();
    this.pointMayGroup = chunk.batch.pointMayGroup;
    const readers = columns.map((column) => this.readerOf(column, chunk.batch));
    const checked = columns.map(({ options }, at) => withRules(options, readers[at]!));
    const fields = this.bind(columns, names, chunk);
    const wellFormed = chunk.header !== undefined && chunk.batch.wellFormed === true;
    const cells = columns.map((column, at) =>
      wellFormed && at < written.length && takesAnyText(column) ? fields[at]![0] : undefined,
    );
    const sifted: Sifted | undefined = fingerprints && {
      entries: [],
      passedBefore: [],
      prints: [],
    };
    const result: ReadRows = { rows: [], indexes: [], rejectedKeys: [], sifted, times: [] };
    const known = fingerprints?.passedOver?.known;
    const { timeColumn } = this.map.options;
    const timeAt =
      timeColumn === undefined ? -1 : columns.indexOf(findColumn(written, timeColumn)!);
    const times = new Set<unknown>();
    // A line stands for its row if the job takes all of it, and needs no value of a row that it knows.
    const { sieve, passed = [] } = chunk.batch;
    const takesLines =
      timeAt < 0 &&
      chunk.header?.length === sieve?.width &&
      new Set(fields.flat()).size === sieve?.width;
    const prints =
      sifted && new Prints(this.formOf(columns, chunk.batch), takesLines ? sieve.form : undefined);
    if (takesLines)
      sieve.known = known && {
        meet: (line) => known.meet(prints!.ofLine(line)),
        forget: (entry) => known.forget(entry),
      };
    let nextPassed = 0;

    const inputs = chunk.rows as Row[];
    const width = written.length;
    const isKeyless = this.map.options.key === false;
    nextRow: for (let index = 0; ; index++) {
      while (passed[nextPassed]?.before === index)
        for (const entry of passed[nextPassed++]!.entries) sifted!.entries.push(entry);
      if (index === inputs.length) break;
      const input = inputs[index]!;
      this.needsContext = false;
      const line = takesLines ? (input as unknown as CutLine).line : undefined;
      const print = line ? prints?.ofLine(line) : prints?.ofValues(input, fields, readers);
      const entry = known ? known.meet(print!) : -1;
      if (entry >= 0) {
        sifted!.entries.push(entry);
        if (timeAt >= 0) times.add(valueIn(input, fields[timeAt]!));
        continue;
      }
      const row = new Array<StoredValue>(width);
      for (let at = isKeyless ? key.length : 0; at < columns.length; at++) {
        // Most cells of most files are text that is stored as it stands.
        const cell = cells[at];
        if (cell !== undefined) {
          row[at] = (input[cell] as string) || null;
          continue;
        }
        const raw = valueIn(input, fields[at]!);
        const value = checked[at]!(raw);
        if (typeof value === 'object' && value !== null) {
          chunk.reject(index, { column: columns[at]!.name, value: raw, reason: value.reason });
          // A key that breaks a rule is still known, and its row is not gone from the source.
          const values = key.map((place) => readers[place]!(valueIn(input, fields[place]!)));
          result.rejectedKeys.push(isKeyless ? NO_ROW : wholeKey(values));
          continue nextRow;
        }
        if (at < width) row[at] = value;
      }
      result.rows.push(row);
      result.indexes.push(index);
      if (!sifted) continue;
      sifted.passedBefore.push(sifted.entries.length);
      for (let word = 0; word < WORDS; word++)
        sifted.prints.push(this.needsContext ? 0 : print![word]!);
    }
    for (const time of times) {
      const row: StoredRow = [];
      row[timeAt] = readers[timeAt]!(time) as StoredValue;
      result.times.push(row);
    }
    if (isKeyless) giveKeys(result.rows, written);
    return result;
  }

  /** All else that decides what becomes of a chunk's values. */
  private formOf(columns: MappedColumn[], { part, pointMayGroup, hasNulls }: Batch): unknown[] {
    return [columns.map(({ name }) => name), part, pointMayGroup, hasNulls, this.localZone];
  }

  private bind(columns: MappedColumn[], names: readonly string[], chunk: Rows): Fields[] {
    const isHeader = chunk.header !== undefined;
    const signature = JSON.stringify([columns.length, isHeader, names]);
    if (this.bound?.signature === signature) return this.bound.fields;
    if (this.map.takesEveryColumn && isHeader) refuseLookalikes(names);
    const fields = columns.map(({ wanted }): Fields => {
      if (isHeader) {
        const name = findSourceName(wanted, names);
        return name === undefined ? [] : [names.indexOf(name)];
      }
      const fields = recordFields(wanted, names, this.map.takesEveryColumn);
      return [...fields, ...otherSpellings(fields, names, columns, chunk.rows as Row[])];
    });
    this.bound = { signature, fields };
    return fields;
  }

  private readerOf(column: MappedColumn, { pointMayGroup, hasNulls }: Batch): ValueReader {
    let reader = this.readers.get(column);
    if (!reader) {
      const { localZone } = this;
      const onContext = (): void => void (this.needsContext = true);
      const hints = { pointMayGroup, hasNulls, localZone, onContext, column: column.name };
      reader = this.checked(column, valueReader(column.options, hints));
      this.readers.set(column, reader);
    }
    return reader;
  }

  private checked(column: MappedColumn, read: ValueReader): ValueReader {
    const fixed = this.map.scope.find(({ name }) => name === column.name);
    if (fixed) {
      const outside = new InvalidValue(
        `The job's scope is ${JSON.stringify(String(fixed.value))}.`,
      );
      return (raw) => ((read(raw) ?? fixed.value) === fixed.value ? null : outside);
    }
    if (column.isKey && column.options.type === 'timestamp') {
      return (raw) =>
        typeof raw === 'string' && MICROSECONDS.test(raw) ? TOO_FINE : (read(raw) ?? NO_KEY);
    }
    if (column.isKey) return (raw) => (isBlank(raw) ? NO_KEY : (read(raw) ?? NO_KEY));
    return column.options.required
      ? (raw) => (isBlank(raw) ? REQUIRED : (read(raw) ?? REQUIRED))
      : read;
  }
}

/** Takes the fingerprints of records. Each is overwritten by the next. */
class Prints {
  private readonly values: Hasher;
  private readonly lines: Hasher;

  constructor(form: unknown[], formOfLines: unknown[] = []) {
    this.values = new Hasher(JSON.stringify(form));
    this.lines = new Hasher(JSON.stringify([form, formOfLines]));
  }

  ofLine(line: string): Int32Array {
    this.lines.add(line);
    return this.lines.finish();
  }

  /** Of the values that the job takes, as they came. An object counts as what its column makes of it. */
  ofValues(input: Row, fields: Fields[], readers: ValueReader[]): Int32Array {
    const { values } = this;
    for (let at = 0; at < fields.length; at++) {
      const raw = valueIn(input, fields[at]!);
      if (typeof raw === 'string' || typeof raw === 'number' || raw == null) values.add(raw);
      else {
        const value = readers[at]!(raw);
        values.add(value instanceof InvalidValue);
        values.add(value instanceof InvalidValue ? null : value);
      }
    }
    return values.finish();
  }
}

/** Reads the key of any record, such as one that a transform is about to see. */
export function keyReader(map: ColumnMap): (row: Row) => StoredRow | undefined {
  if (map.options.key === false) return () => NO_ROW;
  const parts = map.key.map((position) => {
    const { wanted, options } = map.columns[position]!;
    const read = valueReader(options);
    let fields: Fields = wanted;
    return (row: Row): StoredValue | InvalidValue => {
      if (valueIn(row, fields) === undefined)
        fields = recordFields(wanted, Object.keys(row), false);
      return read(valueIn(row, fields));
    };
  });
  return (row) => wholeKey(parts.map((part) => part(row)));
}

/** Records of one source may differ, so each may use another of a column's names. */
function recordFields(
  wanted: readonly string[],
  names: readonly string[],
  strict: boolean,
): Fields {
  const exact = wanted.filter((name) => names.includes(name));
  const sought = wanted.map(looseName);
  const alike = names.filter((name) => sought.includes(looseName(name)));
  if (strict) refuseLookalikes(alike);
  if (exact.length > 0) return exact;
  const found = findSourceName(wanted, alike);
  return found === undefined ? [] : [found];
}

/** A source may spell a field otherwise in some records. One that stands beside it is another. */
function otherSpellings(
  fields: Fields,
  names: readonly string[],
  columns: readonly MappedColumn[],
  rows: readonly Row[],
): string[] {
  const sought = fields.map((field) => looseName(String(field)));
  return names.filter(
    (name) =>
      sought.includes(looseName(name)) &&
      !columns.some(({ wanted }) => wanted.includes(name)) &&
      !rows.some((row) => Object.hasOwn(row, name) && valueIn(row, fields) !== undefined),
  );
}

function refuseLookalikes(names: readonly string[]): void {
  const spellings = new Map<string, string>();
  for (const name of names) {
    const earlier = spellings.get(looseName(name));
    if (earlier !== undefined && looseName(name) !== '') {
      throw new Error(
        `The source has ${JSON.stringify(earlier)} and ${JSON.stringify(name)}, which would be one column. Declare \`columns\`, each with its \`from\`.`,
      );
    }
    spellings.set(looseName(name), name);
  }
}

function valueIn(row: Row, fields: Fields): unknown {
  for (let at = 0; at < fields.length; at++) {
    const value: unknown = row[fields[at]!];
    // A record that lacks a field named `constructor` still inherits one.
    if (value !== undefined && (typeof value !== 'function' || Object.hasOwn(row, fields[at]!))) {
      return value;
    }
  }
  return undefined;
}

function takesAnyText({ isKey, options }: MappedColumn): boolean {
  const { type = 'text', required, nulls } = options;
  return type === 'text' && !isKey && !required && !nulls && !hasRules(options);
}

function isBlank(raw: unknown): boolean {
  return typeof raw === 'string' && raw.trim() === '';
}

function wholeKey(values: (StoredValue | InvalidValue)[]): StoredRow | undefined {
  const whole = values.every((value) => value !== null && !(value instanceof InvalidValue));
  return whole ? (values as StoredRow) : undefined;
}
