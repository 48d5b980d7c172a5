import type { VNode } from 'preact';
import { ALERT_KINDS, PAGE_INFO } from '../data/types';
import type { AlertKind, Instant, NamedJob, Page } from '../data/types';
import { useQuery } from '../data/use-query';
import { link, useAddress } from '../lib/address';
import { Badge } from '../parts/badge';
import { Chips } from '../parts/chips';
import { Icon, LOOKS } from '../parts/icon';
import { ListFilter, useChoices, useListFilter } from '../parts/list-filter';
import { Loaded } from '../parts/loaded';
import { Pager } from '../parts/pager';
import { When } from '../parts/when';
import { t } from '../words';
import { Channels } from './channels';

const ALERTS = `query ($kinds: [AlertKind!], $job: String, $since: DateTime, $until: DateTime, $after: String) {
  alerts(kinds: $kinds, job: $job, since: $since, until: $until, after: $after, first: 25) {
    nodes { id kind at message silenced hold jobs { name title } run { id }
      deliveries { channel state } }
    ${PAGE_INFO} } }`;

const DELIVERY_LOOKS = {
  PENDING: LOOKS.QUEUED,
  HELD: LOOKS.PAUSED,
  FAILING: LOOKS.FAILED,
  DELIVERED: LOOKS.SUCCESS,
  SUPERSEDED: LOOKS.SKIPPED,
};

interface Alert {
  id: string;
  kind: AlertKind;
  at: Instant;
  message: string;
  silenced: boolean;
  hold: boolean;
  jobs: NamedJob[];
  run: { id: string } | null;
  deliveries: { channel: string; state: keyof typeof DELIVERY_LOOKS }[];
}

const MOST_JOBS_NAMED = 8;

export function AlertsPage(): VNode {
  const { filters } = useAddress();
  const { chips, chosen: kinds } = useChoices(
    'kind',
    ALERT_KINDS.map((kind) => ({ label: t.status[kind], look: LOOKS[kind], values: [kind] })),
  );
  const answer = useQuery<{ alerts: Page<Alert> }>(ALERTS, {
    ...useListFilter(),
    kinds,
    after: filters.after,
  });
  return (
    <>
      <h1>{t.nav.alerts}</h1>
      <Channels />
      <Chips label={t.alerts.kind} chips={chips} />
      <ListFilter withJob />
      <Loaded answer={answer}>
        {({ alerts }) => (
          <div class="card">
            {alerts.nodes.length === 0 && <p class="empty">{t.alerts.none}</p>}
            <ol class="alerts">
              {alerts.nodes.map((alert) => (
                <Entry key={alert.id} alert={alert} />
              ))}
            </ol>
            <Pager page={alerts} filter="after" />
          </div>
        )}
      </Loaded>
    </>
  );
}

function Entry({ alert }: { alert: Alert }): VNode {
  const unnamed = alert.jobs.length - MOST_JOBS_NAMED;
  return (
    <li>
      <div>
        <Badge of={alert.hold ? 'HELD' : alert.kind} />
        <div class="faint small">
          <When at={alert.at} />
        </div>
      </div>
      <div class="prose">
        <div class="links">
          {alert.jobs.slice(0, MOST_JOBS_NAMED).map(({ name, title }) => (
            <a key={name} class="plain strong" href={link('jobs', name)}>
              {title}
            </a>
          ))}
          {unnamed > 0 && <span class="faint">+{unnamed}</span>}
          {alert.run && <a href={link('runs', alert.run.id)}>{t.run.title(alert.run.id)}</a>}
        </div>
        <p class="message faint">{alert.message}</p>
      </div>
      <ul class="deliveries small">
        {alert.silenced && (
          <li class="faint">
            <Icon look={LOOKS.CANCELLED} />
            {t.alerts.silenced}
          </li>
        )}
        {alert.deliveries.map(({ channel, state }) => (
          <li key={channel}>
            <Icon look={DELIVERY_LOOKS[state]} />
            <span>
              {channel} <span class="faint">{t.alerts.delivery[state]}</span>
            </span>
          </li>
        ))}
      </ul>
    </li>
  );
}
