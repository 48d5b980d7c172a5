import { MOST_COLUMNS } from '../../../../data/limits';
import type { Zip } from '../../zip';
import { Merges } from '../workbook';

const MERGE = /<(?:\w+:)?mergeCell\s[^<>]*?\bref=["']([A-Z]+)(\d+):[A-Z]+(\d+)["']/gi;
const LONGEST_TAG = 200;

/**
 * The merged cells that span rows. A sheet lists them after all its rows, so it is unpacked once
 * more for them, and searched rather than parsed.
 */
export async function readMerges(zip: Zip, part: string): Promise<Merges> {
  const merges = new Merges();
  let rest = '';
  for await (const chunk of zip.read(part)) {
    const text = rest + chunk.toString('latin1');
    let end = text.length - LONGEST_TAG;
    for (const match of text.includes('mergeCell') ? text.matchAll(MERGE) : []) {
      end = Math.max(end, match.index + match[0].length);
      const [column, row, lastRow] = [columnOf(match[1]!), Number(match[2]), Number(match[3])];
      if (column < MOST_COLUMNS) merges.add(column, row, lastRow);
    }
    rest = text.slice(Math.max(end, 0));
  }
  return merges;
}

/** From 0, for an address such as `AB12`. */
export function columnOf(address: string): number {
  let number = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) {
    number = number * 26 + (address.charCodeAt(at) & 31);
  }
  return number - 1;
}
