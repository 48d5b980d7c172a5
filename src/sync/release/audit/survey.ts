// Reads every changed row of a release, a page at a time, into a tally for each column. The table
// itself is asked only what a release gives cause to ask.
import { hash } from 'node:crypto';
import { type Change, type ChangedRow, changeIn, textsOf } from './change';
import { DateWatch } from './dates';
import { type AuditMemory, type ColumnMemory, newColumn } from './memory';
import { Steps } from './numbers';
import type { ReleaseView } from './release';
import { recognise, Series } from './series';
import { GroupWatch } from './stalls';
import { GoneValues } from './table-rules';
import { ColumnTally } from './tally';

/** New rows of a series are put in order of time this many pages at once. */
const PAGES_LINKED = 8;
const MARK_LENGTH = 8;

export class Survey {
  /** By the column's position. */
  readonly tallies = new Map<number, ColumnTally>();
  /** The positions of the columns in which some row is updated. */
  readonly changed = new Set<number>();
  readonly dates: DateWatch[];
  readonly groups: GroupWatch[];
  readonly goneValues: GoneValues;
  private readonly heldMarks: (Set<string> | undefined)[];

  private constructor(
    private readonly release: ReleaseView,
    /** What was known before, with what the table itself has shown since. Its columns are the release's. */
    readonly known: AuditMemory,
    readonly series: Series | undefined,
  ) {
    for (const [at, steps] of stepsOf(release, known.columns)) {
      this.tallies.set(at, new ColumnTally(release.columns[at]!, steps));
    }
    this.dates = release.columns.flatMap(({ audited, isNew, type }, at) => {
      const suits = ['text', 'integer', 'date', 'timestamp'].includes(type);
      return audited && !isNew && suits
        ? new DateWatch(at, known.columns[at]!.dates, known.releases)
        : [];
    });
    this.groups = release.columns.flatMap(({ groups }, at) =>
      groups ? new GroupWatch(release, at) : [],
    );
    this.goneValues = new GoneValues(release);
    this.heldMarks = known.columns.map(({ held }) => held && new Set(held.marks));
  }

  static async of(release: ReleaseView, memory: AuditMemory): Promise<Survey> {
    const earlier = new Map(memory.columns.map((column) => [column.name, column]));
    const columns = release.columns.map(({ name }) => earlier.get(name) ?? newColumn(name));
    const known = { ...memory, columns };
    const series = release.inserted > 0 ? await openSeries(release, known) : undefined;
    const survey = new Survey(release, known, series);
    await survey.read();
    return survey;
  }

  /** Shows each inserted or updated row, in source order, and tells of the end of each page. */
  async eachRow(visit: (row: ChangedRow) => void, turn?: () => Promise<void>): Promise<void> {
    let [above, row]: (ChangedRow | undefined)[] = [];
    const show = (below?: ChangedRow): void => {
      if (!row) return;
      row.above = above?.place === row.place - 1 ? above.before : null;
      row.below = below?.place === row.place + 1 ? below.before : null;
      visit(row);
    };
    for await (const page of this.pages()) {
      for (const below of page) {
        show(below);
        [above, row] = [row, below];
      }
      await turn?.();
    }
    show();
    await turn?.();
  }

  changeIn(row: ChangedRow, at: number): Change | undefined {
    const change = changeIn(row, at, this.release.columns);
    const held = this.heldMarks[at];
    if (change && held) change.isHeld = held.has(this.markOf(row, at));
    return change;
  }

  markOf({ after }: ChangedRow, at: number): string {
    const key = after.filter((_, place) => this.release.columns[place]!.isKey);
    return hash('sha1', JSON.stringify([key, after[at]]), 'base64').slice(0, MARK_LENGTH);
  }

  private async *pages(): AsyncGenerator<ChangedRow[]> {
    const { release, series } = this;
    if (release.inserted + release.updated === 0) return;
    const steps = new Map([...this.tallies].map(([at, tally]) => [at, tally.steps]));
    let waiting: ChangedRow[][] = [];
    const linked = async (): Promise<ChangedRow[]> => {
      const rows = waiting.flat();
      waiting = [];
      await series?.link(rows, steps);
      return rows;
    };
    for await (const page of release.rows()) {
      waiting.push(
        page.map(({ place, before, after }) => ({
          place,
          before: before && textsOf(before),
          after: textsOf(after),
        })),
      );
      if (!series || waiting.length === PAGES_LINKED) yield linked();
    }
    yield linked();
  }

  private async read(): Promise<void> {
    const { release, dates, groups, goneValues } = this;
    for await (const page of release.gone > 0 ? release.goneRows() : []) {
      for (const row of page) {
        const before = textsOf(row.before);
        goneValues.add(before);
        for (const watch of dates) if (watch.isDates) watch.add(before[watch.at], undefined);
        for (const watch of groups) watch.add(before, null, []);
      }
    }
    const compared = release.columns.flatMap((column, at) => (column.compared ? at : []));
    await this.eachRow((row) => {
      const { before, after } = row;
      const changed = before ? compared.filter((at) => before[at] !== after[at]) : compared;
      for (const at of changed) {
        if (before) this.changed.add(at);
        const tally = this.tallies.get(at);
        const change = tally && this.changeIn(row, at);
        if (change) tally.add(change);
      }
      for (const watch of dates) if (watch.isDates) watch.add(before?.[watch.at], after[watch.at]);
      for (const watch of groups) watch.add(before, after, changed);
      goneValues.keep(after);
    });
  }
}

function stepsOf({ columns }: ReleaseView, known: readonly ColumnMemory[]): Map<number, Steps> {
  return new Map(
    columns.flatMap(({ audited, isKey, isNew }, at) =>
      audited && !isKey && !isNew ? [[at, new Steps(known[at]!.numbers)]] : [],
    ),
  );
}

/** The first time, it adds to `known` what the table's own rows show. */
async function openSeries(release: ReleaseView, known: AuditMemory): Promise<Series | undefined> {
  const key = release.columns.flatMap(({ name, isKey }) => (isKey ? name : []));
  const isKnown = JSON.stringify(known.series?.key) === JSON.stringify(key);
  known.series = isKnown ? known.series! : await recognise(release, key);
  if (known.series.column === undefined) return undefined;
  const series = new Series(release, known.series, known.releases);
  if (isKnown) return series;

  const steps = stepsOf(release, known.columns);
  await series.learn(steps);
  known.series = series.remembered;
  for (const [at, taken] of steps) {
    if (taken.count > 0) known.columns[at] = { ...known.columns[at]!, numbers: taken.learned(0) };
  }
  return known.series.column === undefined ? undefined : series;
}
