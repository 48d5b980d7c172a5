import type { VNode } from 'preact';
import { act } from '../data/act';
import { isAdmin } from '../data/session';
import type { Instant } from '../data/types';
import { useQuery } from '../data/use-query';
import { link } from '../lib/address';
import { Facts } from '../parts/facts';
import { Icon, LOOKS } from '../parts/icon';
import { Loaded, Problem } from '../parts/loaded';
import { useAttempt } from '../parts/use-attempt';
import { Due, FromNow } from '../parts/when';
import { t } from '../words';
import { number } from '../words/format';

const CHANNELS = '{ channels { name type state pending error retryAt lastDeliveredAt } }';

const CHANNEL_LOOKS = {
  OK: LOOKS.SUCCESS,
  UNTRIED: LOOKS.PENDING,
  DEGRADED: LOOKS.LATE,
  FAILING: LOOKS.FAILED,
  REMOVED: LOOKS.CANCELLED,
};

interface Channel {
  name: string;
  type: string;
  state: Exclude<keyof typeof CHANNEL_LOOKS, 'UNTRIED'>;
  pending: number;
  error: string | null;
  retryAt: Instant | null;
  lastDeliveredAt: Instant | null;
}

export function Channels(): VNode {
  return (
    <Loaded answer={useQuery<{ channels: Channel[] }>(CHANNELS)}>
      {({ channels }) =>
        channels.length === 0 ? (
          <p class="notice">{t.alerts.noChannels}</p>
        ) : (
          <ul class="channels" aria-label={t.alerts.channels}>
            {channels.map((channel) => (
              <ChannelCard key={channel.name} channel={channel} />
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

function ChannelCard({ channel }: { channel: Channel }): VNode {
  const { name, type, pending, error, retryAt, lastDeliveredAt } = channel;
  const state = channel.state === 'OK' && !lastDeliveredAt ? 'UNTRIED' : channel.state;
  const failing = state === 'FAILING';
  const { attempt, busy, problem } = useAttempt();
  const retry = (): void => attempt(() => act('retryChannel', { channel: name }));
  return (
    <li class="card">
      <div class="toolbar">
        <span class="strong prose">
          {name} {type !== name && <span class="tag">{type}</span>}
        </span>
        <span class={`badge ${CHANNEL_LOOKS[state][1]}`}>
          <Icon look={CHANNEL_LOOKS[state]} />
          {t.alerts.channel[state]}
        </span>
      </div>
      <Facts
        facts={[
          [
            t.alerts.lastDelivery,
            lastDeliveredAt ? <FromNow at={lastDeliveredAt} /> : t.time.never,
          ],
          [t.alerts.waiting, pending > 0 && number(pending)],
          [t.alerts.retry, failing && retryAt && <Due at={retryAt} />],
        ]}
      />
      {error && <p class="message small bad">{error}</p>}
      {state === 'REMOVED' && <p class="small faint">{t.alerts.removed}</p>}
      {failing && isAdmin() && (
        <div class="buttons">
          <button aria-disabled={busy} onClick={retry}>
            {t.alerts.tryNow}
          </button>
        </div>
      )}
      {problem && <Problem>{problem}</Problem>}
    </li>
  );
}

/** A channel that fails, or was removed with alerts waiting, can't say so itself, so the overview does. */
export function ChannelWarning(): VNode | null {
  const { data } = useQuery<{ channels: Channel[] }>(CHANNELS);
  const failing = data?.channels.filter(({ state }) => state !== 'OK');
  if (!failing?.length) return null;
  return (
    <p class="notice warn">
      <a href={link('alerts')}>
        {t.alerts.undelivered(failing.map(({ name }) => name).join(', '))}
      </a>
    </p>
  );
}
