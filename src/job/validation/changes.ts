import { z } from 'zod';
import type { ChangesOptions } from '../sources/changes';
import { optionsOf } from './options';
import { sqlName } from './table';

export const changesSource = z.object({
  table: sqlName,
  options: optionsOf<ChangesOptions>()({
    columns: z
      .array(sqlName, { error: "must be a list of columns, such as ['address']" })
      .min(1)
      .optional(),
  }),
});
