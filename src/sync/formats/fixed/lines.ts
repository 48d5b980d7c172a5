// Text whose columns are told by their place in the line.
import iconv from 'iconv-lite';
import stringWidth from 'string-width';
import type { FixedOptions } from '../../../job/sources/file';

/** One item for each place. A character that takes two places is followed by an empty one. */
export type Places = string | string[];

/** Drawn under a header, or above the totals. */
export const isRule = (line: string): boolean => /^[-=_+ ]+$/.test(line) && /[-=_]{3}/.test(line);
export const COMMENT = /^#/;
/** Words are one space apart, and columns mostly more. */
export const WIDE_GAP = /\S {2,}\S/;

export const isBlank = (place: string | undefined): boolean => place === undefined || place === ' ';

export function textIn(places: Places, from: number, to?: number): string {
  const part = places.slice(from, to);
  return (typeof part === 'string' ? part : part.join('')).trim();
}

/** Without the form feed that starts a printed page, and the sign that ends a file of DOS. */
// eslint-disable-next-line no-control-regex
export const bareLine = (line: string): string => line.replace(/^\f+|\x1a$/g, '').trimEnd();

export function placer({
  count = 'characters',
  encoding = 'utf-8',
}: Pick<FixedOptions, 'count' | 'encoding'>): (line: string) => Places {
  const widths = new Map<string, number>();
  const measure = (character: string): number => {
    if (count === 'characters') return 1;
    return count === 'bytes' ? iconv.encode(character, encoding).length : stringWidth(character);
  };
  const isPlain = count === 'characters' ? /^[^\ud800-\udfff]*$/ : /^[ -~]*$/;
  return (line) => {
    if (isPlain.test(line)) return line;
    const places: string[] = [];
    for (const character of line) {
      let width = widths.get(character);
      if (width === undefined) widths.set(character, (width = measure(character)));
      if (width === 0 && places.length > 0) places[places.length - 1] += character;
      else places.push(character);
      for (; width > 1; width--) places.push('');
    }
    return places;
  };
}
