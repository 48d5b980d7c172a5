import { ALERT_KINDS, type Alert } from '../../history/entities/alert';
import type { Route } from '../../history/entities/channel';
import type { ChannelConfig } from '../../job/channels';

export function routeOf(config: ChannelConfig): Route {
  const jobs = config.jobs ?? ['*'];
  if (config.type === 'alertmanager') return { jobs, kinds: ['STALE', 'RECOVERED'], holds: true };
  return { jobs, kinds: config.kinds ?? [...ALERT_KINDS] };
}

export function matches(pattern: string, name: string): boolean {
  const parts = pattern.split('*').map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 's').test(name);
}

export function hearsOf({ jobs }: Route, name: string): boolean {
  return jobs.some((pattern) => matches(pattern, name));
}

export function takes({ kinds, holds }: Route, { kind, hold }: Alert): boolean {
  return kinds.includes(kind) || (hold && holds === true);
}

/** The jobs of an alert that a channel is told of. It hears of a cause for the jobs downstream too. */
export function heardOf(route: Route, { silenced, jobNames, downstream }: Alert): string[] {
  if (silenced) return [];
  const hearsOfEffect = downstream?.some((name) => hearsOf(route, name));
  return jobNames.filter((name) => hearsOfEffect || hearsOf(route, name));
}

export function isFor(route: Route, alert: Alert): boolean {
  return takes(route, alert) && heardOf(route, alert).length > 0;
}
