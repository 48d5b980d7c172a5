// A series is a table with a date in its key. A new row's last value is that of the row before it
// in time with the same rest of the key, so the table is its own history from the first load on.
import type { Finding } from '../../../protocol/release';
import { isOneStep } from '../../../support/series';
import { type ChangedRow, hasNoValue, type Texts, textsOf } from './change';
import { shareOf } from './counters';
import type { Steps } from './numbers';
import { isRecalled, occurred, type Occurrence } from './peak';
import type { ReleaseView } from './release';
import { sortsAsText, TimeReader } from './times';
import { numberIn } from './values';
import { EXAMPLES, type Example, gapFinding, keyOf } from './wording';

const TELLING_VALUES = 200;
/** At first, steps are learned from so many of the latest rows, of so many series. */
const LEARNED_FROM = { rows: 1000, series: 10 };
/** Dates whose spelling doesn't sort are sorted here. The latest are remembered, to spare a scan. */
const DATES = { most: 200_000, remembered: 30, lookedBack: 3, asked: 2000 };
const MOST_LOOKS = 8;
/** A series is regular once it has taken so many equal steps, and no other. */
const FEWEST_STEPS = 10;

export interface SeriesMemory {
  key: string[];
  /** The key's column of dates. Absent if it has none. */
  column?: string;
  dayFirst?: boolean;
  /** Its latest dates, oldest first. Absent if their spelling sorts. */
  dates?: string[];
  /** Its step in milliseconds, how many steps were that long, and when one was not. */
  step?: number;
  evenSteps: number;
  uneven?: Occurrence;
}

/** The columns whose steps are judged, by their positions. */
export type StepsByColumn = ReadonlyMap<number, Steps>;

interface Point {
  time: number;
  values: Texts;
  /** Absent for a row of the table. */
  row?: ChangedRow;
}

/** Finds out whether the table is a series. */
export async function recognise(release: ReleaseView, key: string[]): Promise<SeriesMemory> {
  for (const [at, { name, type, isKey }] of release.columns.entries()) {
    if (!isKey || !['text', 'integer', 'date', 'timestamp'].includes(type)) continue;
    const found = { key, column: name, evenSteps: 0 };
    if (type === 'date' || type === 'timestamp') return found;
    const reader = new TimeReader();
    const texts = (await release.valuesAfter(at, { most: TELLING_VALUES })).map(String);
    if (shareOf(texts, (text) => reader.read(text) !== undefined) < 0.9) continue;
    const sorts = texts.every((text) => sortsAsText(text) || reader.read(text) === undefined);
    return sorts ? found : { ...found, dates: [] };
  }
  return { key, evenSteps: 0 };
}

export class Series {
  private readonly memory: SeriesMemory;
  private readonly reader: TimeReader;
  private readonly at: number;
  private readonly rest: number[];
  /** The dates that are known, oldest first, if their spelling doesn't sort. */
  private dates?: { text: string; time: number }[];
  private knowsAllDates = false;
  private readonly gaps = { rows: 0, examples: [] as Example[] };

  constructor(
    private readonly release: ReleaseView,
    memory: SeriesMemory,
    private readonly releases: number,
  ) {
    const { columns } = release;
    this.memory = { ...memory };
    this.reader = new TimeReader(memory.dayFirst);
    this.at = columns.findIndex(({ name }) => name === memory.column);
    this.rest = columns.flatMap(({ isKey }, at) => (isKey && at !== this.at ? at : []));
    if (memory.dates) this.addDates(memory.dates);
  }

  get remembered(): SeriesMemory {
    const dates = this.dates?.slice(-DATES.remembered).map(({ text }) => text);
    return { ...this.memory, dayFirst: this.reader.dayFirst, dates };
  }

  /** The steps that were skipped by the rows linked so far. */
  get gap(): Finding[] {
    const { column, step } = this.memory;
    return this.gaps.rows > 0 ? [gapFinding(column!, step!, this.gaps, this.release.size)] : [];
  }

  /** Takes in the steps between the table's latest rows. */
  async learn(steps: StepsByColumn): Promise<void> {
    if (this.dates) await this.readAllDates();
    const { rows, series } = LEARNED_FROM;
    const among = this.dates?.slice(this.rest.length > 0 ? -rows / series : -rows);
    const past = await this.release.pastRows({
      ...{ time: this.at, places: series, most: rows },
      among: among?.map(({ text }) => text),
    });
    const points = past.map((row) => this.pointOf(textsOf(row)));
    for (const line of this.linesOf(points)) {
      for (const [index, point] of line.slice(1).entries()) {
        this.takeStep(point.time - line[index]!.time);
        for (const [at, taken] of steps) {
          const [from, to] = [numberAt(line[index]!.values, at), numberAt(point.values, at)];
          if (from !== undefined && to !== undefined) taken.add({ from, to });
        }
      }
    }
  }

