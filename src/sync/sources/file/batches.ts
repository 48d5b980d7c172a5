import type { Redactor } from '../../../support/secrets';
import { clipped } from '../../../support/words';
import { Unreadable, type Contents } from '../../formats/contents';
import { countPassed, type PassedLines } from '../../formats/sieve';
import type { Batch } from '../source';

const LONGEST_VALUE = 200;
/** A batch ends with the row that takes it past this. */
const BATCH_BYTES = 8 * 2 ** 20;
const FEW = 20;
const BYTES_OF = { character: 2, cell: 8 };

export interface Batching {
  chunkSize: number;
  /** How many records an earlier attempt has stored. They are parsed again, and passed over. */
  done: number;
  identity?: string;
  redactor: Redactor;
}

/** Cuts a file's records into batches: by count, or sooner where rows are very long. */
export async function* batchesOf(
  { unit, header, pointMayGroup, wellFormed, hasNulls, sieve, pieces }: Contents,
  { chunkSize, done, identity, redactor }: Batching,
): AsyncGenerator<Batch> {
  let rows: unknown[] = [];
  let places: number[] = [];
  let unreadable: NonNullable<Batch['unreadable']> = [];
  let passed: PassedLines[] = [];
  let [records, bytes, passedLines] = [0, 0, 0];
  let prefix = unit;
  const held = (): number => rows.length + unreadable.length + passedLines / FEW;
  const takeBatch = (): Batch => {
    const position = identity === undefined ? undefined : { identity, records };
    const batch = {
      header,
      rows,
      places: { prefix: `${prefix} `, numbers: places },
      unreadable,
      position,
      bytes,
      pointMayGroup,
      wellFormed,
      hasNulls,
      ...(sieve && { sieve, passed }),
    } as Batch;
    [rows, places, unreadable, passed, bytes, passedLines] = [[], [], [], [], 0, 0];
    return batch;
  };

  try {
    for await (const piece of pieces) {
      const next = piece.within ? `${piece.within}, ${unit}` : unit;
      if (next !== prefix && held() > 0) yield takeBatch();
      prefix = next;
      const lines = piece.entries.length + countPassed(piece);
      // A cell keeps alive all the text that it was cut from, so a few rows among many lines are copied.
      const copies = lines > FEW * piece.entries.length;
      const bytesOfRow =
        Math.ceil((piece.size * BYTES_OF.character) / (copies ? lines : piece.entries.length)) +
        (header?.length ?? 0) * BYTES_OF.cell;
      for (let index = 0; ; index++) {
        while (piece.passed?.[0]?.before === index) {
          const { entries } = piece.passed.shift()!;
          passed.push({ before: rows.length, entries });
          records += entries.length;
          passedLines += entries.length;
        }
        if (index === piece.entries.length) break;
        if (++records <= done) continue;
        const entry = piece.entries[index];
        const place = piece.places[index] as number;
        if (entry instanceof Unreadable) {
          // Redacted first: a secret cut in two would not be recognized.
          const value = clipped(
            redactor.redact(entry.text.slice(0, 10 * LONGEST_VALUE)),
            LONGEST_VALUE,
          );
          unreadable.push({
            location: `${prefix} ${place}`,
            value,
            reason: entry.reason,
            isNote: entry.isNote,
          });
        } else {
          rows.push(copies ? structuredClone(entry) : entry);
          places.push(place);
        }
        bytes += bytesOfRow;
        if (held() >= chunkSize || bytes >= BATCH_BYTES) yield takeBatch();
      }
    }
  } catch (error) {
    // What came before the failure is as good as any other row.
    if (held() > 0) yield takeBatch();
    throw error;
  }
  // A header with nothing under it still shows which columns the file has.
  if (held() > 0 || (header && records === 0)) yield takeBatch();
}
