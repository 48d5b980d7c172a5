// A load into a table that doesn't exist has nothing to be compared with. Its stage is given the key
// and the table's name, so that each row is written once.
//
// MySQL commits at a rename, so the job's state can't commit with it. The intent is saved first, and
// a run that finds one whose stage has become the table finishes the record.
import { Registry } from '../../data/journal/registry';
import { raw, sql, TRUE, type Sql } from '../../data/sql';
import { allOrNone } from '../../data/stores/sql';
import type { Refusal } from '../../data/stores/table';
import { JobTable } from '../../data/table/job-table';
import type { RunOutcome } from '../../protocol/outcome';
import type { RunRef } from '../../protocol/release';
import { messageOf } from '../../support/errors';
import { saveEnding, type Releasing, type TableEnd } from './ending';
import { repeats } from './fingerprints/fingerprints';
import { wholeKeyOf } from '../../data/table/fixed-columns';
import { isRival, type StagedRows } from './plan/compare';
import { numberCopies } from './plan/copies';
import { duplicatesOf } from './plan/make-plan';
import { RowNotes } from './plan/row-notes';
import { report } from './prepare';
import { ensureJournal, newRelease } from './publish/publish';
import { readsAll } from './review';
import { inspectStage, MARK, PART } from './stage';
import { notesOn, runOf, type KeptFingerprints, type TableRequest } from './state';

class NotPromoted extends Error {}

/**
 * Only a load with nothing to decide is promoted. One that will go on needs its stage, and not every
 * database can rename several tables in one transaction. The others are published as into empty tables.
 */
function canPromote({ request: { job }, table, options, ended }: Releasing): boolean {
  const { forNewTable, children } = ended.pass.target.stage!;
  const { held, discarded } = job.state ?? {};
  const goesOn = ended.brokeOff === true && job.checkpoint?.bookmark !== undefined;
  const isJudged = options.checks ?? held ?? discarded ?? notesOn(table, job.state).expectsRows;
  return forNewTable && !children && !goesOn && !isJudged;
}

