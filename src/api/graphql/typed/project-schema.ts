import type { GraphQLSchema } from 'graphql';
import { SECOND } from '../../../job/duration';
import type { Tables } from '../../tables';
import { namedTables } from './names';
import { FIXED_TYPES, typedSchema } from './schema';
import type { TableColumns } from './table-columns';

const RETRY_MS = 2 * SECOND;

/** The schema of viewers, or of everybody else, in step with the jobs and their tables. */
export class ProjectSchema {
  private current?: { tables: Tables; schema: Promise<GraphQLSchema>; expiresAt: number };
  private built?: { text: string; schema: GraphQLSchema };

  constructor(
    private readonly columns: TableColumns,
    private readonly isViewer: boolean,
  ) {}

  of(tables: Tables): Promise<GraphQLSchema> {
    if (this.current?.tables === tables && performance.now() < this.current.expiresAt)
      return this.current.schema;
    const schema = this.columns.of(tables.readableBy(this.isViewer)).then((found) => {
      if (!found.isWhole) current.expiresAt = performance.now() + RETRY_MS;
      const named = namedTables(found.tables, FIXED_TYPES);
      // Most runs change no column, and the queries that were validated for a schema stay so.
      const text = JSON.stringify(named);
      if (this.built?.text !== text) this.built = { text, schema: typedSchema(named) };
      return this.built.schema;
    });
    const current = (this.current = { tables, schema, expiresAt: Infinity });
    return schema;
  }
}
