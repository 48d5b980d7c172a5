import { z } from 'zod';
import { ROLES, type FreshetConfig, type Override } from '../job/config';
import { parseDuration, SECOND } from '../job/duration';
import { callback, duration, options, positiveDuration, timezone } from '../job/validation/common';
import { freshnessOptions, scheduleOptions } from '../job/validation/job';
import { chosen } from '../job/validation/request';
import { scheduleProblem } from '../freshness/schedule';
import { LOG_LEVELS } from '../support/logger';
import { channelsSchema, heartbeatSchema } from './channels';
import { optionsOf } from '../job/validation/options';

const text = z.string().min(1);
// No error may quote a token.
const token = z.string().regex(/^[\x21-\x7e]+$/, { error: 'must be ASCII with no spaces' });
const rate = z.number().min(0.1);
const PORT = 'must be a whole number from 0 to 65535';

const origin = z
  .string()
  .refine((value) => URL.canParse(value) && new URL(value).origin === value, {
    error: "must be an origin with no path, such as 'https://example.org'",
  });

const schedule = z
  .string({ error: "must be cron, an interval such as '10m', or false for none" })
  .refine((given) => !scheduleProblem(given), {
    error: (issue) => scheduleProblem(String(issue.input))?.replace(/\.$/, ''),
  });

const override = optionsOf<Override>()({
  ...scheduleOptions,
  schedule: chosen((value) => (value === false ? z.literal(false) : schedule)).optional(),
});

const digestTime = options({
  at: z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d$/, "must be a time of day, such as '11:00'"),
  timezone,
}).partial();

export const configSchema = optionsOf<Required<FreshetConfig>>()({
  jobs: text,
  home: text,
  databaseUrl: text,
  dataUrl: text,
  host: text,
  port: z.int({ error: PORT }).min(0, PORT).max(65_535, PORT),
  publicUrl: z.url({
    protocol: /^https?$/,
    error: "must be the dashboard's address, such as 'https://example.org/freshet'",
  }),
  adminToken: token,
  viewerToken: token,
  pingToken: token,
  tokens: z.array(options({ name: text.max(100), role: z.enum(ROLES), token })),
  lease: duration.refine((lease) => parseDuration(lease) >= SECOND / 2, 'must be 500ms or more'),
  concurrency: z.int({ error: 'must be a whole number, 1 or more' }).min(1),
  retention: positiveDuration,
  shutdownGrace: duration,
  loadTimeout: positiveDuration,
  digest: chosen((value) => (value === false ? z.literal(false) : digestTime)),
  channels: channelsSchema,
  heartbeat: heartbeatSchema,
  corsOrigins: chosen((value) => (value === '*' ? z.literal('*') : z.array(origin))),
  rateLimits: options({ strangers: rate, wrongTokens: rate, pings: rate }).partial(),
  trustProxy: z.boolean(),
  freshness: freshnessOptions,
  overrides: z.record(z.string(), override),
  logLevel: z.enum(LOG_LEVELS),
  logFormat: z.enum(['json', 'pretty']),
}).partial();

/** What an application that embeds Freshet gives besides the config. */
export const mountSchema = z.object({
  basePath: z.string().regex(/^(\/[^/?#\s]+)*\/?$/, "must be a path, such as '/freshet'"),
  authenticate: callback.optional(),
  trustedOrigins: z.array(origin),
});
