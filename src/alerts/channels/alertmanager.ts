import type { Notice } from '../../history/entities/channel';
import type { AlertmanagerChannel } from '../../job/channels';
import { request } from './request';
import type { Transport } from './transport';
import { lastStates } from './wording';

/** The labels are an alert's identity, so nothing that may change between two posts is among them. */
function postable(notice: Notice, labels: AlertmanagerChannel['labels'], now: number): object {
  const { kind, jobs, message, causedBy } = notice;
  const at = new Date(notice.at).toISOString();
  if (kind === 'TEST') {
    const annotations = { summary: 'Test alert', description: message };
    return { labels: { ...labels, alertname: 'FreshetTest' }, annotations };
  }
  if (notice.held !== undefined) {
    return {
      labels: {
        alertname: 'FreshetReleaseHeld',
        severity: 'warning',
        ...labels,
        sync_job: jobs[0],
      },
      annotations: { summary: `A release of ${jobs[0]} is held`, description: message },
      startsAt: at,
      ...(!notice.held && { endsAt: new Date(Math.max(now, notice.at)).toISOString() }),
    };
  }
  return {
    labels: { alertname: 'FreshetJobStale', severity: 'warning', ...labels, sync_job: jobs[0] },
    annotations: {
      summary: `${jobs[0]} is ${kind === 'STALE' ? 'stale' : 'no longer stale'}`,
      description: message,
      ...(causedBy !== null && { caused_by: causedBy }),
    },
    // Without an end, it fires until `resolve_timeout` after the last post.
    ...(kind === 'STALE' ? { startsAt: at } : { endsAt: at }),
  };
}

export const toAlertmanager: Transport<AlertmanagerChannel> = (config, { alerts, at }, signal) => {
  const url = new URL(config.url ?? '');
  url.pathname = url.pathname.replace(/(\/api\/v2\/alerts)?\/?$/, '/api/v2/alerts');
  const holds = alerts.filter(({ held }) => held !== undefined);
  const lastHolds = new Map(holds.map((notice) => [notice.jobs[0], notice])).values();
  const notices = [
    ...lastStates(alerts),
    ...lastHolds,
    ...alerts.filter(({ kind }) => kind === 'TEST'),
  ];
  const body = JSON.stringify(notices.map((notice) => postable(notice, config.labels, at)));
  return request(url, { body, headers: config.headers, signal });
};
