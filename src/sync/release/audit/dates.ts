// Watches a column of dates for the sign of an old file: its newest date, which has only moved on,
// goes back.
import { hasNoValue } from './change';
import { FEWEST_RELEASES, isMuch } from './limits';
import { isRecalled, occurred, type Occurrence } from './peak';
import type { ReleaseView } from './release';
import { isYear, sortsAsText, TimeReader } from './times';

const MOST_UNSORTED = 200_000;
const MOST_UNCLEAR = 1000;
const GREATEST = 20;

export interface DatesMemory {
  /** The newest that is known, in epoch milliseconds, and in how many releases it has moved on. */
  newest?: number;
  advances: number;
  /** Some date has gone back. */
  fell?: Occurrence;
  dayFirst?: boolean;
}

export class DateWatch {
  /** Until a value is met that is no date. */
  isDates = true;
  private readonly reader: TimeReader;
  /** The two newest and the oldest of the dates that rows lose, by an update or by going. */
  private readonly lost = { first: -Infinity, second: -Infinity, oldest: Infinity, text: '' };
  private newest = -Infinity;
  private onward = 0;
  private back = 0;
  private added = 0;
  private sorts = true;
  /** Changes that wait until it is known whether the day comes first. */
  private readonly unclear: Parameters<DateWatch['add']>[] = [];
  /** The newest after the release, if the table was asked. */
  private found?: number;

  constructor(
    readonly at: number,
    private readonly memory: DatesMemory = { advances: 0 },
    private readonly releases: number,
  ) {
    this.reader = new TimeReader(memory.dayFirst);
  }

  /** `before` is undefined for a new row, and `after` for one that is gone. */
  add(before: string | null | undefined, after: string | null | undefined): void {
    const { lost } = this;
    if (before === after) {
      if (before === lost.text) this.newest = Math.max(this.newest, lost.first);
      return;
    }
    const [from, to] = [this.timeIn(before), this.timeIn(after)];
    if (this.isUnclear(before, from) || this.isUnclear(after, to)) {
      if (this.unclear.length < MOST_UNCLEAR) this.unclear.push([before, after]);
      return;
    }
    if (to > this.newest) this.newest = to;
    if (to > from) this.onward++;
    else if (to < from) this.back++;
    else if (before === undefined && !Number.isNaN(to)) this.added++;
    // A date that is only blanked is another rule's matter.
    if (after !== undefined && Number.isNaN(to)) return;
    if (from < lost.oldest) lost.oldest = from;
    if (from > lost.first) Object.assign(lost, { first: from, second: lost.first, text: before });
    else if (from > lost.second) lost.second = from;
  }

  /** The newest date before and after the release, if it may have been rewound. */
  async fall(release: ReleaseView): Promise<{ before: number; after: number } | undefined> {
    await this.settle(release);
    const { lost, memory } = this;
    const losesNewest = lost.first > this.newest && lost.first >= (memory.newest ?? -Infinity);
    if (!this.isDates || !losesNewest || this.onward > 0) return undefined;
    if (isRecalled(memory.fell, this.releases)) return undefined;

    const { isKey } = release.columns[this.at]!;
    const movesOn = isKey || memory.advances > 0 || isMuch(this.back, release.size);
    if (!movesOn) return undefined;
    const wanted = this.sorts ? { most: GREATEST, greatest: true } : { most: MOST_UNSORTED };
    const texts = (await release.valuesAfter(this.at, wanted)).map(String);
    this.reader.settle(texts);
    const after = texts.reduce(
      (most, text) => Math.max(most, this.timeIn(text) || -Infinity),
      -Infinity,
    );
    if (!this.isDates || after === -Infinity || texts.length >= MOST_UNSORTED) return undefined;
    this.found = after;
    // A series that is served again loses only its last dates, and one that ends loses all.
    if (isKey && lost.oldest <= after) return undefined;
    // One row may be withdrawn or mended, unless it is the last of a series that has kept growing.
    const areSeveral = lost.second > after || (isKey && memory.advances >= FEWEST_RELEASES);
    return areSeveral ? { before: lost.first, after } : undefined;
  }

  /** The memory once the release is published. */
  get remembered(): DatesMemory | undefined {
    const { memory, found } = this;
    if (!this.isDates) return undefined;
    const known = Math.max(memory.newest ?? -Infinity, this.lost.first);
    const newest = found ?? Math.max(known, this.newest);
    if (newest === -Infinity) return memory.newest === undefined ? undefined : memory;
    const advanced = this.onward + this.added > 0 && this.newest > known;
    return {
      newest,
      advances: memory.advances + (advanced ? 1 : 0),
      fell: this.back > 0 || newest < known ? occurred(memory.fell, this.releases) : memory.fell,
      dayFirst: this.reader.dayFirst,
    };
  }

  /** If rows go, the table's other dates may tell whether the day comes first. */
  private async settle(release: ReleaseView): Promise<void> {
    const { reader, unclear } = this;
    if (!this.isDates) return;
    if (reader.dayFirst === undefined && unclear.some(([, after]) => after === undefined)) {
      reader.settle((await release.valuesAfter(this.at, { most: MOST_UNCLEAR })).map(String));
    }
    if (reader.dayFirst !== undefined) for (const change of unclear.splice(0)) this.add(...change);
  }

  private isUnclear(text: string | null | undefined, time: number): boolean {
    return Number.isNaN(time) && text !== undefined && !hasNoValue(text);
  }

  private timeIn(text: string | null | undefined): number {
    if (text === undefined || hasNoValue(text)) return NaN;
    // A year alone can't be told from a number.
    const time = isYear(text) ? undefined : this.reader.read(text);
    if (time === undefined) this.isDates = false;
    this.sorts &&= sortsAsText(text);
    return time ?? NaN;
  }
}
