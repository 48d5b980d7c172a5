import { Tokenizer, TokenType } from '@streamparser/json';
import { DEEPEST_NESTING, tooDeep } from '../../data/limits';
import { isRecordAsList, ITEMS_THAT_TELL } from '../formats/signs';
import { fieldsOf } from '../formats/xml';
import { xmlParser } from '../formats/xml-parser';

/** How many records stand side by side, by the path of their list. */
type Lists = Map<string, number>;

// Lists that describe the rows. On a short page they can be the longer ones.
const ABOUT_THE_ROWS = /(^|\.)(_?links?|head|fields|columns|facets|included|errors|warnings)$/i;

/**
 * Where a document keeps its rows, as `items` takes it: empty for a list at the top, and undefined
 * if it has none. The text may be only a start. If it is broken, the real reader will say how.
 */
export function itemsIn(format: 'json' | 'xml', text: string): string | undefined {
  const found: Lists = new Map();
  try {
    (format === 'json' ? scanJson : scanXml)(text, found);
  } catch {
    // What came before the fault still counts.
  }
  const likely = [...found].filter(
    ([path, size]) => !ABOUT_THE_ROWS.test(path) || (format === 'xml' && size > 20),
  );
  const hasOthers = likely.some(([, size]) => format === 'json' || size > 1);
  const lists = hasOthers ? likely : [...found];
  const within = (path: string, list: string): boolean => path.startsWith(list ? `${list}.` : '');
  // A list inside the records of another is a field of those.
  const outermost = lists.filter(
    ([path]) => !lists.some(([other, size]) => other !== path && size > 1 && within(path, other)),
  );
  const [rows] = outermost.toSorted((a, b) => b[1] - a[1] || depth(b[0]) - depth(a[0]))[0] ?? [];
  return format === 'xml' ? rows?.split('.').at(-1) : rows;

  // Among XML elements that come once, the innermost is the record and the others wrap it.
  function depth(path: string): number {
    return format === 'xml' ? path.split('.').length : 0;
  }
}

function scanJson(text: string, lists: Lists): void {
  const keys: (string | number | undefined)[] = [];
  /** For each list, the names of the fields in its first items. */
  const fields = new Map<string, string[][]>();
  // Of a list's items only the first are looked into, as in `[paging, rows]`.
  const isNoted = (steps: typeof keys): boolean =>
    steps.every((key) => typeof key === 'string' || key! < ITEMS_THAT_TELL);
  const tokenizer = new Tokenizer();
  tokenizer.onToken = ({ token, value }) => {
    const last = keys.length - 1;
    const key = keys[last];
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) {
      if (token === TokenType.LEFT_BRACE && typeof key === 'number' && isNoted(keys.slice(0, -1))) {
        const path = keys.slice(0, -1).join('.');
        lists.set(path, (lists.get(path) ?? 0) + 1);
        if (key < ITEMS_THAT_TELL) fields.set(path, [...(fields.get(path) ?? []), []]);
      }
      if (keys.push(token === TokenType.LEFT_BRACE ? undefined : 0) > DEEPEST_NESTING)
        throw tooDeep('JSON');
    } else if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) keys.pop();
    else if (token === TokenType.COMMA) keys[last] = typeof key === 'number' ? key + 1 : undefined;
    else if (token === TokenType.COLON) return;
    else if (key === undefined) {
      keys[last] = String(value);
      if (typeof keys[last - 1] === 'number' && isNoted(keys))
        fields.get(keys.slice(0, -2).join('.'))?.at(-1)?.push(String(value));
    }
  };
  try {
    tokenizer.write(text);
  } finally {
    dropInnerLists(lists, fields);
  }
}

/** A list inside a row is a field of it. But a record that is written as a list may hold the rows. */
function dropInnerLists(lists: Lists, fields: Map<string, string[][]>): void {
  for (const [path, names] of fields) {
    const inItem = new RegExp(`^${path ? '\\.' : ''}\\d+\\.\\D`);
    const inner = [...lists.keys()].filter(
      (other) => other.startsWith(path) && inItem.test(other.slice(path.length)),
    );
    const holdsRows = inner.length > 0 && names.length > 1 && isRecordAsList(names);
    for (const dropped of holdsRows ? [path] : inner) lists.delete(dropped);
  }
}

function scanXml(text: string, lists: Lists): void {
  const open: { path: string; isRecord: boolean }[] = [];
  xmlParser({
    open(name, attributes) {
      const parent = open.at(-1);
      if (parent) parent.isRecord = true;
      const path = parent ? `${parent.path}.${name}` : name;
      open.push({ path, isRecord: fieldsOf(attributes).length > 0 });
    },
    close() {
      const { path, isRecord } = open.pop()!;
      if (isRecord && open.length > 0) lists.set(path, (lists.get(path) ?? 0) + 1);
    },
  }).write(text);
}
