// A table as a sync's target. writer.ts stages the rows of a pass, and release/ does the rest.
import { findColumn } from '../../../data/table/fixed-columns';
import type { Counted } from '../../../data/table/generation';
import { describeTable } from '../../../job/targets/describe';
import type { TableTarget } from '../../../job/targets/table';
import type { RunOutcome } from '../../../protocol/outcome';
import { countRows } from '../../../reading/statistics';
import { messageOf } from '../../../support/errors';
import { DeliveredKeys } from '../../release/delivered-keys';
import { isPartial, withWaiting } from '../../release/ending';
import type { Fingerprints } from '../../release/fingerprints/fingerprints';
import { finishInterruptedLoad } from '../../release/first-load';
import { columnsToAdd, fitKey } from '../../release/fit';
import { preview } from '../../release/preview';
import { release } from '../../release/release';
import { whyStale } from '../../release/stage';
import {
  notesOn,
  notesOnChild,
  type TableNotes,
  type TablePass,
  type TableRequest,
  type TableSlot,
} from '../../release/state';
import type { OpenSource } from '../../sources/source';
import type { OpenTarget, StagedPass, TargetCondition, Writer } from '../target';
import { ChildMap } from '../../release/child-map';
import { ColumnMap } from '../../../data/table/column-map';
import { lossOfKeys, trustIn } from './trust';
import { TableWriter } from './writer';

/** Finds what is wrong with the table before the source is asked for anything. */
export async function openTable(target: TableTarget, request: TableRequest): Promise<OpenTarget> {
  await finishInterruptedLoad(request, target.options);
  const shape = await request.store.inspect(target.name);
  const map = new ColumnMap(target, shape);
  if (shape) columnsToAdd(map.layout(), shape);
  else if (target.options.mode === 'update') {
    throw new Error(
      `The table ${target.name} doesn't exist, and mode 'update' only fills rows that do. Run the job that fills it first, and name that job in runAfter.`,
    );
  }
  const children = await ChildMap.allOf(map, request.store);
  for (const own of [map, ...children])
    if (own.shape && (await fitKey(own.layout(), own.shape, request)))
      return openTable(target, request);
  return new OpenTable(map, children, request);
}

class OpenTable implements OpenTarget<TableSlot> {
  readonly needs: OpenTarget['needs'];
  readonly partial: OpenTarget<TableSlot>['partial'];
  private counted?: Map<string, Counted>;

  constructor(
    private readonly map: ColumnMap,
    private readonly children: readonly ChildMap[],
    private readonly request: TableRequest,
  ) {
    this.needs = {
      expectedColumns: [
        ...map.columns.flatMap(({ wanted }) => (wanted.length > 0 ? [[...wanted]] : [])),
        ...map.lists.map((list) => [list]),
      ],
      keyColumns:
        map.options.key === false ? undefined : map.key.map((at) => map.columns[at]!.wanted),
      everyDigit: map.hasDecimals || children.some(({ items }) => items.hasDecimals),
      maxShrink: map.options.maxShrink,
    };
    if (!isPartial(map.options) || request.job.isPreview) return;
    this.partial = {
      hasUnpublishedRows: ({ target: { stage, salvaged = 0 } }) => (stage?.rows ?? 0) > salvaged,
      publish: async (staged) =>
        (await this.hasLost(staged.pass)) ? undefined : this.release(staged),
    };
  }

  async inspect(): Promise<TargetCondition> {
    const { map, request } = this;
    const { state = {}, checkpoint } = request.job;
    const size = (): Promise<number> => countRows(request.store, describeTable(map.target));
    const shapes = [map, ...this.children].map(({ shape }) => shape);
    const { generation, loss, counted } = await trustIn(request, shapes, map.options, size);
    this.counted = counted;
    return {
      generation,
      loss:
        loss ?? ((await this.lacksWhatItFilled()) ? {} : await lossOfKeys(request, map, counted)),
      lostPass: checkpoint && (await this.hasLost(checkpoint.pass)),
      size: !loss && state.memory?.incremental === false ? await size() : undefined,
      held: Boolean(state.held?.pass ?? (request.task.force && (state.held ?? state.discarded))),
      needsEveryRow: (map.options.mode ?? 'upsert') !== 'upsert',
    };
  }

  async begin(source: OpenSource, resumed: TablePass | undefined): Promise<Writer<TableSlot>> {
    const { map, children, request } = this;
    if (source.incremental && map.options.mode === 'mirror') {
      throw new Error(
        "The source gives only what changed, so a mirror would delete all the rest. Use mode 'upsert'.",
      );
    }
    const release = this.release.bind(this);
    const writer = new TableWriter({ map, children, request, source, resumed, release });
    await writer.openFingerprints();
    return writer;
  }

  unchanged(outcome: RunOutcome): RunOutcome {
    return withWaiting(outcome, this.request.job.state?.held);
  }

  private async release(
    ended: StagedPass<TableSlot>,
    fingerprints?: Fingerprints,
  ): Promise<RunOutcome> {
    const { map, request, counted } = this;
    const releasing = {
      request,
      table: map.target.name,
      options: map.options,
      ended,
      counted,
      fingerprints,
    };
    if (request.job.isPreview) return preview(releasing);
    if (ended.brokeOff) return release(releasing);
    const keepsKeys = ended.asksForChanges === true && (map.options.mode ?? 'upsert') === 'upsert';
    const isNoted = keepsKeys && (await this.noteKeys(ended.pass));
    if (!isNoted) await DeliveredKeys.forget(request.job, request.task.job.name);
    const outcome = await release(releasing);
    // All rows of a table that it has just made are its own. Should this fail, its next pass notes them.
    if (keepsKeys && !isNoted)
      await this.noteKeys().catch((error: unknown) => request.context.log.debug(messageOf(error)));
    return outcome;
  }

  /** False if there is no table. */
  private async noteKeys(pass?: TablePass): Promise<boolean> {
    const { map, request } = this;
    const shape = await request.store.inspect(map.target.name);
    const keys = shape && (await DeliveredKeys.open(request, map.layout(), shape));
    await keys?.note(pass?.target.stage, pass?.inherits === false);
    return keys !== undefined;
  }

  private async hasLost({ target: { stage } }: TablePass): Promise<boolean> {
    if (!stage) return false;
    const { store } = this.request;
    const { name } = this.map.target;
    if (stage.layout.table !== name) return true;
    return (await whyStale(store, stage, await store.inspect(name))) !== undefined;
  }

  /** A column has been dropped, or the rows that wait to be tried again. */
  private async lacksWhatItFilled(): Promise<boolean> {
    const { map, request } = this;
    const notes = notesOn(map.target.name, request.job.state);
    const lacksColumn = (own: ColumnMap, { columns = [] }: TableNotes): boolean =>
      [
        ...own.columns.map(({ name, options: { was = name } }) => [name, was]),
        ...(own.takesEveryColumn ? columns.map((name) => [name]) : []),
      ].some((names) => !names.some((name) => findColumn(own.shape?.columns, name)));
    return (
      lacksColumn(map, notes) ||
      this.children.some(({ items }) =>
        lacksColumn(items, notesOnChild(items.target.name, notes)),
      ) ||
      Boolean(notes.refused && (await whyStale(request.store, notes.refused, map.shape)))
    );
  }
}
