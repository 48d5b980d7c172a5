// The columns of each table that a caller may read. A table is looked at again when its jobs change
// or run. While its database is away, it has the columns last seen, or those that its jobs declare.
import { SECOND } from '../../../job/duration';
import type { ShownType, TableView } from '../../../protocol/rows';
import type { DataReader } from '../../../scheduler/threads/data-reader';
import type { TableWithColumns } from './names';

const PATIENCE_MS = 5 * SECOND;

type Entry = [id: string, view: TableView];

interface Known {
  view: TableView;
  columns: ShownType[];
  isAway: boolean;
}

export class TableColumns {
  private readonly known = new Map<string, Known>();

  constructor(
    private readonly reader: DataReader,
    private readonly complain: (error: unknown) => void,
    private readonly patienceMs = PATIENCE_MS,
  ) {}

  /** `isWhole` is false if a database didn't answer, so that it is worth asking again. */
  async of(
    views: Map<string, TableView>,
  ): Promise<{ tables: TableWithColumns[]; isWhole: boolean }> {
    const isCurrent = ([id, { version }]: Entry): boolean =>
      this.known.get(id)?.view.version === version;
    const isAway = ([id]: Entry): boolean => this.known.get(id)?.isAway === true;
    const placeOf = ([, { jobs }]: Entry): unknown => jobs[0]!.table.urlInJob;
    const due = [...views].filter((entry) => isAway(entry) || !isCurrent(entry));
    const lookUps = [...new Set(due.map(placeOf))].flatMap((place) => {
      const some = due.filter((entry) => placeOf(entry) === place);
      // Nobody waits a second time for a database that is away.
      const isAwaited = !some.every((entry) => isAway(entry) && isCurrent(entry));
      const lookUp = this.lookUp(some);
      return isAwaited ? lookUp : [];
    });
    await Promise.all(lookUps);
    return {
      tables: [...views].map(([id, view]) => ({ id, view, columns: this.known.get(id)!.columns })),
      isWhole: ![...views].some(isAway),
    };
  }

  private async lookUp(some: Entry[]): Promise<void> {
    const views = some.map(([, view]) => view);
    const found = await this.reader
      .ask('columns', { views }, views[0]!.jobs[0]!.table, { limitMs: this.patienceMs })
      .catch((error: unknown) => void this.complain(error));
    for (const [at, [id, view]] of some.entries()) {
      const before = this.known.get(id);
      // With other jobs, a column that was seen may have become private.
      const seen = before && jobsOf(before.view) === jobsOf(view) ? before.columns : undefined;
      this.known.set(id, {
        view,
        columns: found?.[at] ?? seen ?? declaredIn(view),
        isAway: !found,
      });
    }
  }
}

const jobsOf = ({ jobs, hidden }: TableView): string => JSON.stringify([jobs, hidden]);

function declaredIn({ jobs }: TableView): ShownType[] {
  const asText = (name: string): ShownType => ({ name, type: 'text' });
  const all = jobs.flatMap(({ table: { scope = {}, key, columns } }) => [
    ...Object.keys(scope).map(asText),
    ...(columns ?? key.map(asText)),
  ]);
  return [...new Map(all.map(({ name, type }) => [name, { name, type }])).values()];
}
