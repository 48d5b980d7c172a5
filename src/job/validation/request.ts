import { z } from 'zod';
import { isRecord } from '../../support/json';
import type { OAuth2, OAuth2Options } from '../fetch';
import { callback, positiveDuration } from './common';
import { optionsOf } from './options';

/** Checks a value against the schema chosen for it, whose words say more than a union's would. */
export function chosen<Schema extends z.ZodType>(
  choose: (value: unknown) => Schema,
): z.ZodType<z.output<Schema>> {
  return z.custom<z.output<Schema>>().superRefine((value, context) => {
    for (const { path, message } of choose(value).safeParse(value).error?.issues ?? []) {
      context.addIssue({ code: 'custom', path, message });
    }
  });
}

export const orFunction = <Schema extends z.ZodType>(
  schema: Schema,
): z.ZodType<z.output<Schema | typeof callback>> =>
  chosen((value) => (typeof value === 'function' ? callback : schema));

export const headerName = /^[\w!#$%&'*+.^`|~-]+$/;

// The value is never quoted: it may be a secret.
export const headerValue = z
  .string()
  .trim()
  .regex(/^[\t\x20-\x7e\x80-\xff]*$/, {
    error: 'must be one line of Latin letters, digits and signs',
  });

const headers = z.record(z.string().regex(headerName), headerValue.optional(), {
  error: ({ code }) => (code === 'invalid_key' ? 'is not the name of a header' : undefined),
});

const oauth2 = optionsOf<OAuth2Options>()({
  tokenUrl: z.string().regex(/^https?:\/\/\S/i, { error: 'must be an http or https URL' }),
  // Empty where the job is only checked, without its secrets. A run then says so.
  clientId: z.string().optional(),
  clientSecret: z.string().optional(),
  scope: z.union([z.string(), z.array(z.string())], { error: 'must be text or a list' }).optional(),
  params: z.record(z.string(), z.string()).optional(),
});
const auth = z
  .custom<OAuth2>((value) => isRecord(value) && value.kind === 'oauth2', {
    error: 'must be oauth2({ tokenUrl, clientId, clientSecret })',
  })
  .transform((value): unknown => value.options)
  .pipe(oauth2)
  .transform((options): OAuth2 => ({ kind: 'oauth2', options: options as OAuth2Options }));

/** The shape of `RequestOptions`, to spread into a source's options. */
export const requestOptions = {
  headers: orFunction(headers).optional(),
  auth: auth.optional(),
  timeout: positiveDuration.optional(),
  retries: z.int().min(0).max(100).optional(),
};
