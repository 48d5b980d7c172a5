import { Tokenizer, TokenParser } from '@streamparser/json';
import { jsonNumber } from './exact-number';
import { DEEPEST_NESTING, tooDeep } from '../limits';

// Also matches inside strings, which costs time only.
const MAY_LOSE_DIGITS = /(?:^|[\s,:[])-?(?:[\d.]{16}|[\d.]{1,15}[eE][-+]?\d{3})/;
// Rules out most texts in a third of the time: spelt out, a run of digits lets V8 search by leaps.
const HAS_LONG_NUMBER = new RegExp(`${'[\\d.]'.repeat(16)}|[\\d.][eE][-+]?\\d\\d\\d`);

export class ExactTokenizer extends Tokenizer {
  constructor(private readonly everyDigit = false) {
    super();
    // Its own decoder takes U+FEFF out of strings as a byte order mark, and no option stops that.
    const { bufferedString } = this as unknown as { bufferedString: { decoder: unknown } };
    bufferedString.decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  }

  protected override parseNumber(text: string): number {
    return jsonNumber(text, this.everyDigit) as number;
  }
}

/**
 * `JSON.parse` that rounds nothing: an integer past 2^53 is a bigint, and a decimal that no double
 * holds an `ExactNumber`. Throws a SyntaxError for what isn't JSON, and an Error for deep nesting.
 */
export function parseJson(text: string, everyDigit = false): unknown {
  let value: unknown = JSON.parse(text);
  if (text.length > 2 * DEEPEST_NESTING) checkNesting(value, 1);
  if (!HAS_LONG_NUMBER.test(text) || !MAY_LOSE_DIGITS.test(text)) return value;

  const tokenizer = new ExactTokenizer(everyDigit);
  const parser = new TokenParser({ paths: ['$'] });
  tokenizer.onToken = (token) => parser.write(token);
  parser.onValue = (parsed) => (value = parsed.value);
  tokenizer.write(text);
  tokenizer.end();
  return value;
}

function checkNesting(value: unknown, depth: number): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth > DEEPEST_NESTING) throw tooDeep('JSON');
  for (const item of Object.values(value)) checkNesting(item, depth + 1);
}

/** For a parser's complaint. Python writes these numbers unasked. */
export function hintFor(fault: string): string {
  const isNotFinite = /^Unexpected (token )?["'][NI]["']/.test(fault);
  return isNotFinite ? ' JSON has no NaN or Infinity: have null written instead.' : '';
}
