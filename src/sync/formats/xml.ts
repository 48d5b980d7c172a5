import { xmlParser, type Attributes } from './xml-parser';

const NOT_DATA = /^(xmlns(:|$)|xsi:|xml:space$)/;
const INLINE = /^(\w+:)?([abiu]|em|strong|su[bp]|span|italic|bold|sc|br)$/i;

/** The attributes that are fields. */
export function fieldsOf(attributes: Attributes): [string, string][] {
  return Object.entries(attributes).filter(([name]) => !NOT_DATA.test(name));
}

/** An element on its way to becoming a value. */
export class XmlElement {
  private text = '';
  /** Its own text and its children's, in order. */
  private allText = '';
  /** Its children are markup within its text, as in `H<sub>2</sub>O`, rather than fields. */
  private isProse = false;
  readonly children = new Map<string, unknown[]>();

  constructor(
    readonly name: string,
    readonly attributes: Attributes,
  ) {}

  get hasText(): boolean {
    return this.text !== '';
  }

  addText(text: string): void {
    this.text += text;
    this.allText += text;
    this.isProse ||= this.children.size > 0 && text.trim() !== '';
  }

  add(child: XmlElement): void {
    this.allText += child.name === 'br' ? '\n' : child.allText;
    this.isProse ||= INLINE.test(child.name) && this.text.trim() !== '';
    const siblings = this.children.get(child.name);
    if (siblings) siblings.push(child.value());
    else this.children.set(child.name, [child.value()]);
  }

  /** Its text if that is all it has, else an object of its fields. */
  value(): unknown {
    if (/^(true|1)$/.test(this.attributes['xsi:nil'] ?? '')) return null;
    const isText = this.isProse ? fieldsOf(this.attributes).length === 0 : this.isPlain();
    return isText ? this.allText.trim() : Object.fromEntries(this.fields());
  }

  isPlain(): boolean {
    return this.children.size === 0 && fieldsOf(this.attributes).length === 0;
  }

  fields(): [string, unknown][] {
    const fields: [string, unknown][] = fieldsOf(this.attributes).map(([name, value]) => [
      this.children.has(name) ? `@${name}` : name,
      value,
    ]);
    for (const [name, values] of this.children) {
      fields.push([name, values.length === 1 ? values[0] : values]);
    }
    const text = (this.isProse ? this.allText : this.text).trim();
    if (text !== '') fields.push(['#text', text]);
    return fields;
  }
}

/**
 * A whole document as `{ root: … }`. Attributes and child elements are fields, a repeated child is
 * an array, an element of text alone is a string (`''` when empty), as is one of text with
 * markup in it, and text beside fields is `#text`. Throws a SyntaxError for what isn't XML, and an Error for deep nesting.
 */
export function parseXml(text: string): Record<string, unknown> {
  const document = new XmlElement('', {});
  const open = [document];
  const parser = xmlParser({
    open: (name, attributes) => open.push(new XmlElement(name, attributes)),
    text: (content) => open.at(-1)?.addText(content),
    close() {
      const element = open.pop() as XmlElement;
      open.at(-1)?.add(element);
    },
  });
  parser.write(text);
  parser.end();
  return Object.fromEntries(document.fields());
}
