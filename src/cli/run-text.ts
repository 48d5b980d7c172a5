// How the end of a run is printed.
import { countsAsFresh } from '../protocol/outcome';
import { runInWords } from '../scheduler/narrate';
import { counted } from '../support/words';
import { EXIT } from './exit';
import { aligned, oneLine, print } from './output';
import { REJECTS_SHOWN, rejectsInWords, type RunRecord, type RunReport } from './run-record';

/** Prints a run that has ended, and gives the exit code that it calls for. */
export function printReport(report: RunReport, json = false): number {
  print(...(json ? [JSON.stringify(summaryOf(report))] : reportInWords(report)));
  return countsAsFresh(report) ? EXIT.good : EXIT.trouble;
}

/** What `--json` prints. Most runs have only the first four. */
export function summaryOf(run: RunRecord): object {
  const { id, status, reason, counts, publication, findings, parked } = run;
  const audited = findings.length > 0 || run.action !== null;
  return {
    id,
    status,
    reason,
    counts,
    ...(audited && { publication, findings }),
    ...(parked && { parked }),
  };
}

function reportInWords(report: RunReport): string[] {
  const { id, job, durationSeconds, warning, counts } = report;
  const durationMs = durationSeconds === null ? null : durationSeconds * 1000;
  return [
    oneLine(runInWords({ ...report, id: Number(id), jobName: job.name, durationMs })),
    ...(warning && !report.reason?.includes(warning) ? [oneLine(warning)] : []),
    ...findingsInWords(report.findings.filter(({ message }) => !report.reason?.includes(message))),
    ...(counts.held > 0 || report.waiting ? [holdInWords(id, counts.held)] : []),
    ...rejectsInWords(report.rejectedRows, counts.rejected),
    ...causesInWords(report),
  ];
}

export function findingsInWords(findings: RunRecord['findings']): string[] {
  return findings.map(({ kind, message }) => oneLine(`  ${kind}: ${message}`));
}

export function holdInWords(id: string, rows: number): string {
  return `${counted(rows, 'row is', 'rows are')} held: see \`freshet diff ${id}\`, then approve or discard ${rows === 1 ? 'it' : 'them'}.`;
}

/** The first rows may all be of one cause, and hide the others. */
function causesInWords({ rejectionCauses, counts }: RunReport): string[] {
  if (rejectionCauses.length < 2 || counts.rejected <= REJECTS_SHOWN) return [];
  const rows = rejectionCauses.map(({ count, column, reason }) => [
    counted(count, 'row'),
    column ?? '',
    reason,
  ]);
  return ['Rejected, by cause:', ...aligned(rows, '  ')];
}
