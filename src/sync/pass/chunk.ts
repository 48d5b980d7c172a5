import type { Bookmark, PassStats } from '../../data/job-state';
import type { StoredRow } from '../../data/stores/table';
import type { Row } from '../../job/context';
import type { Redactor } from '../../support/secrets';
import { countPassed } from '../formats/sieve';
import { recordsIn, type Batch } from '../sources/source';
import { addRejections, type Rejection } from './rejections';

/** Rows for a target to read: a chunk's own, or others that are made from those. */
export interface Rows {
  readonly batch: Batch;
  /** Present while the rows are arrays in its order. */
  readonly header: readonly string[] | undefined;
  readonly rows: unknown[][] | Row[];
  reject(index: number, rejection: Rejection): void;
}

/** One batch on its way to the target: what one transaction writes. */
export class Chunk implements Rows {
  readonly header: Rows['header'];
  rows: Rows['rows'];
  /** After a transform: the index in the batch that each row came from. */
  origins?: number[];
  filtered = 0;
  /** The key of each row that the transform rejected, where the source's row showed one. */
  readonly rejectedKeys: (StoredRow | undefined)[] = [];
  rekeyed = false;
  /** Where the pass stands once it is written. */
  bookmark: Bookmark | undefined;
  /** Its rows have cost something, so it parks the pass. */
  parks = false;
  private invalid = 0;
  private readonly rejected: (Rejection & { origin: number })[] = [];

  constructor(readonly batch: Batch) {
    this.header = batch.header;
    this.rows = batch.rows;
    this.bookmark = batch.position === undefined ? undefined : { position: batch.position };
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

  reject(index: number, rejection: Rejection): void {
    this.invalid++;
    this.rejectInBatch(this.origins?.[index] ?? index, rejection);
  }

  rejectInBatch(origin: number, rejection: Rejection): void {
    this.rejected.push({ ...rejection, origin });
  }

  /** The index in the batch of each row that has been rejected so far. */
  rejectedInBatch(): number[] {
    return this.rejected.map(({ origin }) => origin);
  }

  /** Adds what the target doesn't count. */
  addTo(stats: PassStats, redactor: Redactor): void {
    const { unreadable = [] } = this.batch;
    stats.counts.read += recordsIn(this.batch);
    stats.counts.filtered += this.filtered;
    stats.counts.rejected += this.rejected.length + unreadable.length;
    stats.offered += this.rows.length + countPassed(this.batch);
    stats.invalid += this.invalid;
    stats.keyless += unreadable.filter(({ isNote }) => !isNote).length;
    stats.rekeyed ||= this.rekeyed;
    addRejections(stats, this.batch, this.rejected, redactor);
  }

  /**
   * Once it is written. A generator keeps what it last gave until it gives more, and the collector
   * would copy all those rows again and again while the next are read.
   */
  dropRows(): void {
    this.rows = this.batch.rows = [];
    this.batch.places = { prefix: '', first: 1 };
    this.rejected.length = 0;
  }
}
