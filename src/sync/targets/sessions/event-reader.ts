import type { LocalZone } from '../../../job/local-zone';
import type { Column } from '../../../job/targets/column';
import { carriedColumnsOf, keyColumnsOf, type SessionsTarget } from '../../../job/targets/sessions';
import { table } from '../../../job/targets/table';
import type { Chunk } from '../../pass/chunk';
import type { StoredValue } from '../../../data/columns/value';
import type { StoredRow, TypedColumn } from '../../../data/stores/table';
import { ColumnMap } from '../../../data/table/column-map';
import { RowReader } from '../table/rows/row-reader';
import { SourceColumns } from '../table/rows/source-columns';
import type { StatusEvent, Value } from './events';
import { timeOf } from './iso-time';
import type { RuleText } from './rule';

// A stream is a key as one text. Its columns share a length that every store can index.
const SEPARATOR = '\x1f';
const KEY_CHARACTERS = 500;

export function keyOfStream(stream: string, columns: readonly TypedColumn[]): StoredRow {
  if (columns.length === 1 && columns[0]!.type === 'text') return [stream];
  return stream.split(SEPARATOR).map((part, at) => {
    if (columns[at]!.type === 'text') return part;
    return Number.isSafeInteger(Number(part)) ? Number(part) : BigInt(part);
  });
}

/** A chunk's events of one key, as they came. */
export interface KeyEvents {
  events: StatusEvent[];
  /** The row in the chunk of each. */
  indexes: number[];
  earliest: number;
  latest: number;
  /** Whether each is later than the one before. */
  inOrder: boolean;
}

/** Turns a chunk's rows into events, reading columns just as a table does. */
export class EventReader {
  readonly expectedColumns: string[][];
  readonly timeColumn: string;
  private readonly map: ColumnMap;
  private readonly rows: RowReader;
  private sourceColumns: SourceColumns;
  /** Places in a row that was read. */
  private readonly at: { key: number[]; time: number; state: number; carried: number[] };
  private readonly sequenceAt?: number;

  constructor({ name: tableName, options }: SessionsTarget, localZone?: LocalZone) {
    const columns = new Map<string, Column>();
    const add = (label: string, column: Column): string => {
      // A rejection names the column, and one of the source's may be read twice.
      const name = columns.has(label) ? `${label} (${columns.size + 1})` : label;
      columns.set(name, { ...column, from: column.from ?? label });
      return name;
    };
    const timeColumn = typeof options.time === 'string' ? { from: options.time } : options.time;
    const key = keyColumnsOf(options).map((column) => add(column.name, column));
    const [timeName] = [timeColumn.from].flat();
    this.timeColumn = add(timeName!, { ...timeColumn, type: 'timestamp', required: true });
    const state = add(options.state, { required: true });
    const sequence = options.sequence && add(options.sequence, { type: 'integer' });
    const carried = carriedColumnsOf(options).map((column) => add(column.name, column));

    const asTable = table(tableName, { key, columns: Object.fromEntries(columns) });
    this.map = new ColumnMap(asTable, undefined);
    this.rows = new RowReader(this.map, localZone);
    this.sourceColumns = new SourceColumns(this.map, [], false);
    this.expectedColumns = this.map.columns.map(({ wanted }) => [...wanted]);
    const placeOf = (name: string): number => this.map.columns.findIndex((c) => c.name === name);
    this.at = {
      key: key.map(placeOf),
      time: placeOf(this.timeColumn),
      state: placeOf(state),
      carried: carried.map(placeOf),
    };
    this.sequenceAt = sequence ? placeOf(sequence) : undefined;
  }

  /** An earlier run of the pass has seen every column. */
  resume(): void {
    this.sourceColumns = new SourceColumns(this.map, [], true);
  }

  /** See `SourceColumns.observe`. */
  observe(chunk: Chunk): boolean {
    return this.sourceColumns.observe(chunk);
  }

  read(chunk: Chunk, carry: RuleText['carry']): Map<string, KeyEvents> {
    const { at, sequenceAt } = this;
    const { rows, indexes } = this.rows.read(chunk, this.sourceColumns.namesFor(chunk));
    const byStream = new Map<string, KeyEvents>();
    // One string for each state, so that later steps find it in the processor's cache.
    const states = new Map<string, string>();
    rows.forEach((row, place) => {
      const index = indexes[place]!;
      if (!this.accepts(row, chunk, index)) return;
      let stream = String(row[at.key[0]!]);
      for (let part = 1; part < at.key.length; part++) stream += SEPARATOR + row[at.key[part]!];

      const time = timeOf(row[at.time] as string);
      const given = row[at.state] as string;
      let state = states.get(given);
      if (state === undefined) states.set(given, (state = given.trim()));
      const event: StatusEvent = [time, state];
      if (sequenceAt !== undefined) {
        const sequence = row[sequenceAt] as StoredValue;
        event[2] = typeof sequence === 'bigint' ? String(sequence) : sequence;
      }
      for (let n = 0; n < carry.length; n++) event[carry[n]!.slot] = row[at.carried[n]!] as Value;

      const others = byStream.get(stream);
      if (!others) {
        byStream.set(stream, {
          events: [event],
          indexes: [index],
          earliest: time,
          latest: time,
          inOrder: true,
        });
        return;
      }
      if (time > others.latest) others.latest = time;
      else others.inOrder = false;
      if (time < others.earliest) others.earliest = time;
      others.events.push(event);
      others.indexes.push(index);
    });
    return byStream;
  }

  /** Rejects on every store what any store would refuse, so that all give the same sessions. */
  private accepts(row: StoredRow, chunk: Chunk, index: number): boolean {
    for (let place = 0; place < row.length; place++) {
      const value = row[place] as StoredValue;
      const reason = place === this.at.time ? undefined : this.faultOf(value, place);
      if (reason === undefined) continue;
      chunk.reject(index, { column: this.map.columns[place]!.name, value, reason });
      return false;
    }
    return true;
  }

  private faultOf(value: StoredValue, place: number): string | undefined {
    if (typeof value === 'bigint' && this.at.carried.includes(place)) {
      return "Too large to be carried as an integer. Declare it as 'text'.";
    }
    if (typeof value !== 'string') return undefined;
    const { isKey } = this.map.columns[place]!;
    if (value.includes('\0') || (isKey && value.includes(SEPARATOR))) {
      return 'It holds a control character. Remove it in `transform`.';
    }
    const longest = Math.floor(KEY_CHARACTERS / this.at.key.length);
    return isKey && value.length > longest
      ? `Longer than the ${longest} characters that this part of the key may have.`
      : undefined;
  }
}
