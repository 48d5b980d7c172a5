import { types } from 'node:util';
import { z } from 'zod';
import { messageOf } from '../../support/errors';
import { COLUMN_TYPES, type Column, type ColumnType } from '../targets/column';
import { timezone } from './common';
import { optionsOf } from './options';

const ORDERED: ColumnType[] = ['integer', 'number', 'decimal', 'date', 'timestamp'];
const APPLIES_TO: Partial<Record<keyof Column, ColumnType[]>> = {
  format: ['date', 'timestamp'],
  timezone: ['date', 'timestamp'],
  decimal: ['integer', 'number', 'decimal'],
  min: ORDERED,
  max: ORDERED,
  oneOf: ['text', 'boolean', ...ORDERED],
  pattern: ['text'],
};

const NUMERAL = /^-?\d+(?:\.\d+)?$/;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?(?:Z|[-+]\d\d:\d\d)?)?$/;

const bound = z.union([z.number(), z.string()], {
  error: "must be a number, or a date in quotes, as '2020-01-31'",
});

const pattern = z
  .custom<RegExp | string>((given) => typeof given === 'string' || types.isRegExp(given), {
    error: 'must be a regular expression, such as /^\\d{5}$/',
  })
  .superRefine((given, context) => {
    try {
      new RegExp(given);
    } catch (error) {
      context.addIssue({ code: 'custom', message: `can't be read: ${messageOf(error)}` });
    }
  });

const sourceName = z.string().min(1);

const dateFormat = z.string().superRefine((format, context) => {
  const problem = formatProblem(format);
  if (problem) context.addIssue({ code: 'custom', message: `'${format}' ${problem}` });
});

export const column = optionsOf<Column>()({
  type: z.enum(COLUMN_TYPES).optional(),
  from: z
    .union([sourceName, z.array(sourceName).min(1)], { error: 'must be a name or a list of names' })
    .optional(),
  was: z.string({ error: "must be the column's earlier name" }).min(1).optional(),
  field: z
    .string()
    .regex(/^(?!__)[A-Za-z_]\w*$/, 'must be ASCII letters, digits and _, and start with a letter')
    .optional(),
  required: z.boolean().optional(),
  min: bound.optional(),
  max: bound.optional(),
  oneOf: z
    .array(z.union([z.string(), z.number(), z.boolean()]), {
      error: "must be a list, such as ['open', 'closed']",
    })
    .min(1, { error: 'must list a value, or every row would be rejected' })
    .optional(),
  pattern: pattern.optional(),
  format: dateFormat.optional(),
  timezone: timezone.optional(),
  decimal: z.enum(['.', ',']).optional(),
  nulls: z
    .array(z.string({ error: "must be in quotes, as '-999'" }), {
      error: "must be a list, such as ['N/A']",
    })
    .optional(),
  keep: z.boolean().optional(),
  volatile: z.boolean().optional(),
  audit: z.boolean().optional(),
}).superRefine((given, context) => {
  for (const [option, message] of problemsOf(given)) {
    context.addIssue({ code: 'custom', path: [option], message });
  }
});

function* problemsOf(given: Column): Generator<[option: string, message: string]> {
  const { type = 'text', min, max, oneOf } = given;
  for (const [option, suitable] of Object.entries(APPLIES_TO)) {
    if (given[option as keyof Column] === undefined || suitable.includes(type)) continue;
    yield [option, `has no effect here. Set type to '${suitable.join("' or '")}'`];
  }
  for (const [option, values = []] of Object.entries({ min, max, oneOf })) {
    if (!APPLIES_TO[option as keyof Column]!.includes(type)) continue;
    for (const value of [values].flat()) {
      const wanted = wantedInstead(value, type);
      if (wanted) yield [option, `${JSON.stringify(value)} is not ${wanted}`];
    }
  }
  const size = type === 'date' || type === 'timestamp' ? Date.parse : Number;
  if (size(String(min)) > size(String(max))) {
    yield ['min', `is above max (${max}), so every row would be rejected`];
  }
}

/** What a rule's value should have been, unless the column can hold it. */
function wantedInstead(value: unknown, type: ColumnType): string | undefined {
  const text = String(value);
  switch (type) {
    case 'integer':
      return /^-?\d{1,19}$/.test(text) ? undefined : 'a whole number';
    case 'number':
    case 'decimal':
      return typeof value === 'number' || NUMERAL.test(text) ? undefined : 'a number';
    case 'boolean':
      return typeof value === 'boolean' ? undefined : 'true or false';
    case 'date':
    case 'timestamp': {
      const [, day = '', time] = ISO_TIME.exec(text) ?? [];
      // Date.parse takes 30 February for a day in March.
      const exists = Date.parse(text) < Infinity && new Date(day).toJSON()?.startsWith(day);
      if (exists && (type === 'timestamp' || !time)) return undefined;
      return type === 'date' ? "a date, as '2020-01-31'" : "a time, as '2020-01-31T08:00:00Z'";
    }
    default:
      return typeof value === 'string'
        ? undefined
        : "text. Put it in quotes, or set the column's type";
  }
}

/** The slips that would give a wrong date rather than none. */
function formatProblem(format: string): string | undefined {
  if (format === 'X' || format === 'x') return undefined;
  const letters = format.replace(/'[^']*'/g, '');
  if (/[YD%]/.test(letters) || !/y|kk/.test(letters)) {
    return "must spell the year as yyyy and the day as dd, as in 'dd/MM/yyyy HH:mm:ss'. Use 'X' for Unix seconds and 'x' for milliseconds";
  }
  if (/[Hh]\W?M|M\W?s/.test(letters) || (/d/.test(letters) && !/[ML]/.test(letters))) {
    return 'must spell the month as MM and the minute as mm';
  }
  if (/h/.test(letters) && !/a/.test(letters)) {
    return 'has a 12-hour clock (h) without AM or PM (a). Use HH for a 24-hour clock';
  }
  return undefined;
}
