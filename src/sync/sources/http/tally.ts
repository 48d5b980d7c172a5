import { counted } from '../../../support/words';
import { KEYS_CAME_TWICE, type SourceEnd } from '../source';
import type { Page } from './client';
import { signInWords } from './signs';

const MOST_PAGES_PAST_TOTAL = 10;

const figure = (count: number): string => count.toLocaleString('en-US');

/** The part of a tally that outlasts a run. */
export type SavedTally = {
  pages: number;
  read: number;
  total?: number;
  lowest?: number;
  highest?: number;
  counted?: { words: string; value: number };
  cursorStays?: boolean;
  hasRivals?: boolean;
};

/** What the pages of one part held, against what they announced. */
export class Tally {
  pages = 0;
  read = 0;
  /** The newest total announced. */
  total?: number;
  /** The lowest count of all rows that the replies gave, where the job names no `total`. */
  counted?: SavedTally['counted'];
  /** The server keeps the reader's place, and answers one cursor with page after page. */
  cursorStays?: boolean;
  hasRivals?: boolean;
  private pagesPastTotal = 0;
  private lowest = Infinity;
  private highest = -Infinity;
  private lastKeys?: Set<string>;
  private keysCameTwice = false;
  private readonly pageWith = new Map<string, number>();

  constructor(saved?: SavedTally) {
    Object.assign(this, saved);
  }

  save(): SavedTally {
    const { pages, read, total, lowest, highest, counted, cursorStays, hasRivals } = this;
    const totals = total === undefined ? {} : { total, lowest, highest };
    return {
      pages,
      read,
      ...totals,
      ...(counted && { counted }),
      ...(cursorStays && { cursorStays }),
      ...(hasRivals && { hasRivals }),
    };
  }

  /** The number of the earlier page that held the same rows. */
  repeatOf(page: Page): number | undefined {
    return this.pageWith.get(page.fingerprint);
  }

  add({ items, total, fingerprint, keys, signs, hasRivals }: Page): void {
    this.pages++;
    if (hasRivals) this.hasRivals = true;
    const count = signs?.inexact ? undefined : signs?.count;
    // A count that is no more than the rows of its page may be of that page alone.
    if (count && count.value > items.length && count.value < (this.counted?.value ?? Infinity))
      this.counted = { words: signInWords(count), value: count.value };
    if (items.length > 0 && this.hasAllAnnounced) this.pagesPastTotal++;
    else this.pagesPastTotal = 0;
    this.read += items.length;
    if (items.length > 0) this.pageWith.set(fingerprint, this.pages);
    this.keysCameTwice ||= [...(keys ?? [])].some((key) => this.lastKeys?.has(key));
    this.lastKeys = keys;
    // A server that loses its way answers "none of none", which must not pass for a new total.
    const collapsed = (total === 0 || items.length === 0) && (total ?? 0) < this.read;
    if (total === undefined || collapsed) return;
    this.total = total;
    this.lowest = Math.min(this.lowest, total);
    this.highest = Math.max(this.highest, total);
  }

  get hasAllAnnounced(): boolean {
    return this.total !== undefined && this.read >= this.total;
  }

  /** Why to give up on pages that go on far past their total, as they might for ever. */
  get overrun(): string | undefined {
    if (this.pagesPastTotal < MOST_PAGES_PAST_TOTAL) return undefined;
    return `The source announced ${counted(this.total ?? 0, 'row')}, gave ${figure(this.read)} and still went on. Check \`total\` and \`paging\`.`;
  }

  /** `fault` says why the pages were given up before their end. */
  verdict(fault?: string): Pick<SourceEnd, 'incomplete' | 'shifted'> {
    const { read, total, lowest, highest } = this;
    const shifted = this.keysCameTwice ? KEYS_CAME_TWICE : undefined;
    if (total === undefined) return fault ? { incomplete: fault } : { shifted };
    const short = `The source gave ${figure(read)} of the ${counted(total, 'row')} it announced.`;
    if (fault) return { incomplete: read < total ? `${short} ${fault}` : fault };
    if (read < lowest) return { incomplete: short };
    if (lowest < highest) {
      return {
        shifted: `The announced total moved between ${figure(lowest)} and ${figure(highest)} while the pages were read.`,
      };
    }
    const excess = `The source announced ${counted(total, 'row')} and gave ${figure(read)}.`;
    return { shifted: read > total ? excess : shifted };
  }
}