/** Undefined, with the stage as it was, if the release must be planned after all. */
export async function loadFirst(
  releasing: Releasing,
  staged: StagedRows,
  judged: Pick<TableEnd, 'verdicts' | 'notes'>,
): Promise<RunOutcome | undefined> {
  const { request, table: name, options, ended } = releasing;
  const { store, job } = request;
  if (!canPromote(releasing) || staged.where !== TRUE || (await store.inspect(name)))
    return undefined;
  if (!(await job.work.promotes(staged.record.rows))) return undefined;
  report(releasing, 'PUBLISHING');
  const stage = staged.record;
  const { layout } = stage;
  const table = await JobTable.of(store, layout, await inspectStage(store, stage.name));
  const notes =
    options.mode === 'mirror'
      ? await RowNotes.open(request, table, stage.hasParts === true)
      : undefined;
  if (options.key === false) await numberCopies(request, table, staged);
  const { schema, syntax } = store.dialect;
  const order = syntax.order.name;

  const remove = (rows: Sql): Promise<number> =>
    store.run(sql`DELETE FROM ${raw(stage.name)} WHERE ${raw(order)} IN (
      SELECT n FROM (SELECT DISTINCT ${staged.order} AS n ${rows}) unwanted)`);
  const counting = (inserted: number, duplicates: number): Releasing => {
    const counts = { ...ended.pass.stats.counts, inserted, duplicates };
    const pass = { ...ended.pass, stats: { ...ended.pass.stats, counts } };
    return { ...releasing, ended: { ...ended, pass } };
  };

  async function promote(loaded: Releasing): Promise<Refusal | undefined> {
    await notes?.replaceWith(stage.name, stage.hasParts === true);
    await job.save({
      state: { ...job.state, intent: { ended: loaded.ended, run: runOf(request) } },
    });
    const extras = [
      stage.hasParts && PART,
      stage.hasMarks && MARK,
      syntax.order.definition && order,
    ];
    const key = wholeKeyOf(layout).map((column) => column.name);
    const work = (): Promise<void> =>
      schema.promote(
        stage.name,
        name,
        key,
        extras.filter((extra) => typeof extra === 'string'),
      );
    if (schema.transactional) return allOrNone(store.dialect, work);
    try {
      return void (await work());
    } catch (error) {
      return store.dialect.refusalOf(error) ?? Promise.reject(error as Error);
    }
  }

  const isRepeated = !ended.asksForChanges && repeats(0, stage.rows, {});
  const keepFingerprints = isRepeated ? await releasing.fingerprints?.ofLoad(table) : undefined;
  try {
    const outcome = await job.turn(name, async () => {
      if (await store.inspect(name)) throw new NotPromoted();
      // Building the index shows whether any key comes twice, so most loads never look for that.
      let loaded = counting(stage.rows, 0);
      if (await promote(loaded)) {
        const key = table.key.map((field) => field.name);
        await schema.prepareJoins(stage.name, key, 'stage');
        const rule = duplicatesOf(releasing);
        const losers = staged.duplicates(table, rule);
        const rivals = sql`SELECT 1 ${losers} AND ${isRival(table, rule)} LIMIT 1`;
        if (stage.ascending || (await store.select(rivals)).length > 0) throw new NotPromoted();
        const duplicates = await remove(losers);
        loaded = counting(stage.rows - duplicates, duplicates);
        if (await promote(loaded)) throw new NotPromoted();
      }
      // Nothing says which entries are those of the duplicates that were removed.
      const hasAll = loaded.ended.pass.stats.counts.duplicates === 0;
      const fingerprints = hasAll ? await keepFingerprints?.() : undefined;
      const notes = { ...judged.notes, repeats: isRepeated };
      return record(loaded, { ...judged, notes }, runOf(request), fingerprints);
    });
    // The rows are published by now, and the next release makes a journal if this can't.
    await JobTable.of(store, layout, (await store.inspect(name))!)
      .then((loaded) => ensureJournal(request, loaded, options))
      .catch((error: unknown) => request.context.log.debug(messageOf(error)));
    return outcome;
  } catch (error) {
    if (error instanceof NotPromoted) return undefined;
    throw error;
  }
}

/** Call it before anything else of a run. */
export async function finishInterruptedLoad(
  request: TableRequest,
  options: Releasing['options'],
): Promise<void> {
  const { store, job } = request;
  const { intent } = job.state ?? {};
  const stage = intent?.ended.pass.target.stage;
  if (!intent || !stage || job.isPreview) return;
  const { table } = stage.layout;
  await job.turn(table, async () => {
    if ((await store.has(stage.name)) || !(await store.inspect(table))) {
      return job.save({ state: { ...job.state, intent: undefined } });
    }
    await record({ request, table, options, ended: intent.ended }, { verdicts: [] }, intent.run);
  });
}

async function record(
  releasing: Releasing,
  judged: Pick<TableEnd, 'verdicts' | 'notes'>,
  run: RunRef,
  fingerprints?: KeptFingerprints,
): Promise<RunOutcome> {
  const { request, table, options } = releasing;
  const { pass } = releasing.ended;
  const { inserted } = pass.stats.counts;
  const given = readsAll(releasing.ended) ? inserted : undefined;
  const load = newRelease(request, options, { inserted, updated: 0, deleted: 0 });
  const registry = new Registry(request.store, table);
  const loaded = await registry.addFirstLoad({ ...load, run }, pass.target.stage!.layout);
  const notes = {
    ...judged.notes,
    audit: undefined,
    refused: undefined,
    staying: undefined,
    given,
  };
  const end = { ...judged, notes, pass, size: inserted, records: [loaded.record], run };
  return saveEnding(releasing, {
    ...end,
    state: { swept: options.mode === 'mirror', fingerprints },
  });
}
