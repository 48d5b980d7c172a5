import {
  Arg,
  Ctx,
  FieldResolver,
  ID,
  Int,
  Query,
  Resolver,
  Root,
  Subscription,
} from 'type-graphql';
import type { AlertFeed } from '../../../alerts/feed';
import { Alert, type AlertKind } from '../../../history/entities/alert';
import type { Job } from '../../../history/entities/job';
import type { Run } from '../../../history/entities/run';
import type { Context } from '../context';
import { badInput } from '../errors';
import { pageById, readId, type Page } from '../paging';
import { closable } from '../stream';
import { AlertConnection, AlertKindType, AlertType } from '../types/alert';
import { JobType } from '../types/job';
import { SyncRunType } from '../types/run';

async function staleAlerts(feed: AlertFeed, after?: string | null): Promise<AsyncIterable<Alert>> {
  const afterId = after == null ? Infinity : readId(after);
  if (afterId === undefined) throw badInput('after must be the id of an alert.');
  const open = await feed.openAlerts();
  // An id that the log has not reached came from another store: waiting for it would hide alerts.
  const resuming = afterId <= open.lastId;
  return closable(async function* (closed) {
    if (!resuming) yield* open.alerts;
    for await (const alert of feed.follow(resuming ? afterId : open.lastId, closed)) {
      if (alert.kind !== 'RUN_PROBLEM') yield alert;
    }
  });
}

@Resolver(() => AlertType)
export class AlertResolver {
  @Query(() => AlertConnection, { description: 'The alert log, newest first.' })
  alerts(
    @Ctx() { history }: Context,
    @Arg('kind', () => AlertKindType, { nullable: true, description: 'Only alerts of this kind.' })
    kind: AlertKind | null,
    @Arg('first', () => Int, {
      nullable: true,
      defaultValue: 50,
      description: 'The size of the page, up to 1,000.',
    })
    first: number | null,
    @Arg('after', () => String, { nullable: true, description: "The last page's `endCursor`." })
    after: string | null,
  ): Promise<Page<Alert>> {
    return pageById(first, after, (limit, beforeId) => {
      const where = {
        ...(kind && { kind }),
        ...(beforeId !== undefined && { id: { $lt: beforeId } }),
      };
      return history.read((em) => em.find(Alert, where, { orderBy: { id: 'desc' }, limit }));
    });
  }

  @Subscription(() => AlertType, {
    description: '`STALE`, `RECOVERED` and `DIGEST` alerts, in order: first the past, then live.',
    subscribe: ({ args, context }: { args: { after?: string | null }; context: Context }) =>
      staleAlerts(context.alerts, args.after),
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
  async jobs(@Root() alert: Alert, @Ctx() { loaders }: Context): Promise<Job[]> {
    const jobs = await Promise.all(alert.jobNames.map((name) => loaders.job(name)));
    return jobs.filter((job) => job !== undefined);
  }

  @FieldResolver(() => SyncRunType, {
    nullable: true,
    description: "The run that it is about, or the job's last at the time. Null once pruned.",
  })
  run(@Root() alert: Alert, @Ctx() { loaders }: Context): Promise<Run | undefined> {
    return loaders.run(alert.runId);
  }
}
