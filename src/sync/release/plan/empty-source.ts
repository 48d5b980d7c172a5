// A job that never deletes loses nothing to an empty source, but it must not call that fresh: a
// source or a part that has always had rows is broken when it gives none.
import { raw, sql } from '../../../data/sql';
import { listed } from '../../../support/words';
import type { StagedPass } from '../../targets/target';
import type { Verdict } from '../../pass/verdict';
import type { DataStore } from '../../../data/stores/store';
import { PART, partText } from '../stage';
import type { TableNotes, TableSlot } from '../state';

/** A source that never had this many rows may well have none. */
const FEWEST_ROWS = 10;

export interface Emptiness {
  verdicts: Verdict[];
  notes: Pick<TableNotes, 'alwaysFilled' | 'everEmpty'>;
}

/** `accepts`: an empty one is right, and may be so again. */
export async function judgeEmptiness(
  store: DataStore,
  { pass, end }: StagedPass<TableSlot>,
  known: TableNotes,
  accepts: boolean,
): Promise<Emptiness> {
  const [wasFilled, wasEmpty] = [new Set(known.alwaysFilled), new Set(known.everEmpty)];
  const sizes = await sizesOf(store, pass.target);
  const parts = end.parts ?? [
    { name: '', empty: pass.stats.counts.read === 0, incomplete: undefined },
  ];
  const [alwaysFilled, everEmpty, suspect]: [string[], string[], string[]] = [[], [], []];
  for (const { name, empty, incomplete } of parts) {
    const isEmpty = empty === true && incomplete === undefined;
    const rows = end.parts ? (sizes.get(partText(name)) ?? 0) : pass.stats.counts.read;
    if (isEmpty && wasFilled.has(name) && !accepts) suspect.push(name);
    else if (isEmpty || wasEmpty.has(name)) everEmpty.push(name);
    else if (wasFilled.has(name) || rows >= FEWEST_ROWS) alwaysFilled.push(name);
  }
  const notes = { alwaysFilled: [...alwaysFilled, ...suspect], everEmpty };
  if (suspect.length === 0) return { verdicts: [], notes };
  const reason = `${end.parts ? listed(suspect) : 'The source'} gave no rows, and has always had some. If it is really empty, run once with force, which accepts it. If it often is, set maxShrink: 1.`;
  return { verdicts: [{ status: 'INCOMPLETE', reason }], notes };
}

async function sizesOf(store: DataStore, { stage }: TableSlot): Promise<Map<string, number>> {
  if (!stage?.hasParts) return new Map();
  const query = sql`SELECT ${raw(PART)}, count(*) FROM ${raw(stage.name)} GROUP BY ${raw(PART)}`;
  const sizes = new Map(Object.entries(stage.passedOverByPart ?? {}));
  for (const [part, rows] of (await store.select(query, ['text', 'integer'])) as [string, number][])
    sizes.set(part, rows + (sizes.get(part) ?? 0));
  return sizes;
}
