// Reads a release's rows once, into a tally for each column. A large release is sampled evenly, so
// time and memory have a bound that doesn't depend on its size.
import type { ShownRow } from '../../../protocol/preview';
import type { StoredValue } from '../../../data/columns/value';
import type { StoredRow } from '../../../data/stores/table';
import { GARBLED_SHARE, shortened, SUSPECT_SHARE } from './evidence';
import type { AuditedColumn, PlannedRow, ReleaseView } from './release';
import { ColumnTally, type Origin } from './tally';

const SAMPLED_VALUES = 200_000;
const FEWEST_SAMPLED_ROWS = 5_000;
const SAMPLE_OF_TABLE = 500;
/** A smaller table doesn't show what new rows should look like. */
const SMALLEST_TABLE = 10;

export interface SurveyedColumn {
  name: string;
  tally: ColumnTally;
  /** How many of the release's rows each tallied row stands for. */
  weight: number;
  /** Some of its values in the table, to compare new rows with. Empty unless some look odd. */
  present: (string | null)[];
  /** The rows are places in a moving window: each took its neighbour's later time. */
  inSlidingRows: boolean;
}

const textOf = (value: StoredValue | undefined): string | null => value?.toString() ?? null;

export function keyOf(columns: readonly AuditedColumn[], row: StoredRow): ShownRow {
  return Object.fromEntries(
    columns.flatMap(({ name, isKey }, at) => (isKey ? [[name, shortened(textOf(row[at]))]] : [])),
  );
}

export async function survey(release: ReleaseView): Promise<SurveyedColumn[]> {
  const { columns, inserted, updated, size } = release;
  const tallies = new Map<number, ColumnTally>();
  for (const [at, column] of columns.entries()) {
    if (column.audited && !column.isNew) tallies.set(at, new ColumnTally(column));
  }
  if (tallies.size === 0) return [];

  let seen = 0;
  if (inserted + updated > 0) {
    const wanted = Math.max(FEWEST_SAMPLED_ROWS, SAMPLED_VALUES / columns.length);
    let above: PlannedRow | undefined;
    let row: PlannedRow | undefined;
    for await (const page of release.rows(Math.ceil((inserted + updated) / wanted))) {
      for (const below of page) {
        if (row) tallyRow(columns, tallies, row, { above, below });
        [above, row] = [row, below];
        seen++;
      }
    }
    if (row) tallyRow(columns, tallies, row, { above });
  }

  const weight = seen === 0 ? 1 : (inserted + updated) / seen;
  const comparesInserts =
    size >= SMALLEST_TABLE && [...tallies.values()].some((t) => hasOddInserts(t, size / weight));
  const table = comparesInserts ? await release.sampleOfTable(SAMPLE_OF_TABLE) : [];
  const inSlidingRows = [...tallies.values()].some(
    ({ slid, changed }) => slid.isVaried && slid.rows > 0.8 * changed,
  );
  return [...tallies].map(([at, tally]) => ({
    name: tally.column.name,
    tally,
    weight,
    present: table.map((values) => textOf(values[at])),
    inSlidingRows,
  }));
}

/**
 * Sampling the table may scan it, so it is done only if new rows could matter: from half of a
 * suspect share, they can add to a finding or to what is usual.
 */
function hasOddInserts({ inserts, emptied, byNewValue }: ColumnTally, size: number): boolean {
  const reaches = (share: number, inserted = 0, updated = 0): boolean =>
    inserted > 0 && inserted + updated >= (share * size) / 2;
  return (
    reaches(SUSPECT_SHARE, inserts.blank.rows, emptied.rows) ||
    reaches(SUSPECT_SHARE, inserts.byWord.top?.[1].rows, byNewValue.top?.[1].rows) ||
    reaches(GARBLED_SHARE, inserts.garbled.rows)
  );
}

function tallyRow(
  columns: readonly AuditedColumn[],
  tallies: Map<number, ColumnTally>,
  { place, before, after }: PlannedRow,
  { above, below }: { above?: PlannedRow; below?: PlannedRow },
): void {
  const key = (): ShownRow => keyOf(columns, after);
  const now = after.map(textOf);
  if (!before) {
    for (const [at, tally] of tallies) tally.addInsert({ key, before: null, after: now[at]! });
    return;
  }

  const was = before.map(textOf);
  const columnThatHad = new Map(was.map((text, at) => [text, at]));
  const wasAbove = above?.place === place - 1 ? above.before : null;
  const wasBelow = below?.place === place + 1 ? below.before : null;
  for (const [at, tally] of tallies) {
    if (was[at] === now[at]) continue;
    const origin: Origin = {};
    const other = columnThatHad.get(now[at]!);
    if (other !== undefined) {
      const [swapped, unchanged] = [now[other] === was[at], now[other] === was[other]];
      origin.column = { name: columns[other]!.name, swapped, unchanged };
    }
    if (wasAbove?.[at] === after[at]) origin.neighbour = 'above';
    else if (wasBelow?.[at] === after[at]) origin.neighbour = 'below';
    tally.addUpdate({ key, before: was[at]!, after: now[at]! }, origin);
  }
}
