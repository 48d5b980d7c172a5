import { Arg, Ctx, FieldResolver, ID, Query, Resolver, Root, Subscription } from 'type-graphql';
import { newestAlerts } from '../../../history/alerts';
import type { Alert, AlertKind } from '../../../history/entities/alert';
import type { Job } from '../../../history/entities/job';
import type { Run } from '../../../history/entities/run';
import { After, First, Since, Until } from '../arguments';
import type { Context } from '../context';
import { badInput } from '../errors';
import { pageById, readId, type Page } from '../paging';
import { AlertConnection, AlertKindType, AlertType } from '../types/alert';
import { JobType } from '../types/job';
import { SyncRunType } from '../types/run';

function alertIdOf(after: string | null | undefined): number | undefined {
  const id = after == null ? undefined : readId(after);
  if (after != null && id === undefined) throw badInput('after must be the id of an alert.');
  return id;
}

@Resolver(() => AlertType)
export class AlertResolver {
  @Query(() => AlertConnection, { description: 'The alert log, newest first.' })
  alerts(
    @Ctx() { history }: Context,
    @Arg('kind', () => AlertKindType, { nullable: true, description: 'Only alerts of this kind.' })
    kind: AlertKind | null,
    @Arg('kinds', () => [AlertKindType], {
      nullable: true,
      description: 'Only alerts of any of these kinds.',
    })
    kinds: AlertKind[] | null,
    @Arg('job', () => String, { nullable: true, description: 'Only alerts about this job.' })
    job: string | null,
    @Since() since: number | null,
    @Until() until: number | null,
    @First(50) first: number | null,
    @After() after: string | null,
  ): Promise<Page<Alert>> {
    const filter = {
      kind: kind ?? undefined,
      kinds: kinds ?? undefined,
      jobName: job ?? undefined,
      since: since ?? undefined,
      until: until ?? undefined,
    };
    return pageById(first, after, (limit, beforeId) =>
      history.read((em) => newestAlerts(em, { ...filter, beforeId }, limit)),
    );
  }

  @Subscription(() => AlertType, {
    description: '`STALE`, `RECOVERED` and `DIGEST` alerts, in order: first the past, then live.',
    topics: 'alerts',
    topicId: ({ args, context }: { args: { after?: string | null }; context: Context }) =>
      context.alerts.staleAlerts(alertIdOf(args.after)),
  })
  staleAlerts(
    @Root() alert: Alert,
    @Arg('after', () => ID, {
      nullable: true,
      description: 'Starts with all after this id. Absent: with the jobs that are stale now.',
    })
    _after: string | null,
  ): Alert {
    return alert;
  }

  @FieldResolver(() => [JobType], { description: 'The jobs that it is about.' })
  jobs(@Root() alert: Alert, @Ctx() { loaders }: Context): Promise<Job[]> {
    return loaders.jobsNamed(alert.jobNames);
  }

  @FieldResolver(() => [JobType], {
    description: 'The jobs that are stale with it, and raise no alert of their own.',
  })
  downstream(@Root() alert: Alert, @Ctx() { loaders }: Context): Promise<Job[]> {
    return loaders.jobsNamed(alert.downstream ?? []);
  }

  @FieldResolver(() => SyncRunType, {
    nullable: true,
    description: "The run that it is about, or the job's last at the time. Null once pruned.",
  })
  run(@Root() alert: Alert, @Ctx() { loaders }: Context): Promise<Run | undefined> {
    return loaders.run(alert.runId);
  }
}
