// Streams the rows of every table in a page.
import { Parser } from 'htmlparser2';
import { DEEPEST_HTML, LONGEST_ROW, ROW_LIMIT_IN_WORDS } from '../../../data/limits';
import type { PushParser } from '../contents';
import type { JoinRuns } from '../footnote-marks';
import { isInvisible, Styles, type Attributes } from './styles';
import { OpenTable, type HtmlTable, type Showing } from './table';

const UNSEEN = new Set(['script', 'style', 'template', 'select', 'noscript', 'svg']);
const BREAKS_LINE = /^(br|hr|p|div|li|dd|dt|h[1-6]|ul|ol|pre|blockquote)$/;
const SECTIONS = new Set(['thead', 'tbody', 'tfoot', 'caption', 'colgroup']);
const HEADINGS = new Set(['title', 'h1']);

export interface Page {
  /** Its title and main headings so far. */
  headings: string;
  asksForPassword: boolean;
}

export interface TableHandlers {
  row: (table: HtmlTable, cells: string[], number: number) => void;
  end: (table: HtmlTable) => void;
}

/**
 * `page` is filled in as it goes. A table that is still open at the end gets no `end`. One that is
 * hidden as a whole is read all the same: a page shows it when its tab is clicked.
 */
export function tableParser(page: Page, joinRuns: JoinRuns, handlers: TableHandlers): PushParser {
  const open: OpenTable[] = [];
  const styles = new Styles();
  let [count, depth, sinceMarkup] = [0, 0, 0];
  let [unseenFrom, inHeading, inStyle, ended] = [Infinity, false, false, false];

  /** A table within the one that is read is a part of its cell. */
  function addText(text: string, from = open.length - 1): void {
    const setting = open[from]?.setting ?? 'plain';
    for (let at = from; open[at]?.showsText; at--) {
      if (at === open.length - 1 || open[at]!.table.isRead) open[at]!.addText(text, setting);
    }
  }

  function inTable(current: OpenTable, name: string, attributes: Attributes): void {
    const blank: Showing = isInvisible(attributes) ? 'blank' : 'shown';
    const showing = styles.removes(name, attributes) ? 'removed' : blank;
    if (name === 'td' || name === 'th') {
      // Or the figures of a table within a cell would run together.
      if (open.length > 1) addText(' ', open.length - 2);
      current.startCell(name, attributes, showing);
    } else if (name === 'tr') {
      if (open.length > 1) addText('\n', open.length - 2);
      current.startRow(showing);
    } else if (SECTIONS.has(name)) current.startSection(name, showing);
    else {
      current.enter(depth, showing, styles.settingOf(name, attributes));
      if (BREAKS_LINE.test(name)) addText('\n');
    }
  }

  const parser = new Parser({
    onopentag(name, attributes) {
      sinceMarkup = 0;
      if (++depth > DEEPEST_HTML) {
        throw new Error(`The HTML is nested deeper than the limit of ${DEEPEST_HTML} levels.`);
      }
      inStyle = name === 'style' && depth < unseenFrom && !attributes.media?.includes('print');
      if (UNSEEN.has(name)) unseenFrom = Math.min(unseenFrom, depth);
      if (depth >= unseenFrom) return;
      const current = open.at(-1);
      inHeading ||= HEADINGS.has(name);
      if (current) inTable(current, name, attributes);
      if (name === 'table') {
        if (current) current.table.isLayout = true;
        const table = { position: ++count, id: attributes.id, isLayout: false, hiddenRows: 0 };
        open.push(new OpenTable(table, joinRuns, (cells, row) => handlers.row(table, cells, row)));
      } else if (
        name === 'input' &&
        /^(password|text|email|submit|)$/i.test(attributes.type ?? '')
      ) {
        page.asksForPassword ||= attributes.type?.toLowerCase() === 'password';
        if (current) current.table.isLayout = true;
      }
    },
    ontext(text) {
      sinceMarkup = 0;
      if (inStyle) styles.write(text);
      if (depth >= unseenFrom) return;
      if (inHeading && page.headings.length < 1000) page.headings += `${text} `;
      addText(text.replace(/[ \t\n\r\f\xa0]+/g, ' '));
    },
    onclosetag(name, isImplied) {
      const [own, isUnseen] = [depth, depth >= unseenFrom];
      if (--depth < unseenFrom) unseenFrom = Infinity;
      if (inStyle) styles.endSheet();
      inStyle = false;
      inHeading &&= !HEADINGS.has(name);
      const current = open.at(-1);
      if (ended || isUnseen || !current) return;
      if (name === 'td' || name === 'th') current.endCell();
      else if (name === 'tr') current.endRow();
      else if (SECTIONS.has(name) && !isImplied) current.startSection();
      else if (BREAKS_LINE.test(name)) addText('\n');
      else if (name === 'table') {
        current.end();
        open.pop();
        handlers.end(current.table);
      }
      open.at(-1)?.leave(own);
    },
  });
  return {
    write(text) {
      parser.write(text);
      if ((sinceMarkup += text.length) > LONGEST_ROW) {
        throw new Error(`A tag or a comment in the HTML is longer than ${ROW_LIMIT_IN_WORDS}.`);
      }
    },
    end() {
      ended = true;
      parser.end();
    },
  };
}
