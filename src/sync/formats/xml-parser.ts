import { SaxesParser } from 'saxes';
import type { PushParser } from './contents';
import { DEEPEST_NESTING, tooDeep } from '../../data/limits';

export type Attributes = Record<string, string>;

export interface XmlHandlers {
  open?: (name: string, attributes: Attributes, line: number) => void;
  text?: (text: string) => void;
  close?: (name: string) => void;
}

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Strict, and blind to DTDs: it fetches nothing and expands none of their entities. */
export function xmlParser({ open, text, close }: XmlHandlers): PushParser {
  const parser = new SaxesParser();
  let depth = 0;
  let started = false;
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > DEEPEST_NESTING) throw tooDeep('XML');
    open?.(name, attributes, parser.line + linesAbove);
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    close?.(name);
  });
  if (text) {
    parser.on('text', text);
    parser.on('cdata', text);
  }
  parser.on('error', ({ message }) => {
    const fault = message.replace(/^\d+:\d+: /, '');
    const hint = fault.includes('undefined entity') ? ' Entities from a DTD are not expanded.' : '';
    throw new SyntaxError(`The XML is broken at line ${parser.line + linesAbove}: ${fault}${hint}`);
  });
  let linesAbove = 0;
  return {
    write(chunk) {
      // Templates often leave blank lines above the declaration.
      const content = started ? chunk : chunk.trimStart();
      if (!started)
        linesAbove += chunk.slice(0, chunk.length - content.length).split('\n').length - 1;
      started ||= content !== '';
      parser.write(content);
    },
    end: () => void parser.close(),
  };
}
