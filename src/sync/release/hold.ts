// A release with findings is not published. Its stage is kept for an approval, and what it would
// change is written down as a journal is, so that it is reviewed in the same way as a published one.
import type { RunOutcome } from '../../protocol/outcome';
import type { Finding } from '../../protocol/release';
import { resultOf, stamped } from '../pass/conclusion';
import { withoutValidators } from '../../data/job-state';
import { combined } from '../pass/verdict';
import type { Releasing } from './ending';
import { Journal } from './publish/journal';
import { eachTable, type PerTable, type Planned } from './plan/planned';
import { runOf, withReleases, type Hold, type TablePass, type TableState } from './state';

/** `pass` has the counts of the plans. */
export async function hold(
  { request, ended }: Releasing,
  plans: PerTable<Planned>,
  pass: TablePass,
  findings: Finding[],
): Promise<RunOutcome> {
  const { job } = request;
  const earlier = job.state?.held;
  const found = findings.map(({ message }) => message).join(' ');
  const reason = earlier
    ? `Not published: this release looks wrong too, and that of run ${earlier.run.id} is still held. ${found}`
    : `${job.isPreview ? 'Would be held' : 'Held, not published'}: ${found}`;
  const verdicts = plans.flatMap((planned) => planned.verdicts);
  const verdict = combined([{ status: 'INCOMPLETE', reason }, ...verdicts]);
  if (job.isPreview) return { ...resultOf(pass.stats, verdict), findings };

  const state: TableState = withoutValidators(stamped(job.state ?? {}, request));
  const counts = { ...pass.stats.counts, inserted: 0, updated: 0, deleted: 0 };
  const outcome = { ...resultOf({ ...pass.stats, counts }, verdict), findings };
  if (earlier) {
    const held = { ...earlier, overtaken: true };
    await job.transaction(() => job.save({ state: { ...state, held }, checkpoint: null }));
    return outcome;
  }

  const journals = await eachTable(plans, ({ table }) =>
    Journal.open(request, job.workTable('held'), table),
  );
  const [journal, ...childJournals] = await eachTable(journals, ({ name, columns }) => ({
    name,
    columns,
  }));
  const { inserted, updated, deleted } = pass.stats.counts;
  const held: Hold = {
    run: runOf(request),
    findings,
    incremental: ended.incremental && !ended.brokeOff,
    overtaken: false,
    ended: { ...ended, readAt: ended.readAt ?? request.now() },
    changes: { inserted, updated, deleted },
    heldAt: request.now(),
    journal,
    childJournals,
  };
  await job.transaction(async () => {
    const place = { release: 0, after: 0 };
    for (const [at, { plan }] of plans.entries()) {
      await journals[at]!.copyBefore(plan, place);
      await journals[at]!.copyPlanned(plan, place);
    }
    const record = { run: held.run, publication: 'HELD', changes: held.changes } as const;
    await job.save({ state: withReleases({ ...state, held }, record), checkpoint: null });
  });
  return { ...outcome, publication: 'HELD' };
}
