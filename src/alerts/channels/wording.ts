// A message in words, as plain text. Each channel escapes it in its own way.
import type { Message, Notice } from '../../history/entities/channel';
import { MINUTE } from '../../job/duration';
import { counted, listed, moment } from '../../support/words';

const MOST_NAMES = 3;

const jobsOf = (alerts: Notice[], kind: Notice['kind']): string[] => [
  ...new Set(alerts.filter((alert) => alert.kind === kind).flatMap(({ jobs }) => jobs)),
];

/** Each job's last change of state, which is how it stands. */
export function lastStates(alerts: Notice[]): Notice[] {
  const changes = alerts.filter(({ kind }) => kind === 'STALE' || kind === 'RECOVERED');
  return [...new Map(changes.map((alert) => [alert.jobs[0], alert])).values()];
}

/** One line, trouble first: `orders is stale; 4 jobs are no longer stale`. */
export function summaryOf({ alerts }: Message): string {
  const states = lastStates(alerts);
  const clause = (names: string[], one: string, several: string): string | false =>
    names.length > 0 &&
    `${names.length > MOST_NAMES ? counted(names.length, 'job') : listed(names)} ${names.length === 1 ? one : several}`;
  const holds = alerts.filter(({ held }) => held);
  const others = alerts.filter(({ held }) => !held);
  const digest = alerts.findLast(({ kind }) => kind === 'DIGEST');
  const isOfStale = /^.* (is|are) stale\.$/m.test(digest?.message ?? '');
  const clauses = [
    clause(jobsOf(states, 'STALE'), 'is stale', 'are stale'),
    clause(jobsOf(holds, 'RUN_PROBLEM'), 'has a release held', 'have releases held'),
    clause(jobsOf(others, 'RUN_PROBLEM'), 'had a run go wrong', 'had runs go wrong'),
    clause(jobsOf(states, 'RECOVERED'), 'is no longer stale', 'are no longer stale'),
    digest && `daily digest of ${counted(digest.jobs.length, isOfStale ? 'stale job' : 'job')}`,
    alerts.some(({ kind }) => kind === 'TEST') && 'test alert',
  ];
  return clauses.filter(Boolean).join('; ');
}

/** A paragraph for each alert, in order. One that is told late says when it happened. */
export function paragraphsOf({ alerts, at: composedAt }: Message): string[] {
  return alerts.map(({ at, message }) =>
    composedAt - at > MINUTE ? `At ${moment(at)}: ${message}` : message,
  );
}
