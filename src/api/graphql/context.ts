import type { Channels } from '../../alerts/delivery/channels';
import type { AlertFeed } from '../../alerts/feed';
import type { History } from '../../history/history';
import type { PublishedFeed } from '../../scheduler/published-feed';
import type { RunFeed } from '../../scheduler/run-feed';
import type { Scheduler } from '../../scheduler/scheduler';
import type { DataReader } from '../../scheduler/threads/data-reader';
import type { Caller } from '../auth';
import type { DatasetCache } from '../dataset-cache';
import type { Reads } from '../reads';
import type { TablesCache } from '../tables-cache';
import type { Loaders } from './loaders';

export interface Services {
  history: History;
  scheduler: Scheduler;
  alerts: AlertFeed;
  runs: RunFeed;
  published: PublishedFeed;
  channels: Channels;
  datasets: DatasetCache;
  tables: TablesCache;
  reader: DataReader;
  loaders: Loaders;
}

export interface Context extends Services {
  /** Undefined for an anonymous caller. */
  caller?: Caller;
  reads: Reads;
  /** Told until when an answer stays true, by the fields whose answers a cache may keep. */
  mayCache?: (until: number) => void;
}
