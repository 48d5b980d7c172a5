// Reads dates in any usual spelling, with no format to go by.
import { readAnySpelling } from '../../../data/columns/date-spellings';
import { InvalidValue } from '../../../data/columns/value';
import { isTime } from './values';

const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|(?<=\/)\d\d)(?!\d)/;
const PERIOD = /^((?:19|20)\d\d)(?:[-/.M]?(0[1-9]|1[0-2])|[- ]?Q([1-4]))?$/;
const MONTH_AND_YEAR = /^[a-z]{3,9}\.?[ -]\d{4}$/i;
const SORTS = /^\d{4}(?:$|[- ]?Q\d$|[-/.M]?\d\d(?:$|[-/.]?\d\d(?:$|[T ]?\d\d)))(?!.*[ap]\.?m)/i;
const LONGEST = 80;

/** Whether the order of such spellings is that of their times. */
export const sortsAsText = (text: string): boolean => SORTS.test(text);

export const isYear = (text: string): boolean => text.length === 4;

export const isDate = (text: string): boolean =>
  isTime(text) || (!isYear(text) && new TimeReader().read(text) !== undefined);

/** Reads one column's dates. Its first clear one, such as 25/12/2026, settles 03/04/2026. */
export class TimeReader {
  private lastText?: string;
  private lastTime?: number;

  constructor(public dayFirst?: boolean) {}

  /** Epoch milliseconds. NaN while the day or the month could come first, and undefined for no date. */
  read(text: string): number | undefined {
    if (text !== this.lastText || Number.isNaN(this.lastTime)) {
      this.lastText = text;
      this.lastTime = text.length > LONGEST ? undefined : this.parse(text);
    }
    return this.lastTime;
  }

  /** Settles the order by all of a series' dates. A year of them with none clear are months. */
  settle(texts: readonly string[]): void {
    const unclear = texts.filter((text) => Number.isNaN(this.read(text)));
    const years = new Set(unclear.map((text) => YEAR_LAST.exec(text)![4]));
    if (years.size > 1) this.dayFirst ??= new Set(unclear.map((text) => parseInt(text))).size === 1;
  }

  private parse(text: string): number | undefined {
    const [, year, month, quarter] = PERIOD.exec(text) ?? [];
    if (year) return Date.UTC(Number(year), Number(month ?? 3 * Number(quarter ?? 1) - 2) - 1);
    const spelling = MONTH_AND_YEAR.test(text) ? `1 ${text}` : this.withYearFirst(text);
    if (spelling === undefined) return NaN;
    const time = readAnySpelling(spelling);
    return time instanceof InvalidValue ? undefined : time.shown - (time.offset ?? 0);
  }

  private withYearFirst(text: string): string | undefined {
    const [date, first, , second, year = ''] = YEAR_LAST.exec(text) ?? [];
    if (!date) return text;
    if (Number(first) > 12) this.dayFirst = true;
    else if (Number(second) > 12) this.dayFirst = false;
    else if (this.dayFirst === undefined && first !== second) return undefined;
    const century = year.length === 4 ? '' : year < '70' ? '20' : '19';
    const [month, day] = this.dayFirst ? [second, first] : [first, second];
    return `${century}${year}-${month}-${day}${text.slice(date.length)}`;
  }
}
