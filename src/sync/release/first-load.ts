// A load into a table that doesn't exist has nothing to be compared with. Its stage is given the key
// and the table's name, so that each row is written once.
//
// MySQL commits at a rename, so the job's state can't commit with it. The intent is saved first, and
// a run that finds one whose stage has become the table finishes the record.
import { noChanges, PREVIEW_SAMPLE_SIZE, type Preview } from '../../protocol/preview';
import type { RunOutcome } from '../../protocol/outcome';
import type { RunRef } from '../../protocol/release';
import { allOrNone } from '../../data/stores/sql';
import type { Refusal } from '../../data/stores/table';
import { shownRow } from '../targets/shown';
import { saveEnding, type Releasing, type TableEnd } from './ending';
import { wholeKeyOf } from './fit';
import { JobTable } from '../../data/table/job-table';
import { Registry } from '../../data/journal/registry';
import type { StagedRows } from './plan/compare';
import { RowNotes } from './plan/row-notes';
import { newRelease } from './publish/publish';
import { inspectStage, MARK, PART } from './stage';
import { runOf, type TableRequest } from './state';

class NotPromoted extends Error {}

/** Undefined, with the stage as it was, if the table has come to exist or the key can't be indexed. */
export async function loadFirst(
  releasing: Releasing,
  staged: StagedRows,
  judged: Pick<TableEnd, 'verdicts' | 'notes'>,
): Promise<RunOutcome | undefined> {
  const { request, table: name, options, ended } = releasing;
  const { store, job } = request;
  const stage = staged.record;
  const { layout } = stage;
  const mode = options.mode ?? 'upsert';
  const table = await JobTable.of(store, layout, await inspectStage(store, stage.name));
  const notes =
    mode === 'mirror' ? await RowNotes.open(request, table, stage.hasParts === true) : undefined;
  const { schema, syntax } = store.dialect;
  const order = syntax.order.name;

  const remove = (rows: string): Promise<number> =>
    store.run(`DELETE FROM ${stage.name} WHERE ${order} IN (
      SELECT n FROM (SELECT DISTINCT ${staged.order} AS n ${rows}) unwanted)`);
  const removeDuplicates = (): Promise<number> => remove(staged.duplicates(table, mode));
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

  try {
    return await job.turn(name, async () => {
      if (await store.inspect(name)) throw new NotPromoted();
      const skipped =
        staged.where === '1 = 1'
          ? 0
          : await remove(`FROM ${stage.name} s WHERE NOT (${staged.where})`);
      const rows = stage.rows - skipped;
      // Building the index shows whether any key comes twice, so most loads never look for that.
      let loaded = counting(rows, 0);
      if (job.isPreview || (await promote(loaded))) {
        if (!job.isPreview)
          await schema.prepareJoins(
            stage.name,
            table.key.map((field) => field.name),
            'stage',
          );
        const duplicates = stage.ascending ? 0 : await removeDuplicates();
        loaded = counting(rows - duplicates, duplicates);
        if (!job.isPreview && (await promote(loaded))) throw new NotPromoted();
      }
      if (!job.isPreview) return record(loaded, judged, runOf(request));
      const outcome = await saveEnding(loaded, { ...judged, pass: loaded.ended.pass });
      return { ...outcome, preview: await previewOf(table) };
    });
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
): Promise<RunOutcome> {
  const { request, table, options } = releasing;
  const { pass } = releasing.ended;
  const { inserted } = pass.stats.counts;
  const load = newRelease(request, options, { inserted, updated: 0, deleted: 0 });
  const registry = new Registry(request.store, table);
  const loaded = await registry.addFirstLoad({ ...load, run }, pass.target.stage!.layout);
  const notes = { ...judged.notes, audit: undefined, refused: undefined, staying: undefined };
  const end = { ...judged, notes, pass, size: inserted, records: [loaded.record], run };
  return saveEnding(releasing, { ...end, swept: options.mode === 'mirror' });
}

async function previewOf({ store, sql, fields, layout }: JobTable): Promise<Preview> {
  const rows = await store.query(
    `SELECT ${fields.map((field) => field.sql).join(', ')} FROM ${sql}
     ORDER BY ${store.dialect.syntax.order.name} LIMIT ${PREVIEW_SAMPLE_SIZE}`,
    [],
    fields.map(({ type }) => type),
  );
  return {
    ...noChanges(),
    createsTable: true,
    newColumns: [...layout.scope, ...layout.columns, ...layout.present].map(({ name }) => name),
    inserted: rows.map((row) => shownRow(fields, row)),
  };
}
