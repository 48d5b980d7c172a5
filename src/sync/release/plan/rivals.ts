// Two rows with one key and other values are no duplicates: one of them is lost, and the key is
// probably short of a column. So the run says so, and shows both.
import { list, sql, STAGED, type Alias } from '../../../data/sql';
import type { StoredRow } from '../../../data/stores/table';
import { valueIn } from '../../../data/table/job-table';
import { REJECTED_SAMPLE_SIZE, type RejectedRow } from '../../../protocol/outcome';
import { clipped, counted } from '../../../support/words';
import type { Verdict } from '../../pass/verdict';
import { keyInWords, shownRow } from '../../targets/shown';
import { inChildTable } from '../publish/refusals';
import { isRival, tellingFields, WINNER, type Comparison } from './compare';

const LONGEST_QUOTE = 100;

export interface Rivals {
  /** The first of those that lost. */
  rows: RejectedRow[];
  verdict: Verdict;
}

const quoted = (value: string | null | undefined): string =>
  value == null ? 'no value' : JSON.stringify(clipped(value, LONGEST_QUOTE));

export async function rivalsIn(
  { table, staged, duplicates }: Comparison,
  count: number,
): Promise<Rivals | undefined> {
  if (count === 0) return undefined;
  const fields = [...table.key, ...tellingFields(table)];
  // One query for each side, since a row of both could pass PostgreSQL's limit on columns.
  const side = (row: Alias): Promise<StoredRow[]> =>
    table.store.select(
      sql`SELECT ${list(fields.map((field) => valueIn(row, field)))} ${staged.duplicates(table, duplicates)}
        AND ${isRival(table, duplicates)} ORDER BY ${staged.order} LIMIT ${REJECTED_SAMPLE_SIZE}`,
      fields.map(({ type }) => type),
    );
  const [losers, winners] = [await side(STAGED), await side(WINNER)];
  const rows = losers.map((loser, at) => {
    const winner = winners[at]!;
    const { name } = fields.find((_, place) => loser[place] !== winner[place]) ?? fields.at(-1)!;
    return {
      location: `key ${keyInWords(shownRow(table.key, loser))}${inChildTable(table)}`,
      column: name,
      value: shownRow(fields, loser)[name] ?? undefined,
      reason: `Another row with this key has ${quoted(shownRow(fields, winner)[name])} there, and is kept.`,
    };
  });
  const { location, column, value, reason: other } = rows[0]!;
  const reason = `${counted(count, 'row has', 'rows have')} the key of another row, but other values. At ${location}, ${column} is ${quoted(value)}. ${other} If they are different things, add a column to the key. If not, set duplicates: 'first' or 'last'.`;
  return { rows, verdict: { status: 'PARTIAL', reason } };
}
