import { Arg, Ctx, Extensions, FieldResolver, Int, Query, Resolver, Root } from 'type-graphql';
import { Job } from '../../../history/entities/job';
import type { JobAction } from '../../../history/entities/job-action';
import { Run } from '../../../history/entities/run';
import type { TableDescription } from '../../../job/description';
import { RESERVED_NAME } from '../../../job/targets/table';
import { servesRows } from '../../tables';
import type { Context } from '../context';
import { DateTime } from '../fields';
import { MOST_RECENT_RUNS } from '../loaders';
import { pageSize } from '../paging';
import { SCAN_COST } from '../query-size';
import {
  FreshnessLimitsType,
  JobActionType,
  JobKindType,
  JobType,
  StallType,
  TableType,
} from '../types/job';
import { SyncRunType } from '../types/run';

function tableType(table: TableDescription): TableType {
  const { kind, name, key, columns, scope, children = [] } = table;
  return {
    kind: kind.toUpperCase(),
    name,
    key: key.filter((column) => !RESERVED_NAME.test(column)),
    columns: columns?.map((column) => column.name),
    scope,
    servesRows: servesRows(table),
    keepsChanges: kind === 'table' && table.keepsChanges !== false,
    marksMissing: table.missing !== undefined,
    children: children.map(tableType),
  };
}

@Resolver(() => JobType)
export class JobResolver {
  @Query(() => [JobType], { description: 'The jobs, by name.' })
  jobs(
    @Ctx() { history }: Context,
    @Arg('includeRetired', () => Boolean, {
      nullable: true,
      description: 'Also those that are retired.',
    })
    retired: boolean | null,
    @Arg('names', () => [String], {
      nullable: true,
      description: 'Only the jobs with these names.',
    })
    names: string[] | null,
  ): Promise<Job[]> {
    const where = { ...(!retired && { retiredAt: null }), ...(names && { name: names }) };
    return history.read((em) =>
      em.find(Job, where, { orderBy: { name: 'asc' }, disableIdentityMap: true }),
    );
  }

  @Query(() => Boolean, {
    description:
      'Whether this instance has yet to read its jobs folder. It runs nothing until then.',
  })
  starting(@Ctx() { scheduler }: Context): boolean {
    return !scheduler.offer.isLoaded;
  }

  @FieldResolver(() => JobKindType, { description: 'What it does.' })
  kind(@Root() job: Job): string {
    return job.description.kind.toUpperCase();
  }

  @FieldResolver(() => Boolean, {
    description:
      "Whether no running instance has its file, so that it can't run. False if it is retired, and while the server is `starting`.",
  })
  async fileMissing(@Root() job: Job, @Ctx() { loaders, scheduler }: Context): Promise<boolean> {
    // After a sleep this instance's offer has lapsed for a moment, but it still has its files.
    const { offer } = scheduler;
    const here = !offer.isLoaded || offer.find(job.name) !== undefined;
    return job.retiredAt === null && !here && !(await loaders.isOffered(job.definitionHash));
  }

  @FieldResolver(() => String, { nullable: true, description: 'Cron, or an interval.' })
  schedule(@Root() job: Job): string | undefined {
    return job.description.schedule;
  }

  @FieldResolver(() => String, { description: 'The zone of its schedule.' })
  timezone(@Root() job: Job): string {
    return job.description.timezone ?? 'UTC';
  }

  @FieldResolver(() => TableType, { nullable: true, description: 'Its table, if it has one.' })
  table(@Root() job: Job): TableType | undefined {
    const { table } = job.description;
    return table && tableType(table);
  }

