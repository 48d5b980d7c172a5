export interface Peeked<Chunk> {
  seen: Chunk[];
  /** The stream ended well within what was seen. */
  whole: boolean;
  /** Throws the stream's failure, if it has failed: that explains more than what it left. */
  throwIfFailed: () => void;
  /** The stream from its start. It fails where the original did. */
  all: AsyncGenerator<Chunk>;
}

/** Looks at the start of a stream, until `measure` adds up to `enough`, and uses none of it up. */
export async function peek<Chunk>(
  stream: AsyncIterable<Chunk>,
  enough: number,
  measure: (chunk: Chunk) => number,
): Promise<Peeked<Chunk>> {
  const iterator = stream[Symbol.asyncIterator]();
  const seen: Chunk[] = [];
  let whole = false;
  let failure: { error: unknown } | undefined;
  try {
    for (let total = 0; total < enough;) {
      const next = await iterator.next();
      if ((whole = next.done === true)) break;
      seen.push(next.value);
      total += measure(next.value);
    }
  } catch (error) {
    failure = { error };
  }
  const throwIfFailed = (): void => {
    if (failure) throw failure.error;
  };
  const kept = [...seen];
  async function* all(): AsyncGenerator<Chunk> {
    try {
      // Each is let go as it is given, since they may be large.
      while (kept.length > 0) yield kept.shift() as Chunk;
      throwIfFailed();
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { seen, whole, throwIfFailed, all: all() };
}
