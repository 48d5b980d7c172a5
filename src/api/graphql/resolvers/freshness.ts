import { Arg, Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import { dataAsOf, dateOf } from '../../../freshness/datasets';
import { expectationOf } from '../../../freshness/learning';
import { clocksOf, learnedDeadline, type Clock } from '../../../freshness/limits';
import { freshnessOfAll, freshnessOfOne } from '../../../freshness/report';
import type { Freshness, FreshnessState } from '../../../freshness/rule';
import type { Job } from '../../../history/entities/job';
import type { Run } from '../../../history/entities/run';
import type { Context } from '../context';
import { DateTime } from '../fields';
import { ClockType, FreshnessStateType, FreshnessType, RhythmType } from '../types/freshness';
import { JobType } from '../types/job';
import { SyncRunType } from '../types/run';

@Resolver(() => FreshnessType)
export class FreshnessResolver {
  @Query(() => [FreshnessType], { description: 'How fresh each job is, by name.' })
  async freshness(
    @Ctx() { history }: Context,
    @Arg('job', () => String, { nullable: true, description: 'Only this job.' }) job: string | null,
    @Arg('state', () => FreshnessStateType, {
      nullable: true,
      description: 'Only jobs in this state.',
    })
    state: FreshnessState | null,
  ): Promise<Freshness[]> {
    const all = await history.read((em) =>
      job == null ? freshnessOfAll(em, history.now()) : freshnessOfOne(em, history.now(), job),
    );
    return all.filter((freshness) => !state || freshness.state === state);
  }

  @Query(() => DateTime, { description: 'The time by which the server judges freshness.' })
  now(@Ctx() { history }: Context): number {
    return history.now();
  }

  @FieldResolver(() => [ClockType], {
    nullable: true,
    description: "Each clock against its limit. Null if the job's record is damaged.",
  })
  clocks(@Root() { job }: Freshness, @Ctx() { history }: Context): Clock[] {
    return clocksOf(job, history.now());
  }

  @FieldResolver(() => RhythmType, {
    nullable: true,
    description: 'Null until a job with a schedule has seen ten changes of its source.',
  })
  rhythm(@Root() { job }: Freshness): RhythmType | undefined {
    const expected = expectationOf(job);
    if (!expected) return undefined;
    const usualGapSeconds = expected.usualGapMs / 1000;
    return { ...expected, usualGapSeconds, overdueAt: learnedDeadline(job) };
  }

  @FieldResolver(() => [FreshnessType], {
    description: 'The stale jobs that its rows come from directly. It is stale until they are not.',
  })
  waitsFor(@Root() { waitsFor }: Freshness): Freshness[] {
    return waitsFor;
  }

  @FieldResolver(() => [JobType], {
    description: 'The jobs that are stale because it is, nearest first.',
  })
  async makesStale(@Root() { job, stale }: Freshness, @Ctx() { loaders }: Context): Promise<Job[]> {
    return stale ? (await loaders.lineage()).staleWith(job.name) : [];
  }

  @FieldResolver(() => DateTime, {
    nullable: true,
    description: 'As in `Statistics`, for this job.',
  })
  dataAsOf(@Root() freshness: Freshness): number | null {
    return dateOf(freshness, dataAsOf);
  }

  @FieldResolver(() => DateTime, { nullable: true, description: 'When the last good run ended.' })
  lastSuccessAt(@Root() { job }: Freshness): number | null {
    return job.lastSuccessAt;
  }

  @FieldResolver(() => DateTime, {
    nullable: true,
    description: 'When a run last changed the data.',
  })
  lastChangedAt(@Root() { job }: Freshness): number | null {
    return job.lastChangedAt;
  }

  @FieldResolver(() => DateTime, { nullable: true, description: 'The newest time in the data.' })
  sourceTime(@Root() { job }: Freshness): number | null {
    return job.sourceTime;
  }

  @FieldResolver(() => SyncRunType, {
    nullable: true,
    description: 'The last run that ran and ended.',
  })
  lastRun(@Root() { job }: Freshness, @Ctx() { loaders }: Context): Promise<Run | undefined> {
    return loaders.run(job.lastRunId);
  }
}
