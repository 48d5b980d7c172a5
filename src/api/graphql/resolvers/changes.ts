import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Ctx, Extensions, FieldResolver, ID, Info, Query, Resolver, Root } from 'type-graphql';
import type { Run } from '../../../history/entities/run';
import { tablesOf } from '../../../job/description';
import type { Change, ChangeOp, RecordedSpan } from '../../../protocol/changes';
import { findingId, type Finding } from '../../../protocol/release';
import { journalQuestion } from '../../../scheduler/journal';
import { isRecord, type Json, type JsonObject } from '../../../support/json';
import { hasRole, requireRole } from '../../auth';
import { addressedTable } from '../../table-access';
import { Public } from '../access';
import { After, DatasetName, First, JobName, Since, TableName } from '../arguments';
import type { Context } from '../context';
import { earlierValues, MOST_EARLIER_VALUES, type WaitingChange } from '../earlier-values';
import { badInput } from '../errors';
import { JsonScalar } from '../fields';
import { pageSize, readId, type Page } from '../paging';
import { SCAN_COST } from '../query-size';
import { copiesIn, wantedIn, wants } from '../selection';
import { ChangeConnection, ChangeOpType, ChangeType, TableChangesType } from '../types/change';
import { SyncRunType } from '../types/run';

/** Runs are not public, so neither is asking by one. */
async function namedRun({ caller, loaders }: Context, id: string): Promise<Run> {
  requireRole(caller, 'viewer');
  const run = await loaders.run(readId(id) ?? null);
  if (!run) throw badInput(`There is no run ${id}.`);
  return run;
}

/** How the rows that wait for one of a job's tables are dated, if that is a series. */
async function heldSeries(
  { loaders }: Context,
  job: string,
  table: string,
): Promise<Finding['series']> {
  const { heldRunId = null, description } = (await loaders.job(job)) ?? {};
  const findings = (await loaders.run(heldRunId))?.findings;
  return findings?.find((one) => one.series && (one.table ?? description?.table?.name) === table)
    ?.series;
}

const Held = (): ReturnType<typeof Arg> =>
  Arg('held', () => Boolean, {
    nullable: true,
    description:
      'Of a run that published some rows and left others waiting: which of the two. Default: true only for the held run.',
  });

@Resolver(() => ChangeType)
export class ChangeResolver {
  @Public()
  @Query(() => ChangeConnection, {
    description:
      "What happened to the rows of a dataset or a job, oldest first. With `public: 'changes'` it needs no token.",
  })
  async changes(
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
    @DatasetName() dataset: string | null,
    @JobName() job: string | null,
    @Arg('run', () => ID, {
      nullable: true,
      description:
        "Only what this run changed; of a job's held run, all that waits. Needs a token.",
    })
    runId: string | null,
    @Held() held: boolean | null,
    @Arg('finding', () => String, {
      nullable: true,
      description:
        "With `run`: only the rows of the finding with this `id`. Once published, its column's.",
    })
    finding: string | null,
    @Arg('key', () => JsonScalar, {
      nullable: true,
      description: 'Only the changes of the row with this key, given by column.',
    })
    key: unknown,
    @Since() since: number | null,
    @Arg('op', () => ChangeOpType, { nullable: true, description: 'Only changes of this kind.' })
    op: ChangeOp | null,
    @Arg('column', () => String, {
      nullable: true,
      description: 'Leaves out the updates that did not change this column.',
    })
    column: string | null,
    @Arg('newestFirst', () => Boolean, {
      nullable: true,
      description: 'From the latest change backwards, as far as the record goes.',
    })
    newestFirst: boolean | null,
    @First(100) first: number | null,
    @After() after: string | null,
    @TableName() wantedTable: string | null,
  ): Promise<Page<Change> & Partial<RecordedSpan> & { version?: string }> {
    const tables = await context.reads.tables();
    const run = runId == null ? undefined : await namedRun(context, runId);
    if (!run && (finding ?? held) != null) throw badInput('finding and held need a run.');
    const table =
      wantedTable ?? run?.findings?.find((one) => findingId(one) === finding)?.table ?? null;
    // A run says whose table is meant, though its dataset has several or its job is retired.
    const author = tables.jobs.find(({ name }) => name === run?.jobName);
    const isAuthors = author && job == null && (dataset ?? author.dataset) === author.dataset;
    const address = isAuthors ? { job: author.name, table } : { dataset, job, table };
    const view = addressedTable(tables, context.caller, address, 'changes');
    if (key != null && !isRecord(key)) throw badInput('key must be an object, such as { id: 7 }.');
    const name = dataset ?? address.job!;
    const request = {
      ...view,
      key: (key ?? undefined) as JsonObject | undefined,
      since: since ?? undefined,
      op: op ?? undefined,
      column: column ?? undefined,
      ...(await journalQuestion(context.history, { name, jobs: view.jobs }, run, {
        held,
        finding,
      })),
      publicOnly: !hasRole(context.caller, 'viewer'),
      newestFirst: newestFirst ?? undefined,
      withSpan: wants(wantedIn(info), 'recordedSince', 'pruned'),
      first: pageSize(first),
      after: after ?? undefined,
    };
    const { changes, span, version, ...pageInfo } = await context.reads.changes(
      request,
      copiesIn(info),
    );
    context.mayCache?.(Infinity);
    if (!request.run?.held) return { nodes: changes, pageInfo, version, ...span };
    const series = await heldSeries(context, request.run.job, view.jobs[0]!.table.name);
    const nodes = changes.map((change): WaitingChange => ({ ...change, view, series }));
    return { nodes, pageInfo, version, ...span };
  }

