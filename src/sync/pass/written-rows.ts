// A source's position moves a batch at a time, but a batch's look-ups may need several days' quota.
// So a pass also notes which rows past its position it has written, by a short hash of each. A
// later run reads from the position again, and leaves those rows out, wherever they now stand.
import { hash } from 'node:crypto';
import { inspect } from 'node:util';
import type { Bookmark } from '../../data/job-state';
import type { Row } from '../../job/context';
import type { Json } from '../../support/json';
import { looseName } from '../../data/columns/names';
import type { SourceRequest } from '../sources/source';

const ID_LENGTH = 11;
/** They are saved with each chunk. Only a source that has no positions comes near this. */
const MOST_IDS = 500_000;

export class WrittenRows {
  private position: Json | undefined;
  /** Written by this run, or by an earlier one and met again. */
  private ids: string[] = [];
  private tooMany = false;
  /** Written by an earlier run and not met yet, with how many rows have each id. */
  private readonly awaited = new Map<string, number>();
  /** After this many more rows, those that are still awaited have left the source. */
  private rowsToAwait = 0;

  /** Without `keyColumns`, or where a row lacks them, a row is known by all its values. */
  constructor(
    { position, written = '' }: Bookmark,
    private readonly keyColumns: NonNullable<SourceRequest['keyColumns']> = [],
  ) {
    this.position = position;
    for (let at = 0; at < written.length; at += ID_LENGTH, this.rowsToAwait++) {
      const id = written.slice(at, at + ID_LENGTH);
      this.awaited.set(id, (this.awaited.get(id) ?? 0) + 1);
    }
  }

  get awaitsRows(): boolean {
    return this.awaited.size > 0;
  }

  /** The fields of a row that hold the key. The key is better: a server may stamp rows with the time. */
  keyFieldsOf(row: Row): string[] | undefined {
    const fields = this.keyColumns.map((names) => {
      const wanted = names.map(looseName);
      return Object.keys(row).find((field) => wanted.includes(looseName(field)));
    });
    return fields.length > 0 && fields.every((field) => field !== undefined) ? fields : undefined;
  }

  /** True, once for each time that an earlier run wrote a row with this id. */
  meets(id: string): boolean {
    const count = this.awaited.get(id);
    if (!count) return false;
    if (count > 1) this.awaited.set(id, count - 1);
    else this.awaited.delete(id);
    this.add(id);
    return true;
  }

  add(id: string): void {
    this.tooMany ||= this.ids.length >= MOST_IDS;
    if (!this.tooMany) this.ids.push(id);
  }

  /** A batch of so many rows is written whole. Its position, if any, stands for all before it. */
  endBatch(rows: number, position: Json | undefined): void {
    this.rowsToAwait -= rows;
    if (position === undefined) return;
    Object.assign(this, { position, ids: [], tooMany: false });
    if (this.rowsToAwait <= 0) this.awaited.clear();
  }

  /** The ids stand end to end in it. */
  bookmark(): Bookmark | undefined {
    if (this.tooMany) return undefined;
    const awaited = [...this.awaited].map(([id, count]) => id.repeat(count));
    return { position: this.position, written: this.ids.join('') + awaited.join('') || undefined };
  }
}

export function idOf(row: object, keyFields: string[] | undefined, part = ''): string {
  const values = keyFields?.map((field) => (row as Row)[field] as unknown) ?? row;
  let text: string;
  try {
    text = JSON.stringify([part, values]);
  } catch {
    // Slower, but it takes a BigInt, and a row that refers to itself.
    text = inspect([part, values], { depth: 16, maxArrayLength: null, maxStringLength: null });
  }
  return hash('sha1', text, 'base64').slice(0, ID_LENGTH);
}
