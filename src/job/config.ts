import type { ChannelConfig, HeartbeatConfig } from './channels';
import type { FreshnessOptions, ScheduleOptions } from './define';
import type { Duration } from './duration';

export const ROLES = ['ping', 'viewer', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export interface Override extends Omit<ScheduleOptions, 'schedule'> {
  /** `false`: the job has no schedule here. */
  schedule?: string | false;
}

/** What `freshet.config.ts` exports. Relative paths start from that file. */
export interface FreshetConfig {
  /** The jobs folder. Default: `./jobs`. */
  jobs?: string;
  /** The folder for the SQLite files and the generated token. Default: `./.freshet`. */
  home?: string;
  /** The history store. Default: `history.db` in the home folder. */
  databaseUrl?: string;
  /** The data store. Default: the same server database, or `data.db` in the home folder. */
  dataUrl?: string;
  host?: string;
  port?: number;
  /** Where people reach the dashboard, for the links in alerts. Default: where it listens. */
  publicUrl?: string;
  /** Default: one is generated, and kept in the home folder. */
  adminToken?: string;
  viewerToken?: string;
  pingToken?: string;
  /** More tokens, each with the name that the history records for what it does. */
  tokens?: { name: string; role: Role; token: string }[];
  /** How long a run holds its job without a renewal. Default: 15 seconds. */
  lease?: Duration;
  /** Runs at once on one instance. Default: 8. */
  concurrency?: number;
  /** How long runs and alerts are kept. Default: 90 days. */
  retention?: Duration;
  /** How long runs may go on after SIGTERM. Default: 10 seconds. */
  shutdownGrace?: Duration;
  /** How long one job file may take to load. Default: 10 seconds. */
  loadTimeout?: Duration;
  /** When the daily list of stale jobs is raised. Default: 11:00 UTC. */
  digest?: { at?: string; timezone?: string } | false;
  /** Where alerts are sent, by a name of your choice. Default: nowhere. */
  channels?: Record<string, ChannelConfig>;
  /** A URL that is fetched for as long as jobs are being scheduled and watched. */
  heartbeat?: HeartbeatConfig;
  /** The origins whose pages may call the API, or `'*'`. Default: none. */
  corsOrigins?: string[] | '*';
  /** Events a second: by address for `strangers` (1,000) and `wrongTokens` (2), by job for `pings` (20). */
  rateLimits?: { strangers?: number; wrongTokens?: number; pings?: number };
  /** Takes a caller's address from `X-Forwarded-For`. Set it only behind a proxy that writes that. */
  trustProxy?: boolean;
  /** The defaults of every job's `freshness`. */
  freshness?: FreshnessOptions;
  /** By job name: replaces what the job's file says. */
  overrides?: Record<string, Override>;
  logLevel?: 'debug' | 'info' | 'warn' | 'error' | 'silent';
  /** Default: `pretty` on a terminal, else `json`. */
  logFormat?: 'json' | 'pretty';
}

/** Gives the config file its types. */
export function defineConfig(config: FreshetConfig): FreshetConfig {
  return config;
}
