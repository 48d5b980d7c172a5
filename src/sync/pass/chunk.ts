import type { Row } from '../../job/context';
import type { Redactor } from '../../support/secrets';
import type { Pass } from './job-state';
import type { Bookmark } from './paid-rows';
import { addRejections, type Rejection } from './rejections';
import type { Batch } from '../sources/source';
import type { StoredRow } from '../../data/stores/table';

/** One batch on its way to the target: what one transaction writes. */
export class Chunk {
  /** Present while the rows are arrays in its order. */
  header: readonly string[] | undefined;
  rows: unknown[][] | Row[];
  /** After a transform: the index in the batch that each row came from. */
  origins?: number[];
  filtered = 0;
  /** The key of each row that the transform rejected, where the source's row showed one. */
  readonly rejectedKeys: (StoredRow | undefined)[] = [];
  rekeyed = false;
  /** In a kept pass, where a transform stands after this chunk. Else the batch's position tells. */
  bookmark?: Bookmark;
  private invalid = 0;
  private readonly rejected: (Rejection & { origin: number })[] = [];

  constructor(readonly batch: Batch) {
    this.header = batch.header;
    this.rows = batch.rows;
  }

  /** The rows as objects. */
  records(): Row[] {
    const { header } = this;
    if (!header) return this.rows;
    // Copying a template is fast, and keeps a column named __proto__ an ordinary field.
    const template = Object.fromEntries(header.map((name) => [name, undefined]));
    return (this.rows as unknown[][]).map((cells) => {
      const record: Row = { ...template };
      for (let at = 0; at < header.length; at++) record[header[at]!] = cells[at];
      return record;
    });
  }

  /** Rejects one of `rows`. */
  reject(index: number, rejection: Rejection): void {
    this.invalid++;
    this.rejectInBatch(this.origins?.[index] ?? index, rejection);
  }

  rejectInBatch(origin: number, rejection: Rejection): void {
    this.rejected.push({ ...rejection, origin });
  }

  /** Adds what the target doesn't count. */
  addTo(pass: Pass, redactor: Redactor): void {
    const { rows, unreadable = [] } = this.batch;
    pass.counts.read += rows.length + unreadable.length;
    pass.counts.filtered += this.filtered;
    pass.counts.rejected += this.rejected.length + unreadable.length;
    pass.offered += this.rows.length;
    pass.invalid += this.invalid;
    pass.keyless += unreadable.length;
    pass.rekeyed ||= this.rekeyed;
    addRejections(pass, this.batch, this.rejected, redactor);
  }

  /**
   * Once it is written. A generator keeps what it last gave until it gives more, and the collector
   * would copy all those rows again and again while the next are read.
   */
  release(): void {
    this.rows = this.batch.rows = [];
    this.rejected.length = 0;
  }
}
