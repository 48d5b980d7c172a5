import { join, resolve } from 'node:path';
import type { NamedToken } from '../api/auth';
import type { RateSettings } from '../api/rate-limits';
import type { DigestTime } from '../freshness/digest';
import type { ChannelConfig, HeartbeatConfig } from '../job/channels';
import type { FreshetConfig } from '../job/config';
import { parseDuration } from '../job/duration';
import { ParamsSeal } from '../scheduler/runs/params-seal';
import type { SchedulerSettings } from '../scheduler/scheduler';
import type { LogSettings } from '../support/logger';
import { Redactor } from '../support/secrets';
import { learnChannelSecrets } from './channel-secrets';
import { generatedAdminToken } from './home';

/** The config with every default filled in. */
export interface Settings extends SchedulerSettings {
  home: string;
  databaseUrl: string;
  host: string;
  port: number;
  /** With no slash at its end. */
  publicUrl?: string;
  tokens: NamedToken[];
  digest: DigestTime | false;
  channels: Record<string, ChannelConfig>;
  heartbeat?: HeartbeatConfig;
  corsOrigins: string[] | '*';
  rates: RateSettings;
  log: LogSettings;
  /** Knows every secret in the settings and the environment. */
  redactor: Redactor;
}

export function settingsOf(config: FreshetConfig): Settings {
  const home = resolve(config.home ?? '.freshet');
  const databaseUrl = config.databaseUrl ?? `sqlite:${join(home, 'history.db')}`;
  const onServer = !databaseUrl.startsWith('sqlite:');
  const dataUrl = config.dataUrl ?? (onServer ? databaseUrl : `sqlite:${join(home, 'data.db')}`);
  if (!onServer && dataUrl === databaseUrl) {
    throw new Error(
      'FRESHET_DATA_URL and FRESHET_DATABASE_URL name the same SQLite file, where a long sync would hold up every lease. Give each a file of its own.',
    );
  }
  const tokens = tokensOf(config);
  const adminTokens = tokens.filter(({ role }) => role === 'admin').map(({ token }) => token);
  const redactor = new Redactor(process.env);
  [databaseUrl, dataUrl].forEach((url) => redactor.addFromUrl(url));
  tokens.forEach(({ token }) => redactor.add(token));
  learnChannelSecrets(redactor, config);

  return {
    jobsFolder: resolve(config.jobs ?? 'jobs'),
    home,
    databaseUrl,
    dataUrl,
    host: config.host ?? '127.0.0.1',
    port: config.port ?? 4000,
    publicUrl: config.publicUrl?.replace(/\/+$/, ''),
    tokens,
    paramsSeal: new ParamsSeal(() =>
      adminTokens.length > 0 ? adminTokens : [generatedAdminToken(home)],
    ),
    leaseMs: parseDuration(config.lease ?? '15s'),
    concurrency: config.concurrency ?? 8,
    retentionMs: parseDuration(config.retention ?? '90d'),
    shutdownGraceMs: parseDuration(config.shutdownGrace ?? '10s'),
    loadTimeoutMs: parseDuration(config.loadTimeout ?? '10s'),
    digest: config.digest !== false && {
      at: config.digest?.at ?? '11:00',
      timezone: config.digest?.timezone ?? 'UTC',
    },
    channels: config.channels ?? {},
    heartbeat: config.heartbeat,
    corsOrigins: config.corsOrigins ?? [],
    rates: {
      strangers: config.rateLimits?.strangers ?? 1000,
      wrongTokens: config.rateLimits?.wrongTokens ?? 2,
      pings: config.rateLimits?.pings ?? 20,
      trustProxy: config.trustProxy ?? false,
    },
    freshness: config.freshness,
    overrides: config.overrides ?? {},
    log: { level: config.logLevel ?? 'info', format: config.logFormat },
    redactor,
  };
}

/** Where a link to the dashboard leads, for a server that listens on a port of its own. */
export function dashboardUrlOf({ publicUrl, host, port }: Settings, boundPort = port): string {
  const name = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  return publicUrl ?? `http://${name.includes(':') ? `[${name}]` : name}:${boundPort}`;
}

function tokensOf({
  adminToken,
  viewerToken,
  pingToken,
  tokens = [],
}: FreshetConfig): NamedToken[] {
  const byRole = { admin: adminToken, viewer: viewerToken, ping: pingToken };
  const all = (['admin', 'viewer', 'ping'] as const)
    .flatMap((role): NamedToken[] =>
      byRole[role] ? [{ name: role, role, token: byRole[role] }] : [],
    )
    .concat(tokens);
  for (const entry of all) {
    const first = all.find(({ token }) => token === entry.token);
    if (first === entry) continue;
    throw new Error(
      `The ${first?.name} token and the ${entry.name} token are the same. Give each its own.`,
    );
  }
  return all;
}
