import { addRun, type JoinRuns, type Setting, type TextRun } from '../../footnote-marks';
import { plainLineEnds } from '../../text';
import type { Attributes } from '../../xml-parser';

/** Collects the text of a shared string, or of a cell that has its own, from the elements within it. */
export class RichText {
  private runs: TextRun[] = [];
  private inText = false;
  private inReadingAid = false;
  private setting: Setting = 'plain';

  constructor(private readonly joinRuns: JoinRuns) {}

  open(name: string, attributes: Attributes): void {
    this.inReadingAid ||= name === 'rPh';
    const { val = '' } = attributes;
    const isApart = name === 'strike' ? !/^(0|false)$/.test(val) : val === 'subscript';
    if (name === 'vertAlign' && val === 'superscript') this.setting = 'raised';
    else if (isApart && this.setting === 'plain') this.setting = 'apart';
    this.inText = name === 't' && !this.inReadingAid;
  }

  text(content: string): void {
    if (this.inText) addRun(this.runs, content, this.setting);
  }

  close(name: string): void {
    this.inText = false;
    this.inReadingAid &&= name !== 'rPh';
    if (name === 'r') this.setting = 'plain';
  }

  take(): string {
    const { runs } = this;
    if (runs.length === 0) return '';
    this.runs = [];
    return unescaped(this.joinRuns(runs));
  }
}

/** A workbook writes the characters that XML can't hold as `_x000D_`. */
export function unescaped(text: string): string {
  if (!text.includes('_x')) return plainLineEnds(text);
  const character = (_: string, code: string): string => String.fromCharCode(parseInt(code, 16));
  return plainLineEnds(text.replace(/_x([\da-f]{4})_/gi, character));
}
