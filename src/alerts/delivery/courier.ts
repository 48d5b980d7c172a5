import { lastPosition } from '../../history/counters';
import { Channel } from '../../history/entities/channel';
import type { History } from '../../history/history';
import type { Transaction } from '../../history/transaction';
import type { ChannelConfig } from '../../job/channels';
import { MINUTE, parseDuration, SECOND } from '../../job/duration';
import { complainer, type Logger } from '../../support/logger';
import { Loop } from '../../support/loop';
import type { Redactor } from '../../support/secrets';
import { after } from '../../support/timers';
import { counted } from '../../support/words';
import { send, type Outcome } from '../channels';
import { claim, nextAttemptAt, renew, RENEW_EVERY_MS, settle, type Attempt } from './attempts';
import { lockChannel, register, takeIn } from './intake';

const POLL_MS = 400;
// Slack takes one message a second.
const SLACK_GAP_MS = SECOND;
const STOP_GRACE_MS = 2 * SECOND;
const MOST_GROUP_WAITS = 3;

export interface CourierServices {
  history: History;
  logger: Logger;
  redactor: Redactor;
}

/** Carries alerts to one channel. Every instance runs one for each; the channel's lease picks. */
export class Courier {
  private readonly loop: Loop;
  private readonly stopping = new AbortController();
  private readonly groupWaitMs: number = 0;
  private readonly resendMs?: number;
  private readonly complain: (error: unknown) => void;
  /** On this process's clock: when the last alert was seen to join, and the first to be due. */
  private joined = { queuedId: 0, at: 0 };
  private dueSince?: number;
  /** Kept while the store fails, so that the message isn't sent again for that. */
  private unrecorded?: { attempt: Attempt; outcome?: Outcome };

  constructor(
    private readonly name: string,
    private readonly config: ChannelConfig,
    private readonly services: CourierServices,
  ) {
    if (config.type === 'alertmanager') this.resendMs = parseDuration(config.resendEvery ?? '30s');
    else this.groupWaitMs = parseDuration(config.groupWait ?? '2s');
    this.complain = complainer(services.logger, `Alerts can't be delivered to ${name}`);
    this.loop = new Loop(() => this.step(), this.complain);
  }

  async start(): Promise<void> {
    await this.services.history.transaction((tx) => register(tx, this.name, this.config));
    this.loop.start();
  }

  async stop(): Promise<void> {
    const callOff = after(STOP_GRACE_MS, () => this.stopping.abort());
    await this.loop.stop();
    callOff();
  }

  private async step(): Promise<number> {
    await this.record();
    const { channel, lastId } = await this.look();
    if (channel.takenId < lastId) return 0;
    const wait = this.waitBeforeSending(channel);
    if (wait > 0) return Math.min(wait, POLL_MS);

    const attempt = await this.withChannel(async (tx, locked) => {
      await takeIn(tx, locked);
      return claim(tx, locked, this.resendMs);
    });
    if (!attempt) return POLL_MS;
    this.dueSince = undefined;
    const outcome = await this.sendUnderLease(attempt);
    this.unrecorded = { attempt, outcome };
    if (outcome) this.narrate(attempt, outcome);
    await this.record();
    return this.config.type === 'slack' ? SLACK_GAP_MS : 0;
  }

  private async sendUnderLease(attempt: Attempt): Promise<Outcome | undefined> {
    const renewing = new Loop(async () => {
      await this.withChannel((tx, channel) => renew(tx, channel, attempt));
      return RENEW_EVERY_MS;
    }, this.complain);
    renewing.start(RENEW_EVERY_MS);
    try {
      return await send(this.config, attempt.message, this.services.redactor, this.stopping.signal);
    } finally {
      await renewing.stop();
    }
  }

  /** The channel's row, with new alerts taken in. While nothing happens, it only reads. */
  private async look(): Promise<{ channel: Channel; lastId: number }> {
    const { history } = this.services;
    const { stored, lastId } = await history.read(async (em) => ({
      stored: await em.findOne(Channel, this.name),
      lastId: await lastPosition(em, 'alert'),
    }));
    if (stored && stored.takenId >= lastId && stored.seenAt > history.now() - MINUTE) {
      return { channel: stored, lastId };
    }
    return this.withChannel(async (tx, channel) => {
      const before = channel.takenId;
      await takeIn(tx, channel);
      // The log's last alerts may have been pruned.
      if (channel.takenId === before) channel.takenId = Math.max(before, lastId);
      return { channel, lastId };
    });
  }

  /** A new message waits until alerts stop joining it, but not for ever. */
  private waitBeforeSending(channel: Channel): number {
    const now = performance.now();
    const { queuedId } = channel;
    if (queuedId !== this.joined.queuedId) this.joined = { queuedId, at: now };
    const wait = nextAttemptAt(channel, this.resendMs) - this.services.history.now();
    if (wait > 0 || channel.message) {
      this.dueSince = undefined;
      return wait;
    }
    this.dueSince ??= now;
    const latest = this.dueSince + MOST_GROUP_WAITS * this.groupWaitMs;
    return Math.min(this.joined.at + this.groupWaitMs, latest) - now;
  }

  private async record(): Promise<void> {
    if (!this.unrecorded) return;
    const { attempt, outcome } = this.unrecorded;
    await this.withChannel((tx, channel) => settle(tx, channel, attempt, outcome, this.resendMs));
    this.unrecorded = undefined;
  }

  private narrate({ message }: Attempt, outcome: Outcome): void {
    if (!outcome.sent) return this.complain(outcome.error);
    const { logger } = this.services;
    const fields = { channel: this.name, messageId: message.id };
    const level = this.resendMs === undefined ? 'info' : 'debug';
    logger[level](fields, `Delivered ${counted(message.alerts.length, 'alert')} to ${this.name}.`);
    if (outcome.warning) logger.warn(fields, `${this.name}: ${outcome.warning}`);
  }

  private withChannel<T>(work: (tx: Transaction, channel: Channel) => Promise<T> | T): Promise<T> {
    return this.services.history.transaction(async (tx) => {
      const locked = await lockChannel(tx, this.name);
      return work(tx, locked ?? (await register(tx, this.name, this.config)));
    });
  }
}
