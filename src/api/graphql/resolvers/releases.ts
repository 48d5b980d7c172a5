import {
  Arg,
  Ctx,
  Extensions,
  FieldResolver,
  ID,
  Mutation,
  Resolver,
  Root,
  Subscription,
} from 'type-graphql';
import { Run, type ReleaseFacts } from '../../../history/entities/run';
import type { Choice, Finding } from '../../../protocol/release';
import type { RunAnswer } from '../../../scheduler/runs/controls';
import { decide, type Decision } from '../../../scheduler/runs/decisions';
import type { Json } from '../../../support/json';
import { wakeups } from '../../../support/wakeups';
import { actorOf, Note, RunId } from '../arguments';
import type { Context } from '../context';
import { visibleDataset } from '../dataset-access';
import { badInput } from '../errors';
import { JsonScalar } from '../fields';
import { readId } from '../paging';
import { SCAN_COST } from '../query-size';
import { DecisionPayload, payload, type Answered } from '../types/payloads';
import { FindingType, ReleaseType, RunActionType } from '../types/release';
import { SyncRunType } from '../types/run';

const MOST_DECISIONS = 20;

const Keys = (): ReturnType<typeof Arg> =>
  Arg('keys', () => [JsonScalar], {
    nullable: true,
    description: 'Only the rows of these keys, each with its children, as in [{ id: 7 }].',
  });

const FindingId = (): ReturnType<typeof Arg> =>
  Arg('finding', () => String, { nullable: true, description: 'Only the rows of this finding.' });

const Expect = (): ReturnType<typeof Arg> =>
  Arg('expect', () => String, {
    nullable: true,
    description: 'The `version` that was shown. It is refused if it would now do something else.',
  });

async function decided(
  context: Context,
  type: Decision['type'],
  id: string,
  note: string | null,
  { keys, finding, expect }: { [Name in keyof Choice]: Choice[Name] | null },
): Promise<Answered<RunAnswer>> {
  const { history, scheduler } = context;
  const choice = {
    keys: keys ?? undefined,
    finding: finding ?? undefined,
    expect: expect ?? undefined,
  };
  const decision = { ...actorOf(context, note), type, runId: readId(id) ?? 0, choice };
  await scheduler.offer.loading;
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
    description: 'Publishes what waits, as it was shown: all of it, or some rows.',
  })
  approveRun(
    @Ctx() context: Context,
    @RunId() id: string,
    @Note() note: string | null,
    @Keys() keys: Json[] | null,
    @FindingId() finding: string | null,
    @Expect() expect: string | null,
  ): Promise<Answered<RunAnswer>> {
    return decided(context, 'approve', id, note, { keys, finding, expect });
  }

  @Mutation(() => DecisionPayload, {
    description:
      'Throws away what waits: all of it, or some rows. Mind `release.discardMovesCursor`.',
  })
  discardRun(
    @Ctx() context: Context,
    @RunId() id: string,
    @Note() note: string | null,
    @Keys() keys: Json[] | null,
    @FindingId() finding: string | null,
    @Expect() expect: string | null,
  ): Promise<Answered<RunAnswer>> {
    return decided(context, 'discard', id, note, { keys, finding, expect });
  }

  @Mutation(() => DecisionPayload, {
    description:
      "Puts the job's rows back as they were before this run, so it undoes the job's later runs too.",
  })
  undoRun(
    @Ctx() context: Context,
    @RunId() id: string,
    @Note() note: string | null,
    @Expect() expect: string | null,
  ): Promise<Answered<RunAnswer>> {
    return decided(context, 'undo', id, note, { expect });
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

  @FieldResolver(() => ReleaseType, {
    nullable: true,
    description: "In a job's held run: all that waits, with the rows that later runs have added.",
  })
  waiting(@Root() { release }: Run): ReleaseFacts | undefined {
    return release?.waiting && { ...release, ...release.waiting };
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

  @Extensions({ cost: SCAN_COST, length: MOST_DECISIONS })
  @FieldResolver(() => [SyncRunType], {
    description: `The last ${MOST_DECISIONS} runs whose \`action\` is about it, however they ended. Newest first.`,
  })
  decisions(@Root() { id, jobName }: Run, @Ctx() { history }: Context): Promise<Run[]> {
    const where = { jobName, id: { $gt: id }, actsOnRunId: id };
    return history.read((em) =>
      em.find(Run, where, { orderBy: { id: 'desc' }, limit: MOST_DECISIONS }),
    );
  }
}
