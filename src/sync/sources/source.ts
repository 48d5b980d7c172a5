import type { Row, RunContext } from '../../job/context';
import type { RequestOptions } from '../../job/sources/request';
import type { NativeGate } from '../../protocol/native-gate';
import type { RejectedRow } from '../../protocol/outcome';
import type { KeptTokens } from '../../requests/oauth2';
import type { Service } from '../../requests/service';
import type { Json } from '../../support/json';
import type { Redactor } from '../../support/secrets';
import { countPassed, type PassedLines, type Sieve } from '../formats/sieve';
import type { Places } from './places';

/** How a source reaches its service, which `context.fetch` then does too. */
export interface SharedAccess {
  /** The source's URL, with any key in its parameters. */
  home: URL;
  service: Service;
  options: RequestOptions & { encoding?: string };
}

export interface SourceRequest {
  context: RunContext;
  /** The job file's folder, which relative paths start from. */
  directory: string;
  /** The data store's URL, for a `sql` source that names no other. */
  dataUrl: string;
  gate: NativeGate;
  redactor: Redactor;
  /** Absent where no code of the job runs. */
  share?: (access: SharedAccess) => void;
  tokens?: KeptTokens;
  /** The most rows that a batch should hold. */
  chunkSize: number;
  /** For each column that the target reads, the names it may have. Empty behind a transform. */
  expectedColumns: string[][];
  /** The same for the target's key, which behind a transform the source may not have. */
  keyColumns?: readonly (readonly string[])[];
  /** The target has a `decimal` column, so JSON's numbers keep every digit: see `PrintedDouble`. */
  everyDigit?: boolean;
  /** By what share the total may have moved since `position`, for a pass over pages to go on. */
  maxShrink?: number;
  /** The `position` of the last batch that an unfinished pass of this definition committed. */
  position?: Json;
  /** The `memory` that the last good pass of this definition ended with. */
  memory?: Json;
  /** The `traits` that the last good pass ended with. Unlike `memory`, a shrunken table keeps them. */
  traits?: Json;
}

interface BatchBase {
  places: Places;
  /**
   * Records that could not be made into rows at all. Each may have had any key, unless it is a note
   * or a total under the rows.
   */
  unreadable?: (RejectedRow & { isNote?: boolean })[];
  /** Where a later run could go on after this batch. Absent: it can't from here. */
  position?: Json;
  /** The `each` part that the rows belong to. */
  part?: string;
  /** About how much memory the rows take. */
  bytes?: number;
  /** How many rows the whole source announced. */
  total?: number;
  /** The file may write a thousand as `1.000`. For `valueReader`; the same in every batch. */
  pointMayGroup?: boolean;
  /** Every cell is a string of whole characters, so a text column need not look into it. */
  wellFormed?: boolean;
  /** It tells null from an empty value. For `valueReader`; the same in every batch. */
  hasNulls?: boolean;
  /** Where a target may say which lines it knows. Those then come as `passed`, and not as rows. */
  sieve?: Sieve;
  passed?: PassedLines[];
}

/** Rows of a grid, as arrays in the header's order: no object is built unless one is needed. */
export interface GridBatch extends BatchBase {
  header: readonly string[];
  rows: unknown[][];
}

export interface RecordBatch extends BatchBase {
  header?: undefined;
  rows: Row[];
}

export type Batch = GridBatch | RecordBatch;

export const recordsIn = (batch: Batch): number =>
  batch.rows.length + (batch.unreadable?.length ?? 0) + countPassed(batch);

export interface PartEnd {
  name: string;
  /** Why it is not whole. */
  incomplete?: string;
  /** It answered, with no rows. */
  empty?: boolean;
}

export const KEYS_CAME_TWICE = 'Keys came twice, so rows may have shifted between pages.';

/** What a source knows once it has been read to its end, earlier attempts of the pass included. */
export interface SourceEnd {
  /** Why the rows are not all there, such as fewer than were announced. */
  incomplete?: string;
  /** Why rows may have slipped between pages unseen, such as a total that changed. */
  shifted?: string;
  /** The rows came page by page, so a key seen twice also shows that they shifted. */
  paged?: boolean;
  /** One page held different rows with one key, so the key doesn't tell this source's rows apart. */
  hasRivals?: boolean;
  /** What the run should say, though nothing is wrong. */
  remark?: string;
  /** With `each`: every part that was asked for. */
  parts?: PartEnd[];
  /** Handed to the next pass if this one ends well: validators, or a cursor. */
  memory?: Json;
  /** What the source is usually like, such as that its last line has a line end. */
  traits?: Json;
  /** The publisher's `Last-Modified`, in epoch milliseconds. */
  modifiedAt?: number;
}

export interface OpenSource {
  /** It goes on after the requested `position`. */
  resumed: boolean;
  /** The position before its first batch, if a later opening would begin elsewhere. */
  start?: Json;
  /** Its rows are the changes of this table, a release a batch, or else every row as an insert. */
  follows?: { table: string; everyRow: boolean };
  /**
   * It can't prove that the rows before a position are still the same, as a file can by its ETag.
   * So only a pass whose rows cost something, such as a quota's calls, goes on from one.
   */
  mayHaveShifted?: boolean;
  /** Why it doesn't go on from the requested `position`, to follow "since". */
  whyAgain?: string;
  /** It proved that nothing changed since `memory`, and gives no rows. */
  notModified?: boolean;
  /** Reading it once more costs nothing but time. */
  isRepeatable?: boolean;
  /** It gives only what changed, so a row's absence means nothing. */
  incremental?: boolean;
  /** Ends with a `SourceEnd`. Whatever it throws is the source's failure, in words for the user. */
  batches: AsyncGenerator<Batch, SourceEnd | undefined>;
  /** Frees what opening took, whether or not the batches were read. */
  close?: () => void | Promise<void>;
}
