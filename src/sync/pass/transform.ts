import { inspect } from 'node:util';
import type { Row, RunContext, TransformContext } from '../../job/context';
import type { SyncJob } from '../../job/define';
import { isRecord } from '../../support/json';
import type { Chunk } from './chunk';
import type { StoredRow } from '../stores/table';

/** What `context.reject` throws. No Error, whose stack would cost more than the row. */
class Rejected {
  constructor(readonly reason: string) {}
}

type KeyReader = (row: Row) => StoredRow | undefined;

/** Runs a job's transform over chunks. */
export class Transformer {
  private readonly context: TransformContext;

  /** `keyOf` is given where a rejected row must be found again: in a mirror. */
  constructor(
    private readonly transform: NonNullable<SyncJob['transform']>,
    context: RunContext,
    private keyOf: KeyReader | undefined,
  ) {
    const reject = (reason: unknown = 'Rejected by the transform.'): never => {
      // eslint-disable-next-line @typescript-eslint/only-throw-error
      throw new Rejected(String(reason));
    };
    // Not spread, which would count as a use of `since`.
    const descriptors = Object.getOwnPropertyDescriptors(context);
    this.context = Object.defineProperties({ reject } as TransformContext, descriptors);
  }

  async apply(chunk: Chunk): Promise<void> {
    const rows: Row[] = [];
    const origins: number[] = [];
    const inputs = chunk.records();
    for (let index = 0; index < inputs.length; index++) {
      const input = inputs[index]!;
      // Read first, since the transform may change the row in place.
      const key = this.keyOf?.(input);
      let result: unknown;
      try {
        result = this.transform(input, this.context);
        if (isRecord(result) && typeof result.then === 'function') {
          result = await Promise.resolve(result);
          // A chunk of slow calls could outlast the time that a stop allows.
          this.context.signal.throwIfAborted();
        }
      } catch (cause) {
        if (!(cause instanceof Rejected)) {
          throw new Error(`The transform threw at ${chunk.batch.locate(index)}`, { cause });
        }
        chunk.rejectInBatch(index, { reason: cause.reason });
        chunk.rejectedKeys.push(key);
        continue;
      }

      const outputs: unknown[] = Array.isArray(result) ? result : result === null ? [] : [result];
      if (outputs.length === 0) chunk.filtered++;
      for (const output of outputs) {
        if (!isRecord(output) || typeof output.then === 'function') {
          throw notARow(output, Array.isArray(result), chunk.batch.locate(index));
        }
        if (this.keyOf && !keepsKey(key, this.keyOf(output))) {
          chunk.rekeyed = true;
          this.keyOf = undefined;
        }
        // A transform may fill the same object again for its next row.
        rows.push(output === input ? input : { ...output });
        origins.push(index);
      }
    }
    Object.assign(chunk, { header: undefined, rows, origins });
  }
}

function keepsKey(before: StoredRow | undefined, after: StoredRow | undefined): boolean {
  return !after || after.every((value, index) => value === before?.[index]);
}

function notARow(output: unknown, inArray: boolean, location: string): Error {
  const hint = output === undefined && !inArray ? ' Is a `return` missing?' : '';
  const what = `${inArray ? 'an array with ' : ''}${inspect(output, { depth: 0 })}`;
  return new Error(
    `The transform returned ${what} at ${location}.${hint} It must give a row, an array of rows, or null to leave the row out.`,
  );
}
