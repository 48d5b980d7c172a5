import { z } from 'zod';
import { COLUMN_TYPES, type Column, type ColumnType } from '../targets/column';
import { timezone } from './common';
import { optionsOf } from './options';

const APPLIES_TO: Record<'format' | 'timezone' | 'decimal', ColumnType[]> = {
  format: ['date', 'timestamp'],
  timezone: ['date', 'timestamp'],
  decimal: ['integer', 'number', 'decimal'],
};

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
  field: z
    .string()
    .regex(/^(?!__)[A-Za-z_]\w*$/, 'must be ASCII letters, digits and _, and start with a letter')
    .optional(),
  required: z.boolean().optional(),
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
  for (const [option, types] of Object.entries(APPLIES_TO)) {
    if (given[option as keyof typeof APPLIES_TO] === undefined) continue;
    if (types.includes(given.type ?? 'text')) continue;
    const message = `has no effect here. Set type to '${types.join("' or '")}'`;
    context.addIssue({ code: 'custom', path: [option], message });
  }
});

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
