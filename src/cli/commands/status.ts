import type { Freshness } from '../../freshness/rule';
import type { Run } from '../../history/entities/run';
import { parkingInWords } from '../../scheduler/narrate';
import { clipped } from '../../support/words';
import { EXIT } from '../exit';
import { unknownJob } from '../job-names';
import { aligned, print, printJson } from '../output';
import { remoteServer, type RemoteFlags, type RemoteServer } from '../remote';
import { iso, PARKING_FIELDS, parkingOf, parkingRecordOf, type ParkingRecord } from '../run-record';
import { holdInWords } from '../run-text';

const LONGEST_REASON = 200;

export interface StatusFlags extends RemoteFlags {
  json?: boolean;
}

interface JobStatus extends Pick<
  Freshness,
  'state' | 'stale' | 'reason' | 'advice' | 'causedBy' | 'ageSeconds'
> {
  job: string;
  lastSuccessAt: string | null;
  lastChangedAt: string | null;
  sourceTime: string | null;
  dataAsOf: string | null;
  rhythm: { usualGapSeconds: number; changes: number } | null;
  staleAt: string | null;
  problem: string | null;
  lastRun: ({ id: string } & Pick<Run, 'status' | 'reason'>) | null;
  heldRun: { id: string } | null;
  heldRows: number;
  parked: ParkingRecord | null;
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
  type OfJob = 'problem' | 'heldRun' | 'heldRows' | 'parked';
  type Answer = Omit<JobStatus, 'job' | OfJob> & { job: { name: string } & Pick<JobStatus, OfJob> };
  const { freshness } = await server.query<{ freshness: Answer[] }>(
    `{ freshness { job { name problem heldRun { id } heldRows ${PARKING_FIELDS} } state stale reason
       advice causedBy dataAsOf rhythm { usualGapSeconds changes }
       ageSeconds lastSuccessAt lastChangedAt sourceTime staleAt lastRun { id status reason } } }`,
  );
  return freshness.map(({ job: { name, ...ofJob }, ...rest }) => ({
    job: name,
    ...rest,
    ...ofJob,
  }));
}

async function fromStore(): Promise<JobStatus[]> {
  const { askProject, lookAtDataStore } = await import('../project.js');
  const { freshnessOfAll } = await import('../../freshness/report.js');
  const { dataAsOf, dateOf } = await import('../../freshness/datasets.js');
  const { expectationOf } = await import('../../freshness/learning.js');
  const entities = await import('../../history/entities/run.js');
  const { all, lastRuns } = await askProject(async (em, now) => {
    const all = await freshnessOfAll(em, now);
    const id = all.flatMap(({ job }) => job.lastRunId ?? []);
    return { all, lastRuns: await em.find(entities.Run, { id }) };
  }, lookAtDataStore);
  const byId = new Map(
    lastRuns.map(({ id, status, reason }) => [id, { id: String(id), status, reason }]),
  );
  const rhythmOf = ({ job }: Freshness): JobStatus['rhythm'] => {
    const expected = expectationOf(job);
    return expected
      ? { usualGapSeconds: expected.usualGapMs / 1000, changes: expected.changes }
      : null;
  };
  return all.map(({ job, state, stale, reason, advice, causedBy, ageSeconds, staleAt }, at) => ({
    job: job.name,
    ...{ state, stale, reason, advice, causedBy, ageSeconds },
    dataAsOf: iso(dateOf(all[at]!, dataAsOf)),
    rhythm: rhythmOf(all[at]!),
    lastSuccessAt: iso(job.lastSuccessAt),
    lastChangedAt: iso(job.lastChangedAt),
    sourceTime: iso(job.sourceTime),
    staleAt: iso(staleAt),
    lastRun: byId.get(job.lastRunId ?? 0) ?? null,
    problem: job.problem,
    heldRun: job.heldRunId === null ? null : { id: String(job.heldRunId) },
    heldRows: job.heldRows,
    parked: parkingRecordOf(job.parked),
  }));
}

/** What is wrong that the job's state doesn't show yet. */
function troubles({ advice, problem, heldRun, heldRows, parked, lastRun }: JobStatus): string[] {
  const waiting = [
    heldRun && holdInWords(heldRun.id, heldRows),
    parked && parkingInWords(parkingOf(parked)),
  ];
  // A hold or a quota is why the last run was incomplete, and a broken file why it failed.
  const unexplained =
    (lastRun?.status === 'INCOMPLETE' && !heldRun && !parked) ||
    (lastRun?.status === 'FAILED' && problem === null) ||
    lastRun?.status === 'CANCELLED';
  const ending =
    unexplained &&
    `The last run, ${lastRun.id}, ended ${lastRun.status}: ${clipped(lastRun.reason ?? '', LONGEST_REASON)}`;
  return [advice, problem, ...waiting, ending].filter((words) => typeof words === 'string');
}

function asTable(all: JobStatus[]): string[] {
  if (all.length === 0) return ['There are no jobs.'];
  const rank = (job: JobStatus): number =>
    job.stale ? 2 : Number(job.state === 'LATE' || troubles(job).length > 0);
  return aligned(
    all
      .toSorted((a, b) => rank(b) - rank(a))
      .map((job) => [job.job, job.state, [job.reason, ...troubles(job)].join(' ')]),
  );
}
