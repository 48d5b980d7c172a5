// Keeps a schema for viewers and one for everybody else, in step with the jobs and their tables.
import type { GraphQLSchema } from 'graphql';
import { SECOND } from '../../../job/duration';
import type { ShownType, TableView } from '../../../protocol/rows';
import type { DataReader } from '../../../scheduler/threads/data-reader';
import type { Tables } from '../../tables';
import { namedTables, type NamedTable } from './names';
import { FIXED_TYPES, typedSchema } from './schema';

/** A database that is slower than this to list its columns is asked again later. */
const PATIENCE_MS = 5 * SECOND;
const RETRY_MS = 5 * SECOND;

interface Known {
  version?: string;
  /** The view's jobs, as text. */
  jobs: string;
  columns: ShownType[];
  /** Its database didn't answer. */
  isLacking: boolean;
}

export class ProjectSchema {
  private readonly known = new Map<string, Known>();
  private current?: { tables: Tables; schema: Promise<GraphQLSchema>; expiresAt: number };
  private built?: { text: string; schema: GraphQLSchema };

  constructor(
    private readonly reader: DataReader,
    private readonly isViewer: boolean,
    private readonly complain: (error: unknown) => void,
    private readonly patienceMs = PATIENCE_MS,
  ) {}

  of(tables: Tables): Promise<GraphQLSchema> {
    if (this.current?.tables !== tables || performance.now() >= this.current.expiresAt) {
      const current = { tables, schema: this.build(tables), expiresAt: Infinity };
      this.current = current;
      const retryIfLacking = (): void => {
        if ([...tables.readableBy(this.isViewer).keys()].some((id) => this.isLacking(id)))
          current.expiresAt = performance.now() + RETRY_MS;
      };
      current.schema.then(retryIfLacking, () => (current.expiresAt = 0));
    }
    return this.current.schema;
  }

  async named(tables: Tables): Promise<NamedTable[]> {
    const views = [...tables.readableBy(this.isViewer)];
    const due = views.filter(
      ([id, view]) => this.isLacking(id) || this.known.get(id)?.version !== view.version,
    );
    const placeOf = ([, view]: (typeof views)[number]): unknown => view.jobs[0]!.table.urlInJob;
    const lookUps = [...new Set(due.map(placeOf))].flatMap((place) => {
      const some = due.filter((entry) => placeOf(entry) === place);
      // Nobody waits a second time for a database that is away.
      const isAway = some.every(
        ([id, { version }]) => this.isLacking(id) && this.known.get(id)!.version === version,
      );
      const lookUp = this.lookUp(some);
      return isAway ? [] : lookUp;
    });
    await Promise.all(lookUps);
    const all = views.map(([id, view]) => ({ id, view, columns: this.known.get(id)!.columns }));
    return namedTables(all, FIXED_TYPES);
  }

  private async build(tables: Tables): Promise<GraphQLSchema> {
    const named = await this.named(tables);
    const text = JSON.stringify(named);
    if (this.built?.text !== text) this.built = { text, schema: typedSchema(named) };
    return this.built.schema;
  }

  private isLacking(id: string): boolean {
    return this.known.get(id)?.isLacking ?? false;
  }

  private async lookUp(some: [string, TableView][]): Promise<void> {
    const views = some.map(([, view]) => view);
    const found = await this.reader
      .ask('columns', { views }, views[0]!.jobs[0]!.table, { limitMs: this.patienceMs })
      .catch((error: unknown) => void this.complain(error));
    const wasAway = some.some(([id]) => this.isLacking(id));
    for (const [at, [id, view]] of some.entries()) {
      const { version } = view;
      const before = this.known.get(id);
      // Without its table, a job's own word is all there is. What was known may since have become private.
      const columns =
        found?.[at] ?? (before?.jobs === jobsOf(view) ? before.columns : declaredIn(view));
      this.known.set(id, { version, jobs: jobsOf(view), columns, isLacking: !found });
    }
    if (found && wasAway && this.current) this.current.expiresAt = 0;
  }
}

const jobsOf = ({ jobs, hidden }: TableView): string => JSON.stringify([jobs, hidden]);

function declaredIn({ jobs }: TableView): ShownType[] {
  const all = jobs.flatMap(({ table: { scope = {}, key, columns } }) => [
    ...Object.keys(scope).map((name) => ({ name, type: 'text' as const })),
    ...(columns ?? key.map((name) => ({ name, type: 'text' as const }))),
  ]);
  return [...new Map(all.map(({ name, type }) => [name, { name, type }])).values()];
}
