// How fingerprints are stored. An *entry* is a record's fingerprint with its row's key. A block has a
// few thousand entries and is written once, so a pass writes only those that are new. One more row
// has a bit for each entry, which says whether it still holds.
import { deflateSync, inflateSync } from 'node:zlib';
import { parameter, raw, sql, type Sql } from '../../../data/sql';
import { FINGERPRINTS } from '../../../data/stores/own-tables';
import type { StoredRow } from '../../../data/stores/table';
import type { TableRequest } from '../state';

/** A fingerprint has so many words of 32 bits. */
export const WORDS = 3;
const TABLE = raw(FINGERPRINTS);
const ROW_OF_BITS = 0;
const BLOCKS_A_QUERY = 16;

export interface Block {
  prints: Int32Array;
  keyHashes: Int32Array;
  /** The values of one key after another. */
  keys: StoredRow;
}

/** The numbers of the first block and the last. */
export type BlockRange = [first: number, last: number];

const textOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): string =>
  Buffer.from(buffer, byteOffset, byteLength).toString('base64');

const wordsIn = (text: string): Int32Array =>
  new Int32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer);

/** A very large integer is kept as a list of its digits alone. */
function keysText(keys: StoredRow): string {
  const values = keys.map((value) => (typeof value === 'bigint' ? [String(value)] : value));
  return JSON.stringify(values);
}

export class Blocks {
  private readonly job: Sql;

  constructor(private readonly request: TableRequest) {
    this.job = parameter(request.task.job.name);
  }

  /** Outside a transaction: removes what unfinished passes left, and what the job has given up. */
  async clearBeyond(kept: BlockRange | undefined): Promise<void> {
    const { store, job } = this.request;
    const rows = sql`FROM ${TABLE} WHERE job = ${this.job} AND block > ${kept?.[1] ?? -1}`;
    if ((await store.select(sql`SELECT 1 ${rows} LIMIT 1`)).length > 0)
      await job.transaction(() => store.run(sql`DELETE ${rows}`));
  }

  /** Inside a transaction. */
  write(number: number, { prints, keyHashes, keys }: Block): Promise<void> {
    return this.insert(number, [textOf(prints), textOf(keyHashes), keysText(keys)]);
  }

  /** Inside the publish's transaction: the blocks from `first` on are now the job's, with these bits. */
  async commit(first: number, bits: Uint8Array): Promise<void> {
    await this.request.store.run(
      sql`DELETE FROM ${TABLE} WHERE job = ${this.job} AND block < ${first}`,
    );
    await this.insert(ROW_OF_BITS, [textOf(deflateSync(bits, { level: 1 })), '', '']);
  }

  async bits(): Promise<Uint8Array | undefined> {
    const text = await this.field('prints', ROW_OF_BITS);
    return text === undefined ? undefined : inflateSync(Buffer.from(text, 'base64'));
  }

  /** A block at a time, in order. */
  async *read(
    column: 'prints' | 'key_hashes',
    [first, last]: BlockRange,
  ): AsyncGenerator<Int32Array> {
    for (let from = first; from <= last; from += BLOCKS_A_QUERY) {
      const rows = await this.request.store.select(
        sql`SELECT ${raw(column)} FROM ${TABLE} WHERE job = ${this.job}
          AND block BETWEEN ${from} AND ${Math.min(from + BLOCKS_A_QUERY - 1, last)} ORDER BY block`,
      );
      for (const [text] of rows) yield wordsIn(String(text));
    }
  }

  /** The keys of some of a block's entries. A key has `width` values. */
  async keys(number: number, entries: readonly number[], width: number): Promise<StoredRow[]> {
    const text = await this.field('key_values', number);
    if (text === undefined)
      throw new Error(`Someone has deleted rows of ${FINGERPRINTS}. Run the job again.`);
    const values = JSON.parse(text) as (string | number | [digits: string])[];
    return entries.map((entry) =>
      values
        .slice(entry * width, (entry + 1) * width)
        .map((value) => (Array.isArray(value) ? BigInt(value[0]) : value)),
    );
  }

  private async field(column: string, number: number): Promise<string | undefined> {
    const [row] = await this.request.store.select(
      sql`SELECT ${raw(column)} FROM ${TABLE} WHERE job = ${this.job} AND block = ${number}`,
    );
    return row && String(row[0]);
  }

  /** With parameters, since spelling such long values into the statement is slow. */
  private async insert(number: number, texts: [string, string, string]): Promise<void> {
    const [prints, keyHashes, keys] = texts.map((text) => parameter(text)) as [Sql, Sql, Sql];
    await this.request.store.select(
      sql`INSERT INTO ${TABLE} (job, block, prints, key_hashes, key_values)
        VALUES (${this.job}, ${number}, ${prints}, ${keyHashes}, ${keys})`,
    );
  }
}
