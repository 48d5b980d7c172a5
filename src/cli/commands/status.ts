import type { Freshness } from '../../freshness/rule';
import { EXIT } from '../exit';
import { unknownJob } from '../job-names';
import { aligned, print, printJson } from '../output';
import { remoteServer, type RemoteFlags, type RemoteServer } from '../remote';
import { iso } from '../run-record';

export interface StatusFlags extends RemoteFlags {
  json?: boolean;
}

interface JobStatus extends Pick<Freshness, 'state' | 'stale' | 'reason' | 'ageSeconds'> {
  job: string;
  lastSuccessAt: string | null;
  lastChangedAt: string | null;
  sourceTime: string | null;
  staleAt: string | null;
  problem: string | null;
}

export async function status(wanted: string[], flags: StatusFlags): Promise<number> {
  const server = remoteServer(flags);
  const all = await (server ? fromServer(server) : fromStore());
  const names = all.map(({ job }) => job);
  const stray = wanted.find((name) => !names.includes(name));
  if (stray !== undefined) throw unknownJob(stray, names);

  const shown = all.filter(({ job }) => wanted.length === 0 || wanted.includes(job));
  if (flags.json) printJson(shown);
  else print(...asTable(shown));
  return shown.some(({ stale }) => stale) ? EXIT.trouble : EXIT.good;
}

async function fromServer(server: RemoteServer): Promise<JobStatus[]> {
  type Answer = Omit<JobStatus, 'job' | 'problem'> & {
    job: { name: string; problem: string | null };
  };
  const { freshness } = await server.query<{ freshness: Answer[] }>(
    `{ freshness { job { name problem } state stale reason ageSeconds
       lastSuccessAt lastChangedAt sourceTime staleAt } }`,
  );
  return freshness.map(({ job, ...rest }) => ({ job: job.name, ...rest, problem: job.problem }));
}

async function fromStore(): Promise<JobStatus[]> {
  const { askProject } = await import('../project.js');
  const { freshnessOfAll } = await import('../../freshness/report.js');
  const all = await askProject((em, now) => freshnessOfAll(em, now));
  return all.map(({ job, state, stale, reason, ageSeconds, staleAt }) => ({
    job: job.name,
    state,
    stale,
    reason,
    ageSeconds,
    lastSuccessAt: iso(job.lastSuccessAt),
    lastChangedAt: iso(job.lastChangedAt),
    sourceTime: iso(job.sourceTime),
    staleAt: iso(staleAt),
    problem: job.problem,
  }));
}

function asTable(all: JobStatus[]): string[] {
  if (all.length === 0) return ['There are no jobs.'];
  const trouble = ({ stale, problem, state }: JobStatus): number =>
    stale ? 2 : Number(problem !== null || state === 'LATE');
  return aligned(
    all
      .toSorted((a, b) => trouble(b) - trouble(a))
      .map(({ job, state, reason, problem }) => [job, state, `${reason} ${problem ?? ''}`]),
  );
}
