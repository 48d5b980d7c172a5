// As much of CSS as tells what a browser would hide or raise. Other files are never fetched.
import type { Setting } from '../footnote-marks';

export type Attributes = Record<string, string>;

const LONGEST_SHEET = 1_000_000;
const DISPLAY = /(?:^|[;\s])display\s*:\s*([\w-]+)/gi;
const INVISIBLE = /(^|[;\s])visibility\s*:\s*(hidden|collapse)/i;
const RAISED = /vertical-align\s*:\s*super/i;
const APART = /line-through|vertical-align\s*:\s*sub|font-size\s*:\s*0(?![\d.])/i;
const APART_ELEMENTS = new Set(['del', 's', 'strike', 'sub', 'small', 'a']);
const CLASS_SELECTOR = /^[a-z]*\.[\w-]+$/i;

/** The last one counts. */
const displayIn = (declarations: string): string | undefined =>
  [...declarations.matchAll(DISPLAY)].at(-1)?.[1]?.toLowerCase();

const settingIn = (declarations: string): Setting | undefined =>
  RAISED.test(declarations) ? 'raised' : APART.test(declarations) ? 'apart' : undefined;

/** The page's own `<style>` elements. */
export class Styles {
  private text = '';
  /** Selectors such as `.sortkey` or `span.sortkey` that hide. */
  private readonly hiding = new Set<string>();
  /** Classes that any rule may show. These are taken to be shown, which loses no row. */
  private readonly showing = new Set<string>();
  /** By selectors such as `.note` or `span.note`. */
  private readonly settings = new Map<string, Setting>();

  write(text: string): void {
    if (this.text.length < LONGEST_SHEET) this.text += text;
  }

  /** At the end of a `<style>`. Rules within `@media` and the like may not apply, so hide nothing. */
  endSheet(): void {
    const open: string[] = [];
    const tokens = this.text.replace(/\/\*[^]*?(\*\/|$)|<!--|-->/g, '').split(/([{}])/);
    for (let at = 1; at < tokens.length; at += 2) {
      const before = tokens[at - 1]!;
      if (tokens[at] === '{') open.push(before.slice(before.lastIndexOf(';') + 1));
      else this.addRule(open.pop() ?? '', before, open.length === 0);
    }
    this.text = '';
  }

  private addRule(selectors: string, declarations: string, always: boolean): void {
    const [display, setting] = [displayIn(declarations), settingIn(declarations)];
    for (const selector of selectors.split(',').map((one) => one.trim())) {
      if (setting && always && CLASS_SELECTOR.test(selector)) this.settings.set(selector, setting);
      if (display === undefined) continue;
      if (display !== 'none') {
        for (const name of selector.match(/\.[\w-]+/g) ?? []) this.showing.add(name);
      } else if (always && CLASS_SELECTOR.test(selector)) this.hiding.add(selector);
    }
  }

  /** Whether an element takes up no room. */
  removes(name: string, { style, hidden, class: classes }: Attributes): boolean {
    const display = style ? displayIn(style) : undefined;
    if (display !== undefined) return display === 'none';
    if (hidden !== undefined) return true;
    if (!classes || this.hiding.size === 0) return false;
    const own = classes.split(/\s+/).map((one) => `.${one}`);
    const hides = (one: string): boolean => this.hiding.has(one) || this.hiding.has(name + one);
    return own.some(hides) && !own.some((one) => this.showing.has(one));
  }

  settingOf(name: string, { style = '', class: classes }: Attributes): Setting {
    if (name === 'sup') return 'raised';
    const byClass = (classes?.split(/\s+/) ?? []).map(
      (one) => this.settings.get(`${name}.${one}`) ?? this.settings.get(`.${one}`),
    );
    return (
      settingIn(style) ?? byClass.find(Boolean) ?? (APART_ELEMENTS.has(name) ? 'apart' : 'plain')
    );
  }
}

/** It keeps its place, but shows no text. */
export const isInvisible = ({ style }: Attributes): boolean => !!style && INVISIBLE.test(style);
