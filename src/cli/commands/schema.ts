import { lexicographicSortSchema, printSchema } from 'graphql';
import { ProjectSchema } from '../../api/graphql/typed/project-schema';
import { settingsOf } from '../../config/settings';
import { loadJobs } from '../../scheduler/catalog/catalog';
import { Threads } from '../../scheduler/threads/threads';
import { messageOf } from '../../support/errors';
import { CommandError, EXIT } from '../exit';
import { LocalTables } from '../local-tables';
import { print, remark } from '../output';
import { readConfig } from '../project';

export interface SchemaFlags {
  public?: boolean;
}

/** Prints what a server would give by introspection. It opens no history, and creates no store. */
export async function schema(flags: SchemaFlags): Promise<number> {
  const settings = settingsOf(await readConfig());
  const threads = new Threads();
  const jobs = await loadJobs(settings, threads);
  const invalid = jobs.find(({ problem }) => problem);
  if (invalid)
    throw new Error(
      `The job ${invalid.name} can't be used, so its tables are unknown. ${invalid.problem}`,
    );

  const local = new LocalTables(jobs, threads, settings.dataUrl);
  try {
    const failures: unknown[] = [];
    const columns = local.columns((error) => failures.push(error));
    const isViewer = !flags.public;
    const built = await new ProjectSchema(columns, isViewer).of(local.tables);
    if (failures.length > 0) {
      const cause = settings.redactor.redact(messageOf(failures[0]));
      throw new CommandError(`The tables' columns can't be read. ${cause}`, EXIT.unreachable);
    }
    const { tables } = await columns.of(local.tables.readableBy(isViewer));
    for (const { view, columns: found } of tables) {
      const [{ name, table }] = view.jobs as [(typeof view.jobs)[number]];
      if (
        !table.columns &&
        found.length <= table.key.length + Object.keys(table.scope ?? {}).length
      )
        remark(
          `Only the key of ${table.name} is known. Run ${name} first, or declare its columns.`,
        );
    }
    if (tables.length === 0)
      remark(
        flags.public
          ? "No job has public: 'rows', so there is no field `data`."
          : 'No job has a table, so there is no field `data`.',
      );
    print(printSchema(lexicographicSortSchema(built)));
    return EXIT.good;
  } finally {
    await local.close();
  }
}