  /** Gives each new row its `last` values. One that strays is not the last value of the next. */
  async link(rows: readonly ChangedRow[], steps: StepsByColumn): Promise<void> {
    const added = rows.filter(({ before }) => before === null);
    const points = added.flatMap((row) => this.pointOf(row.after, row) ?? []);
    if (points.length === 0) return;
    const past = await (this.dates ? this.pastByDates(points) : this.pastInOrder(points));
    // Rows would seem to have skipped the neighbours that are held, or are linked apart from them.
    const seesGaps = points.length === this.release.inserted && !this.release.awaitsRows;
    const { evenSteps, uneven } = this.memory;
    const wasRegular = evenSteps >= FEWEST_STEPS && !isRecalled(uneven, this.releases);

    for (const line of this.linesOf([...past, ...points])) {
      let last: Texts | undefined;
      for (const [index, { time, values, row }] of line.entries()) {
        const previous = line[index - 1];
        if (row && previous) {
          row.last = last;
          const skips = seesGaps && this.takeStep(time - previous.time);
          if (skips && wasRegular) this.addGap(previous.values, values);
        }
        last = row && last ? lastAfter(last, values, steps) : values;
      }
    }
  }

  /** The latest rows come first, so a new row that lies far back takes another look. */
  private async pastInOrder(points: readonly Point[]): Promise<Point[]> {
    const past: Point[] = [];
    for (let look = 0, lacking = points; look < MOST_LOOKS && lacking.length > 0; look++) {
      const places = lacking.map(({ row }) => row!.place);
      const most = 2 * places.length + 20;
      const rows = await this.release.pastRows({ time: this.at, places, most, nearest: true });
      const found = rows.flatMap((row) => this.pointOf(textsOf(row)) ?? []);
      for (const point of found) past.push(point);
      if (rows.length < most) break;
      const first = new Map(this.linesOf(found).map(([point]) => [this.nameOf(point!), point!]));
      lacking = lacking.filter(
        (point) => (first.get(this.nameOf(point))?.time ?? Infinity) >= point.time,
      );
    }
    return past;
  }

  private async pastByDates(points: readonly Point[]): Promise<Point[]> {
    const oldestKnown = this.dates![DATES.lookedBack - 1]?.time ?? Infinity;
    if (points.some(({ time }) => time <= oldestKnown)) await this.readAllDates();
    this.addDates(points.map(({ values }) => values[this.at]!));
    const times = new Set(points.map(({ time }) => time));
    const dates = this.dates!;
    const among = dates
      .filter((_, at) =>
        dates.slice(at + 1, at + 1 + DATES.lookedBack).some(({ time }) => times.has(time)),
      )
      .slice(0, DATES.asked)
      .map(({ text }) => text);
    if (among.length === 0) return [];
    const places = points.map(({ row }) => row!.place);
    const most = 2 * DATES.lookedBack * places.length + DATES.asked;
    const rows = await this.release.pastRows({ time: this.at, places, among, most });
    return rows.flatMap((row) => this.pointOf(textsOf(row)) ?? []);
  }

  private async readAllDates(): Promise<void> {
    if (this.knowsAllDates) return;
    this.knowsAllDates = true;
    const texts = (await this.release.valuesAfter(this.at, { most: DATES.most })).map(String);
    // Among some of the dates, the one before another can't be told.
    if (texts.length >= DATES.most) this.memory.column = undefined;
    else this.addDates(texts);
  }

  private addDates(texts: readonly string[]): void {
    const all = [...new Set([...(this.dates ?? []).map(({ text }) => text), ...texts])];
    this.reader.settle(all);
    this.dates = all
      .map((text) => ({ text, time: this.reader.read(text) ?? NaN }))
      .filter(({ time }) => !Number.isNaN(time))
      .sort((a, b) => a.time - b.time);
  }

  /** Notes the time between two rows, and tells whether it is longer than the series' step. */
  private takeStep(length: number): boolean {
    const { memory } = this;
    if (length === 0) return false;
    const isEven = isOneStep(length, (memory.step ??= length));
    if (isEven) memory.evenSteps++;
    else memory.uneven = occurred(memory.uneven, this.releases);
    return !isEven && length > memory.step;
  }

  private addGap(before: Texts, after: Texts): void {
    if (this.gaps.rows++ >= EXAMPLES) return;
    const key = keyOf(this.release.columns, after);
    this.gaps.examples.push({ key, before: before[this.at]!, after: after[this.at]! });
  }

  private pointOf(values: Texts, row?: ChangedRow): Point | undefined {
    const time = this.reader.read(values[this.at]!) ?? NaN;
    return Number.isNaN(time) ? undefined : { time, values, row };
  }

  private nameOf({ values }: Point): string {
    return JSON.stringify(this.rest.map((at) => values[at]));
  }

  /** The points of each series, oldest first. */
  private linesOf(points: readonly (Point | undefined)[]): Point[][] {
    const lines = new Map<string, Point[]>();
    for (const point of points) {
      if (!point) continue;
      const name = this.nameOf(point);
      if (!lines.get(name)?.push(point)) lines.set(name, [point]);
    }
    return [...lines.values()].map((line) => line.sort((a, b) => a.time - b.time));
  }
}

function numberAt(values: Texts, at: number): number | undefined {
  const text = values[at]!;
  return text === null ? undefined : numberIn(text);
}

function lastAfter(last: Texts, values: Texts, steps: StepsByColumn): Texts {
  return values.map((text, at) => {
    const judge = steps.get(at);
    if (!judge) return text;
    const [from, to] = [numberAt(last, at), numberAt(values, at)];
    const strays =
      from !== undefined &&
      to !== undefined &&
      judge.isStray({ from, to }) &&
      (to !== 0 || judge.usualZeros === 0);
    return strays || (from !== undefined && hasNoValue(text)) ? last[at]! : text;
  });
}
