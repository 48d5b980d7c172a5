import { Arg, Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import { freshnessOfAll, freshnessOfOne } from '../../../freshness/report';
import { clocksOf, type Clock, type Freshness, type FreshnessState } from '../../../freshness/rule';
import type { Run } from '../../../history/entities/run';
import type { Context } from '../context';
import { DateTime } from '../fields';
import { ClockType, FreshnessStateType, FreshnessType } from '../types/freshness';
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
  clocks(@Root() { job }: Freshness): Clock[] {
    return clocksOf(job);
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
