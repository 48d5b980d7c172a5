import type { GraphQLResolveInfo } from 'graphql';
import {
  Arg,
  Args,
  Ctx,
  Extensions,
  FieldResolver,
  Info,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import type { ValueCount } from '../../../protocol/rows';
import { addressedTable } from '../../table-access';
import { Public } from '../access';
import { After, DatasetName, First, JobName, TableName } from '../arguments';
import type { Context } from '../context';
import { SCAN_COST } from '../query-size';
import { choiceOf, readRowPage, requireRightToPast, type RowPage } from '../row-pages';
import { wantedIn } from '../selection';
import { ABOUT, RowChoiceArguments, RowConnection, ValueCountType } from '../types/rows';

@Resolver(() => RowConnection)
export class RowResolver {
  @Public()
  @Query(() => RowConnection, {
    description:
      "The rows of a dataset or a job, as JSON. With `public: 'rows'` a dataset's need no token.",
  })
  async rows(
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
    @DatasetName() dataset: string | null,
    @JobName() job: string | null,
    @TableName() table: string | null,
    @Args(() => RowChoiceArguments) args: RowChoiceArguments,
    @First(100) first: number | null,
    @After() after: string | null,
  ): Promise<RowPage> {
    const tables = await context.reads.tables();
    const view = addressedTable(tables, context.caller, { dataset, job, table }, 'rows');
    const choice = choiceOf(args);
    requireRightToPast(context.caller, tables, view, choice);
    const request = { ...choice, first, after, distanceAs: 'distanceMeters' };
    return readRowPage(context, info, { view, wanted: wantedIn(info) }, request);
  }

  @Extensions({ cost: SCAN_COST })
  @FieldResolver(() => [ValueCountType], { description: ABOUT.groups })
  groups(
    @Root() page: RowPage,
    @Arg('by', () => String, { description: 'Any column.' }) by: string,
    @First(100) first: number | null,
  ): ValueCount[] {
    return page.groups({ by, first });
  }
}
