import { types } from 'node:util';
import { encodingExists } from 'iconv-lite';
import { z } from 'zod';
import type {
  CsvOptions,
  FileOptions,
  FixedOptions,
  HtmlOptions,
  TreeOptions,
  XlsxOptions,
  XmlOptions,
} from '../sources/file';
import { callback } from './common';
import { each } from './http';
import { orFunction, requestOptions } from './request';
import { optionsOf } from './options';

const place = z.string().min(1);
const location = z.union([place, z.array(place).min(1), callback], {
  error: 'must be a path, a URL, a list of them, or a function that returns either',
});

const fileOptions = {
  each: orFunction(each).optional(),
  entry: z.string().min(1).optional(),
  maxUnpackedBytes: z.int().min(1).optional(),
  paging: z
    .literal(false, { error: 'can only be false here. Pages are read by http()' })
    .optional(),
  ...requestOptions,
};

const encoding = z
  .string()
  .refine((name) => encodingExists(name) && !/^(base64|hex)$/i.test(name), {
    error: (issue) =>
      `${JSON.stringify(issue.input)} is not an encoding. Use one such as 'utf-8', 'cp949' or 'windows-1252'`,
  })
  .optional();

const gridOptions = {
  skip: z.int().min(0).optional(),
  header: z.array(z.string(), { error: 'must list the names of the columns' }).min(1).optional(),
  headerRows: z.int().min(1).max(20).optional(),
  labels: z.int().min(0).max(20).optional(),
  until: z
    .custom<RegExp | string | false>(isPattern, {
      error: 'must be the start of a line, or a regular expression such as /^Total/, or false',
    })
    .optional(),
};

const csvOptions = optionsOf<CsvOptions>()({
  encoding,
  delimiter: z
    .string()
    .regex(/^[^\r\n"]{1,8}$/, { error: "must be a separator such as ';' or '\\t'" })
    .optional(),
  quote: z
    .union([z.string().regex(/^\S$/), z.literal(false)], {
      error: 'must be one character, or false',
    })
    .optional(),
  escape: z
    .union([z.string().regex(/^[!#-/:-@[-^`{-~]$/), z.literal(false)], {
      error: "must be one sign, such as '\\\\', or false",
    })
    .optional(),
  ragged: z.boolean().optional(),
  multiline: z.boolean().optional(),
  ...gridOptions,
  ...fileOptions,
});

const fixedOptions = optionsOf<FixedOptions>()({
  widths: z
    .array(z.int().min(1), {
      error: "must list each column's width, such as [6, 16, 4]. `freshet add` finds them",
    })
    .min(1)
    .max(16_384),
  count: z.enum(['characters', 'bytes', 'display']).optional(),
  encoding,
  ...gridOptions,
  ...fileOptions,
}).refine(({ header, widths }) => !header || header.length === widths.length, {
  error: '`header` must have one name for each of `widths`',
});

const nameOrPosition = z.union([z.string().min(1), z.int().min(1)], {
  error: 'must be a name, or a position from 1',
});

const xlsxOptions = optionsOf<XlsxOptions>()({
  sheet: z
    .union([nameOrPosition, z.array(nameOrPosition).min(1)], {
      error: 'must be a name, a position from 1, or a list of them',
    })
    .optional(),
  ...gridOptions,
  ...fileOptions,
});
const htmlOptions = optionsOf<HtmlOptions>()({
  table: nameOrPosition.optional(),
  encoding,
  ...gridOptions,
  ...fileOptions,
});

const treeOptions = {
  items: z
    .string()
    .regex(/^[^.*]+(\.[^.*]+)*$/, { error: "must be a name or a dotted path, such as 'data.rows'" })
    .optional(),
  encoding,
  ...fileOptions,
};
const ignore = z.array(z.string(), { error: 'must list names of elements' }).optional();

export const fileSources = {
  csv: z.object({ location, options: csvOptions }),
  fixed: z.object({ location, options: fixedOptions }),
  xlsx: z.object({ location, options: xlsxOptions }),
  html: z.object({ location, options: htmlOptions }),
  parquet: z.object({ location, options: optionsOf<FileOptions>()(fileOptions) }),
  json: z.object({ location, options: optionsOf<TreeOptions>()(treeOptions) }),
  ndjson: z.object({ location, options: optionsOf<TreeOptions>()(treeOptions) }),
  xml: z.object({ location, options: optionsOf<XmlOptions>()({ ...treeOptions, ignore }) }),
};

function isPattern(value: unknown): boolean {
  return typeof value === 'string' ? value !== '' : value === false || types.isRegExp(value);
}
