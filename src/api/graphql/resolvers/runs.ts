import { isDeepStrictEqual } from 'node:util';
import {
  Arg,
  Ctx,
  FieldResolver,
  Float,
  Mutation,
  Query,
  Resolver,
  Root,
  Subscription,
} from 'type-graphql';
import type { Job } from '../../../history/entities/job';
import type { Run, RunStatus } from '../../../history/entities/run';
import { newestRuns } from '../../../history/runs';
import type { LogLine } from '../../../protocol/messages';
import type { RejectedRow, RejectionCause } from '../../../protocol/outcome';
import type { Publication } from '../../../protocol/release';
import { cancelRun, triggerRun, type RunAnswer } from '../../../scheduler/runs/controls';
import { isRecord, type JsonObject } from '../../../support/json';
import { withoutSecrets } from '../../../support/secrets';
import { requireRole } from '../../auth';
import { After, First, RunId, Since, Until } from '../arguments';
import type { Context } from '../context';
import { JsonScalar } from '../fields';
import { pageById, readId, type Page } from '../paging';
import { JobType } from '../types/job';
import { CancelRunPayload, payload, TriggerSyncPayload, type Answered } from '../types/payloads';
import { PublicationType } from '../types/release';
import {
  LogLineType,
  RejectedRowType,
  RejectionCauseType,
  RunStatusType,
  SyncRunConnection,
  SyncRunType,
} from '../types/run';

@Resolver(() => SyncRunType)
export class RunResolver {
  @Query(() => SyncRunConnection, { description: 'The history of runs, newest first.' })
  syncRuns(
    @Ctx() { history }: Context,
    @Arg('job', () => String, { nullable: true, description: 'Only the runs of this job.' })
    job: string | null,
    @Arg('status', () => RunStatusType, {
      nullable: true,
      description: 'Only runs with this status.',
    })
    status: RunStatus | null,
    @Arg('statuses', () => [RunStatusType], {
      nullable: true,
      description: 'Only runs with any of these statuses.',
    })
    statuses: RunStatus[] | null,
    @Arg('publication', () => PublicationType, {
      nullable: true,
      description: 'Only runs whose release stands so.',
    })
    publication: Publication | null,
    @Arg('waiting', () => Boolean, {
      nullable: true,
      description: "If true, only each job's `heldRun`, whether it holds rows or a release.",
    })
    waiting: boolean | null,
    @Since() since: number | null,
    @Until() until: number | null,
    @First(50) first: number | null,
    @After() after: string | null,
  ): Promise<Page<Run>> {
    const filter = {
      jobName: job ?? undefined,
      status: status ?? undefined,
      statuses: statuses ?? undefined,
      publication: publication ?? undefined,
      waiting: waiting ?? undefined,
      since: since ?? undefined,
      until: until ?? undefined,
    };
    return pageById(first, after, (limit, beforeId) =>
      history.read((em) => newestRuns(em, { ...filter, beforeId }, limit)),
    );
  }

  @Query(() => SyncRunType, { nullable: true, description: 'One run. Null if there is none.' })
  syncRun(@Ctx() { loaders }: Context, @RunId() id: string): Promise<Run | undefined> {
    return loaders.run(readId(id) ?? null);
  }

  @Mutation(() => TriggerSyncPayload, {
    description: 'Queues a run. It starts at once, or when the running one ends.',
  })
  async triggerSync(
    @Ctx() { history, scheduler, caller }: Context,
    @Arg('job', () => String, { description: "The job's name." }) job: string,
    @Arg('full', () => Boolean, { nullable: true, description: 'Ignores checkpoint and cursor.' })
    full: boolean | null,
    @Arg('force', () => Boolean, {
      nullable: true,
      description: 'Publishes whatever the audit finds, and supersedes a held release.',
    })
    force: boolean | null,
    @Arg('params', () => JsonScalar, {
      nullable: true,
      description: 'An object, which the job gets as `params`.',
    })
    params: unknown,
  ): Promise<Answered<RunAnswer>> {
    if (params != null && !isRecord(params)) {
      const message = 'params must be an object, such as { "year": 2026 }.';
      return payload({ refusal: { code: 'INVALID_INPUT', message } });
    }
    const request = {
      requestedBy: requireRole(caller, 'admin').name,
      full: full ?? false,
      force: force ?? false,
      ...(await scheduler.paramsSeal.seal((params ?? {}) as JsonObject)),
    };
    await scheduler.offer.loading;
    const offeredHere = scheduler.offer.find(job)?.definitionHash;
    return payload(await triggerRun(history, job, request, offeredHere));
  }

  @Mutation(() => CancelRunPayload, { description: 'Stops a run, whichever instance holds it.' })
  async cancelRun(
    @Ctx() { history, scheduler, caller }: Context,
    @RunId() id: string,
  ): Promise<Answered<RunAnswer>> {
    const { name } = requireRole(caller, 'admin');
    const answer = await cancelRun(history, readId(id) ?? 0, name);
    if (answer.run) scheduler.runner.get(answer.run.id)?.cancel(name);
    return payload(answer);
  }

  @Subscription(() => SyncRunType, {
    description:
      'The runs that are waiting or running, then each run as it is queued, starts, progresses and ends. A slow reader gets only the latest state.',
    topics: 'runs',
    topicId: ({ args, context }: { args: { job?: string | null }; context: Context }) =>
      context.runs.reader(args.job ?? undefined),
  })
  runProgress(
    @Root() run: Run,
    @Arg('job', () => String, { nullable: true, description: 'Only the runs of this job.' })
    _job: string | null,
  ): Run {
    return run;
  }

  @FieldResolver(() => JobType, { description: 'The job that it is a run of.' })
  job(@Root() run: Run, @Ctx() { loaders }: Context): Promise<Job | undefined> {
    return loaders.job(run.jobName);
  }

  @FieldResolver(() => JsonScalar, { description: 'The parameters that it was given.' })
  params(@Root() { params }: Run): JsonObject {
    return withoutSecrets(params);
  }

  @FieldResolver(() => Float, { nullable: true, description: 'From its start to its end.' })
  durationSeconds(@Root() { durationMs }: Run): number | null {
    return durationMs === null ? null : durationMs / 1000;
  }

  @FieldResolver(() => [LogLineType], { description: 'The end of its log.' })
  async log(@Root() run: Run, @Ctx() { loaders }: Context): Promise<LogLine[]> {
    return (await loaders.wholeRun(run.id))?.log ?? [];
  }

  @FieldResolver(() => [RejectedRowType], {
    description: 'The first rows that it rejected, each with its own reason.',
  })
  async rejectedRows(
    @Root() run: Run,
    @Ctx() { loaders }: Context,
    @Arg('all', () => Boolean, {
      nullable: true,
      description: 'Every row that was kept: also the examples of causes that came later.',
    })
    all: boolean | null,
  ): Promise<RejectedRow[]> {
    const whole = await loaders.wholeRun(run.id);
    const first = whole?.rejectedRows ?? [];
    const examples = all ? (whole?.rejectionCauses ?? []).flatMap((cause) => cause.examples) : [];
    return [
      ...first,
      ...examples.filter((row) => !first.some((one) => isDeepStrictEqual(one, row))),
    ];
  }

  @FieldResolver(() => [RejectionCauseType], {
    description: 'Its rejected rows, counted by cause.',
  })
  async rejectionCauses(@Root() run: Run, @Ctx() { loaders }: Context): Promise<RejectionCause[]> {
    return (await loaders.wholeRun(run.id))?.rejectionCauses ?? [];
  }
}
