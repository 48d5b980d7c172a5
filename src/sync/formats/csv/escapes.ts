// Backslash escapes, as MySQL, PostgreSQL's text format and Spark write them.
//
// The parser knows nothing of them. Each escape is masked before it sees the text, and unmasked in
// the cells that it gives. A mask starts with half a character, which decoded text never has.
import { Unreadable, type OnEntry, type PushParser, type Reading } from '../contents';
import type { Sieve } from '../sieve';
import { CsvParser, type CsvSyntax } from './parser';

export interface EscapedSyntax extends CsvSyntax {
  escape?: string | false;
}

const HALF = '\udc00';
const MASK = /\udc00([\da-f]{4})/gu;
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const FIX = "Set `escape: '\\\\'`, or `escape: false` if its backslashes are text.";

const masked = (character: string): string =>
  HALF + character.charCodeAt(0).toString(16).padStart(4, '0');

export function csvParser(
  syntax: EscapedSyntax,
  onEntry: OnEntry<string[]>,
  sieve?: Sieve,
): PushParser {
  const { escape, quote, delimiter } = syntax;
  if (!escape) return new CsvParser(syntax, onEntry, sieve);

  const unmasked = (text: string, meaning: (character: string) => string): string =>
    text.replace(MASK, (_, code: string) => meaning(String.fromCharCode(parseInt(code, 16))));
  const literals = [escape, quote, delimiter[0], ',', '"', "'", '\n'];
  // Before any other character, as in C:\Users, it is text.
  const meaningOf = (character: string): string =>
    literals.includes(character) ? character : (CONTROLS[character] ?? escape + character);
  const valueOf = (cell: string): string => (cell === masked('N') ? '' : unmasked(cell, meaningOf));

  /** Escaped line ends so far, which the parser didn't count. */
  let hiddenLines = 0;
  const parser = new CsvParser(syntax, (entry, line) => {
    const text = entry instanceof Unreadable ? entry.text : entry.join('');
    const place = line + hiddenLines;
    if (!text.includes(HALF)) return onEntry(entry, place);
    hiddenLines += text.split(masked('\n')).length - 1;
    if (!(entry instanceof Unreadable)) return onEntry(entry.map(valueOf), place);
    const written = unmasked(text, (character) => escape + character);
    onEntry(new Unreadable(entry.reason, written), place);
  });

  const sequence = new RegExp(`\\${escape}([^\\ud800-\\udbff]|$)`, 'g');
  let pending = '';
  return {
    write(chunk) {
      const text = pending + chunk;
      pending = '';
      parser.write(
        text.replace(sequence, (_, character: string) => {
          if (character !== '') return masked(character);
          pending = escape;
          return '';
        }),
      );
    },
    end() {
      parser.write(pending);
      parser.end();
    },
  };
}

/**
 * A parser for a file whose `escape` isn't set. A line that can be read only with escapes is
 * rejected. If other rows have backslashes too, they would be stored wrong, so the file is refused.
 */
export function parserWaryOfEscapes(
  syntax: CsvSyntax,
  onEntry: OnEntry<string[]>,
  { suggest }: Reading,
  sieve?: Sieve,
): PushParser {
  let [sawBackslash, width] = [false, 0];
  let needsEscapes: number | undefined;
  let keptEscapes: number | undefined;

  const readsWithEscapes = (line: string): boolean => {
    let fits = false;
    const trial = csvParser({ ...syntax, skip: 0, escape: '\\' }, (cells) => {
      fits = !(cells instanceof Unreadable) && cells.length === width;
    });
    trial.write(line);
    trial.end();
    return fits;
  };
  const judged = (entry: string[] | Unreadable, line: number): string[] | Unreadable => {
    const text = entry instanceof Unreadable ? entry.text : entry.join(syntax.delimiter);
    if (!text.includes('\\')) return entry;
    const isBroken = entry instanceof Unreadable || entry.length > width;
    if (!isBroken) keptEscapes ??= line;
    if (!isBroken || !readsWithEscapes(text)) return entry;
    needsEscapes ??= line;
    suggest?.({ escape: '\\' });
    return new Unreadable(`The row seems to escape with backslashes. ${FIX}`, text);
  };
  const take: OnEntry<string[]> = (read, line) => {
    const entry = sawBackslash ? judged(read, line) : read;
    if (needsEscapes && keptEscapes) {
      throw new Error(
        `The file seems to escape with backslashes: line ${needsEscapes} can't be read otherwise, and line ${keptEscapes} would keep its own. ${FIX}`,
      );
    }
    if (!(entry instanceof Unreadable) && entry.length > 1) width = entry.length;
    onEntry(entry, line);
  };
  const parser = new CsvParser(syntax, take, sieve);
  return {
    write(text) {
      sawBackslash ||= text.includes('\\');
      if (sawBackslash && sieve) sieve.isOpen = false;
      parser.write(text);
    },
    end: () => parser.end(),
  };
}
