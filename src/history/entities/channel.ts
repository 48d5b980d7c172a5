import { Entity, PrimaryKeyProp } from '@mikro-orm/core';
import type { ChannelConfig } from '../../job/channels';
import type { AlertKind } from './alert';
import { JsonText, Name, Prose, Time, Whole } from './columns';

export interface Route {
  /** Names, in which `*` stands for any text. */
  jobs: string[];
  kinds: AlertKind[];
  /** It takes the alerts on held releases, though no other `RUN_PROBLEM`. */
  holds?: boolean;
}

/** An alert as one channel is told it. */
export interface Notice {
  id: number;
  kind: AlertKind | 'TEST';
  at: number;
  jobs: string[];
  message: string;
  runId: number | null;
  causedBy: string | null;
  /** Only in the alert on a held release: whether that still waits for a decision. */
  held?: boolean;
}

export interface Message {
  id: string;
  at: number;
  alerts: Notice[];
  /** Recipients that need no further attempt. */
  reached?: string[];
}

/** What a channel remembers of a job, to group its alerts. */
export interface JobMemory {
  job: string;
  /** The `STALE` alert that no `RECOVERED` has followed. */
  openId?: number;
  staleTimes: number[];
  problemTimes: number[];
  heldRecovery?: Hold;
  heldProblem?: Hold;
  /** The same two for alerts on held releases, which give way to no other problem. */
  releaseTimes?: number[];
  heldRelease?: Hold;
  /** For Alertmanager: the alert on a held release whose end it has yet to be told. */
  openReleaseId?: number;
}

export interface Hold {
  id: number;
  until: number;
}

/** How far a channel has got. Whoever changes it or its deliveries locks this row, and no other. */
@Entity({ tableName: 'freshet_channels' })
export class Channel {
  declare [PrimaryKeyProp]?: 'name';

  @Name({ primary: true }) name!: string;
  // As the instance that started last has them. Addresses and secrets are never stored.
  @Name() type!: ChannelConfig['type'];
  @JsonText() route!: Route;
  /** When an instance last had it in its config. */
  @Time() seenAt!: number;

  /** Each alert up to this id that is for the channel has a delivery. */
  @Whole() takenId!: number;
  /** The last alert that got one. */
  @Whole() queuedId = 0;
  @JsonText() memory: JobMemory[] = [];
  /** When the first waiting delivery calls for a message. */
  @Time() dueAt: number | null = null;
  /** Moves on with each message, and holds the next back once it is too far ahead. */
  @Time() pacedUntil = 0;

  /** Stored before the first attempt, so that each attempt sends the same. */
  @JsonText() message: Message | null = null;
  @Time() leaseUntil: number | null = null;
  /** Counts attempts. Only the latest may release the lease. */
  @Whole() fence = 0;

  @Whole() failures = 0;
  @Time() failingSince: number | null = null;
  @Time() retryAt: number | null = null;
  /** Why the last attempt failed, wholly or for some recipients. */
  @Prose() error: string | null = null;
  @Time() lastDeliveredAt: number | null = null;
}
