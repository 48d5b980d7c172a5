import type { Row } from '../../job/context';
import type { TreeOptions } from '../../job/sources/file';
import { messageOf } from '../../support/errors';
import { isRecord } from '../../support/json';
import { findSourceName } from '../../data/columns/names';
import {
  parseInPieces,
  Unreadable,
  type Contents,
  type OnEntry,
  type PushParser,
  type Reading,
} from './contents';
import { hintFor, parseJson } from '../../data/columns/json';
import { jsonRow } from './json-row';
import { LONGEST_ROW, MOST_CONTAINERS, ROW_LIMIT_IN_WORDS } from '../../data/limits';
import { plainLineEnds, withPlainLineEnds, type Text } from './text';

export function readNdjson(text: Text, { items }: TreeOptions, reading: Reading): Contents {
  const start = plainLineEnds(text.start).trim();
  const isMessage = text.whole && !items && !start.includes('\n') && isNoRow(start, reading);
  if (start !== '' && (isMessage || !/^\s*\{.*\}\s*$|^\{.{1000}/m.test(start))) {
    const fix = /^[[{]\s*\n|^\[/.test(start) ? ' If it is one JSON value, use json().' : '';
    throw new Error(`The file doesn't hold one row a line, but ${reading.quote(start)}.${fix}`);
  }
  const path = items?.split('.') ?? [];
  const chunks = withPlainLineEnds(text.chunks);
  const pieces = parseInPieces<Row>(chunks, (onEntry) => lines(path, onEntry, reading));
  return { unit: 'line', pieces };
}

/** An error sent as JSON is one good line, too. */
function isNoRow(line: string, { expectedColumns }: Reading): boolean {
  const [row] = rowsIn(line, []);
  if (!row || row instanceof Unreadable) return true;
  const names = Object.keys(row);
  if (expectedColumns.length === 0) return Boolean(row.error ?? row.errors);
  return expectedColumns.every((wanted) => findSourceName(wanted, names) === undefined);
}

function lines(path: string[], onEntry: OnEntry<Row>, { everyDigit }: Reading): PushParser {
  let pending = '';
  let number = 0;
  const take = (line: string): void => {
    number++;
    if (line.length > 2 * MOST_CONTAINERS && countContainers(line) > MOST_CONTAINERS) {
      const limit = MOST_CONTAINERS.toLocaleString('en-US');
      throw new Error(`Line ${number} has more objects and arrays than the limit of ${limit}.`);
    }
    if (line.trim() !== '') for (const row of rowsIn(line, path, everyDigit)) onEntry(row, number);
  };
  return {
    write(text) {
      const [first = '', ...others] = text.split('\n');
      pending += first;
      if (pending.length > LONGEST_ROW) {
        throw new Error(`Line ${number + 1} is longer than ${ROW_LIMIT_IN_WORDS}.`);
      }
      for (const next of others) {
        take(pending);
        pending = next;
      }
    },
    end() {
      const isCut =
        pending.trimStart().startsWith('{') && rowsIn(pending, [])[0] instanceof Unreadable;
      if (isCut) throw new Error(`The file ends within line ${number + 1}, so it seems cut off.`);
      take(pending);
    },
  };
}

function countContainers(json: string): number {
  let [count, inString] = [0, false];
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '\\') at++;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === '{' || character === '[')) count++;
  }
  return count;
}

function rowsIn(line: string, path: string[], everyDigit = false): (Row | Unreadable)[] {
  let value: unknown;
  try {
    // Trimming also takes off the byte order marks of files that were joined.
    value = parseJson(line.trim(), everyDigit);
  } catch (error) {
    // The parser quotes a stretch of the line, which could be half of a secret.
    const fault = messageOf(error).replace(/, (\.\.\.)?".*/s, '');
    return [new Unreadable(`The line can't be read as JSON: ${fault}.${hintFor(fault)}`, line)];
  }
  if (path.length === 0) return [jsonRow(value)];
  for (const key of path) {
    const holds = (isRecord(value) || Array.isArray(value)) && Object.hasOwn(value, key);
    if (!holds) return [new Unreadable(`The line has no '${path.join('.')}' (\`items\`).`, line)];
    value = (value as Row)[key];
  }
  return Array.isArray(value) ? value.map(jsonRow) : [jsonRow(value)];
}
