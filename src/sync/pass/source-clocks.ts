import type { DataClocks } from '../../protocol/release';

/** A pass that changed rows. */
export interface Change {
  /** When the rows were read: for a release that was held, that is before its approval. */
  readAt: number;
  modifiedAt?: number;
  sourceTime?: number;
  /** The job is not as it was in its last good pass. */
  edited: boolean;
}

/**
 * The clocks that only the source moves. After an edit of the job, the same source may give other
 * rows, so that change counts only if it brings a newer time.
 */
export function sourceClocks(
  before: DataClocks,
  { readAt, modifiedAt, sourceTime, edited }: Change,
): Partial<DataClocks> {
  const isNewer = (sourceTime ?? -Infinity) > (before.sourceTime ?? Infinity);
  if (edited && !isNewer) return {};
  const sourceModifiedAt = modifiedAt === undefined ? null : Math.min(modifiedAt, readAt);
  return { sourceChangedAt: readAt, sourceModifiedAt };
}