  @Extensions({ cost: SCAN_COST, length: MOST_EARLIER_VALUES })
  @FieldResolver(() => [JsonScalar], {
    nullable: 'itemsAndList',
    description: `If it waits, and is no delete: the last ${MOST_EARLIER_VALUES} values of a column in its row, or in a series, in the rows that lead up to it. Oldest first.`,
  })
  async earlierValues(
    @Root() change: Change | WaitingChange,
    @Ctx() { reads }: Context,
    @Arg('column', () => String, { description: "The column's name." }) column: string,
  ): Promise<Json[] | null> {
    return 'view' in change ? earlierValues(reads, change, column) : null;
  }

  @FieldResolver(() => SyncRunType, {
    nullable: true,
    description: 'The run that made it. Null without a token, and once the run is pruned.',
  })
  async run(@Root() change: Change, @Ctx() { caller, loaders }: Context): Promise<Run | null> {
    if (!hasRole(caller, 'viewer')) return null;
    const run = await loaders.run(readId(change.run.id) ?? null);
    // A new history store uses ids again.
    return run?.fence === change.run.fence ? run : null;
  }
}

@Resolver(() => SyncRunType)
export class ReleaseTablesResolver {
  @Extensions({ cost: SCAN_COST })
  @FieldResolver(() => [TableChangesType], {
    nullable: true,
    description:
      'What it changed in its table and each child table, or if it is held, would. Null if it has no release on record.',
  })
  async tables(
    @Root() run: Run,
    @Ctx() context: Context,
    @Held() held: boolean | null,
  ): Promise<TableChangesType[] | null> {
    const { reads, caller, history } = context;
    const tables = await reads.tables();
    const job = run.jobName;
    const own = tables.jobs.find(({ name }) => name === job)?.description?.table;
    const isGone = ['DISCARDED', 'SUPERSEDED', null].includes(run.publication);
    if (own?.kind !== 'table' || isGone) return null;
    const question = await journalQuestion(
      history,
      { name: job, jobs: [{ name: job, table: own }] },
      run,
      { held },
    );
    const all = await Promise.all(
      tablesOf(own).map(async ({ name: table }) => {
        const view = addressedTable(tables, caller, { job, table }, 'changes');
        const request = { ...question, ...view, publicOnly: false, withCounts: true };
        const { counts } = await reads.changes(request, 1);
        return counts && { table, ...counts };
      }),
    );
    return all.every((counts) => counts !== undefined) ? all : null;
  }
}
