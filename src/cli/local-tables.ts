// The API's view of the project in the working folder, from its job files and with no server.
import { TableColumns } from '../api/graphql/typed/table-columns';
import { namedTables } from '../api/graphql/typed/names';
import { idOf, Tables, writingsOf } from '../api/tables';
import { MINUTE } from '../job/duration';
import type { LocalJob } from '../scheduler/catalog/catalog';
import { DataReader } from '../scheduler/threads/data-reader';
import type { Threads } from '../scheduler/threads/threads';

export class LocalTables {
  readonly tables: Tables;
  private readonly reader: DataReader;

  constructor(jobs: readonly LocalJob[], threads: Threads, dataUrl: string) {
    const known = jobs.flatMap(({ name, description }) =>
      description
        ? { name, dataset: description.dataset, description, retired: false, version: '' }
        : [],
    );
    this.tables = new Tables(known);
    const watchedUrlOf = (job: string): string | undefined =>
      jobs.find(({ name }) => name === job)?.watchedUrl;
    this.reader = new DataReader(threads, dataUrl, watchedUrlOf);
  }

  columns(complain: (error: unknown) => void): TableColumns {
    return new TableColumns(this.reader, complain, MINUTE);
  }

  /** What `check` has to say of each job's part in the API, by the job's name. */
  async notes(): Promise<Map<string, string[]>> {
    const { tables, reader } = this;
    // A database that can't be read is a problem of its own, which `check` tells.
    const found = await this.columns(() => undefined).of(tables.readableBy(true));
    const named = namedTables(found.tables, []);
    const notes = new Map<string, string[]>();
    for (const job of tables.jobs) {
      const own: string[] = [];
      for (const writing of writingsOf(job)) {
        const { table } = writing;
        own.push(...(named.find(({ id }) => id === idOf(table))?.clashes ?? []));
        const twin = tables.isExposed(job.dataset, 'rows') && tables.privateTwinOf(writing);
        if (twin) {
          own.push(
            `The rows of ${table.name} need a token, since the private job ${twin.name} adds rows that can't be told from these. Give each job a scope.`,
          );
        }
        if (!found.isWhole || !(table.groupBy.length > 0 || table.point || table.indexes)) continue;
        const view = { jobs: [{ name: job.name, table }] };
        own.push(...(await reader.ask('indexAdvice', view, table).catch(() => [])));
      }
      notes.set(job.name, own);
    }
    return notes;
  }

  close(): Promise<void> {
    return this.reader.close();
  }
}
