import type { Row } from '../../job/context';
import type { XmlOptions } from '../../job/sources/file';
import { listed } from '../../support/words';
import {
  parseInPieces,
  type Contents,
  type OnEntry,
  type PushParser,
  type Reading,
} from './contents';
import { LONGEST_ROW, MOST_CONTAINERS, ROW_LIMIT_IN_WORDS } from '../../data/limits';
import type { Text } from './text';
import { fieldsOf, XmlElement } from './xml';
import { localName, xmlParser, type Attributes } from './xml-parser';
import { Strays } from './xml-strays';

const MOST_FIELDS_NOTED = 200;
const NAMES_LISTED = 20;

export function readXml(text: Text, options: XmlOptions, reading: Reading): Contents {
  const quote = reading.quote(text.start);
  if (!/^\s*</.test(text.start)) throw new Error(`The file is not XML: ${quote}.`);
  const pieces = parseInPieces<Row>(
    text.chunks,
    (onEntry) => new XmlRows(options, quote, onEntry, reading),
  );
  return { unit: 'line', pieces };
}

interface OpenElement {
  element: XmlElement;
  line: number;
  /** `items` names it. */
  named: boolean;
  /** It is, or lies within, such an element, so its content is kept. */
  kept: boolean;
  /** The names of its children, if it isn't kept. */
  childNames?: Set<string>;
  holdsRows: boolean;
}

class XmlRows implements PushParser {
  private readonly open: OpenElement[] = [];
  private readonly parser = xmlParser({
    open: (name, attributes, line) => this.enter(name, attributes, line),
    text: (text) => this.addText(text),
    close: () => this.leave(),
  });
  /** Characters since the last point at which nothing was held. */
  private held = 0;
  private heldElements = 0;
  private rows = 0;
  private readonly namesSeen = new Set<string>();
  private saysSomething = false;
  /** The element that `items` gives as the rows' parent. */
  private list?: OpenElement;
  private readonly strays: Strays;
  private readonly items?: string;

  constructor(
    { items, ignore = [] }: XmlOptions,
    private readonly quote: string,
    private readonly onEntry: OnEntry<Row>,
    private readonly reading: Reading,
  ) {
    this.items = items;
    this.strays = new Strays(ignore);
  }

  write(text: string): void {
    this.parser.write(text);
    const tooMany = this.heldElements > MOST_CONTAINERS;
    if ((this.held += text.length) <= LONGEST_ROW && !tooMany) return;
    const fault = tooMany
      ? `holds more elements than the limit of ${MOST_CONTAINERS.toLocaleString('en-US')}`
      : `is longer than ${ROW_LIMIT_IN_WORDS}`;
    const line = this.open.findLast(({ named }) => named)?.line ?? this.open.at(-1)?.line ?? 1;
    throw new Error(`The element at line ${line} ${fault}. Check \`items\`.`);
  }

  end(): void {
    this.parser.end();
    const stray = this.strays.amongRows();
    if (stray) {
      throw new Error(
        `<${stray.name}> at line ${stray.line} looks like a row under another name than \`items\` gives. If it is none, set \`ignore: ['${stray.name}']\`.`,
      );
    }
    if (this.rows > 0 || !this.saysSomething) return;
    const list = this.list?.element.name;
    if (list && !this.strays.inPlaceOfRows(list, this.reading.expectedColumns)) return;
    const sought = this.items
      ? `no <${this.items}> element, which \`items\` names`
      : 'no rows. Name their element with `items`';
    throw new Error(
      `The XML has ${sought}. It has ${listed([...this.namesSeen])}, and says ${this.quote}.`,
    );
  }

  private enter(name: string, attributes: Attributes, line: number): void {
    const parent = this.open.at(-1);
    const element = new XmlElement(name, attributes);
    const entry = { element, line, named: false, kept: false, holdsRows: false };
    this.open.push(entry);
    entry.named = this.items ? this.isAt(this.items) : this.open.length === 2;
    entry.kept = entry.named || parent?.kept === true;
    if (parent?.kept) this.heldElements++;
    else this.held = this.heldElements = 0;
    if (parent && !entry.kept && (parent.childNames ??= new Set()).size < MOST_FIELDS_NOTED) {
      parent.childNames.add(name);
    }
    if (this.rows > 0) return;
    if (this.namesSeen.size < NAMES_LISTED) this.namesSeen.add(name);
    this.saysSomething ||=
      /error|fault|exception/i.test(name) || (parent !== undefined && !element.isPlain());
    if (this.items?.includes('.') && this.isAt(this.items.replace(/\.[^.]*$/, '')))
      this.list = entry;
  }

  /** Whether the open elements end with this name, or dotted path of names. */
  private isAt(path: string): boolean {
    if (this.open.at(-1)?.element.name === path) return true;
    return path
      .split('.')
      .reverse()
      .every((step, up) => {
        const name = this.open.at(-1 - up)?.element.name ?? '';
        return name === step || localName(name) === step;
      });
  }

  private addText(text: string): void {
    const current = this.open.at(-1);
    const isWanted =
      current?.kept || (this.reading.envelope && !current?.element.hasText && text.trim());
    if (current && isWanted && !current.holdsRows) current.element.addText(text);
    this.saysSomething ||= text.trim() !== '';
  }

  private leave(): void {
    const {
      element,
      line,
      named,
      kept,
      holdsRows,
      childNames = [],
    } = this.open.pop() as OpenElement;
    const parent = this.open.at(-1);
    const parentName = parent?.element.name ?? '';
    if (!kept) {
      const fields = [...element.fields().map(([name]) => name), ...childNames].filter(
        (name) => name !== '#text',
      );
      if (!holdsRows && fields.length > 0)
        this.strays.noteOther(parentName, element.name, line, fields);
      return this.tellBeside(element);
    }
    // Text alone is a field of the row around it, or of the root, even if it has the rows' name.
    const isField = !named || (element.isPlain() && (parent?.kept === true || !this.items));
    const onlyWrapsRows = holdsRows && element.children.size === 0;
    if (isField || onlyWrapsRows) {
      if (parent?.kept && !onlyWrapsRows) parent.element.add(element);
      else if (!onlyWrapsRows) this.tellBeside(element);
      return;
    }
    for (const outer of this.open) outer.holdsRows = true;
    if (!this.open.some((outer) => outer.element.children.size > 0))
      this.held = this.heldElements = 0;
    this.strays.noteRow(parentName, element.name, () => element.fields().map(([name]) => name));
    if (this.rows++ === 0) this.reading.envelope?.rowsAt(this.pathTo(element).join('.'));
    this.onEntry(this.rowOf(element), line);
  }

  private tellBeside(element: XmlElement): void {
    const { envelope } = this.reading;
    const value = envelope && element.value();
    if (value) envelope?.beside(this.pathTo(element), value);
  }

  private pathTo(element: XmlElement): string[] {
    return [...this.open.map((outer) => outer.element.name), element.name];
  }

  /** The nearest attribute of a name wins, and one that it hides becomes `element.name`. */
  private rowOf(element: XmlElement): Row {
    const fields = new Map(element.fields());
    for (const { element: outer } of this.open.toReversed()) {
      for (const [name, value] of fieldsOf(outer.attributes)) {
        const key = fields.has(name) ? `${outer.name}.${name}` : name;
        if (!fields.has(key)) fields.set(key, value);
      }
    }
    return Object.fromEntries(fields);
  }
}
