import DataLoader from 'dataloader';
import type { Alert } from '../../history/entities/alert';
import { Instance } from '../../history/entities/instance';
import { Job } from '../../history/entities/job';
import type { ChannelConfig } from '../../job/channels';
import { HOUR } from '../../job/duration';
import { complainer } from '../../support/logger';
import { Loop } from '../../support/loop';
import { counted } from '../../support/words';
import { Courier, type CourierServices } from './courier';
import { forgetRemoved } from './forget';
import { lockChannel } from './intake';
import { matches } from './route';
import { channelStatuses, deliveriesOf, type ChannelStatus, type DeliveryStatus } from './status';

/** The channels in the config. Each has a loop of its own, so that a dead one delays no other. */
export class Channels {
  private readonly couriers: Courier[];
  private readonly forgetting: Loop;
  private readonly deliveries: DataLoader<Alert, DeliveryStatus[]>;
  private started = false;

  constructor(
    private readonly configs: Record<string, ChannelConfig>,
    private readonly services: CourierServices & { retentionMs: number },
  ) {
    const { history, logger } = services;
    this.forgetting = new Loop(
      () => this.forget(),
      complainer(logger, "Removed channels can't be pruned"),
    );
    this.couriers = Object.entries(configs).map(
      ([name, config]) => new Courier(name, config, services),
    );
    this.deliveries = new DataLoader(
      (alerts) => history.read((em) => deliveriesOf(em, alerts, history.now())),
      { cache: false, maxBatchSize: 1000 },
    );
  }

  async start(): Promise<void> {
    for (const courier of this.couriers) await courier.start();
    this.forgetting.start();
    this.started = true;
  }

  async stop(): Promise<void> {
    await Promise.all([...this.couriers, this.forgetting].map((part) => part.stop()));
  }

  /** A misspelt job would leave its channel silent. To be called once the jobs are stored. */
  async warnOfUnknownJobs(): Promise<void> {
    const { history, logger } = this.services;
    const routed = Object.entries(this.configs).filter(([, { jobs }]) => jobs);
    if (routed.length === 0) return;
    const known = await history.read((em) => em.find(Job, {}, { fields: ['name'] }));
    for (const [channel, { jobs = [] }] of routed) {
      for (const pattern of jobs) {
        if (known.some(({ name }) => matches(pattern, name))) continue;
        logger.warn(`channels.${channel}.jobs: '${pattern}' matches no job. Check its spelling.`);
      }
    }
  }

  statuses(): Promise<ChannelStatus[]> {
    const { history } = this.services;
    return history.read(async (em) => {
      const now = history.now();
      // Where no other instance runs, a channel that this one lacks is known at once to be removed.
      const running = await em.count(Instance, { stoppedAt: null, aliveUntil: { $gt: now } });
      const alone = this.started && running === 1;
      return channelStatuses(em, now, alone ? Object.keys(this.configs) : undefined);
    });
  }

  /** Ends a failing channel's wait for its next attempt. Gives false if there is no such channel. */
  retryNow(name: string): Promise<boolean> {
    return this.services.history.transaction(async (tx) => {
      const channel = await lockChannel(tx, name);
      if (channel && channel.retryAt !== null) channel.retryAt = tx.now;
      return channel !== null;
    });
  }

  deliveriesOf(alert: Alert): Promise<DeliveryStatus[]> {
    return this.deliveries.load(alert);
  }

  private async forget(): Promise<number> {
    const { history, logger, retentionMs } = this.services;
    const configured = Object.keys(this.configs);
    const owed = await history.transaction((tx) => forgetRemoved(tx, configured, retentionMs));
    for (const [name, count] of owed) {
      if (count === 0) continue;
      logger.warn(
        `The removed channel ${name} is forgotten. It never got ${counted(count, 'alert')}.`,
      );
    }
    return HOUR;
  }
}
