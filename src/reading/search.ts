// Every word must be somewhere in the searched columns, whatever its case. Databases agree on the
// case of ASCII letters only, so each other letter of a word has its other cases replaced by hand.
import { InvalidQuery } from '../protocol/rows';
import { and, list, or, parameter, sql, type Sql } from '../data/sql';
import type { Querying } from '../data/stores/querying';

const LONGEST_SEARCH = 200;
const MOST_WORDS = 10;
/** More columns than this are joined into one text, as many at a time as a function takes. */
const SEARCHED_APART = 4;
const JOINED_AT_ONCE = 90;

export function matches(querying: Querying, texts: readonly Sql[], search: string): Sql {
  const words = [...new Set(search.split(/\s+/).filter(Boolean))];
  if (search.length > LONGEST_SEARCH || words.length > MOST_WORDS) {
    throw new InvalidQuery(
      `search: may have up to ${MOST_WORDS} words, and ${LONGEST_SEARCH} characters.`,
    );
  }
  if (search.includes('\0') || !search.isWellFormed())
    throw new InvalidQuery('search: holds something that is no character.');
  const places = texts.length <= SEARCHED_APART ? texts : joined(texts);
  return and(words.map((word) => or(places.map((text) => holds(querying, text, word)))));
}

/** No word has a space, so none is found across two columns. */
function joined(texts: readonly Sql[]): Sql[] {
  return Array.from({ length: Math.ceil(texts.length / JOINED_AT_ONCE) }, (_, at) => {
    const some = texts.slice(at * JOINED_AT_ONCE, (at + 1) * JOINED_AT_ONCE);
    return sql`concat_ws(' ', ${list(some)})`;
  });
}

function holds(querying: Querying, text: Sql, word: string): Sql {
  const letters = [...word].map(folded);
  for (const letter of new Set(letters)) {
    for (const other of otherCases(letter))
      text = sql`replace(${text}, ${parameter(other)}, ${parameter(letter)})`;
  }
  if (/[a-z]/i.test(word)) text = querying.caseless(text);
  const pattern = `%${letters.join('').replace(/[%_!]/g, '!$&')}%`;
  return sql`${text} LIKE ${parameter(pattern)} ESCAPE '!'`;
}

const isOneLetter = (text: string): boolean => [...text].length === 1;

function folded(letter: string): string {
  const lower = letter === 'ς' ? 'σ' : letter.toLowerCase();
  return isOneLetter(lower) ? lower : letter;
}

function otherCases(letter: string): string[] {
  if (letter < '\x80') return [];
  const others = [letter.toUpperCase(), ...({ σ: 'ς', ß: 'ẞ' }[letter] ?? '')];
  return others.filter((other) => other !== letter && folded(other) === letter);
}
