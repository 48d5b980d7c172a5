// No error here may quote a value: most of them are secrets.
import { z } from 'zod';
import type {
  AlertmanagerChannel,
  EmailChannel,
  HeartbeatConfig,
  SlackChannel,
  WebhookChannel,
} from '../job/channels';
import { ALERT_KINDS } from '../history/entities/alert';
import { MINUTE, parseDuration } from '../job/duration';
import { duration, positiveDuration } from '../job/validation/common';
import { chosen, headerName, headerValue } from '../job/validation/request';
import { optionsOf } from '../job/validation/options';

const MISSING = 'is missing. If it comes from an environment variable, set that';
const PORT = 'must be a whole number from 1 to 65535';

const needed = z
  .string({ error: ({ input }) => (input === undefined ? MISSING : 'must be text') })
  .min(1, { error: MISSING, abort: true });

const url = needed.refine(
  (text) => URL.canParse(text) && /^https?:\/\//i.test(text),
  'must be a URL that starts with https:// or http://',
);

const secret = needed.regex(
  /^whsec_(?=.{32,88}$)([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/,
  'must be whsec_ and 24 to 64 bytes in base64. Make one with: echo whsec_$(openssl rand -base64 32)',
);

const address = needed.regex(
  /^([^\s<>@,;]+@[^\s<>@,;]+|[^\r\n<>@,;]*<[^\s<>@,;]+@[^\s<>@,;]+>)$/,
  "must be one address, such as 'ops@example.org' or 'Ops <ops@example.org>'",
);

const some = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item, { error: 'must be a list' }).min(1, 'must not be an empty list');

const oneOrSome = (item: z.ZodString): z.ZodType<string | string[]> =>
  chosen((value) => (Array.isArray(value) ? some(item) : item));

const record = <Value extends z.ZodType>(
  key: RegExp,
  keyProblem: string,
  value: Value,
): z.ZodRecord<z.ZodString, Value> =>
  z.record(z.string().regex(key), value, {
    error: ({ code }) => (code === 'invalid_key' ? keyProblem : 'must be an object, by name'),
  });

const headers = record(headerName, 'is not the name of a header', needed.pipe(headerValue));
const jobs = some(needed).optional();
const grouped = {
  jobs,
  kinds: some(z.enum(ALERT_KINDS)).optional(),
  groupWait: duration
    .refine((wait) => parseDuration(wait) <= 10 * MINUTE, 'must be 10m or less')
    .optional(),
};

const email = optionsOf<EmailChannel>()({
  type: z.literal('email'),
  host: needed.regex(/^([\w.-]+|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i, {
    error: "must be a host's name alone, such as 'smtp.example.org'",
  }),
  port: z.int({ error: PORT }).min(1, PORT).max(65_535, PORT).optional(),
  tls: z.enum(['starttls', 'implicit', 'none']).optional(),
  user: needed.optional(),
  password: needed.optional(),
  from: address,
  to: oneOrSome(address),
  ...grouped,
})
  .refine(({ user, password }) => !user || password, { path: ['password'], error: MISSING })
  .refine(({ user, password }) => user || !password, { path: ['user'], error: MISSING });

const channel = z.discriminatedUnion(
  'type',
  [
    optionsOf<WebhookChannel>()({
      type: z.literal('webhook'),
      url,
      secret: oneOrSome(secret),
      headers: headers.optional(),
      ...grouped,
    }),
    optionsOf<SlackChannel>()({ type: z.literal('slack'), url, ...grouped }),
    email,
    optionsOf<AlertmanagerChannel>()({
      type: z.literal('alertmanager'),
      url,
      labels: record(
        /^(?!sync_job$|__)[a-z_]\w*$/i,
        'must be named with letters, digits and _, and not sync_job',
        needed,
      ).optional(),
      headers: headers.optional(),
      resendEvery: positiveDuration.optional(),
      jobs,
    }),
  ],
  { error: "must name a type: 'webhook', 'slack', 'email' or 'alertmanager'" },
);

export const channelsSchema = record(
  /^[\p{L}\p{N}_.-]{1,64}$/u,
  'must be named with up to 64 letters, digits, dots, - and _',
  channel,
);

export const heartbeatSchema = optionsOf<HeartbeatConfig>()({
  url,
  every: positiveDuration.optional(),
});
