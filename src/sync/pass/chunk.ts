import { inspect } from 'node:util';
import type { Row } from '../../job/context';
import { REJECTED_SAMPLE_SIZE, type RejectedRow } from '../../protocol/outcome';
import type { Redactor } from '../../support/secrets';
import { clipped } from '../../support/words';
import type { Pass } from './job-state';
import type { Bookmark } from './paid-rows';
import type { Batch } from '../sources/source';
import type { StoredRow } from '../stores/table';

// Generous, since the run's secrets are masked later, and only whole ones are recognized.
const LONGEST_VALUE = 1000;

interface Rejection {
  reason: string;
  column?: string;
  value?: unknown;
}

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
  private rejected = 0;
  private invalid = 0;
  private sample: (Rejection & { origin: number })[] = [];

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
    this.rejected++;
    const length = this.sample.push({ ...rejection, origin });
    if (length > 4 * REJECTED_SAMPLE_SIZE) this.sample = this.earliest(REJECTED_SAMPLE_SIZE);
  }

  /** Adds what the target doesn't count. */
  addTo(pass: Pass, redactor: Redactor): void {
    const { rows, unreadable = [], locate } = this.batch;
    pass.counts.read += rows.length + unreadable.length;
    pass.counts.filtered += this.filtered;
    pass.counts.rejected += this.rejected + unreadable.length;
    pass.offered += this.rows.length;
    pass.invalid += this.invalid;
    pass.keyless += unreadable.length;
    pass.rekeyed ||= this.rekeyed;

    const room = REJECTED_SAMPLE_SIZE - pass.rejectedRows.length;
    const located = this.earliest(room).map(({ origin, column, value, reason }): RejectedRow => ({
      location: locate(origin),
      column,
      value: shown(typeof value === 'string' ? redactor.redact(value) : value),
      reason: clipped(redactor.redact(reason), LONGEST_VALUE),
    }));
    pass.rejectedRows.push(...redactor.redactAll([...unreadable, ...located].slice(0, room)));
  }

  /**
   * Once it is written. A generator keeps what it last gave until it gives more, and the collector
   * would copy all those rows again and again while the next are read.
   */
  release(): void {
    this.rows = this.batch.rows = [];
  }

  private earliest(count: number): Chunk['sample'] {
    return this.sample.sort((a, b) => a.origin - b.origin).slice(0, count);
  }
}

function shown(value: unknown): string | undefined {
  if (value == null) return undefined;
  const text = typeof value === 'string' ? value : inspect(value, { breakLength: Infinity });
  return clipped(text, LONGEST_VALUE);
}
