import { Arg, Ctx, FieldResolver, Int, Query, Resolver, Root } from 'type-graphql';
import {
  groupsOf,
  oldest,
  rowCountOf,
  sessionFiguresOf,
  type Dataset,
} from '../../../freshness/datasets';
import type { Exposure } from '../../../job/define';
import { isRecord, type JsonObject } from '../../../support/json';
import { listed } from '../../../support/words';
import { hasRole, requireRole } from '../../auth';
import { HttpError } from '../../http';
import { Public } from '../access';
import type { Context } from '../context';
import { badInput } from '../errors';
import { JsonScalar } from '../fields';
import { pageSize, type Page } from '../paging';
import { GroupType, RowConnection, SessionStatisticsType, StatisticsType } from '../types/dataset';

// One thread reads rows for everyone, and a filter may make it scan a table.
const MOST_ANONYMOUS_WAITING = 20;

export interface Statistics extends StatisticsType {
  datasets: Dataset[];
}

/** To an anonymous caller, a private dataset and one that doesn't exist answer alike. */
async function visibleDataset(context: Context, name: string, needed: Exposure): Promise<Dataset> {
  const [dataset] = await context.datasets.get(name);
  if (dataset?.exposure === 'rows' || dataset?.exposure === needed) return dataset;
  requireRole(context.caller, 'viewer');
  if (dataset) return dataset;
  const names = (await context.datasets.get()).map((known) => known.name);
  throw badInput(`There is no dataset named '${name}'. The datasets are ${listed(names)}.`);
}

async function allVisible({ datasets, caller }: Context): Promise<Dataset[]> {
  const all = await datasets.get();
  return hasRole(caller, 'viewer') ? all : all.filter(({ exposure }) => exposure);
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
      name == null
        ? await allVisible(context)
        : [await visibleDataset(context, name, 'statistics')];
    const now = context.history.now();
    const nextStale = Math.min(
      ...datasets.map(({ staleAt }) => (staleAt > now ? staleAt : Infinity)),
    );
    context.mayCache?.(nextStale);
    return {
      datasets,
      dataUpdatedAt: oldest(datasets.map(({ dataUpdatedAt }) => dataUpdatedAt)),
      stale: datasets.some(({ staleAt }) => staleAt <= now),
      rowCount: rowCountOf(datasets),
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
    if (by === 'tag' && columns.has('tags')) return groupsOf(datasets, 'tags');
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
    const { open, untagged, untaggedSeconds } = figures;
    const meanDurationSeconds = untagged > 0 ? untaggedSeconds / untagged : null;
    return { open, untagged, totalDurationSeconds: untaggedSeconds, meanDurationSeconds };
  }

  @Public()
  @Query(() => RowConnection, {
    description: "A dataset's rows. With `public: 'rows'` it needs no token.",
  })
  async rows(
    @Ctx() context: Context,
    @Arg('dataset', () => String, { description: "The dataset's name." }) name: string,
    @Arg('where', () => JsonScalar, {
      nullable: true,
      description:
        'Columns, and the values that they must equal. Sessions also take `tag`, and `from` and `to` for those that overlap a time range.',
    })
    where: unknown,
    @Arg('first', () => Int, {
      nullable: true,
      defaultValue: 100,
      description: 'The size of the page, up to 1,000.',
    })
    first: number | null,
    @Arg('after', () => String, { nullable: true, description: "The last page's `endCursor`." })
    after: string | null,
  ): Promise<Page<JsonObject>> {
    const { tables } = await visibleDataset(context, name, 'rows');
    const tableCount = new Set(tables.map((table) => table.name)).size;
    if (tableCount !== 1) throw badInput(`rows needs one table, and '${name}' has ${tableCount}.`);
    if (where != null && !isRecord(where)) {
      throw badInput('where must be an object, such as { state: "TX" }.');
    }
    const { reader } = context.scheduler;
    if (!hasRole(context.caller, 'viewer') && reader.backlog >= MOST_ANONYMOUS_WAITING) {
      const message = `${MOST_ANONYMOUS_WAITING} requests for rows are waiting already. Try again in a moment.`;
      throw new HttpError(429, 'RATE_LIMITED', message);
    }
    const { rows, ...pageInfo } = await reader.ask('rows', {
      tables,
      where: (where ?? {}) as JsonObject,
      first: pageSize(first),
      after: after ?? undefined,
    });
    return { nodes: rows, pageInfo };
  }
}
