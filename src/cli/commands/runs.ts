import type { RunStatus } from '../../history/entities/run';
import { formatDuration } from '../../job/duration';
import { countsInWords } from '../../scheduler/narrate';
import { moment } from '../../support/words';
import { EXIT } from '../exit';
import { unknownJob } from '../job-names';
import { aligned, print, printJson } from '../output';
import { remoteServer, type RemoteFlags, type RemoteServer } from '../remote';
import { recordOf, RUN_FIELDS, type RunRecord } from '../run-record';

export interface RunsFlags extends RemoteFlags {
  status?: RunStatus;
  limit: number;
  json?: boolean;
}

export async function runs(job: string | undefined, flags: RunsFlags): Promise<number> {
  const server = remoteServer(flags);
  const found = await (server ? fromServer(server, job, flags) : fromStore(job, flags));
  if (flags.json)
    printJson(found.map((run) => ({ ...run, job: run.job.name, actsOn: run.actsOn?.id ?? null })));
  else print(...asTable(found));
  return EXIT.good;
}

async function fromServer(
  server: RemoteServer,
  job: string | undefined,
  { status, limit }: RunsFlags,
): Promise<RunRecord[]> {
  if (job !== undefined) await server.confirmJob(job);
  const { syncRuns } = await server.query<{ syncRuns: { nodes: RunRecord[] } }>(
    `query ($job: String, $status: RunStatus, $limit: Int) {
       syncRuns(job: $job, status: $status, first: $limit) { nodes { ${RUN_FIELDS} } } }`,
    { job, status, limit },
  );
  return syncRuns.nodes;
}

async function fromStore(
  jobName: string | undefined,
  { status, limit }: RunsFlags,
): Promise<RunRecord[]> {
  const { askProject } = await import('../project.js');
  const { newestRuns } = await import('../../history/runs.js');
  const { Job } = await import('../../history/entities/job.js');
  const { names, found } = await askProject(async (em) => ({
    names: (await em.findAll(Job, { fields: ['name'] })).map(({ name }) => name),
    found: await newestRuns(em, { jobName, status }, limit),
  }));
  if (jobName !== undefined && !names.includes(jobName)) throw unknownJob(jobName, names);
  return found.map(recordOf);
}

function asTable(found: RunRecord[]): string[] {
  if (found.length === 0) return ['There are no such runs.'];
  const rows = found.map((run) => [
    run.id,
    run.job.name,
    run.status,
    run.action ? `${run.action} ${run.actsOn?.id ?? ''}` : run.trigger,
    moment(Date.parse(run.startedAt ?? run.createdAt)),
    run.durationSeconds === null ? '' : formatDuration(run.durationSeconds * 1000),
    [
      run.publication === 'PUBLISHED' ? null : run.publication,
      countsInWords(run.counts),
      run.reason ?? run.warning,
    ]
      .filter(Boolean)
      .join('; '),
  ]);
  return aligned([['RUN', 'JOB', 'STATUS', 'TRIGGER', 'WHEN', 'TOOK', 'RESULT'], ...rows]);
}
