import { exactDecimal } from '../../../../data/columns/exact-number';
import { CellError } from '../../../../data/columns/value';
import { MOST_COLUMNS } from '../../../../data/limits';
import type { JoinRuns } from '../../footnote-marks';
import type { Cells } from '../../grid/cells';
import type { Attributes, XmlHandlers } from '../../xml-parser';
import type { NumberStyle } from '../number-format';
import { asShown, damaged, UNCALCULATED, type SharedStrings } from '../workbook';
import { columnOf } from './merges';
import { RichText, unescaped } from './rich-text';

/** What the sheets of a workbook share. */
export interface Workbook {
  strings: SharedStrings;
  /** By a cell's style index. */
  styles: (NumberStyle | undefined)[];
  /** The program that wrote it left its formulas to be worked out when it is opened. */
  awaitsCalculation: boolean;
  joinRuns: JoinRuns;
}

/** Rows and cells that are empty may be absent from the XML. */
export function sheetRows(
  workbook: Workbook,
  onRow: (cells: Cells, row: number) => void,
): XmlHandlers {
  let cells: Cells = [];
  let [row, column] = [0, -1];
  let cell: Attributes = {};
  /** A cell's `<v>`, and the text of its `<is>`. Some programs write both. */
  let value = '';
  const richText = new RichText(workbook.joinRuns);
  let [inValue, hasFormula] = [false, false];
  return {
    open(name, attributes) {
      if (name === 'c') {
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        if (!(column >= 0 && column < MOST_COLUMNS))
          throw damaged(`a cell of row ${row} is off the sheet`);
        cell = attributes;
        value = '';
        hasFormula = false;
      } else if (name === 'row') {
        [row, column, cells] = [Number(attributes.r ?? row + 1), -1, []];
        if (!Number.isInteger(row)) throw damaged('a row has no number');
      }
      hasFormula ||= name === 'f';
      inValue = name === 'v';
      richText.open(name, attributes);
    },
    text(text) {
      if (inValue) value += text;
      else richText.text(text);
    },
    close(name) {
      inValue = false;
      richText.close(name);
      if (name === 'row') onRow(cells, row);
      if (name !== 'c') return;
      const inline = richText.take();
      const content = inline && (cell.t === 'inlineStr' || !value) ? inline : unescaped(value);
      if (hasFormula && isPlaceholder(content, cell, workbook)) cells[column] = UNCALCULATED;
      else if (content !== '') cells[column] = valueOf(content, cell, workbook);
    },
  };
}

/** A program that can't work formulas out saves no result, or saves 0 and asks for a calculation. */
function isPlaceholder(result: string, { t: type }: Attributes, workbook: Workbook): boolean {
  if (workbook.awaitsCalculation) return result === '' || result === '0';
  return result === '' && type !== 'str';
}

function valueOf(content: string, { t: type, s: style }: Attributes, workbook: Workbook): unknown {
  switch (type) {
    case 's':
      return workbook.strings.at(Number(content));
    case 'str':
    case 'inlineStr':
      return content;
    case 'b':
      return content === '1' || content === 'true';
    case 'e':
      return new CellError(content);
    case 'd':
      return content.replace(/(T00:00:00(\.0+)?)?Z?$/, '');
    default: {
      const value = Number(content);
      if (!Number.isFinite(value)) return new CellError(content);
      // Not every program that writes workbooks rounds long ids as Excel does.
      if (!Number.isSafeInteger(value) && /^-?\d+$/.test(content)) return exactDecimal(content);
      const styled = workbook.styles[Number(style ?? 0)]?.(value);
      return styled ?? (content.length > 15 ? asShown(value) : value);
    }
  }
}
