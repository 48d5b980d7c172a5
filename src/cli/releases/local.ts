import { writersOf } from '../../freshness/datasets';
import { Job } from '../../history/entities/job';
import { Run } from '../../history/entities/run';
import { tablesOf } from '../../job/description';
import { countsAsFresh } from '../../protocol/outcome';
import type { LocalJob } from '../../scheduler/catalog/catalog';
import { isServed } from '../../scheduler/catalog/instances';
import { journalQuestion } from '../../scheduler/journal';
import { DataReader } from '../../scheduler/threads/data-reader';
import { previewUndo } from '../../scheduler/undo-preview';
import { oneLine, shellWord } from '../output';
import { lookAtDataStore, withProject, type Project } from '../project';
import { runLocally } from '../run-locally';
import { recordOf } from '../run-record';
import { unknownRun, type Release } from './release';

const PAGE_BYTES = 8 * 1024 * 1024;

export function withLocalRelease<T>(
  id: number,
  work: (release: Release) => Promise<T>,
): Promise<T> {
  return withProject(async (project) => {
    // A run that was killed may have published, or been held, without telling the history.
    await lookAtDataStore(project);
    const reader = new DataReader(project.threads, project.settings.dataUrl);
    try {
      return await work(await localRelease(project, reader, id));
    } finally {
      await reader.close();
    }
  });
}

async function localRelease(project: Project, reader: DataReader, id: number): Promise<Release> {
  const { settings, history, threads } = project;
  const run = await history.read((em) => em.findOne(Run, id));
  if (!run) throw unknownRun(id);
  const findLocal = (name: string): LocalJob | undefined =>
    project.jobs.find((job) => job.name === name);

  const { name, dataset, description } = await history.read((em) =>
    em.findOneOrFail(Job, run.jobName),
  );
  const own = description.table ? [{ name, table: description.table }] : [];

  return {
    run: recordOf(run),
    tables: tablesOf(description.table).map((table) => table.name),
    async changes({ table, ...filter }) {
      const jobs = table === undefined ? own : writersOf(table, own);
      const question = await journalQuestion(history, { name: dataset, jobs }, run);
      const request = { ...question, ...filter, publicOnly: false, mostBytes: PAGE_BYTES };
      const { changes, hasNextPage, endCursor } = await reader.ask('changes', request);
      const nodes = changes.map(({ op, key, before, after }) => ({ op, key, before, after }));
      return { nodes, pageInfo: { hasNextPage, endCursor } };
    },
    async previewUndo() {
      const preview = await previewUndo(id, { ...settings, history, threads, findLocal });
      return {
        ...preview,
        laterRuns: preview.laterRuns.map((later) => ({ id: String(later.id) })),
      };
    },
    async decide({ type, note }, line) {
      const job = findLocal(run.jobName);
      if (!job?.description) {
        throw new Error(job?.problem ?? `The file of ${run.jobName} is gone. Restore it first.`);
      }
      const request = { action: type, actsOnRunId: id, note: note ?? null };
      const report = await runLocally(project, job, request, line);
      const overtaken = type === 'approve' && run.release?.overtaken && countsAsFresh(report);
      if (overtaken && !(await history.read((em) => isServed(em, history.now())))) {
        const words = `The source was read again while this was held. With no server to catch up, do that with \`freshet run ${shellWord(job.name)}\`.`;
        line.output.write(`${oneLine(words)}\n`);
      }
      return report;
    },
  };
}
