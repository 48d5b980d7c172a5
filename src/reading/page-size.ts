// A page is bounded in bytes in two steps. The store first says how long each row is, so that only
// those that fit are fetched. They are then measured as they are built, since JSON grows when parsed.
import { bytesOf } from '../data/batch-bytes';
import type { StoreReader, TypedValue } from '../data/stores/store';
import type { TypedColumn } from '../data/stores/table';
import { InvalidQuery } from './invalid-query';

const MIB = 1024 * 1024;
/** For a question that names no limit. */
export const PAGE_BYTES = 8 * MIB;
const LARGEST_ROW = 64 * MIB;
const SHORT_TYPES = ['integer', 'number', 'boolean', 'date', 'timestamp'];

/** An expression for the bytes of these columns in a row. `table` is their table's alias. */
export function lengthOf(store: StoreReader, columns: readonly TypedColumn[], table = ''): string {
  const lengths = columns
    .filter(({ type }) => !SHORT_TYPES.includes(type))
    .map(({ name }) => `${table && `${table}.`}${store.quote(name)}`)
    .map((column) => (store.kind === 'postgres' ? `${column}::text` : column))
    .map((text) => `COALESCE(OCTET_LENGTH(${text}), 0)`);
  return sumOf(lengths);
}

/** In halves, since SQLite limits how deep an expression may be. */
function sumOf(terms: string[]): string {
  if (terms.length <= 1) return terms[0] ?? '0';
  const half = terms.length >> 1;
  return `(${sumOf(terms.slice(0, half))} + ${sumOf(terms.slice(half))})`;
}

/** How many rows to fetch, of those whose lengths `sql` selects, and whether that leaves any out. */
export async function rowsThatFit(
  store: StoreReader,
  { sql, parameters }: { sql: string; parameters: TypedValue[] },
  mostBytes: number,
): Promise<{ count: number; more: boolean }> {
  const lengths = await store.query(sql, parameters, ['integer']);
  let count = 0;
  let bytes = 0;
  for (const [length] of lengths) {
    if (Number(length) > LARGEST_ROW) {
      if (count > 0) break;
      throw new InvalidQuery(
        `The next row is larger than ${LARGEST_ROW / MIB} MiB. Read it from the database itself.`,
      );
    }
    count++;
    if ((bytes += Number(length)) > mostBytes) break;
  }
  return { count, more: lengths.length > count };
}

/** Builds nodes until one takes them past `mostBytes`. */
export function nodesThatFit<Found, Node extends object>(
  found: readonly Found[],
  build: (row: Found) => Node,
  mostBytes: number,
): { nodes: Node[]; bytes: number } {
  const nodes: Node[] = [];
  let bytes = 0;
  for (const row of found) {
    const node = build(row);
    nodes.push(node);
    // The answer spells out the names in every row.
    if ((bytes += bytesOf(node) + Object.keys(node).join().length) > mostBytes) break;
  }
  return { nodes, bytes };
}
