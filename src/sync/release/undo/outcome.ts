import {
  noCounts,
  REJECTED_SAMPLE_SIZE,
  type RejectedRow,
  type RunOutcome,
} from '../../../protocol/outcome';
import { counted, listed } from '../../../support/words';
import { combined, type Verdict } from '../../pass/verdict';
import type { Tally } from '../plan/plan';
import type { TablePlan } from '../publish/child-changes';
import { changesIn } from '../publish/publish';
import { inChildTable, namedRows, refusedRows, verdictOnStaying } from '../publish/refusals';
import { changeCount, sumOf, type Release } from '../../../data/journal/registry';

const KEYS_NAMED = 5;

/** What an undo did, or would do, and which rows it leaves as they are. */
export async function outcomeOf(
  tables: readonly TablePlan[],
  undone: readonly Release[],
  tense: 'were' | 'would be',
): Promise<RunOutcome> {
  const runs = listed([...new Set(undone.map(({ run }) => run.id))], KEYS_NAMED);
  const taken = `The changes of ${undone.length === 1 ? 'run' : 'runs'} ${runs} ${tense} taken back.`;
  const verdicts: Verdict[] = [{ status: 'SUCCESS', reason: taken }];
  const rejectedRows: RejectedRow[] = [];
  const tallies: Tally[] = [];
  for (const { plan, table } of tables) {
    const tally = await plan.tally();
    tallies.push(tally);
    verdicts.push(...(await verdictOnStaying(plan, table, tally.staying, '')));
    rejectedRows.push(...(await refusedRows(plan, table)));
    if (tally.conflict === 0) continue;
    const keys = (await namedRows(plan, table, 'conflict', KEYS_NAMED)).map(({ key }) => key);
    const more = tally.conflict > keys.length ? ' and others' : '';
    const reason = `Left alone, since someone else has changed ${tally.conflict === 1 ? 'it' : 'them'}: ${counted(tally.conflict, 'row')}${inChildTable(table)} (${keys.join('; ')}${more}).`;
    verdicts.push({ status: 'PARTIAL', reason });
  }
  const rejected = tallies.reduce((sum, { refused }) => sum + refused, 0);
  if (rejectedRows[0]) {
    const reason = `${counted(rejected, 'row')} can't be put back. The first is at ${rejectedRows[0].location}: ${rejectedRows[0].reason}`;
    verdicts.push({ status: 'PARTIAL', reason });
  }
  const changes = sumOf(tallies.map(changesIn));
  return {
    ...combined(verdicts),
    counts: { ...noCounts(), ...changes, rejected },
    rejectedRows: rejectedRows.slice(0, REJECTED_SAMPLE_SIZE),
    changed: changeCount(changes) > 0,
    incremental: true,
  };
}
