import { TokenParser, TokenType, type ParsedTokenInfo } from '@streamparser/json';
import type { Row } from '../../job/context';
import type { TreeOptions } from '../../job/sources/file';
import { messageOf } from '../../support/errors';
import { counted, listed } from '../../support/words';
import {
  parseInPieces,
  type Contents,
  type EnvelopeListener,
  type OnEntry,
  type PushParser,
  type Reading,
} from './contents';
import { ExactTokenizer, hintFor } from '../../data/columns/json';
import { jsonRow } from './json-row';
import {
  DEEPEST_NESTING,
  LONGEST_ROW,
  MOST_CONTAINERS,
  ROW_LIMIT_IN_WORDS,
  tooDeep,
} from '../../data/limits';
import { reportsError } from './signs';
import type { Text } from './text';

export function readJson(text: Text, { items }: TreeOptions, reading: Reading): Contents {
  const quote = reading.quote(text.start);
  if (!/^\s*[[{]/.test(text.start)) throw new Error(`The file is not JSON: ${quote}.`);
  const path = items ? items.split('.') : [];
  reading.envelope?.rowsAt(items ?? '');
  const pieces = parseInPieces<Row>(text.chunks, (onEntry) => {
    const rows = new JsonRows(path, quote, onEntry, reading);
    return {
      write: (chunk) => rows.write(chunk),
      end() {
        rows.end();
        if (rows.count > 0 || !text.whole || !reportsError(JSON.parse(text.start))) return;
        throw new Error(`An error came in place of the rows: ${quote}.`);
      },
    };
  });
  return { unit: 'item', pieces };
}

/** Builds one item of the list at a time, and keeps nothing of the rest. */
class JsonRows implements PushParser {
  private readonly tokenizer: ExactTokenizer;
  private readonly envelope?: EnvelopeListener;
  private readonly parser: TokenParser;
  /** The key or index reached in each open object or array. */
  private readonly keys: (string | number | undefined)[] = [];
  private found: 'list' | 'object' | undefined;
  private readonly members: [string, unknown][] = [];
  private readonly otherLists = new Set<string>();
  count = 0;
  /** Characters since the last point at which nothing was held. */
  private held = 0;
  private containers = 0;
  private inItems = false;

  constructor(
    private readonly path: string[],
    private readonly quote: string,
    private readonly onEntry: OnEntry<Row>,
    { envelope, everyDigit }: Reading,
  ) {
    this.envelope = envelope;
    this.tokenizer = new ExactTokenizer(everyDigit);
    this.parser = new TokenParser({ paths: [['$', ...path, '*'].join('.')], keepStack: false });
    this.parser.onValue = ({ key, value }) => this.take(key, value);
    this.tokenizer.onToken = (token) => {
      this.follow(token);
      this.parser.write(token);
    };
  }

  write(text: string): void {
    try {
      this.tokenizer.write(text);
    } catch (error) {
      if (this.keys.length > DEEPEST_NESTING) throw error;
      const fix = this.parser.isEnded ? ' For one value a line, use ndjson().' : '';
      const fault = messageOf(error).replace(/ (at chunk position|in state) .*/, '');
      throw new Error(
        `The JSON is broken after ${counted(this.count, 'item')}: ${fault}.${fix}${hintFor(fault)}`,
      );
    }
    if (this.containers > MOST_CONTAINERS) {
      const limit = MOST_CONTAINERS.toLocaleString('en-US');
      throw new Error(
        `Item ${this.count + 1} has more objects and arrays than the limit of ${limit}. Check \`items\`.`,
      );
    }
    if ((this.held += text.length) > LONGEST_ROW) {
      throw new Error(
        `Item ${this.count + 1} is longer than ${ROW_LIMIT_IN_WORDS}. Check \`items\`.`,
      );
    }
  }

  end(): void {
    if (!this.parser.isEnded) {
      throw new Error(`The JSON is cut off after ${counted(this.count, 'item')}.`);
    }
    if (this.members.length > 0) this.onEntry(Object.fromEntries(this.members), 1);
    if (this.found) return;
    const where = this.path.length > 0 ? `at \`items\`, '${this.path.join('.')}'` : 'at its top';
    const lists = listed([...this.otherLists].map((path) => `'${path}'`));
    const fix = lists ? `Set \`items\` to one of its lists: ${lists}. ` : '';
    throw new Error(`The JSON has no list ${where}. ${fix}It says ${this.quote}.`);
  }

  private take(key: string | number | undefined, value: unknown): void {
    if (this.found === 'object') this.members.push([String(key), value]);
    if (this.found !== 'list') return;
    this.held = this.containers = 0;
    this.onEntry(jsonRow(value), ++this.count);
  }

  private follow({ token, value }: ParsedTokenInfo): void {
    const { keys, path } = this;
    const last = keys.length - 1;
    if (!this.inItems) this.held = 0;
    if (token === TokenType.LEFT_BRACKET || token === TokenType.LEFT_BRACE) {
      if (this.inItems) this.containers++;
      else this.arriveAt(token === TokenType.LEFT_BRACKET);
      if (keys.push(token === TokenType.LEFT_BRACKET ? 0 : undefined) > DEEPEST_NESTING) {
        throw tooDeep('JSON');
      }
    } else if (token === TokenType.RIGHT_BRACKET || token === TokenType.RIGHT_BRACE) {
      keys.pop();
      this.inItems &&= keys.length > path.length;
    } else if (token === TokenType.COMMA) {
      const key = keys[last];
      keys[last] = typeof key === 'number' ? key + 1 : undefined;
    } else if (token === TokenType.STRING && last >= 0 && keys[last] === undefined) {
      keys[last] = value as string;
    } else if (!this.inItems && token !== TokenType.COLON) {
      this.envelope?.beside(keys as (string | number)[], value);
    }
  }

  private arriveAt(isList: boolean): void {
    const { keys, path } = this;
    const isThere =
      keys.length === path.length && path.every((key, at) => key === String(keys[at]));
    // Where XML was turned into JSON, a list of one is often that one alone.
    if (isThere && (isList || path.length > 0)) {
      this.found = isList ? 'list' : 'object';
      this.inItems = true;
    } else if (
      isList &&
      this.otherLists.size < 20 &&
      keys.every((key) => typeof key === 'string')
    ) {
      this.otherLists.add(keys.join('.'));
    }
  }
}
