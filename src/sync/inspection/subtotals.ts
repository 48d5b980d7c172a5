// Finds the subtotals among a report's rows, and a test by which a job's transform can leave them out.
import type { RowFilter } from '../../protocol/inspection';
import { findSourceName } from '../../data/columns/names';
import { isFilled, textOf } from '../formats/grid/cells';
import { SUBTOTAL, TOTAL } from '../formats/grid/words';

const SPEAKS_OF_TOTAL = /\b(sub)?totals?\b|summe|[소합총] ?계|[小合][計计]/i;

/** Each column's values, by its name. */
type Columns = Map<string, unknown[]>;

/** Takes the subtotals out of `columns`, and gives the filters that find them. */
export function removeSubtotals(columns: Columns, askedKey: string[] = []): RowFilter[] {
  const filters: RowFilter[] = [];
  const names = [...columns.keys()];
  const key = askedKey.map((name) => findSourceName([name], names));
  for (const find of [labelledIn, emptyIn]) {
    for (const column of names) {
      const found = find(column, columns, key.includes(column));
      const count = columns.get(column)?.length ?? 0;
      if (!found || found.rows.size === 0 || found.rows.size * 2 > count) continue;
      filters.push({ column, labels: found.labels, rows: found.rows.size });
      for (const [name, values] of columns) {
        columns.set(
          name,
          values.filter((_, row) => !found.rows.has(row)),
        );
      }
    }
  }
  return filters;
}

type Found = { rows: Set<number>; labels?: string } | undefined;

/** "Total" alone may be a category like any other. Then its rows are as full as the rest. */
function labelledIn(column: string, columns: Columns): Found {
  const rows = new Set<number>();
  const patterns = new Set<string>();
  columns.get(column)?.forEach((value, row) => {
    const text = typeof value === 'string' && value.length < 100 ? value.trim() : '';
    const subtotal = SUBTOTAL.exec(text)?.[0];
    if (subtotal === undefined && TOTAL.exec(text)?.[1] !== text) return;
    patterns.add(subtotal ?? `${text}$`);
    rows.add(row);
  });
  if (rows.size === 0) return undefined;
  const isEmptyInJustThose = (values: unknown[]): boolean =>
    values.every((value, row) => isFilled(value) !== rows.has(row));
  const isSure =
    [...patterns].some((one) => !one.endsWith('$')) ||
    [...columns.values()].some(isEmptyInJustThose);
  return isSure ? { rows, labels: `^(${[...patterns].join('|')})` } : undefined;
}

/** A row without a key can't be stored anyway, so there one sign will do, and headings go too. */
function emptyIn(column: string, columns: Columns, isKey: boolean): Found {
  const all = [...columns.values()];
  const rows = new Set<number>();
  let groupStart = 0;
  for (const [row, value] of (columns.get(column) ?? []).entries()) {
    if (isFilled(value)) continue;
    const texts = all.map((values) => textOf(values[row])).filter(Boolean);
    const isLabelled = texts.some((text) => SPEAKS_OF_TOTAL.test(text));
    if (!isLabelled && !isKey) return undefined;
    const addsUp = (): boolean =>
      all.some((values) => [groupStart, 0].some((from) => isSumAbove(values, from, row, rows)));
    if (!(isKey ? isLabelled || texts.length === 1 || addsUp() : addsUp())) return undefined;
    rows.add(row);
    groupStart = row + 1;
  }
  return { rows };
}

function isSumAbove(values: unknown[], from: number, row: number, totals: Set<number>): boolean {
  const amountOf = (at: number): number => Number(textOf(values[at]).replaceAll(',', ''));
  const total = amountOf(row);
  if (!total) return false;
  let sum = 0;
  for (let at = from; at < row; at++) if (!totals.has(at)) sum += amountOf(at);
  return Math.abs(sum - total) <= Math.abs(total) * 1e-9;
}
