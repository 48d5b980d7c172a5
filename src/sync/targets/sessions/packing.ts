// A block as text. A tail's text has a line before it that says where it ends, so that events which
// come in order are added to it without the earlier ones being parsed, walked or spelled again.
import { BLOCK_EVENTS, isTail, type Block } from './blocks';
import type { Standing } from './walk';

/** JSON spells an infinite `after` as null. */
type Body = [after: number | null, Standing, Block['events']];
type Summary = [last: number, count: number, end: Standing];

export function unpack(stream: string, until: number, body: string): Block {
  const [after, standing, events] = JSON.parse(body) as Body;
  return { stream, after: after ?? -Infinity, until, standing, events, stored: true };
}

/** If nothing before `from` is needed, and the tail ends before that, only what follows its end. */
export function unpackTail(stream: string, text: string, from: number): Block {
  const lineEnd = text.indexOf('\n');
  const [last, count, end] = JSON.parse(text.slice(0, lineEnd)) as Summary;
  const body = text.slice(lineEnd + 1);
  if (from <= last) return unpack(stream, Infinity, body);
  const unread = { last, count, body };
  return { stream, after: last, until: Infinity, standing: end, events: [], stored: true, unread };
}

/** Its text, and that of the unread block before it if the two are too long to be one. */
export function pack(block: Block): { text: string; sealed?: { until: number; text: string } } {
  const { after, standing, events, unread, end } = block;
  const whole = (): string => JSON.stringify([after, standing, events] satisfies Body);
  if (!isTail(block)) return { text: whole() };

  // A tail that `exclude` has emptied ends never, so it is always read whole.
  const last = events.at(-1)?.[0] ?? Number.MAX_SAFE_INTEGER;
  const summary = (count: number): string => JSON.stringify([last, count, end!] satisfies Summary);
  if (unread?.last === after && unread.count + events.length <= BLOCK_EVENTS) {
    const body = `${unread.body.slice(0, -2)},${JSON.stringify(events).slice(1)}]`;
    return { text: `${summary(unread.count + events.length)}\n${body}` };
  }
  const sealed = unread && { until: unread.last, text: unread.body };
  return { text: `${summary(events.length)}\n${whole()}`, sealed };
}
