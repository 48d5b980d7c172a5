import { z } from 'zod';
import type { WatchOptions } from '../define';
import { optionsOf } from './options';
import { databaseUrl, UNDEFINED_URL } from './sql';
import { findingOptions, sqlName } from './table';

const names = z.array(sqlName, { error: "must be a list of columns, such as ['state']" });

export const watchOptions = optionsOf<WatchOptions>()({
  table: sqlName,
  url: databaseUrl.optional(),
  timeColumn: sqlName.optional(),
  groupBy: names.optional(),
  columns: names.min(1, 'is empty. Leave it out to serve no rows').optional(),
  ...findingOptions,
  maxShrink: z.number().min(0).max(1, { error: 'must be a share, from 0 to 1' }).optional(),
})
  .refine((watch) => !('url' in watch) || watch.url !== undefined, {
    path: ['url'],
    error: UNDEFINED_URL,
  })
  .superRefine(({ columns = [], search = [], point }, context) => {
    for (const [option, names] of Object.entries({
      search,
      point: point ? [point.lat, point.lon] : [],
    })) {
      const stray = names.find((name) => !columns.includes(name));
      if (stray !== undefined)
        context.addIssue({
          code: 'custom',
          path: [option],
          message: `'${stray}' must be among the columns`,
        });
    }
  });
