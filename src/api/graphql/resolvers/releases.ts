import { Arg, Ctx, FieldResolver, ID, Mutation, Resolver, Root, Subscription } from 'type-graphql';
import type { Run } from '../../../history/entities/run';
import type { Finding } from '../../../protocol/release';
import type { RunAnswer } from '../../../scheduler/runs/controls';
import { decide, type Decision } from '../../../scheduler/runs/decisions';
import { wakeups } from '../../../support/wakeups';
import { actorOf, Note, RunId } from '../arguments';
import type { Context } from '../context';
import { visibleDataset } from '../dataset-access';
import { badInput } from '../errors';
import { readId } from '../paging';
import { DecisionPayload, payload, type Answered } from '../types/payloads';
import { FindingType, RunActionType } from '../types/release';
import { SyncRunType } from '../types/run';

async function decided(
  context: Context,
  type: Decision['type'],
  id: string,
  note: string | null,
): Promise<Answered<RunAnswer>> {
  const { history, scheduler } = context;
  const decision = { ...actorOf(context, note), type, runId: readId(id) ?? 0 };
  const offeredHere = (job: string): string | undefined =>
    scheduler.offer.find(job)?.definitionHash;
  return payload(await decide(history, decision, offeredHere));
}

interface PublishedArguments {
  dataset?: string | null;
  after?: string | null;
}

async function publishes(
  context: Context,
  { dataset, after }: PublishedArguments,
): Promise<AsyncIterable<Run>> {
  const { published, loaders } = context;
  const afterId = after == null ? undefined : readId(after);
  if (after != null && afterId === undefined) throw badInput('after must be the id of a run.');
  const position = await (afterId === undefined
    ? published.lastPosition()
    : published.positionAfter(afterId));
  if (dataset != null) await visibleDataset(context, dataset);

  // Looked up each time, since jobs may join the dataset while the subscription lasts.
  const ofDataset = async (runs: Run[]): Promise<Run[]> => {
    if (dataset == null) return runs;
    const jobs = await Promise.all(runs.map(({ jobName }) => loaders.job(jobName)));
    return runs.filter((_, index) => jobs[index]?.dataset === dataset);
  };
  return wakeups.subscribe('published', published.readerAfter(position, ofDataset));
}

@Resolver(() => SyncRunType)
export class ReleaseResolver {
  @Mutation(() => DecisionPayload, {
    description: 'Publishes a held release as it was read, compared again with the table.',
  })
  approveRun(
    @Ctx() context: Context,
    @RunId() id: string,
    @Note() note: string | null,
  ): Promise<Answered<RunAnswer>> {
    return decided(context, 'approve', id, note);
  }

  @Mutation(() => DecisionPayload, {
    description: 'Throws a held release away. Mind its `release.discardMovesCursor`.',
  })
  discardRun(
    @Ctx() context: Context,
    @RunId() id: string,
    @Note() note: string | null,
  ): Promise<Answered<RunAnswer>> {
    return decided(context, 'discard', id, note);
  }

  @Mutation(() => DecisionPayload, {
    description:
      "Puts the job's rows back as they were before this run, so it undoes the job's later runs too.",
  })
  undoRun(
    @Ctx() context: Context,
    @RunId() id: string,
    @Note() note: string | null,
  ): Promise<Answered<RunAnswer>> {
    return decided(context, 'undo', id, note);
  }

  @Subscription(() => SyncRunType, {
    description: 'Each run that changed a table, approvals and undos too, in the order of commits.',
    subscribe: ({ args, context }: { args: PublishedArguments; context: Context }) =>
      publishes(context, args),
  })
  published(
    @Root() run: Run,
    @Arg('dataset', () => String, { nullable: true, description: 'Only those of this dataset.' })
    _dataset: string | null,
    @Arg('after', () => ID, {
      nullable: true,
      description:
        'The id of the last run received: starts with all that followed it. Absent: from now.',
    })
    _after: string | null,
  ): Run {
    return run;
  }

  @FieldResolver(() => [FindingType], { description: 'What looked wrong in what it read.' })
  findings(@Root() run: Run): Finding[] {
    return run.findings ?? [];
  }

  @FieldResolver(() => RunActionType, {
    nullable: true,
    description: 'What it does to `actsOn`. Null for a run that reads its source.',
  })
  action(@Root() run: Run): string | undefined {
    return run.action?.toUpperCase();
  }

  @FieldResolver(() => SyncRunType, {
    nullable: true,
    description: 'The run that its `action` is about. Null once that is pruned.',
  })
  actsOn(@Root() run: Run, @Ctx() { loaders }: Context): Promise<Run | undefined> {
    return loaders.run(run.actsOnRunId);
  }

  @FieldResolver(() => SyncRunType, {
    nullable: true,
    description: 'The last run that approved, discarded, superseded or undid it.',
  })
  decidedBy(@Root() run: Run, @Ctx() { loaders }: Context): Promise<Run | undefined> {
    return loaders.run(run.decidedByRunId);
  }
}