  @Extensions({ cost: SCAN_COST })
  @FieldResolver(() => [StallType], { description: 'The columns and groups that have stalled.' })
  stalls(@Root() { name }: Job, @Ctx() { history }: Context): Promise<StallType[]> {
    return history.read(async (em) => {
      const job = await em.findOne(Job, name, { populate: ['groupClocks'] });
      // Each release repeats the finding on a column, for as long as that stands still.
      const release = { jobName: name, action: null, publishedAt: { $ne: null } };
      const last = await em.findOne(Run, release, { orderBy: { id: 'desc' } });
      const columns = (last?.findings ?? [])
        .filter(({ kind, group }) => kind === 'STALLED' && group === undefined)
        .flatMap(({ column, columns }) => columns ?? column ?? []);
      const groups = job?.groupClocks?.filter(({ stalled }) => stalled) ?? [];
      return [
        ...columns.map((column) => ({ column, isGroup: false })),
        ...groups.map((group) => ({ ...group, isGroup: true })),
      ];
    });
  }

  @FieldResolver(() => FreshnessLimitsType, { description: 'The limits set on its clocks.' })
  limits(@Root() job: Job): FreshnessLimitsType {
    const limits = job.description.freshness;
    return { ...limits, unchangedAfter: limits?.unchangedAfter?.toString() };
  }

  @FieldResolver(() => String, { nullable: true, description: 'The first of `runsAfter`.' })
  runAfter(@Root() job: Job): string | undefined {
    return job.runsAfter[0];
  }

  @FieldResolver(() => [JobType], {
    description: 'The jobs that it runs after, and those whose table it follows.',
  })
  async upstream(@Root() job: Job, @Ctx() { loaders }: Context): Promise<Job[]> {
    return (await loaders.lineage()).upstreamOf(job);
  }

  @FieldResolver(() => [JobType], { description: 'The jobs that have it in their `upstream`.' })
  async downstream(@Root() job: Job, @Ctx() { loaders }: Context): Promise<Job[]> {
    return (await loaders.lineage()).followersOf(job.name);
  }

  @FieldResolver(() => DateTime, {
    nullable: true,
    description: 'Its waiting run or next slot, whichever is first. Null if it has neither.',
  })
  nextRunAt(@Root() { queuedUntil, nextSlotAt, pausedAt }: Job): number | null {
    const times = [queuedUntil, pausedAt === null ? nextSlotAt : null].filter((at) => at !== null);
    return times.length === 0 ? null : Math.min(...times);
  }

  @FieldResolver(() => DateTime, { nullable: true, description: 'The end of its silence, if any.' })
  silencedUntil(@Root() job: Job, @Ctx() { history }: Context): number | null {
    return job.isSilenced(history.now()) ? job.silencedUntil : null;
  }

  @FieldResolver(() => SyncRunType, { nullable: true, description: 'Its running run.' })
  currentRun(@Root() job: Job, @Ctx() { loaders }: Context): Promise<Run | undefined> {
    return loaders.run(job.leaseRunId);
  }

  @FieldResolver(() => SyncRunType, {
    nullable: true,
    description: 'Its waiting run. A decision comes before any other.',
  })
  queuedRun(@Root() job: Job, @Ctx() { loaders }: Context): Promise<Run | undefined> {
    return loaders.run(job.decisionRunId ?? job.queuedRunId);
  }

  @FieldResolver(() => SyncRunType, {
    nullable: true,
    description:
      'The run that stands for all that waits for a decision: the first that held any of it.',
  })
  heldRun(@Root() job: Job, @Ctx() { loaders }: Context): Promise<Run | undefined> {
    return loaders.run(job.heldRunId);
  }

  @FieldResolver(() => [SyncRunType], { description: 'Its latest runs, newest first.' })
  recentRuns(
    @Root() job: Job,
    @Ctx() { loaders }: Context,
    @Arg('first', () => Int, {
      nullable: true,
      defaultValue: 10,
      description: `How many, up to ${MOST_RECENT_RUNS}.`,
    })
    first: number | null,
  ): Promise<Run[]> {
    return loaders.newestRuns(job.name, pageSize(first, MOST_RECENT_RUNS));
  }

  @FieldResolver(() => [JobActionType], {
    description: 'Who paused, resumed, silenced or retired it, newest first.',
  })
  actions(@Root() job: Job, @Ctx() { loaders }: Context): Promise<JobAction[]> {
    return loaders.actions.load(job.name);
  }
}
