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

export function isFor(route: Route, alert: Alert): boolean {
  const { silenced, jobNames } = alert;
  return !silenced && takes(route, alert) && jobNames.some((name) => hearsOf(route, name));
}
