import { writersOf } from '../../freshness/datasets';
import { Job } from '../../history/entities/job';
import { Run } from '../../history/entities/run';
import { tablesOf } from '../../job/description';
import type { LocalJob } from '../../scheduler/catalog/catalog';
import { journalQuestion } from '../../scheduler/journal';
import { standsForHold } from '../../scheduler/runs/decisions';
import { DataReader } from '../../scheduler/threads/data-reader';
import { previewUndo } from '../../scheduler/undo-preview';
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

  const owner = await history.read((em) => em.findOneOrFail(Job, run.jobName));
  const { name, dataset, description, heldRunId } = owner;
  const heldRun = standsForHold(run, owner)
    ? await history.read((em) => em.findOne(Run, heldRunId!))
    : null;
  const own = description.table ? [{ name, table: description.table }] : [];

  return {
    run: recordOf(run),
    heldRun: heldRun && recordOf(heldRun),
    tables: tablesOf(description.table).map((table) => table.name),
    async changes({ table, held, finding, ...filter }) {
      const jobs = table === undefined ? own : writersOf(table, own);
      const question = await journalQuestion(history, { name: dataset, jobs }, run, {
        held,
        finding,
      });
      const request = { ...filter, ...question, publicOnly: false, mostBytes: PAGE_BYTES };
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
    async decide({ type, note, choice }, line) {
      const job = findLocal(run.jobName);
      if (!job?.description) {
        throw new Error(job?.problem ?? `The file of ${run.jobName} is gone. Restore it first.`);
      }
      return runLocally(
        project,
        job,
        { action: type, actsOnRunId: id, note: note ?? null, choice },
        line,
      );
    },
  };
}
