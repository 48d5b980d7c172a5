// What a pass keeps of its rejected rows: the first few in the source's order, and a count with
// examples for each cause, so that a hundred rows with one fault don't hide twenty with another.
import { inspect } from 'node:util';
import type { Rejections } from '../../data/job-state';
import {
  REJECTED_SAMPLE_SIZE,
  type RejectedRow,
  type RejectionCause,
} from '../../protocol/outcome';
import type { Redactor } from '../../support/secrets';
import { clipped } from '../../support/words';
import { locate } from '../sources/places';
import type { Batch } from '../sources/source';

// Generous, since the run's secrets are masked later, and only whole ones are recognized.
const LONGEST_VALUE = 1000;
const MOST_CAUSES = 20;
const MOST_EXAMPLES = 3;
const OTHER_CAUSES = { reason: 'Other causes.' };

export interface Rejection {
  reason: string;
  column?: string;
  value?: unknown;
}

/** Adds a batch's records that couldn't be read, and those of its rows that were rejected. */
export function addRejections(
  kept: Rejections,
  { unreadable = [], places }: Batch,
  rejected: (Rejection & { origin: number })[],
  redactor: Redactor,
): void {
  if (unreadable.length + rejected.length === 0) return;
  const located = rejected
    .toSorted((a, b) => a.origin - b.origin)
    .map(({ origin, ...rejection }) => ({ ...rejection, location: locate(places, origin) }));
  const all: (Rejection & { location: string })[] = [...unreadable, ...located];
  if (unreadable.length > 0 && located.length > 0) {
    // Locations of one batch differ only in their last number.
    const { compare } = new Intl.Collator('en', { numeric: true });
    all.sort((a, b) => compare(a.location, b.location));
  }
  const tally = new CauseTally(kept);
  const redacted = (text: string): string => clipped(redactor.redact(text), LONGEST_VALUE);
  let last = { reason: '', shown: '' };
  for (const { location, column, value, reason } of all) {
    if (reason !== last.reason) last = { reason, shown: redacted(reason) };
    tally.add({ column, reason: last.shown }, 1, () => ({
      location: redactor.redact(location),
      column,
      value: value == null ? undefined : redacted(textOf(value)),
      reason: last.shown,
    }));
  }
}

/** Adds rows that were rejected together, of which only the first are known by their own reasons. */
export function withRefused(
  before: Rejections,
  first: RejectedRow[],
  count: number,
  cause: string,
): Rejections {
  const { rejectedRows, rejectionCauses } = before;
  const kept = structuredClone({ rejectedRows, rejectionCauses });
  const tally = new CauseTally(kept);
  const together = count > first.length ? { reason: cause } : undefined;
  first.forEach((row, at) =>
    tally.add(together ?? row, at ? 1 : 1 + count - first.length, () => row),
  );
  return kept;
}

type Cause = Pick<Rejection, 'column' | 'reason'>;

class CauseTally {
  private readonly causes: RejectionCause[];
  private readonly byKey: Map<string, RejectionCause>;

  constructor(private readonly kept: Rejections) {
    this.causes = kept.rejectionCauses ??= [];
    this.byKey = new Map(this.causes.map((cause) => [keyOf(cause), cause]));
  }

  /** `row` is asked for only if there is room for it. */
  add(why: Cause, count: number, row: () => RejectedRow): void {
    const cause = this.causeOf(why);
    cause.count += count;
    if (cause.examples.length < MOST_EXAMPLES) cause.examples.push(row());
    if (this.kept.rejectedRows.length < REJECTED_SAMPLE_SIZE) this.kept.rejectedRows.push(row());
  }

  private causeOf(why: Cause): RejectionCause {
    const known = this.byKey.get(keyOf(why)) ?? this.causes[MOST_CAUSES - 1];
    if (known) return known;
    const { column, reason }: Cause = this.causes.length < MOST_CAUSES - 1 ? why : OTHER_CAUSES;
    const cause = { column, reason, count: 0, examples: [] };
    this.causes.push(cause);
    this.byKey.set(keyOf(cause), cause);
    return cause;
  }
}

/** Reasons that differ only in their figures, plurals and quoted values are one cause. */
function keyOf({ column = '', reason }: Cause): string {
  return `${column}\n${reason.replace(/"[^"]*"|\B'[^']*'|\d+([.,]\d+)*|s\b/g, '')}`;
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : inspect(value, { breakLength: Infinity });
}
