// Changes as CSV: a line for each value that changed, so that the header is the same for every table.
import Papa from 'papaparse';
import type { Json, JsonObject } from '../../support/json';
import { printable } from '../../support/printable';
import { cellsOf } from './change-text';
import type { ChangeRecord } from './release';

// What a spreadsheet would run, also after white space or in its full-width form. A number stays one.
const FORMULA = /^(?!-\d+(\.\d+)?(e[+-]?\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

/** Tabs and line ends are a cell's own. Other control characters are spelled out, as everywhere. */
function textOf(value: Json | undefined): string | null {
  if (value == null) return null;
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text.replace(/[^\t\r]+/g, printable);
}

/** Null is an empty cell, and an empty text is `""`. */
function linesOf(rows: (Json | undefined)[][]): string {
  const options = { escapeFormulae: FORMULA, quotes: (text: string) => /^$|[;\t]/.test(text) };
  return rows.map((row) => `${Papa.unparse([row.map(textOf)], options)}\r\n`).join('');
}

export function csvHeader(keyColumns: string[]): string {
  return linesOf([['op', ...keyColumns, 'column', 'before', 'after']]);
}

export function changesAsCsv(
  changes: ChangeRecord[],
  keyCells = ({ key }: ChangeRecord): JsonObject => key,
): string {
  return linesOf(
    changes.flatMap((change) => {
      const cells = cellsOf(change).map(({ column, before, after }) => [column, before, after]);
      const row = [change.op, ...Object.values(keyCells(change))];
      return (cells.length > 0 ? cells : [[null, null, null]]).map((cell) => [...row, ...cell]);
    }),
  );
}
