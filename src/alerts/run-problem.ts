import type { Job } from '../history/entities/job';
import type { Run, RunStatus } from '../history/entities/run';
import type { Transaction } from '../history/transaction';
import { findingId, type Finding } from '../protocol/release';
import { raiseAlert } from './raise';

const LEVELS = { SUCCESS: 0, PARTIAL: 1, INCOMPLETE: 3, FAILED: 4 } as const;
const COUNT_ID = findingId({ kind: 'UNUSUAL_COUNT' });

const levelOf = (status: RunStatus): number | undefined =>
  (LEVELS as Partial<Record<RunStatus, number>>)[status];

/**
 * Raises `RUN_PROBLEM` if the run went worse than the one before it, has a finding that has had no
 * alert, or has a problem that outlasts a silence.
 */
export async function alertOnRunProblem(
  tx: Transaction,
  job: Job,
  run: Run,
  { dashboardUrl, changed }: { dashboardUrl: string; changed: boolean },
): Promise<void> {
  const level = levelOf(run.status);
  // What was discarded, and what still waits, has had its alert. The next run may find it again.
  const decidesPart = run.action === 'discard' || (run.action !== null && job.heldRunId !== null);
  if (level === undefined || decidesPart) return;
  // Whoever forces or approves a release knows of its findings.
  const findings = run.force || run.action ? [] : (run.findings ?? []);
  const news = untold(job, findings);
  const silenced = job.isSilenced(tx.now);
  const unheard = job.problemSilenced && !silenced && (level > 0 || findings.length > 0);

  const held = job.heldRunId === null ? undefined : await tx.run(job.heldRunId);
  const waiting = held?.findings?.filter(({ holds }) => holds !== 'nothing').map(findingId) ?? [];
  const waits = (finding: Finding): boolean => waiting.includes(findingId(finding));
  if (held && run.findings?.some(waits)) {
    // The hold has had its alert. It gets another for a new finding, or if a silence kept that from everyone.
    if (unheard || news.some(waits)) alertOnHold(tx, job, held, dashboardUrl);
    else if (news.length > 0) alertOnRun(tx, job, run, news);
  } else if (level > job.problemLevel || news.length > 0 || unheard) {
    job.problemSilenced = silenced;
    alertOnRun(tx, job, run, unheard ? findings : news);
  }
  job.problemLevel = level;
  // A run that changed nothing had no release to audit, so what was found before may still stand.
  const standing = changed ? [] : (job.toldFindings ?? []).filter((id) => id !== COUNT_ID);
  job.toldFindings = [...new Set([...standing, ...waiting, ...findings.map(findingId)])];
}

/** Those that have had no alert. */
function untold({ toldFindings }: Job, findings: Finding[] | null): Finding[] {
  return (findings ?? []).filter((finding) => !toldFindings?.includes(findingId(finding)));
}

const linesOf = (findings: Finding[]): string[] =>
  findings.map(({ kind, message }) => `${kind}: ${message}`);

/** Tells how a run ended, however the runs before it went. */
export function alertOnRun(tx: Transaction, job: Job, run: Run, findings: Finding[] = []): void {
  const purpose = run.action ? `, which was to ${run.action} run ${run.actsOnRunId},` : '';
  const ending = `${job.name}: run ${run.id}${purpose} ended ${run.status}. ${run.reason ?? ''}`;
  const unsaid = findings.filter(({ message }) => !ending.includes(message));
  raiseAlert(tx, {
    kind: 'RUN_PROBLEM',
    jobNames: [job.name],
    runId: run.id,
    silenced: job.isSilenced(tx.now),
    message: [ending.trim(), ...linesOf(unsaid)].join('\n'),
  });
}

/** Tells of a held release, or of held rows. What to do comes first, as channels cut long texts. */
export function alertOnHold(tx: Transaction, job: Job, held: Run, dashboardUrl: string): void {
  const { id, findings } = held;
  const silenced = job.isSilenced(tx.now);
  const what = findings?.every(({ holds }) => holds !== 'release')
    ? 'has held some rows that look wrong, and published the rest'
    : 'is held, as its release looks wrong. The table is unchanged';
  const lines = [
    `${job.name}: run ${id} ${what}. Review it at ${dashboardUrl}/#/runs/${id} or with \`freshet diff ${id}\`, then approve or discard it.`,
    ...linesOf(findings ?? []),
  ];
  Object.assign(job, { problemSilenced: silenced, problemLevel: LEVELS.INCOMPLETE });
  job.toldFindings = [...(job.toldFindings ?? []), ...untold(job, findings).map(findingId)];
  const about = { jobNames: [job.name], runId: id, silenced, hold: true };
  raiseAlert(tx, { ...about, kind: 'RUN_PROBLEM', message: lines.join('\n') });
}
