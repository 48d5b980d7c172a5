import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Ctx, FieldResolver, ID, Info, Query, Resolver, Root } from 'type-graphql';
import type { Run } from '../../../history/entities/run';
import type { Change, ChangeOp } from '../../../protocol/changes';
import { journalQuestion } from '../../../scheduler/journal';
import { isRecord, type JsonObject } from '../../../support/json';
import { hasRole, requireRole } from '../../auth';
import { Public } from '../access';
import { After, First, Since, TableName } from '../arguments';
import type { Context } from '../context';
import { readableTable, readPage } from '../dataset-access';
import { badInput } from '../errors';
import { JsonScalar } from '../fields';
import { pageSize, readId, type Page } from '../paging';
import { ChangeConnection, ChangeOpType, ChangeType } from '../types/change';
import { SyncRunType } from '../types/run';

/** Runs are not public, so neither is asking by one. */
async function namedRun({ caller, loaders }: Context, id: string): Promise<Run> {
  requireRole(caller, 'viewer');
  const run = await loaders.run(readId(id) ?? null);
  if (!run) throw badInput(`There is no run ${id}.`);
  return run;
}

@Resolver(() => ChangeType)
export class ChangeResolver {
  @Public()
  @Query(() => ChangeConnection, {
    description:
      "What happened to a dataset's rows, oldest first. With `public: 'changes'` it needs no token.",
  })
  async changes(
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
    @Arg('dataset', () => String, { description: "The dataset's name." }) name: string,
    @Arg('run', () => ID, {
      nullable: true,
      description: 'Only what this run changed; if it is held, what it would. Needs a token.',
    })
    runId: string | null,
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
    @First(100) first: number | null,
    @After() after: string | null,
    @TableName() table: string | null,
  ): Promise<Page<Change>> {
    const dataset = await readableTable(context, name, 'changes', table);
    if (key != null && !isRecord(key)) throw badInput('key must be an object, such as { id: 7 }.');
    const run = runId == null ? undefined : await namedRun(context, runId);
    const question = await journalQuestion(context.history, dataset, run);
    const request = {
      ...question,
      key: (key ?? undefined) as JsonObject | undefined,
      since: since ?? undefined,
      op: op ?? undefined,
      column: column ?? undefined,
      publicOnly: !hasRole(context.caller, 'viewer'),
      first: pageSize(first),
      after: after ?? undefined,
    };
    const { changes, ...pageInfo } = await readPage(context, info, dataset, (reader, mostBytes) =>
      reader.ask('changes', { ...request, mostBytes }),
    );
    return { nodes: changes, pageInfo };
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
