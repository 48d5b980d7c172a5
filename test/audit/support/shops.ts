// A made-up register, and ways to harm it.
import type { Finding } from '../../../src/protocol/release';
import type { ReleaseView } from '../../../src/sync/release/audit/release';
import { MemoryTable, type Row, type TableOptions } from './memory-table';

export const shop = (id: number): Row => ({
  id,
  name: `Café ${id} du Marché`,
  korean: `도서관 ${id}호`,
  phone: `555-${1000 + id}`,
  zip: `0${1000 + id}`,
  state: id % 5 === 0 ? 'closed' : 'open',
  price: (10 + ((id * 37) % 101) + id / 1000).toFixed(3),
  lat: 37 + ((id * 53) % 97) / 100,
  lon: 126 + ((id * 29) % 89) / 100,
  edition: 'v0',
});
export const shops = (count = 100, first = 0) =>
  Array.from({ length: count }, (_, at) => shop(first + at));

export type Harm = (row: Row, id: number) => Row;
export const harmed = (harm: Harm, count = Infinity, rows = shops()) =>
  rows.map((row, id) => (id < count ? { ...row, ...harm(row, id) } : row));
export const named = (findings: Finding[]) =>
  findings.map(({ kind, column }) => `${kind} ${column ?? ''}`.trim());

/** A table after its first load, and after so many releases that change only its edition. */
export async function tableAfter(releases: number, options?: TableOptions, rows = shops()) {
  const table = new MemoryTable(options);
  for (let left = releases; left >= 0; left--) {
    await table.publish(rows.map((row) => ({ ...row, edition: `v${left}` })));
  }
  return table;
}
export const found = async (table: MemoryTable, rows: Row[], more?: Partial<ReleaseView>) =>
  named((await table.review(rows, more)).findings);
