import { z } from 'zod';
import type { DataGoKrOptions } from '../sources/data-go-kr';
import type { HttpOptions, NextPaging, OffsetPaging, PagePaging } from '../sources/http';
import { isRecord } from '../../support/json';
import { readRate, type Rate } from '../rate';
import { METHODS, type RequestBody } from '../fetch';
import { callback, options } from './common';
import { chosen, orFunction, requestOptions } from './request';
import { optionsOf } from './options';

const name = z.string().min(1);
const pageSize = z.int().min(1).max(1_000_000).optional();
const start = z.int().min(0).optional();
const sized = { size: name.optional(), pageSize };

const header = options({ header: name });

const PAGINGS = {
  page: optionsOf<PagePaging>()({ page: name, ...sized, start }),
  offset: optionsOf<OffsetPaging>()({ offset: name, ...sized, start }),
  next: optionsOf<NextPaging>()({
    next: z.union([name, header], { error: "must be a dotted path, or { header: 'X-Next' }" }),
    cursor: name.optional(),
    ...sized,
  }),
};
const otherPaging = z.literal(['link', false], {
  error:
    "must be { page, size, pageSize }, { offset, size, pageSize }, { cursor, next }, { next }, 'link' or false",
});
const paging = chosen(
  (value) =>
    Object.entries(PAGINGS).find(([key]) => isRecord(value) && key in value)?.[1] ?? otherPaging,
);

const paramValue = z.union([z.string(), z.number(), z.bigint(), z.boolean(), z.date()]);
const params = z.record(
  z.string(),
  z.union([paramValue, z.array(paramValue), z.null(), z.undefined()], {
    error: 'must be text, a number, a boolean, a Date or a list of them',
  }),
);

export const each = z.record(
  name,
  z
    .array(z.union([z.string(), z.number()], { error: 'must be text or a number' }), {
      error: "must be a list, such as ['11', '26']",
    })
    .min(1, { error: 'must list at least one value' }),
);

const rate = z.custom<Rate>((value) => value !== null && readRate(value as Rate) !== undefined, {
  error: ({ input }) =>
    `${JSON.stringify(input)} is not a rate. Write requests a second, or words such as '5/s' or '100 per minute'`,
});

const body = z.custom<RequestBody>(
  (value) => typeof value === 'string' || (typeof value === 'object' && value),
  {
    error: 'must be an object, URLSearchParams, text, or a function that gives one',
  },
);

const apiOptions = {
  ...requestOptions,
  method: z.enum(METHODS).optional(),
  body: orFunction(body).optional(),
  params: orFunction(params).optional(),
  each: orFunction(each).optional(),
  items: z.string().optional(),
  total: z
    .union([name, header, z.literal(false)], {
      error: "must be a dotted path, { header: 'X-Total-Count' } or false",
    })
    .optional(),
  check: callback.optional(),
  rate: rate.optional(),
  concurrency: z.int().min(1).max(32).optional(),
  encoding: name.optional(),
};

const url = orFunction(
  z.string().regex(/^\s*https?:\/\/\S/i, { error: 'must be an http or https URL' }),
);

export const httpSource = z.object({
  url,
  options: optionsOf<HttpOptions>()({
    ...apiOptions,
    paging: paging.optional(),
    more: name.optional(),
  }),
});

export const dataGoKrSource = z.object({
  url,
  options: optionsOf<DataGoKrOptions>()({
    ...apiOptions,
    serviceKey: z.string().optional(),
    pageSize,
    paging: z.literal(false).optional(),
  }),
});
