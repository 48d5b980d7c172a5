import { z } from 'zod';
import type { WatchOptions } from '../define';
import { optionsOf } from './options';
import { databaseUrl, UNDEFINED_URL } from './sql';
import { sqlName } from './table';

const names = z.array(sqlName, { error: "must be a list of columns, such as ['state']" });

export const watchOptions = optionsOf<WatchOptions>()({
  table: sqlName,
  url: databaseUrl.optional(),
  timeColumn: sqlName.optional(),
  groupBy: names.optional(),
  columns: names.min(1, 'is empty. Leave it out to serve no rows').optional(),
  maxShrink: z.number().min(0).max(1, { error: 'must be a share, from 0 to 1' }).optional(),
}).refine((watch) => !('url' in watch) || watch.url !== undefined, {
  path: ['url'],
  error: UNDEFINED_URL,
});
