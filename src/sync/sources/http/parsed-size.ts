// About how much memory a reply will take, told from its text before it is parsed: the three
// characters `{},` become some thirty times as much.
import { DEEPEST_NESTING } from '../../../data/limits';

// What a value costs beyond its text: an object or array, and any other.
const CONTAINER_BYTES = 80;
const VALUE_BYTES = 24;
// A very long list or a very wide object costs more for each member, as it is copied and indexed.
const LONG_LIST = 500_000;
const WIDE_OBJECT = 1000;
const EXCESS_MEMBER_BYTES = 300;

export function parsedJsonSize(text: string): number {
  let bytes = text.length;
  /** For each open container, how many more members it takes at the plain cost. */
  const room: number[] = [];
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === ',') bytes += room[depth]!-- > 0 ? VALUE_BYTES : EXCESS_MEMBER_BYTES;
    else if (character === '}' || character === ']') depth = Math.max(depth - 1, 0);
    else if (character === '{' || character === '[') {
      bytes += CONTAINER_BYTES;
      depth = Math.min(depth + 1, DEEPEST_NESTING + 1);
      room[depth] = character === '[' ? LONG_LIST : WIDE_OBJECT;
    }
  }
  return bytes;
}

export function parsedXmlSize(text: string): number {
  let bytes = text.length;
  for (let at = 0; at < text.length; at++) {
    // An attribute makes an object of its element.
    if (text[at] === '=' && /["']/.test(text[at + 1] ?? '')) bytes += CONTAINER_BYTES;
    else if (text[at] === '<' && text[at + 1] !== '/') bytes += 2 * VALUE_BYTES;
  }
  return bytes;
}
