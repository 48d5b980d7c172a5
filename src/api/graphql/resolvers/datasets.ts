import { Arg, Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import {
  groupsOf,
  newest,
  oldest,
  rowCountOf,
  sessionFiguresOf,
  type Dataset,
} from '../../../freshness/datasets';
import { listed } from '../../../support/words';
import { hasRole } from '../../auth';
import { Public } from '../access';
import type { Context } from '../context';
import { visibleDataset } from '../dataset-access';
import { badInput } from '../errors';
import { GroupType, SessionStatisticsType, StatisticsType } from '../types/dataset';

export interface Statistics extends StatisticsType {
  datasets: Dataset[];
}

async function allVisible({ datasets, caller }: Context): Promise<Dataset[]> {
  const all = await datasets.get();
  return hasRole(caller, 'viewer') ? all : all.filter(({ isPublic }) => isPublic);
}

@Resolver(() => StatisticsType)
export class DatasetResolver {
  @Public()
  @Query(() => StatisticsType, {
    description: 'How current a dataset is. A public one needs no token.',
  })
  async statistics(
    @Ctx() context: Context,
    @Arg('dataset', () => String, {
      nullable: true,
      description: 'Absent: all that the caller may see, as one.',
    })
    name: string | null,
  ): Promise<Statistics> {
    const datasets =
      name == null ? await allVisible(context) : [await visibleDataset(context, name)];
    const now = context.history.now();
    const nextStale = Math.min(
      ...datasets.map(({ staleAt }) => (staleAt > now ? staleAt : Infinity)),
    );
    context.mayCache?.(nextStale);
    return {
      datasets,
      dataUpdatedAt: oldest(datasets.map(({ dataUpdatedAt }) => dataUpdatedAt)),
      dataChangedAt: newest(datasets.map(({ dataChangedAt }) => dataChangedAt)),
      sourceTime: newest(datasets.map(({ sourceTime }) => sourceTime)),
      dataAsOf: oldest(datasets.map(({ dataAsOf }) => dataAsOf)),
      stale: datasets.some(({ staleAt }) => staleAt <= now),
      rowCount: rowCountOf(datasets),
      heldRows: datasets.reduce((sum, { heldRows }) => sum + heldRows, 0),
    };
  }

  @FieldResolver(() => [GroupType], {
    description: 'Rows counted by value, the largest group first.',
  })
  groups(
    @Root() { datasets }: Statistics,
    @Arg('by', () => String, {
      description: "A column in the table's `groupBy`, or `tags` for sessions.",
    })
    by: string,
  ): GroupType[] {
    const columns = new Set(
      datasets.flatMap(({ tables }) => tables.flatMap(({ groupBy }) => groupBy)),
    );
    if (columns.has(by)) return groupsOf(datasets, by);
    const choices = columns.size > 0 ? `It has ${listed([...columns])}.` : 'Add it there.';
    throw badInput(`'${by}' is not in the table's groupBy. ${choices}`);
  }

  @FieldResolver(() => SessionStatisticsType, {
    nullable: true,
    description: 'Null unless it has a `sessions` target that has run.',
  })
  sessions(@Root() { datasets }: Statistics): SessionStatisticsType | null {
    const figures = sessionFiguresOf(datasets);
    if (!figures) return null;
    const { open, overdue, untagged, untaggedSeconds } = figures;
    const meanDurationSeconds = untagged > 0 ? untaggedSeconds / untagged : null;
    return { open, overdue, untagged, totalDurationSeconds: untaggedSeconds, meanDurationSeconds };
  }
}
