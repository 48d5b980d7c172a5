// A URL that is read as a file may be one page of an API. While the rows stream by, this gathers what
// stands beside them, and at the end it is judged as a reply of `http` would be.
import type { IncomingHttpHeaders } from 'node:http';
import { isRecord } from '../../../support/json';
import { clipped, counted } from '../../../support/words';
import type { Contents } from '../../formats/contents';
import { countPassed } from '../../formats/sieve';
import { ITEMS_THAT_TELL } from '../../formats/signs';
import { envelopeOf, MOST_FIELDS_A_LEVEL } from '../http/envelope';
import { failureIn } from '../http/failure';
import { judgeLoneReply, signsIn } from '../http/signs';
import { relationOf } from '../http/paths';

type Tree = Record<string | number, unknown>;

/** With no prototype, since its keys come from outside. */
const emptyTree = (): Tree => Object.create(null) as Tree;

const DEEPEST_FIELD = 8;
const LONGEST_TEXT = 500;
const LINK_FIELD = /^(rel|relation|href|url)$/;
const MOST_LINKS = 20;
/** An address that ends so is a file's, unless its reply says otherwise. */
export const NAMED_AS_FILE = /^[^?]*\.[a-z]\w{1,6}$/i;

export class OnePageGuard {
  /** The document without its rows, and with other lists cut down to their links. */
  private readonly outline: Tree = emptyTree();
  private readonly fieldsAtDepth: number[] = [];
  private rowsPath = '';
  private rows = 0;

  constructor(
    private readonly url: URL,
    private readonly headers: IncomingHttpHeaders,
    private readonly wanted: 'all rows' | 'this reply',
  ) {}

  rowsAt(path: string): void {
    this.rowsPath = path;
  }

  beside(steps: readonly (string | number)[], value: unknown): void {
    if (isRecord(value) && !relationOf(value)) {
      for (const [key, field] of Object.entries(value)) this.beside([...steps, key], field);
      return;
    }
    // Of a list only the first items count, which show what kind it is, and the links.
    const isLink = LINK_FIELD.test(String(steps.at(-1)));
    if (
      steps.some(
        (step) => typeof step === 'number' && step >= (isLink ? MOST_LINKS : ITEMS_THAT_TELL),
      )
    )
      return;
    const depth = steps.length;
    if (depth === 0 || depth > DEEPEST_FIELD) return;
    if (steps.some((step) => String(step).length > LONGEST_TEXT)) return;
    if ((this.fieldsAtDepth[depth] = (this.fieldsAtDepth[depth] ?? 0) + 1) > MOST_FIELDS_A_LEVEL)
      return;
    this.put(steps, value);
  }

  /** The same contents, counted as they are read. */
  counting(contents: Contents): Contents {
    const count = (rows: number): number => (this.rows += rows);
    async function* pieces(): Contents['pieces'] {
      for await (const piece of contents.pieces) {
        count(piece.entries.length + countPassed(piece));
        yield piece;
      }
    }
    return { ...contents, pieces: pieces() };
  }

  /** Why the rows that were read are not all there are, or else why they may not be. */
  verdict(redact: (text: string) => string): { short?: string; hint?: string } {
    const { url, headers, rows, rowsPath, outline: value } = this;
    const envelope = envelopeOf({ url, headers, value }, rowsPath, rows);
    const failure = failureIn(envelope, redact);
    if (failure) return { short: failure.message };
    if (this.wanted === 'this reply') return {};
    const { short, hint } = judgeLoneReply(signsIn(envelope), rows);
    const fix =
      'Read it with http() and its `paging`, or set `paging: false` if this reply is all you want.';
    const page = `one page of ${counted(rows, 'row')}`;
    if (short) return { short: `The download is ${page}: ${short}. ${fix}` };
    return hint && !NAMED_AS_FILE.test(url.pathname + url.search)
      ? { hint: `The download may be ${page}: ${hint}. ${fix}` }
      : {};
  }

  private put(steps: readonly (string | number)[], value: unknown): void {
    let parent = this.outline;
    for (const [at, step] of steps.slice(0, -1).entries()) {
      const inner = (parent[step] ??= typeof steps[at + 1] === 'number' ? [] : emptyTree());
      if (typeof inner !== 'object' || inner === null) return;
      if (Array.isArray(inner) && typeof steps[at + 1] !== 'number') return;
      parent = inner as Tree;
    }
    const key = steps.at(-1)!;
    const kept = isRecord(value) ? linkOf(value) : shortened(value);
    // An XML element that comes again is a list.
    parent[key] = key in parent ? [parent[key], kept].flat().slice(0, MOST_LINKS) : kept;
  }
}

const shortened = (value: unknown): unknown =>
  typeof value === 'string' ? clipped(value, LONGEST_TEXT) : value;

const linkOf = (link: Record<string, unknown>): Tree =>
  Object.assign(emptyTree(), {
    rel: shortened(relationOf(link)),
    href: shortened(link.href ?? link.url),
  });
