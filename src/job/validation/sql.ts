import { z } from 'zod';
import type { SqlChildren, SqlOptions } from '../sources/sql';
import { duration } from './common';
import { optionsOf } from './options';

export const databaseUrl = z
  .string()
  .regex(
    /^\s*(sqlite:.|(postgres|postgresql|mysql|mariadb):\/\/)/i,
    'must start with sqlite:, postgres://, mysql:// or mariadb://',
  );
export const UNDEFINED_URL =
  'is undefined. Set its variable, or leave it out to read the data store';

const query = z.string({ error: 'must be the text of a SELECT' }).trim().min(1, 'is empty');
const column = z.string().min(1);
const columns = z.union([column, z.array(column).min(1)], {
  error: 'must name a column of the query, or several in an array',
});
const pairs = z.record(column, column).refine((on) => Object.keys(on).length > 0, 'is empty');

const children = optionsOf<SqlChildren>()({
  query,
  on: z.union([columns, pairs], {
    error: "must name the child's columns that hold the parent's key, such as 'station_id'",
  }),
  orderBy: columns.optional(),
});

export const sqlSource = z.object({
  query,
  options: optionsOf<SqlOptions>()({
    url: databaseUrl.optional(),
    key: columns,
    cursor: column.optional(),
    lookback: z
      .union([duration, z.int().nonnegative()], {
        error: "must be a duration such as '5m', or for a cursor of numbers a whole number",
      })
      .optional(),
    children: z.record(column, children).optional(),
  }).check(({ value, issues }) => {
    const refuse = (path: string[], message: string): void =>
      void issues.push({ code: 'custom', input: value, path, message });
    if ('url' in value && value.url === undefined) {
      refuse(['url'], UNDEFINED_URL);
    }
    if (value.lookback !== undefined && value.cursor === undefined) {
      refuse(['lookback'], 'needs a cursor to look back from');
    }
    for (const [name, { on }] of Object.entries(value.children ?? {})) {
      const listed = typeof on === 'string' || Array.isArray(on);
      if (listed && [on].flat().length !== [value.key].flat().length) {
        refuse(['children', name, 'on'], 'must name one column for each column of key');
      }
    }
  }),
});
